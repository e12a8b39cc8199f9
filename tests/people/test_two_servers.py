"""Two servers with a home each, on one PostgreSQL, behind a proxy that ends TLS."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people.members import PASSWORD, Member, browser_at, entries, is_in, sign_in, socket_of
from tests.server import Person, Server, ok
from tests.services import Chroma, Postgres
from tests.strong import LIBRARY, QUESTION

PUBLIC = "https://desk.example.org"
LIMITS = {"RUNS_AT_ONCE": 2, "RUNS_A_MINUTE": 6, "SEARCHES_A_MINUTE": 3, "CLAIMS_A_MINUTE": 3}
LIMITS |= {"FILES_A_MINUTE": 4, "TOKENS_A_DAY": 100}


@pytest.fixture(scope="module")
def servers(tmp_path_factory, variables):
    folder = tmp_path_factory.mktemp("two")
    with Postgres() as postgres, Chroma() as chroma:
        env = variables | {f"COPYDESK_USER_{name}": str(value) for name, value in LIMITS.items()}
        env |= {"COPYDESK_DATABASE_URL": postgres.database(), "COPYDESK_CHROMA_URL": chroma.url}
        env |= {"COPYDESK_API_TOKEN": "the-teams-token", "COPYDESK_PUBLIC_URL": f"{PUBLIC}:443/"}
        env["COPYDESK_FILES_URL"] = (folder / "files").as_uri()
        with Server(folder / "one", **env) as one, Server(folder / "two", **env) as two:
            yield one, two


def through_proxy(server, web):
    """The browser's cookies, as a proxy passes them on over plain HTTP."""
    proxied = browser_at(server)
    for cookie in web.cookies.jar:
        proxied.cookies.set(cookie.name, cookie.value)
    return proxied


@pytest.fixture
def member(servers):
    member = Member(servers[0])
    member.web = through_proxy(servers[0], member.web)
    member.apis = [server.client(member.token) for server in servers]
    return member


def throttled(answer, words, longest=60):
    assert (answer.status_code, words in answer.text) == (429, True), answer.text
    assert 0 < int(answer.headers["Retry-After"]) <= longest


def test_a_session_and_its_end_hold_on_both(servers, member):
    one, two = servers
    there = through_proxy(two, member.web)
    assert is_in(there)
    with socket_of(there) as socket:
        one.api.put(f"/api/users/{member.name}/password", json={"password": PASSWORD})
        socket.until("reload")
    guesses = [sign_in(browser_at(servers[n % 2], "192.0.2.1"), member.name, "guess") for n in range(6)]
    assert [guess.status_code for guess in guesses] == [401] * 5 + [429]
    assert sign_in(browser_at(two), member.name).status_code == 303


@pytest.mark.parametrize("host", ["desk.example.org", "127.0.0.1:8000"], ids=["kept", "rewritten"])
def test_behind_the_proxy_cookies_are_secure_and_only_its_origin_is_taken(servers, member, host):
    def posted(origin):
        return browser_at(servers[0], Host=host, Origin=origin).post("/signin", data={"token": member.token})

    assert ["Secure" in cookie for cookie in posted(PUBLIC).headers.get_list("set-cookie")] == [True] * 2
    for origin in ("http://desk.example.org", f"{PUBLIC}:8443", f"{PUBLIC}.example.com", "null"):
        assert posted(origin).status_code == 403
    away = browser_at(servers[1], Host=host).get("/auth/oauth/generic")
    assert "redirect_uri=https%3A%2F%2Fdesk.example.org%2Fauth%2F" in away.headers["location"]
    assert "Secure" in away.headers["set-cookie"]


def test_runs_at_once_and_tokens_a_day(servers, member, gate):
    member.add(LIBRARY)
    with ThreadPoolExecutor(6) as threads:
        answers = list(
            threads.map(lambda api: api.post("/api/runs", json={"message": QUESTION}), member.apis * 3)
        )
    started = [answer.json() for answer in answers if answer.is_success]
    assert len(started) == 2
    throttled(next(answer for answer in answers if answer.is_error), "2 runs at once")
    assert Member(servers[1]).ask("Hello")["status"] == "done"

    gate.set()
    spent = sum(s["input_tokens"] + s["output_tokens"] for run in started for s in member.run(run)["steps"])
    assert ok(member.apis[1].get("/api/me"))["allowance"] == {"tokens_today": spent, "tokens_a_day": 100}
    chat = {"model": "quick", "stream": True, "messages": [{"role": "user", "content": QUESTION}]}
    for path, body in (
        ("/api/runs", {"message": QUESTION}),
        ("/v1/chat/completions", chat),
        (f"/api/runs/{started[0]['id']}/replay", {"step": member.run(started[0])["steps"][0]["id"]}),
    ):
        throttled(member.apis[1].post(path, json=body), "100 model tokens", 86_400)
    with socket_of(member.web) as socket:
        turn = socket.say("住宿费的上限是多少？")
        socket.until("element")
        socket.emit("follow", turn)
        socket.until("模型词元已用完")
    assert entries(servers[0], user=member.name, event="limited")


def test_rates_hold_across_servers_and_ways_in_but_not_for_the_owner(servers, member):
    claims, files = {"claims": [{"claim": "A.", "evidence": []}]}, {"file": ("a.md", b"Words.")}
    for allowed, path, sent in (
        (6, "/api/runs?wait=true", {"json": {"message": "Hello"}}),
        (3, "/api/search", {"json": {"query": "desks"}}),
        (3, "/api/check", {"json": claims}),
        (4, "/api/documents", {"files": files}),
    ):
        for number in range(allowed):
            assert member.apis[number % 2].post(path, **sent).status_code != 429, path
        throttled(member.api.post(path, **sent), f"limit of {allowed} ")
    throttled(member.web.get("/chat/library?q=desks"), "3 searches")
    throttled(member.web.post("/chat/documents", files=files), "4 files")
    assert member.api.post("/api/check", json={"claims": claims["claims"] * 4}).status_code == 413
    assert len(Person(servers[1].api).add({f"{n}.md": "Words." for n in range(5)})) == 5


def test_by_default_nobody_joins_through_a_provider(servers, provider):
    provider.claims = {"sub": "anyone", "email": "anyone@example.org", "email_verified": True}
    web = browser_at(servers[0])
    consent = web.get("/auth/oauth/generic", follow_redirects=True).text
    back = consent.split('"')[1].removeprefix(PUBLIC)
    assert through_proxy(servers[1], web).get(back).headers["location"].startswith("/login?error")
    assert entries(servers[0], event="sign_in_failed")[0]["subject"] == "generic:anyone"
