"""Two libraries with homes of their own, on one PostgreSQL, one Chroma server and one store of files."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import chromadb
import fsspec
import pytest
from sqlalchemy import text

from knowledge import handover
from knowledge.database import connect
from knowledge.entries import Rights
from knowledge.errors import CopydeskError, NotFound
from knowledge.library import Library
from knowledge.settings import LibrarySettings
from tests.library.conftest import Shelf
from tests.server import until
from tests.services import PASSWORD

REFUNDS = "Customers are reimbursed within 30 days."
BY_MEANING = "money back"  # shares no word with it

KILLED_BEFORE_COMMIT = """
import os, pathlib, signal, sys
import numpy as np
from knowledge.chroma import ServedIndex
from knowledge.library import Encoders, Library, LibrarySettings

class Noise(Encoders):
    ready = True
    def embed(self, texts, **_):
        return np.ones((len(texts), 384))

add = ServedIndex.add
ServedIndex.add = lambda *args: (add(*args), os.kill(os.getpid(), signal.SIGKILL))
settings = LibrarySettings.model_validate_json(sys.argv[2])
Library(pathlib.Path(sys.argv[1]), settings, Noise(settings)).process(sys.argv[3])
"""


@pytest.fixture
def pair(tmp_path, stores, encoders):
    with ThreadPoolExecutor() as pool:
        libraries = list(pool.map(lambda name: Library(tmp_path / name, stores, encoders), "ab"))
    for library in libraries:
        library.wait("nobody", [])
    yield [Shelf(library, "owner") for library in libraries]
    for library in libraries:
        library.close()


@pytest.fixture
def queue(pair):
    """What either hands over. Nothing is embedded until the test says so."""
    ids = []
    for shelf in pair:
        shelf.library.hand_imports_to(lambda owner, id, revision: ids.append(id))
    return ids


def collections(chroma, stores):
    with connect(stores.database_url).connect() as connection:
        library = connection.scalar(text("SELECT maker FROM makers WHERE part = 'library'"))
    client = chromadb.HttpClient(chroma.url, settings=chromadb.Settings(anonymized_telemetry=False))
    return client, [held for held in client.list_collections() if library in held.name]


def vectors_in(chroma, stores):
    return sum(held.count() for held in collections(chroma, stores)[1])


def test_what_one_has_acknowledged_the_other_sees_at_once(pair, queue, chroma, stores, tmp_path):
    here, there = pair
    versions = [there.library.version("colleague")]
    added = here.add("refunds.txt", REFUNDS + " Ask Halden Works.\0")
    here.add("Halden Works.txt", "Their desk opens at nine.")
    assert there.names("customers") == ["refunds.txt", "Halden Works.txt"]
    assert there.names(BY_MEANING) == [] and there.library.document("owner", added.id).status == "indexing"
    for id in queue * 2:
        there.library.process(id)
    here.settle()
    assert here.names(BY_MEANING)[0] == "refunds.txt" and vectors_in(chroma, stores) == 4
    assert there.library.raw("owner", added.id).startswith(REFUNDS.encode())

    colleague = Shelf(there.library, "colleague")
    for shared, found in ((True, ["refunds.txt"]), (False, []), (True, ["refunds.txt"])):
        here.library.relabel("owner", added.id, {"shared": shared})
        assert colleague.names(BY_MEANING) == found
        versions.append(there.library.version("colleague"))
    here.library.delete("owner", added.id)
    assert colleague.names(BY_MEANING) == [] and vectors_in(chroma, stores) == 2
    assert len({*versions, there.library.version("colleague")}) == 5
    assert len(list((tmp_path / "files").glob("*/*"))) == 1
    with pytest.raises(NotFound):
        there.library.raw("owner", added.id)


def test_uploads_to_one_path_at_once_are_versions_of_one_document(pair):
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda n: pair[n % 2].add("a.txt", f"Parcel {n} left."), range(8)))
    pair[0].settle()
    assert len({document.id for document in added}) == 1
    assert len(pair[0].search("parcel")) == 1 and pair[0].search("parcel") == pair[1].search("parcel")


def test_a_worker_killed_between_chroma_and_its_commit_loses_nothing(pair, queue, stores, tmp_path):
    here, there = pair
    for number in range(3):
        there.library.process(here.add(f"{number}.txt", f"Parcel {number} left on Monday.").id)
    added = here.add("refunds.txt", REFUNDS)
    command = [sys.executable, "-c", KILLED_BEFORE_COMMIT, tmp_path / "c", stores.model_dump_json(), added.id]
    assert subprocess.run(command).returncode == -9
    assert here.library.document("owner", added.id).embedded == 0
    there.library.process(added.id)
    assert here.names(BY_MEANING)[0] == "refunds.txt"


def test_an_import_that_never_reached_the_queue_is_handed_over_again(monkeypatch, request):
    monkeypatch.setattr(handover, "STALLED_SECONDS", 0)
    queue, (here, _) = request.getfixturevalue("queue"), request.getfixturevalue("pair")
    here.library.hand_imports_to(lambda *_: 1 / 0)
    added = here.add("refunds.txt", REFUNDS)
    until(lambda: added.id in queue, 20)


def test_a_worker_s_failure_reaches_whoever_waits(pair, queue, stores, tmp_path):
    here, there = pair
    added = here.add("refunds.txt", REFUNDS)
    broken = {name: str(tmp_path) for name in LibrarySettings.model_fields if name.endswith("model")}
    with closing(Library(tmp_path / "c", stores.model_copy(update=broken))) as worker:
        worker.process(added.id)
    assert "model" in here.library.wait("owner", [added.id])[0].reason
    there.library.process(added.id)
    assert here.library.wait("owner", [added.id])[0].status == "ready"


def test_a_process_with_the_old_models_adds_no_vectors(pair, queue, stores, encoders, tmp_path):
    here, there = pair
    added = here.add("refunds.txt", REFUNDS)
    other = stores.model_copy(update={"english_embedding_model": ""})
    with closing(Library(tmp_path / "c", other, encoders)) as newer:
        newer.hand_imports_to(lambda *_: None)
        newer.wait("nobody", [])
    there.library.process(added.id)
    waiting = here.library.document("owner", added.id)
    assert waiting.embedded == 0 and "same ones" in waiting.reason


def test_while_chroma_is_down_keywords_work_and_it_catches_up_after(pair, chroma, stores):
    here, there = pair
    refunds, gone = here.add("refunds.txt", REFUNDS), here.add("gone.txt", "Parcels leave on Mondays.")
    here.settle()
    before = there.library.version("owner")
    chroma.kill()
    try:
        assert there.names("customers") == ["refunds.txt"] and there.library.index_down
        assert there.library.version("owner") != before
        here.library.delete("owner", gone.id)
        here.library.relabel("owner", refunds.id, {"scope": "approved"})
        here.add("late.txt", "Penguins live on ice.")
        assert there.names("parcels penguins") == ["late.txt"]
    finally:
        chroma.start()
    until(lambda: there.names(BY_MEANING, scopes=["approved"]) == ["refunds.txt"], 30)
    here.settle()
    until(lambda: vectors_in(chroma, stores) == 4, 30)


def test_a_chroma_that_lost_its_data_is_filled_again(pair, chroma, stores, encoders, tmp_path):
    pair[0].add("refunds.txt", REFUNDS)
    pair[0].settle()
    client, ours = collections(chroma, stores)
    for held in ours:
        client.delete_collection(held.name)
    encoders.imported.clear()
    with closing(Library(tmp_path / "c", stores, encoders)) as library:
        library.wait("nobody", [])
    assert pair[1].names(BY_MEANING) == ["refunds.txt"] and not encoders.imported


def test_both_stores_crash_under_load_and_nothing_is_lost(pair, postgres, chroma, stores):
    kept, done = [], threading.Event()

    def work(place):
        here, there = pair[place], pair[1 - place]
        for number in range(10_000):
            name = f"{place}-{number}.txt"
            kept.append(here.add(name, f"The code is SKU-{place}{number:04}."))
            assert there.names(f"SKU-{place}{number:04}", k=1) == [name]
            if done.wait(0.1):
                return

    with ThreadPoolExecutor() as pool:
        loads = [pool.submit(work, place) for place in range(2)]
        for service in (postgres, chroma):
            mark = len(kept) + 3
            until(lambda mark=mark: len(kept) > mark or any(load.done() for load in loads))
            service.kill()
            service.start()
        done.set()
    assert [load.result() for load in loads] == [None, None]
    pair[0].settle()
    assert {held.id for held in pair[1].library.documents("owner")} == {added.id for added in kept}
    assert vectors_in(chroma, stores) == 2 * len(kept)


def test_an_empty_database_clears_away_nothing_of_another_library(pair, postgres, stores, encoders, tmp_path):
    with closing(Library(tmp_path / "alone", LibrarySettings(), encoders)) as alone:
        own = alone.add("owner", "own.txt", b"Parcels leave on Mondays.")
    added = pair[0].add("refunds.txt", REFUNDS)
    pair[0].settle()
    for files in (stores.files_url, ""):
        empty = stores.model_copy(update={"database_url": postgres.database(), "files_url": files})
        with closing(Library(tmp_path / "alone", empty, encoders)) as library:
            library.wait("nobody", [])
    assert pair[1].names(BY_MEANING) == ["refunds.txt"] and pair[1].library.raw("owner", added.id)
    with closing(Library(tmp_path / "alone", LibrarySettings(), encoders)) as alone:
        assert alone.raw("owner", own.id)


def test_files_can_be_on_any_fsspec_file_system(tmp_path, encoders):
    settings = LibrarySettings(files_url="memory://bucket/copydesk/")
    with closing(Library(tmp_path, settings, encoders)) as library:
        added = library.add("owner", "refunds.txt", REFUNDS.encode())
        assert library.raw("owner", added.id) == REFUNDS.encode() and not (tmp_path / "raw").exists()
        assert fsspec.filesystem("memory").find("bucket")
        library.delete("owner", added.id)
        assert not fsspec.filesystem("memory").find("bucket")


@pytest.mark.parametrize(
    ("setting", "url"),
    [
        ("database_url", "postgresql://copydesk:{password}@127.0.0.1:{port}/absent"),
        ("database_url", "postgresql://nobody:{password}@127.0.0.1:{port}/postgres"),
        ("database_url", "postgresql://copydesk:x@{password}@127.0.0.1:{port}/postgres"),
        ("database_url", "postgresql://copydesk:{password}"),
        ("database_url", "mysql://copydesk:{password}@127.0.0.1:{port}/postgres"),
        ("chroma_url", "copydesk:{password}@127.0.0.1:{port}"),
        ("files_url", "unheard://copydesk:{password}@127.0.0.1:{port}/files"),
    ],
)
def test_a_wrong_url_names_its_setting_and_not_its_password(tmp_path, postgres, setting, url):
    settings = LibrarySettings(**{setting: url.format(password=PASSWORD, port=postgres.port)})
    with pytest.raises(CopydeskError, match=f"COPYDESK_{setting.upper()}") as raised:
        Library(tmp_path, settings)
    assert PASSWORD not in f"{raised.value} {settings!r}"


def test_nul_is_stored_and_looked_up_in_postgresql(pair):
    library = pair[0].library
    added = library.add("own\0er", "a\0.txt", b"Parcels leave on Mondays.")
    library.note_uses([("own\0er", "what\0", [])])
    assert library.health("own\0er").unanswered == ["what "]
    assert library.document("own\0er", added.id).name == "a .txt"
    assert library.search("parcels\0", Rights(owner="owner")) == []
