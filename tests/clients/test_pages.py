"""The link in a reply, and the API's page, in Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chat.page import Tab, press
from tests.strong import COMPARISON, FIXED

expect.set_options(timeout=30_000)


@pytest.fixture
def tab(server):
    """It may not log an error or call another host."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        tab = Tab(
            playwright.chromium.launch(executable_path=chromium).new_context(locale="en-GB"), server.url
        )
        yield tab
    assert not tab.complaints


def sign_in(page, person):
    page.get_by_placeholder(re.compile("token", re.IGNORECASE)).fill(person.token)
    page.keyboard.press("Enter")


def test_the_link_leads_through_signing_in_to_the_findings(person, newcomer, tab):
    messages = [{"role": "user", "content": COMPARISON}]
    completion = person.openai.chat.completions.create(model="copydesk", messages=messages)
    link = re.search(r"\[finding 1\]\((.*?)\)", completion.choices[0].message.content)[1]
    page = tab.page
    page.goto(link)
    sign_in(page, person)
    press(tab.turns.first.locator(".cd-finding"), "Accept")
    expect(tab.turns.first.locator(".cd-prose").first).to_contain_text(FIXED)
    assert FIXED in person.run({"id": completion.copydesk["run_id"]})["answer"]

    chat = page.url
    page.goto(completion.choices[0].message.annotations[0].url_citation.url)
    expect(page).to_have_url(chat)

    page.context.clear_cookies()
    page.goto(link)
    sign_in(page, newcomer())
    expect(page.locator("body")).to_contain_text("There is no such run")
    tab.allow("404")
    tab.open("/")


def test_a_call_can_be_tried_from_the_page(server, person, tab):
    page = tab.page
    page.goto(f"{server.url}/docs")
    press(page, "Authorize")
    page.locator(".auth-container input").fill(person.token)
    page.locator(".auth-btn-wrapper .authorize").click()
    page.locator(".auth-btn-wrapper .btn-done").click()
    operation = page.locator(".opblock", has=page.locator('[data-path="/api/documents"]')).filter(
        has_text="GET"
    )
    operation.locator(".opblock-summary-control").click()
    press(operation, "Try it out")
    press(operation, "Execute")
    expect(operation.locator(".live-responses-table")).to_contain_text("harbour-office.md")
