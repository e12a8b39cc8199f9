import pytest

from tests.scripted import ScriptedServer
from tests.services import Chroma, Postgres
from tests.strong import Strong


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="package")
def stores(postgres):
    with Chroma() as chroma:
        yield postgres, chroma


@pytest.fixture(scope="module")
def served():
    strong = Strong()
    with ScriptedServer(strong) as server:
        server.replies = strong.replies
        yield server


@pytest.fixture
def model(served):
    yield served
    served.replies.clear()
    served.requests.clear()
    served.peak = 0
