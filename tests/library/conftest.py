import pytest

from knowledge.encoders import Encoders
from knowledge.entries import Labels, Rights
from knowledge.library import Library
from knowledge.settings import LibrarySettings
from tests.services import Chroma, Postgres


class CountingEncoders(Encoders):
    """The real models, with a record of what an import gave them."""

    def __init__(self):
        super().__init__(LibrarySettings())
        self.imported = []

    def embed(self, texts, *, english=False, background=False):
        if background:
            self.imported += texts
        return super().embed(texts, english=english)


class Shelf:
    """One person's use of a library, in few words."""

    def __init__(self, library, owner):
        self.library, self.owner = library, owner

    def add(self, name, text, **labels):
        added = self.library.add(self.owner, name, text.encode(), labels=Labels(**labels))
        assert added.status != "refused", added.reason
        return added

    def settle(self):
        ids = [document.id for document in self.library.documents(self.owner)]
        assert {document.status for document in self.library.wait(self.owner, ids, 120)} <= {"ready"}

    def search(self, query, k=8, history=(), **rights):
        return self.library.search(query, Rights(owner=self.owner, **rights), k=k, history=history)

    def names(self, query, **options):
        return [passage.document for passage in self.search(query, **options)]


@pytest.fixture(scope="session")
def encoders():
    models = CountingEncoders()
    models.warm()
    return models


@pytest.fixture(scope="session")
def shared_library(tmp_path_factory, encoders):
    library = Library(tmp_path_factory.mktemp("home"), LibrarySettings(), encoders)
    library.wait("nobody", [])
    yield library
    library.close()


@pytest.fixture
def shelf(shared_library, request):
    yield Shelf(shared_library, request.node.name)
    shared_library.delete_owner(request.node.name)


@pytest.fixture
def colleague(shared_library):
    yield Shelf(shared_library, "colleague")
    shared_library.delete_owner("colleague")


@pytest.fixture
def open_shelf(tmp_path, encoders):
    """Opens a home of the test's own, closing the one before."""
    opened = []

    def open_home(home=tmp_path / "home", settings=None, models=encoders):
        if opened:
            opened.pop().close()
        opened.append(Library(home, settings or LibrarySettings(), models))
        return Shelf(opened[0], "owner")

    yield open_home
    opened.pop().close()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def chroma():
    with Chroma() as server:
        yield server


@pytest.fixture
def stores(postgres, chroma, tmp_path):
    """The settings of a new team."""
    files = (tmp_path / "files").as_uri()
    return LibrarySettings(database_url=postgres.database(), chroma_url=chroma.url, files_url=files)
