import pytest

from tests.chat.conftest import browser, newcomer, person, visit
from tests.extending.conftest import Home, copydesk, endpoint, model
from tests.server import OFFLINE, Server, ok

__all__ = ["browser", "copydesk", "endpoint", "model", "newcomer", "person", "visit"]


@pytest.fixture(scope="package")
def server(endpoint, tmp_path_factory):
    home = tmp_path_factory.mktemp("software") / "home"
    env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": endpoint.url, "COPYDESK_SANDBOX_SECONDS": "20"}
    with Server(home, **OFFLINE, **env) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="package")
def home(server):
    return Home(server.home, lambda: ok(server.api.get("/api/roles")))
