import httpx
import pytest
from playwright.sync_api import expect

from tests.server import ok
from tests.strong import QUESTION


def signed_in(server, token):
    client = httpx.Client(base_url=server.url, trust_env=False)
    assert client.get("/signin", params={"token": token}).headers["location"] == "/"
    return client


def test_a_stranger_is_told_how_to_sign_in(server):
    stranger = httpx.Client(base_url=server.url, trust_env=False)
    for path in ("/", "/thread/any", "/login"):
        assert "open the link that Copydesk printed" in stranger.get(path).text
    assert "终端" in stranger.get("/", headers={"Accept-Language": "zh-TW,en"}).text
    wrong = stranger.get("/signin?token=guess")
    assert (wrong.status_code, "not valid" in wrong.text, len(stranger.cookies)) == (401, True, 0)
    for path in ("/chat/library", "/chat/frame", "/user", "/project/settings"):
        assert stranger.get(path).status_code == 401
    assert stranger.post("/chat/documents", files={"file": ("a.md", b"Text")}).status_code == 401


@pytest.mark.parametrize(
    "route", ["PUT /project/element", "POST /auth/jwt", "GET /project/share/x", "GET /project/thread/x"]
)
def test_chainlits_other_routes_are_shut(server, person, route):
    assert signed_in(server, person.token).request(*route.split()).status_code == 404


def test_the_page_names_no_other_host_and_nothing_is_written_beside_the_home(server, person):
    page = signed_in(server, person.token).get("/").text
    assert 'id="root"' in page
    assert "https://" not in page
    assert {path.name for path in server.home.parent.iterdir()} == {"home", "home.log"}


def test_each_person_sees_only_their_own(server, tab, stocked, newcomer):
    turn = tab.ask(QUESTION).get_attribute("data-turn")
    thread = tab.page.url.rpartition("/")[2]
    document = ok(stocked.api.get("/api/documents"))["documents"][0]["id"]
    mine, other = signed_in(server, stocked.token), signed_in(server, newcomer().token)

    listing = {"pagination": {"first": 10}, "filter": {}}
    assert [found["id"] for found in ok(mine.post("/project/threads", json=listing))["data"]] == [thread]
    assert ok(other.post("/project/threads", json=listing))["data"] == []
    for path in (f"turns/{turn}/answer.md", f"documents/{document}", f"documents/{document}/file"):
        assert (mine.get(f"/chat/{path}").status_code, other.get(f"/chat/{path}").status_code) == (200, 404)
    for path in (f"turns/{turn}/save", f"documents/{document}/delete", f"documents/{document}/open"):
        assert other.post(f"/chat/{path}").status_code == 404
    assert other.request("DELETE", "/project/thread", json={"threadId": thread}).status_code == 401
    assert other.put("/project/thread", json={"threadId": thread, "name": "Theirs"}).status_code == 401
    assert other.post("/chat/model/test", json={"kind": "extractive"}).status_code == 403
    assert other.post("/chat/model", json={"kind": "extractive"}).status_code == 403


def test_a_model_server_is_tested_and_saved_and_its_key_never_comes_back(server, model, visit):
    tab = visit(server.token)
    panel = tab.panel("Model")
    expect(panel.get_by_label("Server address")).to_have_value(model.url)
    panel.get_by_label("Server address").fill("localhost")
    panel.get_by_role("button", name="Test").click()
    expect(panel.locator("output")).to_contain_text("must be an address")

    panel.get_by_label("Server address").fill(model.url)
    panel.get_by_label("API key").fill("sk-for-this-test")
    panel.get_by_role("button", name="Test").click()
    expect(panel.locator("output")).to_contain_text("strong")
    assert model.headers[-1]["authorization"] == "Bearer sk-for-this-test"

    panel.get_by_role("button", name="Save").click()
    expect(panel.locator("output")).to_have_text("Saved.")
    expect(panel.get_by_label("API key")).to_have_value("")
    assert "sk-for" not in signed_in(server, server.token).get("/chat/model").text
    expect(tab.page.locator(".cd-note-slot")).to_contain_text(
        "Writing with strong · text stays on this machine"
    )
