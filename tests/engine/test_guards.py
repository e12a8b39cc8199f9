import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.server import ok
from tests.strong import QUESTION


def test_only_health_answers_without_a_token(server):
    stranger = server.client("wrong")
    assert stranger.get("/health").json() == {"ready": True}
    for path, methods in ok(server.api.get("/api/openapi.json"))["paths"].items():
        for method in methods if path.startswith("/api/") else []:
            assert stranger.request(method, path).status_code == 401, path
    assert (server.home / "token").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers, status):
    assert server.api.get("/health", headers=headers).status_code == status


def test_the_websocket_checks_the_origin(server):
    url = server.url.replace("http", "ws") + "/ws/socket.io/?EIO=4&transport=websocket"
    cookies = server.api.get("/signin", params={"token": server.token}).cookies
    signed = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    with connect(url, origin=server.url, additional_headers=signed, proxy=None) as socket:
        assert "sid" in socket.recv()
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin="http://other.example", additional_headers=signed, proxy=None)


def test_pages_may_load_nothing_from_outside(server):
    assert (
        httpx.get(server.url, trust_env=False)
        .headers["content-security-policy"]
        .startswith("default-src 'self'")
    )


def test_nobody_reaches_anothers_documents_or_runs(server, person):
    run, [document, *_] = person.ask(QUESTION), ok(person.api.get("/api/documents"))["documents"]
    other = server.person("neighbour")
    decision = {"finding_id": "f1", "action": "accept"}
    for method, path, body in [
        *[(verb, f"/api/documents/{document['id']}", {}) for verb in ("GET", "PATCH", "DELETE")],
        *[("GET", f"/api/runs/{run['id']}{end}", None) for end in ("", "/events")],
        *[("POST", f"/api/runs/{run['id']}/{end}", None) for end in ("cancel", "approve")],
        ("POST", f"/api/runs/{run['id']}/decisions", decision),
    ]:
        assert other.api.request(method, path, json=body).status_code == 404, path
    assert ok(other.api.post("/api/search", json={"query": QUESTION}))["results"] == []
    assert other.ask(QUESTION, documents=[document["id"]])["sources"] == []
    assert other.api.post("/api/users", json={"name": "x"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b'{"message": "  "}', "empty"),
        (b'{"message": "a\\ud800"}', "not valid JSON"),
        (b'{"message": "a", "route": "fast"}', "route"),
        (b'{"message": "a", "workflow": "chek"}', "Did you mean 'check'"),
        (b'{"message": "a", "workflow": "check", "inputs": {"x": 1}}', "no input 'x'"),
        (b'{"message": "' + b"a" * 100_001 + b'"}', "at most 100000"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * (17 << 20), "larger than 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_name_their_cause(server, body, words):
    response = server.api.post("/api/runs", content=body, headers={"Content-Type": "application/json"})
    assert response.is_client_error
    assert words in response.json()["detail"]


def test_only_an_upload_may_be_large(server):
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert server.api.post("/api/runs", content=b" " * (17 << 20), headers=headers).status_code == 413


def test_roles_that_cannot_be_read_are_named(server):
    response = server.api.post("/api/documents", files={"file": ("a.txt", b"A.")}, data={"roles": "[" * 9999})
    assert response.status_code == 400


def test_a_refused_file_costs_only_itself(newcomer):
    documents = newcomer.add({"broken.pdf": b"%PDF-1.7 not really", "fine.txt": "The depot opens at nine."})
    assert [document["status"] for document in documents] == ["refused", "ready"]
    assert documents[0]["reason"]


def test_what_reading_left_out_is_told_and_each_item_keeps_its_date(newcomer):
    item = "<item><title>{}</title><description>News of it.</description><pubDate>{}</pubDate></item>"
    items = item.format("Depot", "Mon, 02 Mar 2026 09:00:00 GMT") + item.format(
        "Port", "Tue, 04 Mar 2025 09:00:00 GMT"
    )
    [document] = newcomer.add({"cut.rss": f'<rss version="2.0"><channel><title>News</title>{items}<item><ti'})
    assert document["notes"]
    passages = ok(newcomer.api.get(f"/api/documents/{document['id']}"))["passages"]
    assert {"2026-03-02", "2025-03-04"} <= {passage["date"] for passage in passages}
