import json
import threading

import pytest

from tests.chat.conftest import browser  # noqa: F401
from tests.cli.shell import Shell
from tests.people.members import Member
from tests.people.provider import Provider
from tests.scripted import Scripted, ScriptedServer
from tests.server import OFFLINE, Server
from tests.strong import Strong


@pytest.fixture(scope="package")
def model():
    with ScriptedServer(strong := Strong()) as scripted:
        scripted.strong = strong
        yield scripted


@pytest.fixture
def gate(model):
    """Answers wait until this is set."""
    event = threading.Event()
    model.strong.replies["answer"] = lambda prompt: Scripted(model.strong.answer(prompt), gate=event)
    yield event
    event.set()
    model.strong.replies.clear()


@pytest.fixture(scope="package")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="package")
def variables(model, provider):
    chosen = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url, "NO_PROXY": "localhost,127.0.0.1"}
    return OFFLINE | provider.variables | chosen


@pytest.fixture(scope="package")
def server(tmp_path_factory, variables):
    home = tmp_path_factory.mktemp("people") / "home"
    with Server(home, **variables, COPYDESK_OIDC_JOIN=json.dumps(["@example.org"])) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def member(server):
    return Member(server)


@pytest.fixture
def other(server):
    return Member(server)


@pytest.fixture
def copydesk(server, tmp_path):
    return Shell(server.env, tmp_path)


@pytest.fixture
def page(browser):  # noqa: F811
    with browser.new_context(locale="en-GB", reduced_motion="reduce") as context:
        yield context.new_page()
