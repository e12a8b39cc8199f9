import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from engine import tables
from engine.accounts import Accounts, digest
from knowledge.database import connect, migrate
from tests.chat.page import press
from tests.cli.shell import Shell
from tests.people.members import PASSWORD, Member, browser_at, is_in, sign_in, socket_of
from tests.server import OFFLINE, environment, ok
from tests.strong import LIBRARY, QUESTION


def found(person, query="desks"):
    return {hit["document"] for hit in ok(person.api.post("/api/search", json={"query": query}))["results"]}


def test_users_passwords_and_tokens_from_the_command_line(server, copydesk):
    token = copydesk.json("user", "add", "editor", "--password", input=f"{PASSWORD}\n")["token"]
    assert "editor\tuser\tset" in copydesk("user", "list").stdout
    theirs = {"COPYDESK_API_TOKEN": token}
    copydesk("user", "password", input=f"{PASSWORD}\n{PASSWORD} again\n", **theirs)
    assert sign_in(browser_at(server), "editor", f"{PASSWORD} again").status_code == 303

    made = copydesk.json("token", "add", "nightly job", **theirs)
    listed = copydesk("token", "list", "--user", "editor").stdout
    assert ("nightly job" in listed, made["token"] in listed) == (True, False)
    assert server.client(made["token"]).get("/api/me").json()["name"] == "editor"
    copydesk("token", "revoke", made["id"], **theirs)
    assert [server.client(each).get("/api/me").status_code for each in (made["token"], token)] == [401, 200]

    assert "--yes" in copydesk.error("user", "remove", "editor", "--delete-data")
    assert "Nothing was deleted" in copydesk("user", "remove", "editor").stdout
    assert "editor" not in copydesk("user", "list").stdout
    assert "\towner\tuser_removed\tuser editor\tdata: keep" in copydesk("audit", "--limit", 1).stdout


def test_a_password_typed_at_a_terminal_is_not_shown(server, copydesk, member):
    with copydesk.terminal("user", "password", member.name) as terminal:
        terminal.reply("New password: ", PASSWORD)
        terminal.reply("Once more: ", PASSWORD)
        assert (terminal.wait(), PASSWORD in terminal.text) == (0, False)
    assert sign_in(browser_at(server), member.name).status_code == 303


def test_an_admin_cannot_take_the_owners_account_and_loses_the_right_at_once(server):
    admin = Member(server, admin=True)
    assert admin.api.put("/api/users/owner/password", json={"password": PASSWORD}).status_code == 403
    assert admin.api.post("/api/tokens?user=owner", json={}).status_code == 403
    assert admin.api.patch("/api/users/owner", json={"oidc": "a@example.org"}).status_code == 403
    assert admin.api.delete("/api/users/owner").status_code == 400
    for taken in ("Owner", admin.name.upper()):
        assert admin.api.post("/api/users", json={"name": taken}).status_code == 409
    ok(server.api.patch(f"/api/users/{admin.name}", json={"admin": False}))
    assert admin.api.get("/api/users").status_code == 403
    assert admin.web.post("/chat/model", json={"kind": "extractive"}).status_code == 403


def test_removing_stops_work_and_keeps_data_until_they_are_restored(server, member, other, gate):
    member.add(LIBRARY)
    member.add({"ferry.md": "The ferry leaves at noon."}, shared=True)
    run, path = member.ask(QUESTION, wait=False), f"/api/users/{member.name}"
    assert ok(server.api.delete(path))["holdings"] == {"documents": 4, "shared": 1, "runs": 1}
    assert (member.api.get("/api/me").status_code, found(other, "ferry")) == (401, {"ferry.md"})
    ok(server.api.delete(path, params={"data": "unshare"}))
    assert found(other, "ferry") == set()

    namesake = Member(server, name=member.name)
    assert ok(namesake.api.get("/api/me"))["holdings"] == {"documents": 0, "shared": 0, "runs": 0}
    [former] = [u for u in ok(server.api.get("/api/users?removed=true"))["users"] if u["id"] == member.id]
    token = ok(server.api.post(f"/api/users/{former['name']}/restore"))["token"]
    assert (member.api.get("/api/me").status_code, is_in(member.web)) == (401, False)
    member.api = server.client(token)
    assert ("harbour-office.md" in found(member), member.run(run)["status"]) == (True, "cancelled")


def test_deleting_a_users_data_leaves_none_of_it_and_all_of_anothers(server, member, other):
    word = f"zq{uuid.uuid4().hex}"
    member.add(LIBRARY | {"own.md": f"The code word is {word}."})
    other.add(LIBRARY)
    member.ask(f"What is the code word {word}?")
    with socket_of(member.web) as socket:
        socket.say(f"Is it {word}?")
        socket.until("element")
    member.web.post("/chat/documents", files={"file": ("own.md", f"Still {word}.".encode())})  # and it waits

    ok(server.api.delete(f"/api/users/{member.name}?data=delete"))
    for path in server.home.glob("*.db"):
        with closing(sqlite3.connect(path)) as database:
            assert word not in "".join(database.iterdump()), path.name
    files = [path for path in server.home.rglob("*") if path.is_file() and ".db" not in path.name]
    assert [path for path in files if word.encode() in path.read_bytes()] == []
    assert "120" in other.ask(QUESTION)["answer"]


def test_the_first_releases_users_keep_their_tokens_and_the_owner_takes_a_name(tmp_path):
    (home := tmp_path / "home").mkdir()
    database = connect(f"sqlite:///{home / 'runs.db'}")
    migrate(database, Path(tables.__file__).with_name("migrations"), "engine", "001")
    with database.begin() as connection:
        connection.execute(tables.users.insert(), {"id": "u1", "name": "early", "admin": False})
        connection.execute(tables.tokens.insert(), {"digest": digest("old"), "owner": "u1", "created": 1})
    database.dispose()
    copydesk = Shell(environment(home, **OFFLINE), tmp_path)
    renamed = copydesk.json("user", "set", "owner", "--name", "chief")
    assert (renamed["id"], renamed["name"], renamed["admin"]) == ("owner", "chief", True)
    accounts = Accounts(database, home)
    assert (accounts.by_token("old").name, len(accounts.tokens("u1"))) == ("early", 1)
    assert accounts.by_token(accounts.owner_token).id == accounts.named("chief").id == "owner"


def test_the_account_panel(server, page):
    member = Member(server, password=PASSWORD)
    page.goto(server.url)
    page.get_by_label("Name").fill(member.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    press(page.locator("#header"), "Account")
    panel = page.locator("dialog")

    panel.get_by_label("What it is for").fill("<b>editor</b>")
    press(panel, "Make a token")
    expect(shown := panel.get_by_text("Copy it now")).to_be_visible()
    api = server.client(shown.inner_text().split()[-1])
    assert ok(api.get("/api/me"))["name"] == member.name
    press(row := panel.get_by_role("listitem").filter(has_text="<b>editor</b>"), "Revoke")
    expect(row).to_have_count(0)
    assert api.get("/api/me").status_code == 401

    for field, text in (("current", PASSWORD), ("password", PASSWORD * 2), ("again", PASSWORD * 2)):
        panel.locator(f"[name={field}]").fill(text)
    press(panel, "Set password")
    expect(panel.get_by_text("Password saved")).to_be_visible()
    press(panel, "Sign out")
    expect(page.get_by_role("button", name="Sign in").first).to_be_visible()
