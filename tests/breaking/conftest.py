import contextlib
import resource
import shutil
import subprocess
import sys
from functools import partial

import pytest

from tests.chat.conftest import browser
from tests.scripted import ScriptedServer
from tests.server import OFFLINE, Person, Server, environment
from tests.strong import LIBRARY, QUESTION, Strong

__all__ = ["browser"]

_NO_ROOM = (0, resource.RLIM_INFINITY)


@contextlib.contextmanager
def full_disk(server):
    """Every write to a file fails, the log's too."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, _NO_ROOM)
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def copydesk(home, *arguments, room=None, **env):
    """Its exit code and all that it said. `room` is the size past which no file can grow."""
    limit = room is not None and partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    done = subprocess.run(
        [sys.executable, "-m", "ui.cli.main", *map(str, arguments)],
        env=environment(home, **OFFLINE, **env),
        preexec_fn=limit or None,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=60,
        check=False,
    )
    assert "Traceback" not in done.stdout
    return done.returncode, done.stdout


@pytest.fixture(scope="package")
def used_home(tmp_path_factory):
    """Its server was killed, so the last writes are still in SQLite's logs."""
    with Server(tmp_path_factory.mktemp("used") / "home", **OFFLINE) as server:
        Person(server.api).add(LIBRARY)
        Person(server.api).ask(QUESTION)
        server.kill()
    return server.home


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    strong, home = Strong(), tmp_path_factory.mktemp("full") / "home"
    with (
        ScriptedServer(strong) as model,
        Server(home, COPYDESK_MODEL="strong", OPENAI_BASE_URL=model.url, **OFFLINE) as running,
    ):
        running.strong, running.api.timeout = strong, 30
        Person(running.api).add(LIBRARY)
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def home(used_home, tmp_path):
    return shutil.copytree(used_home, tmp_path / "home")
