import uuid

import openai
import pytest

from tests.server import Person, Server, ok
from tests.strong import LIBRARY

ECHO = """
workflow_id: echo
description: Says its input back, unchecked.
input_schema: {type: object, properties: {word: {type: string, default: Hello.}}}
nodes:
  - {id: reply, role: librarian, inputs: {kind: "'greeting'"}}
output: inputs.word
"""


@pytest.fixture(scope="package")
def server(endpoint, tmp_path_factory):
    home = tmp_path_factory.mktemp("clients") / "home"
    (home / "roles/workflows").mkdir(parents=True)
    (home / "roles/workflows/echo.yaml").write_text(ECHO)
    with Server(home, COPYDESK_MODEL="strong", OPENAI_BASE_URL=endpoint.url) as server:
        yield server.wait_ready()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def model(endpoint):
    """The scripted model, with no replies or requests left from another test."""
    endpoint.strong.replies = endpoint.replies = {}
    endpoint.requests.clear()
    yield endpoint
    endpoint.replies.clear()


@pytest.fixture
def newcomer(server, model):
    def make():
        token = ok(server.api.post("/api/users", json={"name": uuid.uuid4().hex}))["token"]
        person = Person(server.client(token))
        person.token, person.openai = token, openai_client(server, token)
        return person

    return make


@pytest.fixture
def person(newcomer):
    person = newcomer()
    person.add(LIBRARY)
    return person


def openai_client(server, token):
    http = openai.DefaultHttpxClient(trust_env=False)
    return openai.OpenAI(base_url=f"{server.url}/v1", api_key=token, max_retries=0, http_client=http)


def newest_run(person):
    return next(iter(ok(person.api.get("/api/runs"))["runs"]), {})
