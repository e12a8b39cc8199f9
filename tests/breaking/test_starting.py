import socket
import sqlite3
from contextlib import closing

import pytest

from engine import stores
from engine.home import secret_in
from engine.settings import Settings
from knowledge.backup import backup, restore
from knowledge.errors import Misconfigured, StoreUnavailable
from knowledge.library import Library
from tests.breaking.conftest import copydesk
from tests.strong import LIBRARY

JUNK = b"\xff\0junk" * 1000


def spoil(path, data=JUNK):
    for part in path.parent.glob(f"{path.name}*"):
        part.unlink()
    if data is not None:
        path.write_bytes(data)


@pytest.mark.parametrize("command", [("serve", "--no-browser", "--port", 0), ("ask", "Hello")])
def test_a_store_that_fails_as_the_work_starts_is_named_in_a_line(home, command):
    spoil(home / "dbos.db")
    code, said = copydesk(home, *command)
    assert (code, said.count("\n")) == (1, 1)
    assert "dbos.db: the file is damaged" in said and "copydesk restore" in said


def test_a_taken_port_is_named(server, tmp_path):
    code, said = copydesk(tmp_path, "serve", "--no-browser", "--port", server.port)
    assert (code, f"Port {server.port} is taken" in said) == (1, True)


@pytest.mark.parametrize("name", ["runs.db", "library.db", "chats.db", "dbos.db"])
def test_the_doctor_and_a_backup_name_a_damaged_store(home, name, tmp_path):
    assert not list(stores.problems(Settings(home=home)))
    spoil(home / name)
    [problem] = stores.problems(Settings(home=home))
    assert f"{name}: the file is damaged" in problem
    with pytest.raises(StoreUnavailable, match=f"{name}: the file is damaged"):
        backup(home, tmp_path / "saved.tar.gz")


@pytest.mark.parametrize("left", [None, b""])
def test_originals_outlive_the_loss_of_their_entries(home, left):
    spoil(home / "library.db", left)
    for _ in range(2):
        with pytest.raises(Misconfigured, match="missing or empty"):
            Library(home, Settings(home=home))
    assert len(list((home / "raw").iterdir())) == len(LIBRARY)
    (home / "raw").rename(home / "kept")
    with closing(Library(home, Settings(home=home))) as library:
        assert library.documents("owner") == []


def test_a_home_that_cannot_be_written_is_backed_up_whole(home, tmp_path):
    for shared_memory in home.glob("*.db-shm"):
        shared_memory.unlink()
        shared_memory.symlink_to(tmp_path / "nowhere" / "file")  # unlike a mode, this stops root too
    backup(home, tmp_path / "saved.tar.gz")
    restore(tmp_path / "saved.tar.gz", tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy" / "runs.db")) as runs:
        assert runs.execute("SELECT status FROM runs").fetchall() == [("done",)]


@pytest.mark.parametrize("held", [b"", b" \n", b"\0" * 43, JUNK])
def test_a_damaged_secret_is_made_anew(tmp_path, held):
    (path := tmp_path / "token").write_bytes(held)
    secret = secret_in(path)
    assert len(secret) > 40 and secret.isprintable()
    assert secret_in(path) == secret == path.read_text()


@pytest.mark.parametrize(
    ("setting", "url"),
    [
        ("database_url", "mysql://host/name"),
        ("database_url", "postgresql://user:hush@127.0.0.1:{port}/name"),
        ("database_url", "postgresql://user:hush@127.0.0.1:{port}/name?unknown=1"),
        ("chroma_url", "chroma:8000"),
        ("chroma_url", "http://user:hush@127.0.0.1:{port}"),
        ("files_url", "s3//bucket"),
        ("files_url", "unknown://bucket"),
        ("files_url", "ftp://user:hush@127.0.0.1:{port}/folder"),
        ("files_url", "{home}/token/folder"),
    ],
)
def test_a_wrong_address_names_its_setting_and_not_its_password(home, setting, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = url.format(port=closed.getsockname()[1], home=home)
        [problem] = stores.problems(Settings(home=home, **{setting: address}))
    assert f"COPYDESK_{setting.upper()}" in problem and "hush" not in problem
