"""What the tests of the briefing and the weekly report share."""

import json
import subprocess
import sys
import uuid

import pytest
import yaml

from tests.scripted import ScriptedServer
from tests.server import OFFLINE, Server, ok


@pytest.fixture(scope="module")
def model():
    """Replies with what `model.answer` makes of the last message."""
    with ScriptedServer(lambda body: scripted.answer(body["messages"][-1]["content"])) as scripted:
        yield scripted


@pytest.fixture(scope="module")
def server(model, tmp_path_factory):
    """Its home is inside the folder that the operator allows."""
    allowed = tmp_path_factory.mktemp("allowed")
    (allowed / "home").mkdir()
    at = {"base_url": model.url, "attempts": 1}
    small = {"capable": False, "supports_tools": False, "languages": ["en"]}
    settings = {
        "endpoints": {"large": at | {"model": "large"}, "small": at | {"model": "small", "profile": small}},
        "tiers": {"strong": "large", "fast": "small"},
        "fetch_private": True,
        "readable_folders": [str(allowed)],
    }
    (allowed / "home" / "settings.yaml").write_text(yaml.safe_dump(settings))
    with Server(allowed / "home", **OFFLINE) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def person(server):
    return server.person(uuid.uuid4().hex)


@pytest.fixture
def allowed(server):
    folder = server.home.parent / uuid.uuid4().hex
    folder.mkdir()
    return folder


@pytest.fixture
def writes_with(server, model):
    """Gives the writer the model of a tier, and that model its answers. Otherwise the writer has none."""
    path = server.home / "roles" / "writer.yaml"

    def use(tier, answer):
        model.answer = answer
        model.requests.clear()
        grants = {"data_scopes": ["public_knowledge"], "max_invocations": 30}
        path.parent.mkdir(exist_ok=True)
        path.write_text(yaml.safe_dump({"role_id": "writer", "tier": tier, "permissions": grants}))
        ok(server.api.get("/api/roles"))

    yield use
    path.unlink(missing_ok=True)
    ok(server.api.get("/api/roles"))


def at_command_line(server, folder, workflow, *pairs, **env):
    inputs = [word for pair in pairs for word in ("--input", pair)]
    command = [sys.executable, "-m", "ui.cli.main", "run", workflow, *inputs, "--json"]
    done = subprocess.run(command, env=server.env | env, cwd=folder, capture_output=True, text=True)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def sections(run):
    """Each one's sentences, by its heading, without the opening."""
    return {s["heading"]: [sentence["text"] for sentence in s["sentences"]] for s in run["sections"][1:]}
