"""Every route and socket event, tried on one person's things by a stranger and by another user.

A new route fails here until it has a row.
"""

import json
import subprocess
import sys
import uuid
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from engine import run_files
from knowledge.database import connect
from tests.people.members import PASSWORD, Member, browser_at, socket_of
from tests.server import environment, ok, until
from tests.strong import COMPARISON, LIBRARY, QUESTION

SECRET = "zqsecret"  # in each thing that the holder has
# What a stranger gets, and what another user gets.
PUBLIC, OWN, HELD, ADMIN = (200, 200), (401, 200), (401, 404), (401, 403)
LINKED = (303, 404)  # to signing in, or not found
ONWARD = (200, 303)  # the sign-in page, or on to the chat
CHAINLITS = (401, 401)  # its word for someone else's chat

FILE = {"files": {"file": ("note.md", b"Some words.")}}
NAMING = {"message": QUESTION, "documents": ["{document_id}"], "attached": ["{document_id}"]}
NAMING |= {"thread": "{thread_id}"}
DECISION = {"finding_id": "f1", "action": "dismiss"}
NEW_PASSWORD = {"password": PASSWORD, "again": PASSWORD}
TOOL = {"name": "ask", "arguments": {"question": QUESTION}}

# A row is the statuses, and httpx's arguments. What deletes comes last.
ROUTES = {
    "GET /health": [PUBLIC],
    "GET /ready": [(503, 503)],  # this server has no models
    "GET /metrics": [ADMIN],
    "GET /docs": [PUBLIC],
    "GET /openapi.json": [PUBLIC],
    "ANY /docs/assets": [PUBLIC, {"below": "/swagger-ui.css"}],
    "GET /api/openapi.json": [OWN],
    "GET /api/models": [OWN],
    "GET /api/roles": [OWN],
    "GET /api/roles/{role_id}": [OWN],
    "GET /api/skills": [OWN],
    "POST /api/skills/test": [ADMIN, {"json": {}}],
    "GET /api/workflows": [OWN],
    "POST /api/route": [OWN, {"json": {"message": QUESTION}}],
    "POST /api/dry-run": [OWN, {"json": NAMING}],
    "POST /api/runs": [OWN, {"json": NAMING, "params": {"wait": True}}],
    "GET /api/runs": [OWN],
    "GET /api/runs/{run_id}": [HELD],
    "GET /api/runs/{run_id}/trace": [HELD],
    "GET /api/runs/{run_id}/files/{file_id}": [HELD],
    "POST /api/runs/{run_id}/replay": [HELD, {"json": {"step": "{step}"}}],
    "POST /api/runs/{run_id}/rating": [HELD, {"json": {"value": 1}}],
    "POST /api/runs/{run_id}/decisions": [HELD, {"json": DECISION}],
    "GET /api/runs/{run_id}/events": [HELD],
    "POST /api/runs/{run_id}/approve": [HELD],
    "POST /api/runs/{run_id}/cancel": [HELD],
    "GET /api/stats": [ADMIN, {"params": {"everyone": True}}],
    "POST /api/documents": [OWN, FILE | {"data": {"path": "harbour-office.md"}}],
    "GET /api/documents": [OWN, {"params": {"team": True}}],
    "GET /api/documents/{document_id}": [HELD],
    "PATCH /api/documents/{document_id}": [HELD, {"json": {"archived": True}}],
    "GET /api/library/health": [OWN],
    "POST /api/library/reindex": [ADMIN],
    "POST /api/search": [OWN, {"json": {"query": QUESTION}}],
    "POST /api/check": [OWN, {"json": {"claims": []}}],
    "POST /api/schedules": [OWN, {"json": NAMING | {"when": "0 0 1 1 *"}}],
    "GET /api/schedules": [OWN],
    "POST /api/schedules/{schedule_id}/pause": [HELD],
    "POST /api/schedules/{schedule_id}/resume": [HELD],
    "GET /api/me": [OWN],
    "GET /api/users": [ADMIN],
    "POST /api/users": [ADMIN, {"json": {"name": "another", "admin": True}}],
    "GET /api/users/{name}": [ADMIN],
    "PATCH /api/users/{name}": [ADMIN, {"json": {"oidc": "other@example.org"}}],
    "PUT /api/users/{name}/password": [ADMIN, {"json": {"password": PASSWORD}}],
    "DELETE /api/users/{name}": [ADMIN],
    "POST /api/users/{name}/restore": [ADMIN],
    "GET /api/tokens": [ADMIN, {"params": {"user": "{name}"}}],
    "POST /api/tokens": [ADMIN, {"params": {"user": "{name}"}, "json": {}}],
    "GET /api/audit": [ADMIN],
    "GET /v1/models": [OWN],
    "GET /v1/models/{model}": [OWN],
    "POST /v1/chat/completions": [
        OWN,
        {"json": {"model": "quick", "messages": [{"role": "user", "content": QUESTION}]}},
    ],
    "POST /mcp": [
        OWN,
        {
            "json": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": TOOL},
            "headers": {"Accept": "application/json, text/event-stream"},
        },
    ],
    "GET /": [PUBLIC],
    "GET /thread/{thread_id}": [PUBLIC],  # an empty page; the chat comes by the socket
    "GET /runs/{run_id}": [LINKED],
    "GET /login": [ONWARD],
    "GET /login/callback": [ONWARD],
    "GET /signin": [(401, 401), {"params": {"token": "{token_id}"}}],
    "POST /signin": [(401, 401), {"data": {"name": "{name}", "password": ""}}],
    "GET /auth/config": [PUBLIC],
    "GET /auth/oauth/{provider}": [(307, 307)],
    "GET /auth/oauth/{provider}/callback": [(303, 303)],
    "GET /avatars/{name}": [PUBLIC],
    "GET /logo": [PUBLIC],
    "GET /favicon": [PUBLIC],
    "GET /favicon.ico": [PUBLIC],
    "ANY /assets": [(404, 404), {"below": "/%2e%2e/index.html"}],
    "ANY /public": [(404, 404), {"below": "/%2e%2e/phrases.yaml"}],
    "ANY /public/elements": [PUBLIC, {"below": "/Copydesk.jsx"}],
    "GET /project/translations": [PUBLIC],
    "GET /project/settings": [OWN],
    "GET /user": [OWN],
    "POST /set-session-cookie": [OWN, {"json": {"session_id": "{session}"}}],
    "POST /project/threads": [OWN, {"json": {"pagination": {"first": 9}, "filter": {"userId": "{user}"}}}],
    "PUT /project/thread": [CHAINLITS, {"json": {"threadId": "{thread_id}", "name": "Renamed"}}],
    "POST /project/file": [(401, 409), FILE | {"params": {"session_id": "{session}"}}],
    "GET /chat/frame": [OWN, {"params": {"welcome": True}}],
    "GET /chat/waiting": [OWN],
    "GET /chat/turns/{turn_id}/text": [HELD],
    "GET /chat/turns/{turn_id}/answer.{kind}": [HELD],
    "GET /chat/turns/{turn_id}/source": [HELD, {"params": {"passage": "{passage}"}}],
    "POST /chat/turns/{turn_id}/decide": [HELD, {"json": DECISION}],
    "POST /chat/turns/{turn_id}/accept": [HELD, {"json": {"finding_ids": ["f1"]}}],
    "POST /chat/turns/{turn_id}/rate": [HELD, {"json": {"value": 1}}],
    "POST /chat/turns/{turn_id}/save": [HELD],
    "POST /chat/turns/{turn_id}/cancel": [HELD],
    "GET /chat/runs/{run_id}/files/{file_id}": [HELD],
    "POST /chat/runs/{run_id}/open": [HELD],
    "GET /chat/library": [OWN, {"params": {"q": "office"}}],
    "GET /chat/health": [OWN],
    "POST /chat/documents": [OWN, FILE],
    "POST /chat/links": [OWN, {"json": {"url": "not an address"}}],
    "POST /chat/uploads/{upload_id}": [HELD, {"json": {"choice": "drop"}}],
    "GET /chat/documents/{document_id}": [HELD],
    "GET /chat/documents/{document_id}/file": [HELD],
    "POST /chat/documents/{document_id}/labels": [HELD, {"json": {"scope": "draft", "confidence": 1}}],
    "POST /chat/documents/{document_id}/open": [HELD],
    "POST /chat/choices": [HELD, {"json": {"document_id": "{document_id}", "on": True}}],
    "GET /chat/model": [OWN],
    "POST /chat/model/test": [ADMIN, {"json": {"kind": "extractive"}}],
    "POST /chat/model": [ADMIN, {"json": {"kind": "extractive"}}],
    "GET /chat/account": [OWN],
    "POST /chat/account/name": [ADMIN, {"json": {"name": "{name}"}}],
    "POST /chat/account/password": [OWN, {"json": NEW_PASSWORD | {"name": "{name}"}}],
    "POST /chat/account/tokens": [OWN, {"json": {"user": "{name}"}}],
    "GET /chat/schedules": [HELD, {"params": {"turn": "{turn_id}"}}],
    "POST /chat/schedules": [HELD, {"json": {"when": "0 0 1 1 *", "message": QUESTION, "turn": "{turn_id}"}}],
    "POST /chat/schedules/{schedule_id}/{action}": [HELD],
    "POST /chat/samples": [OWN],
    "DELETE /api/schedules/{schedule_id}": [HELD],
    "DELETE /api/tokens/{token_id}": [HELD],
    "POST /chat/account/tokens/{token_id}/revoke": [HELD, {"ids": {"token_id": "spare_token"}}],
    "DELETE /api/documents/{document_id}": [HELD],
    "POST /chat/documents/{document_id}/delete": [HELD, {"ids": {"document_id": "spare_document"}}],
    "DELETE /project/thread": [CHAINLITS, {"json": {"threadId": "{thread_id}"}}],
    "POST /logout": [PUBLIC],
}


def refused(web, **naming):
    with pytest.raises(PermissionError), socket_of(web, **naming):
        pass
    return ""


def heard_after(web, act):
    """All that a socket is sent for this, until a later question of its own has been answered."""
    with socket_of(web) as socket:
        act(socket)
        turn = socket.say("Hello")
        heard = socket.until(f'"turn": "{turn}"')
        socket.emit("follow", turn)
        return heard + socket.until(f"turn:{turn}")


def send_with_their_ids(socket, ids):
    socket.say("Hello", ids["turn_id"])
    socket.say("Hello", again=ids["turn_id"])
    message = {"id": str(uuid.uuid4()), "name": "", "type": "user_message", "output": "Hello"}
    message |= {"threadId": ids["thread_id"], "createdAt": "2026-01-01T00:00:00Z"}
    socket.emit("client_message", {"message": message, "fileReferences": [{"id": ids["attachment"]}]})


# What another user tries. A stranger gets no socket at all.
EVENTS = {
    "ANY /ws/socket.io/": lambda web, ids: refused(web, session="../chat"),
    "EVENT connect": lambda web, ids: refused(web, session=ids["session"]),
    "EVENT connection_successful": lambda web, ids: refused(web, thread=ids["thread_id"]),
    "EVENT follow": lambda web, ids: heard_after(web, lambda socket: socket.emit("follow", ids["turn_id"])),
    "EVENT client_message": lambda web, ids: heard_after(
        web, lambda socket: send_with_their_ids(socket, ids)
    ),
    "EVENT stop": lambda web, ids: heard_after(web, lambda socket: socket.emit("stop")),
    "EVENT clear_session": lambda web, ids: heard_after(web, lambda socket: socket.emit("clear_session")),
    "EVENT disconnect": lambda web, ids: heard_after(web, lambda socket: None),
}


def tried(way, api, web, ids):
    (verb, path), sent = way.split(), dict(*ROUTES[way][1:])
    ids = ids | {name: ids[spare] for name, spare in sent.pop("ids", {}).items()}
    files, text = sent.pop("files", None), json.dumps([path + sent.pop("below", ""), sent])
    for name, value in ids.items():
        text = text.replace(f"{{{name}}}", value)
    path, sent = json.loads(text)
    client = api if path.split("/")[1] in ("api", "v1", "mcp", "metrics") else web
    return client.request(verb.replace("ANY", "GET"), path, files=files, **sent)


def state_of(holder):
    paths = ("documents", "runs", "schedules", "tokens", "me", "library/health")
    listing = {"pagination": {"first": 9}, "filter": {}}
    pages = [holder.web.post("/project/threads", json=listing), holder.web.get("/chat/library")]
    return [ok(answer) for answer in [*pages, *(holder.api.get(f"/api/{path}") for path in paths)]]


@pytest.fixture
def held(server):
    """Someone with one of everything, and the ids that name those things."""
    holder, session, thread = Member(server), str(uuid.uuid4()), str(uuid.uuid4())
    documents = holder.add(
        {name: f"{text} {SECRET}." for name, text in LIBRARY.items()} | {f"{SECRET}.md": "Words."}
    )
    assert SECRET in json.dumps(holder.ask(QUESTION))  # so that its steps are remembered
    holder.ask(f"Who is Nobody{SECRET}?")
    holder.web.post(
        "/chat/documents", files={"file": (f"{SECRET}.md", b"Words that wait to replace the others.")}
    )
    with ExitStack() as stack:
        socket = stack.enter_context(socket_of(holder.web, thread, session))
        turn = socket.say(f"{COMPARISON} {SECRET}")
        [run] = until(lambda: ok(holder.api.get("/api/runs?status=awaiting_approval"))["runs"], 30)
        file = run_files.describe(run["id"], "a.txt", SECRET.encode(), "text/plain")
        database = connect(f"sqlite:///{server.home / 'runs.db'}")
        stack.callback(database.dispose)
        run_files.keep(database, holder.id, run["id"], file, SECRET.encode())
        schedule = holder.api.post(
            "/api/schedules", json={"when": "0 0 1 1 *", "message": f"Who is {SECRET}?"}
        )
        tokens = [ok(holder.api.post("/api/tokens", json={"name": SECRET}))["id"] for _ in range(2)]
        ids = {"user": holder.id, "name": holder.name, "token_id": tokens[0], "spare_token": tokens[1]}
        ids |= {"document_id": documents[0]["id"], "spare_document": documents[1]["id"]}
        ids |= {"run_id": run["id"], "step": run["steps"][0]["id"], "passage": run["sources"][0]["id"]}
        ids |= {"session": session, "thread_id": thread, "turn_id": turn, "file_id": file.id}
        ids["schedule_id"] = ok(schedule)["id"]
        ids["upload_id"] = ok(holder.web.get("/chat/library"))["html"].split("/chat/uploads/")[1][:32]
        ids["attachment"] = ok(holder.web.post("/project/file", params={"session_id": session}, **FILE))["id"]
        ids |= {"role_id": "writer", "model": "quick", "provider": "generic", "kind": "md", "action": "pause"}
        yield holder, ids


def test_the_tables_name_every_way_in(tmp_path):
    command = [sys.executable, "-m", "tests.people.ways_in"]
    printed = subprocess.run(command, env=environment(tmp_path), capture_output=True, check=True).stdout
    assert set(json.loads(printed)) == ROUTES.keys() | EVENTS.keys()


def test_nobody_else_reads_or_changes_a_persons_things(server, model, held, other):
    (holder, ids), removed = held, Member(server)
    ok(server.api.delete(f"/api/users/{removed.name}"))
    before, prompts, wrong = state_of(holder), len(model.requests), []
    strangers = {"stranger": (browser_at(server),) * 2, "removed user": (removed.api, removed.web)}

    for way, event in EVENTS.items():
        assert SECRET not in event(other.web, ids), way
    for _, web in strangers.values():
        with pytest.raises(InvalidStatus, match="403"), socket_of(web):
            pass
    for way, (statuses, *_) in ROUTES.items():
        for who, clients in (strangers | {"another user": (other.api, other.web)}).items():
            answer = tried(way, *clients, ids)
            if answer.status_code != statuses[who not in strangers] or SECRET in answer.text:
                wrong.append((way, who, answer.status_code, answer.text[:200]))
            clients[1].cookies.delete("copydesk_run")  # it would lead the next page back to that link
    assert wrong == []
    assert SECRET not in json.dumps(model.requests[prompts:])
    assert state_of(holder) == before

    # The same requests work for the holder, so it was not a wrong id or body that stopped the others.
    for way, (statuses, *_) in ROUTES.items():
        theirs = statuses in (HELD, LINKED) or way.endswith("/project/thread")
        if theirs and (answer := tried(way, holder.api, holder.web, ids)).is_error:
            wrong.append((way, answer.status_code, answer.text[:200]))
    assert wrong == []
