import json

from tests.extending.conftest import Home
from tests.people.members import entries
from tests.server import ok
from tests.strong import COMPARISON, LIBRARY


def test_the_log_tells_who_did_what_and_none_of_their_words(server, member):
    document, *_ = member.add(LIBRARY)
    run = member.ask(COMPARISON)
    for _ in range(2):
        ok(member.decide(run, run["findings"][0], "edit", "Staff get plenty of leave."))
    thread = ok(member.web.post(f"/chat/runs/{run['id']}/open"))["go"].split("/")[2].partition("#")[0]
    ok(member.web.request("DELETE", "/project/thread", json={"threadId": thread}))
    for shared in (True, True, False):
        ok(member.api.patch(f"/api/documents/{document['id']}", json={"shared": shared}))
    ok(member.web.post(f"/chat/documents/{document['id']}/delete"))
    token = ok(member.api.post("/api/tokens", json={"name": "a label"}))
    member.api.delete(f"/api/tokens/{token['id']}")
    member.api.get(f"/api/users/{token['token']}")
    member.web.post("/logout")

    log = entries(server, user=member.name)[::-1]
    assert [entry["event"] for entry in log] == [
        *("sign_in", "decision", "chat_deleted", "shared", "unshared", "document_deleted"),
        *("token_made", "token_revoked", "denied", "sign_out"),
    ]
    assert (log[1]["subject"], log[1]["detail"]) == (f"run {run['id']}", "f1: edit")
    assert (log[0]["address"], log[8]["subject"]) == (
        member.web.headers["X-Forwarded-For"],
        "GET /api/users/{name}",
    )
    whole = json.dumps(entries(server, limit=1000))
    assert not [words for words in (member.token, token["token"], "leave", "Compare") if words in whole]

    first = entries(server, user=member.name, limit=4)
    assert first + entries(server, user=member.name, before=first[-1]["id"]) == log[::-1]
    assert entries(server, since="2999-01-01") == []


def test_a_roles_denial_is_logged(server, member):
    home = Home(server.home)
    home.role("clerk")
    home.workflow(
        {"id": "look", "role": "clerk", "skill": "knowledge_search", "inputs": {"query": "request.message"}}
    )
    ok(server.api.get("/api/workflows"))
    run = member.ask("Desks", workflow="w")
    [entry] = entries(server, user=member.name, event="role_denied")
    assert (entry["subject"], run["status"]) == (f"run {run['id']}", "failed")
    assert entry["detail"].startswith("clerk needs the skill knowledge_search")
