import pytest
from playwright.sync_api import expect

from tests.chat.page import press
from tests.people.members import entries
from tests.server import ok
from tests.strong import LIBRARY, QUESTION

HARBOUR = {"harbour-office.md": LIBRARY["harbour-office.md"]}


@pytest.fixture
def document(server, member):
    [added] = member.add(HARBOUR, path="/home/private-folder/harbour-office.md")
    yield added
    member.api.delete(f"/api/documents/{added['id']}")


def test_a_shared_document_answers_others_until_it_is_taken_back(copydesk, member, other, document):
    path, as_member = f"/api/documents/{document['id']}", {"COPYDESK_API_TOKEN": member.token}
    assert other.ask(QUESTION)["sources"] == []
    copydesk("documents", "share", "harbour-office.md", **as_member)
    assert "120" in other.ask(QUESTION)["answer"]
    assert other.ask("Summarise harbour-office.md")["sources"]
    listed = copydesk("documents", "list", "--team", COPYDESK_API_TOKEN=other.token).stdout
    assert f"shared by {member.name}" in listed
    assert ok(other.api.get("/api/documents"))["documents"] == []
    for shown in (listed, other.api.get(path).text, other.web.get("/chat/library").text):
        assert ("harbour-office.md" in shown, "private-folder" in shown) == (True, False)

    ok(member.api.patch(path, json={"shared": False}))
    assert other.ask(QUESTION)["sources"] == []  # nor from what its steps remember
    assert other.api.get(path).status_code == 404


def test_not_even_an_admin_changes_or_deletes_what_was_shared(server, member, other, document):
    path, chat = f"/api/documents/{document['id']}", f"/chat/documents/{document['id']}"
    before = ok(member.api.patch(path, json={"shared": True}))
    answers = [
        api.request(verb, path, json={}) for api in (other.api, server.api) for verb in ("PATCH", "DELETE")
    ]
    form = {"scope": "draft", "confidence": 1}
    answers += [other.web.post(f"{chat}/{action}", json=form) for action in ("labels", "open", "delete")]
    assert {answer.status_code for answer in answers} == {403}
    [twin] = other.add({"harbour-office.md": "Other words."}, path=document["path"])
    assert twin["id"] != document["id"]
    assert ok(member.api.get("/api/documents"))["documents"] == [before | {"shared_by": None}]


def test_sharing_in_the_library_panel(server, member, other, document, page):
    def open_document(person):
        page.goto(f"{server.url}/signin?token={person.token}")
        press(page.locator("#header"), "Library")
        page.locator("dialog").get_by_role("button", name="harbour-office.md").click()
        return page.locator("dialog")

    panel = open_document(member)
    panel.get_by_label("Shared with the team").check()
    press(panel, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert entries(server, user=member.name, event="shared")[0]["detail"] == "harbour-office.md"

    panel = open_document(other)
    expect(panel).to_contain_text(f"{member.name} shared this with the team")
    expect(panel).to_contain_text("120 desks")
    expect(panel.get_by_role("button", name="Delete")).to_have_count(0)
    ok(other.web.post("/chat/choices", json={"document_id": document["id"], "on": True}))
    assert "harbour-office.md" in ok(other.web.get("/chat/frame"))["slots"]["note"]
