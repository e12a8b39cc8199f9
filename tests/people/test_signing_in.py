import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from tests.people.members import PASSWORD, Member, browser_at, entries, is_in, sign_in, socket_of
from tests.server import ok, until
from tests.strong import LIBRARY, QUESTION

NEW = "另外几个词 and some more"


@pytest.fixture
def member(server):
    return Member(server, password=PASSWORD)


def sql(server, statement):
    with closing(sqlite3.connect(server.home / "runs.db", timeout=30)) as database, database:
        return database.execute(statement).fetchall()


def test_a_password_signs_in_and_only_its_argon2_hash_is_kept(server, member):
    web = browser_at(server)
    wrong, unknown = sign_in(web, member.name, "not the password"), sign_in(web, "a-secret-typed-here")
    assert (wrong.status_code, unknown.status_code, is_in(web)) == (401, 401, False)
    assert wrong.text.replace(member.name, "") == unknown.text.replace("a-secret-typed-here", "")
    assert sign_in(web, member.name.upper()).status_code == 303
    assert is_in(web)
    [(stored,)] = sql(server, f"SELECT password FROM logins WHERE owner = '{member.id}'")
    assert stored.startswith("$argon2id$")
    kept = b"".join(path.read_bytes() for path in [*server.home.glob("runs.db*"), server.log])
    assert not [secret for secret in (PASSWORD, member.token, "a-secret-typed") if secret.encode() in kept]


def test_an_account_without_a_password_takes_none(server, other):
    assert sign_in(browser_at(server), other.name, "").status_code == 401
    short = other.api.put(f"/api/users/{other.name}/password", json={"password": "short"})
    assert (short.status_code, "10 to" in short.text) == (400, True)


def test_guesses_sent_at_once_are_throttled_and_the_user_gets_in_from_elsewhere(server, member):
    guesser = browser_at(server)
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda n: sign_in(guesser, member.name, f"guess {n}"), range(8)))
    assert sorted(answer.status_code for answer in answers) == [401] * 5 + [429] * 3
    assert 0 < int(sign_in(guesser, member.name).headers["Retry-After"]) <= 900
    assert sign_in(browser_at(server), member.name).status_code == 303
    sql(server, "UPDATE tallies SET until = until - 900 WHERE owner = ''")
    assert sign_in(guesser, member.name).status_code == 303


def test_many_addresses_cannot_lock_a_user_out_of_their_own_browser(server, member):
    for _ in range(20):
        assert sign_in(browser_at(server), member.name, "a guess").status_code == 401
    assert sign_in(browser_at(server), member.name).status_code == 429
    member.web.post("/logout")
    assert sign_in(member.web, member.name).status_code == 303
    assert browser_at(server).post("/signin", data={"token": member.token}).status_code == 303
    server.api.put(f"/api/users/{member.name}/password", json={"password": NEW})
    assert sign_in(browser_at(server), member.name, NEW).status_code == 303


def test_one_network_is_throttled_across_accounts_and_makes_few_entries(server, member):
    web = browser_at(server, "2001:db8:ffff::1")
    assert {web.get("/signin", params={"token": n}).status_code for n in range(50)} == {401}
    assert sign_in(browser_at(server, "2001:db8:ffff::2"), member.name).status_code == 429
    failed = [e for e in entries(server, event="sign_in_failed") if e["address"] == "2001:db8:ffff::1"]
    assert sum(entry["times"] for entry in failed) == 50
    assert len(failed) <= 2


ENDINGS = {
    "removed": lambda server, m: server.api.delete(f"/api/users/{m.name}"),
    "revoked": lambda _, m: m.api.delete(f"/api/tokens/{ok(m.api.get('/api/tokens'))['tokens'][0]['id']}"),
    "new password": lambda server, m: server.api.put(f"/api/users/{m.name}/password", json={"password": NEW}),
    "signed out": lambda _, m: m.web.post("/logout"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_ends_with_its_open_socket(server, other, ending):
    copy = browser_at(server)
    copy.cookies.update(other.web.cookies)
    with socket_of(copy) as socket:
        assert ENDINGS[ending](server, other).is_success
        assert not is_in(copy)
        assert socket.until("41").endswith('["reload"]41')  # 41 is Socket.IO's goodbye
    with pytest.raises(InvalidStatus, match="403"), socket_of(copy):
        pass


def test_a_stream_ends_when_its_token_is_revoked(server, other, gate):
    other.add(LIBRARY)
    run = other.ask(QUESTION, wait=False)
    events = other.events(run)
    next(events)
    spare = server.client(ok(other.api.post("/api/tokens", json={}))["token"])
    ENDINGS["revoked"](server, other)
    with socket_of(other_web := Member(server).web) as socket:  # its end shows that the grace has passed
        other_web.post("/logout")
        socket.until("reload")
    gate.set()
    until(lambda: ok(spare.get(f"/api/runs/{run['id']}"))["status"] == "done")
    assert "finished" not in [event["body"]["type"] for event in events]


def test_changing_a_password_takes_the_old_one_and_keeps_only_this_browser(server, member):
    elsewhere = browser_at(server)
    sign_in(elsewhere, member.name)
    form = {"password": NEW, "again": NEW}
    assert member.web.post("/chat/account/password", json=form | {"current": "wrong"}).status_code == 403
    assert member.api.put(f"/api/users/{member.name}/password", json={"password": NEW}).status_code == 403
    ok(member.web.post("/chat/account/password", json=form | {"current": PASSWORD}))
    assert (is_in(member.web), is_in(elsewhere)) == (True, False)
    assert [sign_in(elsewhere, member.name, word).status_code for word in (PASSWORD, NEW)] == [401, 303]


def test_another_site_cannot_sign_a_browser_in(server, other):
    web = browser_at(server)
    offer = web.get("/signin", params={"token": other.token}, headers={"Sec-Fetch-Site": "cross-site"})
    assert f"sign in as {other.name}" in offer.text
    posted = web.post("/signin", data={"token": other.token}, headers={"Origin": "https://other.example"})
    assert (posted.status_code, is_in(web)) == (403, False)


def test_cookies_are_secure_only_over_tls(server, other):
    def cookies(**headers):
        answer = browser_at(server, **headers).post("/signin", data={"token": other.token})
        return answer.headers.get_list("set-cookie")

    assert [("HttpOnly" in cookie, "Secure" in cookie) for cookie in cookies()] == [(True, False)] * 2
    proxied = {"X-Forwarded-Proto": "https"}
    assert ["Secure" in cookie for cookie in cookies(**proxied)] == [True] * 2
    assert cookies(**proxied, Origin=server.url) == []  # the plain HTTP twin is another site
