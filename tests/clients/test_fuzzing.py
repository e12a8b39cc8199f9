"""Schemathesis on every route, the chat's too. docs/api.md says how to run it for longer."""

import contextlib
import os
import random
import re
import sys
import uuid
from unittest import SkipTest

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
AWKWARD = ["a\x00b", "\x00", "", " ", "'\"\\%_", "字" * 300, "a\r\nb", "../a"]


@pytest.fixture(scope="module")
def model():
    with ScriptedServer(lambda _: "OK.") as scripted:
        yield scripted


@pytest.fixture(scope="module")
def server(tmp_path_factory, model):
    variables = OFFLINE | {"ALLOWED_PORTS": str(httpx.URL(model.url).port)}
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


def fuzz(operation, mode, world, failures):
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode))
    def call(case):
        given = world.placed(case.path_parameters)
        case.path_parameters = {k: requests.utils.quote(str(v), safe="%") or "-" for k, v in given.items()}
        case.query, case.body = world.placed(case.query), world.placed(case.body)
        case.headers.pop("Authorization", None)
        if operation.path.endswith("/events"):  # those of a draft go on until it is decided
            case.path_parameters["run_id"] = world.done
        response = case.call(session=world.session, allow_redirects=False, timeout=60)
        try:
            # With no local models, some calls rightly say that one is missing.
            assert response.status_code < 500 or re.search(r'[Mm]odel|"ready"', response.text), response.text
            if operation.path.startswith(PROMISED):
                case.validate_response(response, [status_code_conformance, response_schema_conformance])
        except (AssertionError, schemathesis.errors.FailureGroup) as failure:
            sent = ascii((case.path_parameters, case.query, case.body))[:300]
            failures.setdefault(operation.label, f"{response.status_code} for {sent}: {failure!r}"[:900])

    with contextlib.suppress(Unsatisfiable, pytest.skip.Exception, SkipTest):  # it takes no input to spoil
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
    log = server.log.read_text()
    assert "Traceback" not in log and confined.BLOCKED not in log


def test_the_fuzzed_server_reaches_no_other_port(server):
    with ScriptedServer([]) as other:
        server.api.get("/signin", params={"token": server.token})
        form = {"kind": "server", "model": "any", "base_url": other.url}
        assert ok(server.api.post("/chat/model/test", json=form))["failed"]
    assert confined.BLOCKED in server.log.read_text() and not other.requests
