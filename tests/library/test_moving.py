"""`backup` and `restore` through the real commands: a laptop's home becomes a team's, and a home again."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import yaml
from sqlalchemy import inspect

from knowledge.backup import backup, restore
from knowledge.database import connect
from knowledge.errors import BadInput, Conflict
from knowledge.library import Library
from knowledge.settings import SHARED_STORES, LibrarySettings
from tests.server import OFFLINE, Person, Server, environment, ok
from tests.strong import COMPARISON, FIXED, LIBRARY

CHAT = """
INSERT INTO threads (id, owner, name, updated) VALUES ('t', 'owner', '聊天', 1700000000.123456);
INSERT INTO turns (id, owner, thread, created, text, ask, repeats, ratings, saved)
VALUES ('a', 'owner', 't', 1.5, 'Why?', 'null', 1, '{"1": -1}', 0),
    ('b', 'owner', 't', 2, '', NULL, 0, '{}', 1);
"""


def copydesk(home, *words, **env):
    command = [sys.executable, "-m", "ui.cli.main", *map(str, words)]
    done = subprocess.run(command, env=environment(home, **OFFLINE, **env), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def rows_of(home):
    found = {}
    for file in home.glob("*.db"):
        with closing(sqlite3.connect(file)) as database:
            listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            for (table,) in database.execute(listed).fetchall():
                found[file.name, table] = set(database.execute(f'SELECT * FROM "{table}"'))
    found["library.db", "makers"] = {row for row in found["library.db", "makers"] if row[0] != "library"}
    return found


def accept(person, run):
    for finding in person.run(run)["findings"]:
        ok(person.decide(run, finding, "accept"))
    done = person.run(run)
    assert (done["status"], FIXED in done["answer"]) == ("done", True)


def test_a_home_moves_to_postgresql_and_back_with_a_run_that_waits(tmp_path, stores, endpoint):
    model = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": endpoint.url} | OFFLINE
    shared = {f"COPYDESK_{name.upper()}": getattr(stores, name) for name in SHARED_STORES}
    laptop, team, again = (tmp_path / name for name in ("laptop", "team", "again"))
    with Server(laptop, **model) as server:
        token = ok(server.api.post("/api/users", json={"name": "reader"}))["token"]
        person = Person(server.client(token))
        person.add(LIBRARY, date="2024-02-29")
        run = person.ask(COMPARISON)
        assert run["status"] == "awaiting_approval"
    with closing(sqlite3.connect(laptop / "chats.db")) as chats:
        chats.executescript(CHAT)

    copydesk(laptop, "backup", tmp_path / "laptop.tgz")
    copydesk(team, "restore", tmp_path / "laptop.tgz", **shared)
    assert not [*team.glob("*.db"), *team.glob("raw")]
    copydesk(tmp_path / "elsewhere", "backup", tmp_path / "team.tgz", **shared)
    copydesk(again, "restore", tmp_path / "team.tgz")
    assert rows_of(again) == rows_of(laptop)
    assert {path.name for path in again.glob("raw/*")} == {path.name for path in laptop.glob("raw/*")}

    with Server(team, **model, **shared) as server:
        person = Person(server.client(token))
        accept(person, run)
        person.add({"new.txt": "Parcels leave on Mondays."})
        assert len(ok(person.api.get("/api/documents"))["documents"]) == len(LIBRARY) + 1
        run = person.ask(COMPARISON, fresh=True)
        copydesk(team, "backup", tmp_path / "live.tgz", **shared)
    copydesk(tmp_path / "last", "restore", tmp_path / "live.tgz")
    with Server(tmp_path / "last", **model) as server:
        accept(Person(server.client(token)), run)


@pytest.fixture
def archive(open_shelf, tmp_path):
    shelf = open_shelf()
    shelf.add("refunds.txt", "Customers are reimbursed within 30 days.")
    shelf.settle()
    backup(tmp_path / "home", tmp_path / "backup.tgz")
    return tmp_path / "backup.tgz"


def test_a_moved_library_is_found_by_meaning_without_embedding(
    archive, open_shelf, stores, encoders, tmp_path
):
    restore(archive, tmp_path / "team", stores)
    encoders.imported.clear()
    shelf = open_shelf(tmp_path / "another", stores)
    shelf.settle()
    (found,) = shelf.search("money back")
    assert shelf.library.raw(shelf.owner, found.document_id).decode() == found.text and not encoders.imported


def test_a_database_in_use_is_left_as_it_was(archive, stores, encoders, tmp_path):
    with closing(Library(tmp_path / "team", stores, encoders)) as library:
        added = library.add("owner", "theirs.txt", b"Parcels leave on Mondays.")
        with pytest.raises(Conflict, match="in use"):
            restore(archive, tmp_path / "copy", stores)
        assert library.documents("owner") == [added]
    assert not list((tmp_path / "copy").iterdir()) and len(list(tmp_path.glob("files/*/*"))) == 1


def test_a_table_that_cannot_be_moved_stops_it_and_a_second_try_is_free(archive, stores, tmp_path):
    with connect(f"sqlite:///{tmp_path}/home/library.db").begin() as entries:
        entries.exec_driver_sql("CREATE TABLE zzz AS SELECT 7 AS id")
    backup(tmp_path / "home", tmp_path / "odd.tgz")
    with pytest.raises(Conflict, match="zzz"):
        restore(tmp_path / "odd.tgz", tmp_path / "team", stores)
    restore(archive, tmp_path / "team", stores)


def test_a_restored_copy_forgets_the_stores_of_its_original(stores, encoders, tmp_path):
    home = tmp_path / "team"
    with pytest.raises(BadInput, match="holds no Copydesk"):
        backup(home, tmp_path / "backup.tgz", stores)
    Library(home, stores, encoders).close()
    (home / "settings.yaml").write_text(yaml.safe_dump(stores.model_dump()))
    backup(home, tmp_path / "backup.tgz", stores)
    restore(tmp_path / "backup.tgz", tmp_path / "copy")
    assert (
        LibrarySettings(**yaml.safe_load((tmp_path / "copy/settings.yaml").read_text())) == LibrarySettings()
    )


def test_an_evaluation_stays_off_the_shared_stores(stores, tmp_path):
    (tmp_path / "corpus.jsonl").write_text('{"id": "1", "title": "Refunds", "text": "Within 30 days."}')
    (tmp_path / "questions.jsonl").write_text('{"question": "Refunds?", "relevant": ["1"]}')
    shared = {f"COPYDESK_{name.upper()}": getattr(stores, name) for name in SHARED_STORES}
    with pytest.raises(AssertionError, match="model"):  # it has opened its library by then
        copydesk(tmp_path / "home", "eval", "search", tmp_path, "--cache", tmp_path / "cache", **shared)
    assert list(tmp_path.glob("cache/*/library.db"))
    assert inspect(connect(stores.database_url)).get_table_names() == []
