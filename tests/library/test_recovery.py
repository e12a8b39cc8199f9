import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from knowledge.backup import backup, restore
from knowledge.database import connect
from knowledge.entries import SCOPES
from knowledge.errors import BadInput, Conflict, ModelUnavailable
from knowledge.settings import LibrarySettings
from knowledge.tables import metadata
from tests.server import until

REFUNDS = "Customers are reimbursed within 30 days."
BY_MEANING = "money back"  # shares no word with it

KILLED_WHILE_WRITING = """
import os, pathlib, signal, sys
from sqlalchemy import Engine, event
from knowledge.library import Library, LibrarySettings
library = Library(pathlib.Path(sys.argv[1]), LibrarySettings())
library.add("owner", "refunds.txt", sys.argv[2].encode())

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("INSERT INTO passages"):
        os.kill(os.getpid(), signal.SIGKILL)

library.add("owner", "refunds.txt", b"Half written zanzibar.")
"""
SCAN = """
import pathlib, sys
files = filter(pathlib.Path.is_file, pathlib.Path(sys.argv[1]).rglob("*"))
print(*(path.name for path in files if bytes.fromhex(sys.argv[2]) in path.read_bytes()))
"""


def files_holding(home, needle):
    """Reads in another process: closing a database's file in this one would drop SQLite's locks."""
    return subprocess.check_output([sys.executable, "-c", SCAN, home, needle.hex()], text=True).split()


def test_a_killed_import_leaves_no_half_document_and_the_rest_goes_on(open_shelf, tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path / "home", REFUNDS])
    assert killed.returncode == -9
    shelf = open_shelf()
    shelf.settle()
    assert [passage.text for passage in shelf.search(BY_MEANING)] == [REFUNDS]
    assert files_holding(tmp_path / "home", b"zanzibar") == []


@pytest.mark.parametrize("others", [0, 5])
def test_delete_leaves_neither_text_nor_vectors_on_disk(open_shelf, tmp_path, others):
    shelf, home = open_shelf(), tmp_path / "home"
    for number in range(others):
        shelf.add(f"{number}.txt", f"Parcel number {number} left on Monday.")
    shelf.add("secret.txt", "The first zanzibar password.")
    secret = shelf.add("secret.txt", "The second zanzibar password.")
    shelf.settle()
    with closing(sqlite3.connect(home / "library.db")) as entries:
        (stored,) = entries.execute("SELECT english FROM vectors ORDER BY serial DESC").fetchone()
    vector = np.frombuffer(stored, "<f2").astype(np.float32)
    traces = [b"zanzibar", b"secret.txt", stored[:64], (vector / np.linalg.norm(vector)).tobytes()[:64]]
    assert all(files_holding(home, trace) for trace in traces)
    shelf.library.delete(shelf.owner, secret.id)
    assert [files_holding(home, trace) for trace in traces] == [[]] * 4
    assert len(shelf.search("zanzibar password")) == others


@pytest.mark.parametrize("damage", ["lost", "garbled"])
def test_a_damaged_index_is_rebuilt_without_embedding(open_shelf, tmp_path, encoders, damage):
    shelf = open_shelf()
    shelf.add("refunds.txt", REFUNDS)
    shelf.settle()
    shelf = open_shelf()
    shutil.rmtree(tmp_path / "home/index")
    if damage == "garbled":
        (tmp_path / "home/index").mkdir()
        (tmp_path / "home/index/chroma.sqlite3").write_bytes(b"noise" * 1000)
    encoders.imported.clear()
    shelf.settle()
    assert shelf.names(BY_MEANING) == ["refunds.txt"] and not encoders.imported


def test_reindexing_or_another_model_embeds_again_but_a_missing_model_costs_nothing(
    open_shelf, encoders, tmp_path
):
    shelf = open_shelf()
    added = shelf.add("refunds.txt", REFUNDS)
    shelf.settle()
    before = shelf.search(BY_MEANING)
    encoders.imported.clear()
    shelf.library.reindex()
    shelf.settle()
    assert encoders.imported and shelf.search(BY_MEANING) == before

    (tmp_path / "empty").mkdir()
    broken = {
        name: str(tmp_path / "empty") for name in LibrarySettings.model_fields if name.endswith("model")
    }
    shelf = open_shelf(settings=LibrarySettings(**broken), models=None)
    late = shelf.add("late.txt", "Parcels leave on Mondays.")
    ready, waiting = shelf.library.wait(shelf.owner, [added.id, late.id])
    assert (ready.status, waiting.status) == ("ready", "indexing") and "model" in waiting.reason
    assert shelf.names("parcel") == ["late.txt"] and not shelf.library.ready
    with pytest.raises(ModelUnavailable):
        shelf.library.reindex()

    encoders.imported.clear()
    shelf = open_shelf(settings=LibrarySettings(english_embedding_model=""))
    shelf.settle()
    assert REFUNDS in encoders.imported


def test_a_live_home_survives_backup_and_restore(open_shelf, tmp_path, encoders):
    shelf, home, archive, copy = open_shelf(), tmp_path / "home", tmp_path / "backup.tgz", tmp_path / "copy"
    added = shelf.add("refunds.txt", REFUNDS, scope="approved")
    shelf.settle()
    before = shelf.search(BY_MEANING)
    (home / "roles").mkdir()
    (home / "roles/critic.yaml").write_text("name: critic")
    (home / "token").touch(mode=0o600)
    with connect(f"sqlite:///{home}/runs.db").connect() as runs:
        runs.exec_driver_sql("CREATE TABLE runs AS SELECT 7 AS id")
        backup(home, archive)
    with pytest.raises(Conflict, match="not empty"):
        restore(archive, home)
    restore(archive, copy)
    encoders.imported.clear()
    shelf = open_shelf(copy)
    shelf.settle()
    assert shelf.search(BY_MEANING) == before and not encoders.imported
    assert shelf.library.raw(shelf.owner, added.id) == REFUNDS.encode()
    assert (copy / "roles/critic.yaml").read_text() == "name: critic"
    assert {path.stat().st_mode & 0o777 for path in (archive, copy / "token")} == {0o600}
    with closing(sqlite3.connect(copy / "runs.db")) as runs:
        assert runs.execute("SELECT id FROM runs").fetchall() == [(7,)]


@pytest.mark.parametrize("fault", ["cut", "text", "foreign", "escaping"])
def test_a_bad_archive_restores_nothing(open_shelf, tmp_path, fault):
    open_shelf()
    archive = tmp_path / "backup.tgz"
    backup(tmp_path / "home", archive)
    if fault in ("cut", "text"):
        archive.write_bytes(archive.read_bytes()[:-6] if fault == "cut" else b"hello")
    else:
        with tarfile.open(archive, "w:gz") as tar:
            tar.addfile(tarfile.TarInfo("../../escaped" if fault == "escaping" else "other"))
    with pytest.raises(BadInput, match="backup"):
        restore(archive, tmp_path / "copy")
    assert not list((tmp_path / "copy").iterdir()) and not (tmp_path / "escaped").exists()


def test_the_migrations_build_the_tables_that_the_code_expects(open_shelf, tmp_path):
    open_shelf()
    with connect(f"sqlite:///{tmp_path}/home/library.db").connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "library_version"})
        assert compare_metadata(context, metadata) == []


def test_a_collection_that_cannot_be_loaded_is_rebuilt_when_a_search_meets_it(open_shelf, tmp_path):
    shelf = open_shelf()
    for number in range(4):
        shelf.add(f"{number}.txt", f"Parcel number {number} left on Monday.")
    shelf.add("refunds.txt", REFUNDS)
    shelf.settle()
    shelf.library.delete(shelf.owner, shelf.library.documents(shelf.owner)[0].id)  # Chroma saves its files
    shelf = open_shelf()
    saved = list((tmp_path / "home/index").glob("*/*.pickle"))
    for file in saved:
        file.write_bytes(b"noise")
    shelf.settle()
    assert saved and shelf.names("customers")[0] == "refunds.txt"
    until(lambda: shelf.names(BY_MEANING)[:1] == ["refunds.txt"], 30)


def test_a_new_collection_takes_no_stray_memory_to_disk(open_shelf, tmp_path):
    shelf = open_shelf()
    for scope in SCOPES:
        shelf.add(f"{scope}.txt", REFUNDS, scope=scope)
    for _ in range(2):
        shelf.settle()
        assert len(shelf.search(BY_MEANING)) == 1
        files = list(tmp_path.glob("home/index/*/data_level0.bin"))
        assert files and not any(any(file.read_bytes()[2000:]) for file in files)
        shelf = open_shelf()
