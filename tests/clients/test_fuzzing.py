"""Schemathesis on every route, the chat's too. docs/api.md says how to run it for longer."""

import contextlib
import json
import os
import random
import re
import sys
import uuid
from collections import Counter
from unittest import SkipTest
from urllib.parse import quote

import httpx
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.clients import confined
from tests.scripted import ScriptedServer
from tests.server import OFFLINE, Person, Server, ok
from tests.services import Postgres
from tests.strong import LIBRARY, QUESTION, WRONG

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))  # for each route, of valid and of invalid requests
PROMISED = ("/api/", "/v1/", "/health")  # the rest is not in the published schema
TRAPS = {str: ["a\x00b", "a\ud800"], int: [2**70]}
AWKWARD = ["", " ", "'\"\\%_", "字" * 300, "a\r\nb", "../a"]


@pytest.fixture(scope="module")
def model():
    with ScriptedServer(lambda _: "OK.") as scripted:
        yield scripted


@pytest.fixture(scope="module")
def server(tmp_path_factory, model):
    # A replay can name any model, which would otherwise be looked for at OpenAI.
    variables = OFFLINE | {"ALLOWED_PORTS": str(httpx.URL(model.url).port), "OPENAI_BASE_URL": model.url}
    with contextlib.ExitStack() as stack:
        if os.environ.get("FUZZ_POSTGRESQL"):
            variables["COPYDESK_DATABASE_URL"] = stack.enter_context(Postgres()).database()
        home = tmp_path_factory.mktemp("fuzzing") / "home"
        yield stack.enter_context(Server(home, (sys.executable, confined.__file__), **variables))


class World:
    """Things that exist, so that a request can get past 404, and values that lead nowhere else."""

    def __init__(self, server, model):
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {server.token}"
        self.fixed = {"url": model.url, "base_url": model.url, "folder": str(server.home.parent / "empty")}
        self._server, self._random = server, random.Random(0)
        self.statuses = Counter()
        self.renew()

    def renew(self):
        api, owner = self._server.api, Person(self._server.api)
        api.get("/signin", params={"token": self._server.token})
        self.session.cookies.clear()
        self.session.cookies.update(dict(api.cookies))
        documents = owner.add(LIBRARY)
        done, draft = owner.ask(QUESTION), owner.ask(WRONG, workflow="check")
        user = ok(api.post("/api/users", json={"name": uuid.uuid4().hex[:12]}))
        run = self._random.choice([done, draft])
        self.done = done["id"]
        self.known = {
            "run_id": [done["id"], draft["id"]],
            "turn_id": [ok(api.post(f"/chat/runs/{run['id']}/open"))["go"].partition("#")[2]],
            "document_id": [document["id"] for document in documents],
            "finding_id": ["f1"],
            "step": [step["id"] for step in done["steps"]],
            "name": [user["name"]],
            "role_id": ["writer"],
            "model": ["copydesk", "copydesk-team", "copydesk-check"],
            "workflow": ["quick", "team", "check"],
        }

    def placed(self, value, name=None):
        if isinstance(value, dict):
            return {key: self.placed(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self.placed(item, name) for item in value]
        if not isinstance(value, str):
            return value
        if name in self.fixed:
            return self.fixed[name]
        if name in self.known and self._random.random() < 0.7:
            return self._random.choice(self.known[name])
        return self._random.choice(AWKWARD) if self._random.random() < 0.15 else value.replace("//", "/")


def spoiled(value, place=()):
    """Copies with one field holding what databases and encoders trip over, each with a name for that."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from ((name, value | {key: new}) for name, new in spoiled(item, (*place, key)))
    elif isinstance(value, list) and value:
        yield from ((name, [new, *value[1:]]) for name, new in spoiled(value[0], place))
    elif type(value) in TRAPS and len(place) <= 3 and not {"url", "base_url", "folder"} & set(place):
        yield from (((*place, trap), trap) for trap in TRAPS[type(value)])


def fuzz(operation, mode, world, failures):
    tried = set()

    def send(case, path, query, body):
        path = {name: quote(str(value), safe="%", errors="replace") or "-" for name, value in path.items()}
        if operation.path.endswith("/events"):  # those of a draft go on until it is decided
            path["run_id"] = world.done
        case.path_parameters, case.query, case.body = path, query, body
        try:
            response = case.call(session=world.session, allow_redirects=False, timeout=60)
        except UnicodeEncodeError:  # only JSON can carry half a surrogate pair
            return
        world.statuses[response.status_code] += 1
        try:
            lacks_model = response.status_code == 503 and "model" in response.text  # as this server does
            assert response.status_code < 500 or lacks_model, response.text
            if operation.path.startswith(PROMISED):
                case.validate_response(response, [status_code_conformance, response_schema_conformance])
        except (AssertionError, schemathesis.errors.FailureGroup) as failure:
            sent = ascii((path, query, body))[:300]
            failures.setdefault(operation.label, f"{response.status_code} for {sent}: {failure!r}"[:900])

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode))
    def call(case):
        parts = world.placed({"path": case.path_parameters, "query": case.query, "body": case.body})
        for name, variant in spoiled(parts) if mode == schemathesis.GenerationMode.POSITIVE else ():
            if name not in tried:
                tried.add(name)
                send(case, **variant)
        send(case, **parts)

    with contextlib.suppress(Unsatisfiable, SkipTest):  # no request to it is invalid
        call()


def test_no_request_gets_a_500_and_replies_fit_the_schema(server, model):
    schema = schemathesis.openapi.from_dict(ok(server.api.get("/openapi.json")))
    schema.config.update(base_url=server.url)
    schema.config.generation.update(with_security_parameters=False)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert {"POST /api/runs", "POST /v1/chat/completions", "POST /chat/links"} <= {
        o.label for o in operations
    }
    world, failures = World(server, model), {}
    # The model form comes last, since it changes who writes.
    for operation in sorted(operations, key=lambda operation: operation.label == "POST /chat/model"):
        fuzz(operation, schemathesis.GenerationMode.POSITIVE, world, failures)
        if operation.body or operation.query or operation.headers:  # any text will do in a path
            fuzz(operation, schemathesis.GenerationMode.NEGATIVE, world, failures)
        if re.search("^DELETE|cancel|deci|accept|delete|logout|signin|password", operation.label):
            world.renew()
    assert not failures, "\n".join(f"{label}: {failure}" for label, failure in failures.items())
    assert world.statuses[200] > max(len(operations), 5 * world.statuses[401]), world.statuses
    log = server.log.read_text()
    assert "Traceback" not in log and confined.BLOCKED not in log


def test_no_message_to_the_mcp_server_gets_a_500(server):
    headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    calls = {"search": {"query": "a", "k": 1}, "ask": {"question": "a"}, "check": {"text": "a"}}
    bodies = [b"", b"[]", b"{}", b"\xff", b"[" * 100_000]
    for name, arguments in calls.items():
        params = {"name": name, "arguments": arguments}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        bodies += [json.dumps(variant).encode() for _, variant in spoiled(call)]
    for body in bodies:
        response = server.api.post("/mcp", content=body, headers=headers)
        assert response.status_code < 500 and "unexpectedly" not in response.text, body[:200]
    assert "Traceback" not in server.log.read_text()


def test_the_fuzzed_server_reaches_no_other_port(server):
    with ScriptedServer([]) as other:
        server.api.get("/signin", params={"token": server.token})
        form = {"kind": "server", "model": "any", "base_url": other.url}
        assert ok(server.api.post("/chat/model/test", json=form))["failed"]
    assert confined.BLOCKED in server.log.read_text() and not other.requests
