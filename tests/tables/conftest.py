import uuid

import pytest

from tests.scripted import ScriptedServer
from tests.server import OFFLINE, Server
from tests.tables.samples import SALES


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables") / "home", **OFFLINE) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def newcomer(server):
    return lambda: server.person(uuid.uuid4().hex)


@pytest.fixture
def person(newcomer):
    person = newcomer()
    person.sales = upload(person, {"sales.csv": SALES})[0]
    return person


@pytest.fixture(scope="package")
def capable(tmp_path_factory):
    """A person whose server has a capable model, and the list of what that will reply."""
    replies = []
    with ScriptedServer(lambda _: replies.pop(0)) as model:
        settings = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url}
        with Server(tmp_path_factory.mktemp("capable") / "home", **OFFLINE, **settings) as running:
            person = running.person("ada")
            upload(person, {"sales.csv": SALES})
            yield person, replies, model


def upload(person, files, **labels):
    """Without waiting for vectors, which a server with no models never makes."""
    parts = [
        ("file", (name, text.encode() if isinstance(text, str) else text)) for name, text in files.items()
    ]
    documents = person.api.post("/api/documents", files=parts, data=labels).json()["documents"]
    assert all(document["status"] != "refused" for document in documents), documents
    return documents
