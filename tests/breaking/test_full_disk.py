import threading

import pytest
from playwright.sync_api import expect

from knowledge.backup import backup, restore
from tests.breaking.conftest import copydesk, full_disk
from tests.chat.page import Tab
from tests.scripted import Scripted
from tests.server import Person, ok
from tests.strong import ANSWERS, COMPARISON, LIBRARY, QUESTION

ADVICE = "Free some space"


@pytest.fixture
def writer(server):
    """The model holds its answer from `asked` until `go`."""
    asked, go = threading.Event(), threading.Event()
    server.strong.replies["answer"] = lambda _: asked.set() or Scripted(ANSWERS[QUESTION], gate=go)
    yield asked, go
    server.strong.replies.clear()


def test_a_run_says_why_it_waits_and_then_goes_on(server, writer):
    (asked, go), person = writer, Person(server.api)
    run = person.ask(QUESTION, wait=False, fresh=True)
    assert asked.wait(30)
    with full_disk(server):
        go.set()
        refusal = server.api.get(f"/api/runs/{run['id']}?wait=true")
        assert refusal.status_code == 503
        assert ADVICE in refusal.text and f"Run {run['id']} waits" in refusal.text
        assert run["id"] in [listed["id"] for listed in ok(server.api.get("/api/runs"))["runs"]]
        assert ok(server.api.post("/api/search", json={"query": "desks"}))["results"]
        code, said = copydesk(server.home, "ask", QUESTION)
        assert (code, ADVICE in said) == (1, True)
    assert "120 desks" in person.run(run)["answer"]


def test_a_decision_is_not_acknowledged_until_it_is_stored(server):
    person = Person(server.api)
    run = person.ask(COMPARISON)
    [finding] = run["findings"]
    with full_disk(server):
        refusal = person.decide(run, finding, "dismiss")
        assert (refusal.status_code, ADVICE in refusal.text) == (503, True)
    ok(person.decide(run, finding, "dismiss"))
    assert person.run(run)["status"] == "done"


def test_an_upload_is_refused_and_the_old_version_stays(server):
    person, new = Person(server.api), {"hill-office.md": "The Hill office has 46 desks."}
    before = ok(server.api.get("/api/documents")), set((server.home / "raw").iterdir())
    with full_disk(server):
        [document] = person.add(new)
        assert (document["status"], ADVICE in document["reason"]) == ("refused", True)
        spooled = server.api.post("/api/documents", files={"file": ("long.md", b"Desks. " * 500_000)})
        assert (spooled.status_code, ADVICE in spooled.text) == (503, True)
    assert (ok(server.api.get("/api/documents")), set((server.home / "raw").iterdir())) == before
    assert person.add({"pears.md": "Pears are green."})[0]["status"] != "refused"


def test_the_chat_says_so_and_carries_on(server, writer, browser):
    asked, go = writer
    tab, other = (Tab(browser.new_context(locale="en-GB"), server.url) for _ in range(2))
    other.open(f"/signin?token={server.token}")
    tab.open(f"/signin?token={server.token}").send(f"{QUESTION} Today?")
    tab.page.wait_for_url("**/thread/*")
    assert asked.wait(30)
    with full_disk(server):
        go.set()
        other.send("What is the rent?")
        expect(other.page.locator(".ai-message")).to_contain_text(ADVICE)
        tab.page.reload()
        expect(tab.page.locator(".cd-note-slot")).to_contain_text(ADVICE)
        expect(tab.turns).to_have_count(1)
    expect(tab.page.locator(".cd-footer")).to_be_visible(timeout=30_000)
    expect(tab.page.locator(".cd-note-slot")).not_to_contain_text(ADVICE)


def test_a_start_a_backup_and_a_restore_without_room_lose_nothing(home, tmp_path):
    archive, copy = tmp_path / "saved.tar.gz", tmp_path / "copy"

    def refused(*arguments):
        code, said = copydesk(*arguments, room=2000)
        return code == 1 and ADVICE in said and said.count("\n") == 1

    assert refused(home, "serve", "--no-browser", "--port", 0)
    backup(home, archive)
    assert refused(home, "backup", archive, "--force")
    assert refused(copy, "restore", archive)
    restore(archive, copy)
    assert len(list((copy / "raw").iterdir())) == len(LIBRARY)
