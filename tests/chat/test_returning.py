"""History, and coming back after a reload, a dropped socket or a crash (last: it unloads the models)."""

import threading

from playwright.sync_api import expect

from tests.chat.page import press
from tests.scripted import Scripted
from tests.server import ok
from tests.strong import ANSWERS, COMPARISON, FIXED, QUESTION

KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); sockets.push(this); } };
"""


def test_chats_are_searched_renamed_and_deleted(tab, stocked):
    page = tab.page
    tab.ask("Hello")
    tab.ask(QUESTION)
    page.click("#new-chat-button")
    expect(tab.turns).to_have_count(0)
    tab.ask("Thanks")

    page.click("#search-chats-button")
    page.get_by_placeholder("Search conversations").fill("DESKS")
    expect(page.get_by_role("option")).to_have_text(["Hello"])
    page.get_by_role("option").click()
    expect(tab.turns).to_have_count(2)

    def choose(name, action):
        row = page.locator("#thread-history li", has_text=name)
        row.hover()
        row.locator("#thread-options").click()
        page.click(action)

    choose("Hello", "#rename-thread")
    page.fill("#name", "Desks")
    press(page, "Confirm")
    choose("Desks", "#delete-thread")
    press(page, "Confirm")
    expect(page.locator("#thread-history li")).to_have_text(["Thanks"])
    assert [run["message"] for run in ok(stocked.api.get("/api/runs"))["runs"]] == ["Thanks"]


def test_a_long_chat_reopens_whole_and_its_first_turn_still_works(tab):
    tab.ask(COMPARISON)
    for _ in range(4):
        tab.ask("Hello")
    shown = tab.turns.all_inner_texts()
    tab.page.reload()
    expect(tab.turns).to_have_text(shown, use_inner_text=True)
    expect(tab.page.locator(".cd-question")).to_have_text(COMPARISON)
    press(tab.turns.first, "Accept")
    expect(tab.turns.first.locator(".cd-prose").first).to_contain_text(FIXED)


def test_a_run_goes_on_through_a_dropped_socket_and_a_reload(visit, stocked, script):
    tab = visit(stocked.token, prepare=lambda page: page.add_init_script(KEEP_SOCKETS))
    # Two wordings, since a repeat would be answered at once.
    for question, interrupt in [
        (QUESTION, lambda: tab.page.evaluate("sockets.at(-1).close()")),
        ("How many desks are in the Harbour office?", tab.page.reload),
    ]:
        gate = threading.Event()
        script["answer"] = Scripted(ANSWERS[QUESTION], gate=gate)
        turn = tab.send(question)
        expect(turn.locator('.cd-node[data-status="running"]')).to_contain_text("Writer")
        with tab.page.expect_websocket():
            interrupt()
        expect(tab.page.locator("#stop-button")).to_be_visible()
        gate.set()
        expect(turn.locator(".cd-supported")).to_contain_text("120 desks")
        expect(tab.page.locator("#chat-submit")).to_be_visible()
    expect(tab.turns).to_have_count(2)


def test_an_approval_waits_through_a_crash(server, tab, model, visit, stocked):
    turn = tab.ask(COMPARISON)
    shown, calls = turn.inner_text(), len(model.requests)
    server.kill()
    server.start()
    reopened = visit(stocked.token).open(tab.page.url.removeprefix(server.url)).turns.first
    expect(reopened).to_have_text(shown, use_inner_text=True)
    press(reopened, "Accept")
    # The tab that stayed open has found the server again by itself.
    expect(turn.locator(".cd-prose").first).to_contain_text(FIXED, timeout=120_000)
    expect(turn.get_by_role("button", name="Save as approved")).to_be_visible()
    assert len(model.requests) == calls
    # Whatever the page was fetching as the server died fails, and Chainlit logs that.
    tab.allow("net::ERR_")
    tab.allow("Failed to fetch")
