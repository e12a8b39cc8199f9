"""A whole home in one archive, and back. The archive is a home on SQLite, wherever the stores were."""

import gzip
import io
import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import yaml
from sqlalchemy import delete, select
from sqlalchemy.exc import DBAPIError

from knowledge.database import cause_of, url_of
from knowledge.disks import disk_trouble
from knowledge.errors import BadInput, Conflict, NotFound, StoreUnavailable
from knowledge.makers import IDENTITY, identity, maker_of
from knowledge.places import APART, files_of
from knowledge.raw import RawFiles
from knowledge.settings import SHARED_STORES, LibrarySettings
from knowledge.store import MIGRATIONS
from knowledge.tables import makers, versions
from knowledge.transfer import Tables, download, opened, upload

ATTEMPTS = 3
LIBRARY = Tables.migrated("library.db", MIGRATIONS, "library")

_IN_THE_HOME = LibrarySettings()
_MARK = "copydesk-backup-1"  # the archive's one top folder, and the version of its layout
_PASSING = ("-wal", "-shm", "-journal", ".lock", ".partial")


def backup(
    home: Path, archive: Path, settings: LibrarySettings = _IN_THE_HOME, stores: Sequence[Tables] = (LIBRARY,)
) -> None:
    """Safe while servers run. The vector index is left out: the next start fills it from the entries."""
    home, archive = home.resolve(), archive.resolve()
    if not home.is_dir() and not settings.database_url:
        raise BadInput(f"There is no Copydesk home at {home}. Set COPYDESK_HOME to the right folder.")
    if archive.is_relative_to(home):
        raise BadInput("A backup inside the home would be lost with it. Name a file somewhere else.")
    try:
        for _ in range(ATTEMPTS):
            # A document may be deleted between the copy of its entry and that of its file.
            with tempfile.TemporaryDirectory(dir=archive.parent) as scratch, suppress(NotFound):
                _copy_databases(home, settings, stores, Path(scratch))
                _write(home, settings, Path(scratch)).replace(archive)
                return
    except DBAPIError as error:
        raise StoreUnavailable(
            f"Cannot copy the database: {cause_of(error)}. Check it, and try again."
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            disk_trouble(error, archive) or f"Cannot write the backup {archive}: {error}. Check its folder."
        ) from error
    place = "COPYDESK_FILES_URL" if settings.files_url else home
    raise Conflict(
        f"Files that the library lists are missing from {place}. "
        "If nobody is deleting documents just now, upload those files again."
    )


def _copy_databases(home: Path, settings: LibrarySettings, stores: Sequence[Tables], scratch: Path) -> None:
    if settings.database_url:
        download(url_of(home, settings, "library"), stores, scratch)
        if not (scratch / LIBRARY.file).exists():
            raise BadInput("That database holds no Copydesk. Check COPYDESK_DATABASE_URL.")
        return
    for path in filter(Path.is_file, sorted(home.glob("*.db"))):
        # Only SQLite may open it: closing any other handle on the file would drop this process's locks.
        copy = scratch / path.name
        with closing(_source(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        shutil.copymode(path, copy)


def _source(path: Path) -> sqlite3.Connection:
    """A home on a full or read-only disk is the one that most needs saving."""
    try:
        return _readable(sqlite3.connect(path, timeout=60))
    except sqlite3.Error as error:
        failure = StoreUnavailable(disk_trouble(error, path) or f"Cannot read {path}: {error}. Try again.")
        if not isinstance(error, sqlite3.OperationalError) or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise failure from None
    # SQLite could not make the file through which processes share a database, so nobody has it open.
    log = path.with_name(f"{path.name}-wal")
    options = "mode=ro&vfs=unix-none" if log.exists() else "immutable=1"
    try:
        source = sqlite3.connect(f"{path.as_uri()}?{options}", uri=True)
        source.execute("PRAGMA locking_mode=EXCLUSIVE")  # which keeps the log's index in memory
        return _readable(source)
    except sqlite3.Error:
        raise failure from None


def _readable(source: sqlite3.Connection) -> sqlite3.Connection:
    try:
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        source.close()
        raise
    return source


def _write(home: Path, settings: LibrarySettings, scratch: Path) -> Path:
    partial = scratch / "archive"
    partial.touch(mode=0o600)  # it holds tokens and everyone's documents
    with tarfile.open(partial, "w:gz", compresslevel=1, dereference=True) as tar:
        tar.add(scratch, _MARK, recursive=False)
        for path in _contents(home):
            with suppress(FileNotFoundError):
                tar.add(path, f"{_MARK}/{path.relative_to(home).as_posix()}", recursive=False)
        for path in sorted(scratch.glob("*.db")):
            tar.add(path, f"{_MARK}/{path.name}")
        library, names = _originals(scratch)
        files = RawFiles(files_of(home, settings, library))
        for name in names:
            entry, data = tarfile.TarInfo(f"{_MARK}/raw/{name}"), files.get(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return partial


def _contents(home: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(home, followlinks=True):
        if folder == str(home):
            folders[:] = [name for name in folders if name not in ("index", "raw", APART)]
            files = [name for name in files if not name.endswith((*_PASSING, ".db"))]
        yield from (Path(folder, name) for name in sorted([*folders, *files]))


def _originals(folder: Path) -> tuple[str, Sequence[str]]:
    """The id of the library in this folder, and the files that it lists."""
    if not (folder / LIBRARY.file).exists():
        return "", []
    with opened(f"sqlite:///{folder / LIBRARY.file}") as database, database.connect() as entries:
        return maker_of(entries, IDENTITY) or "", entries.scalars(select(versions.c.digest).distinct()).all()


def restore(
    archive: Path, home: Path, settings: LibrarySettings = _IN_THE_HOME, stores: Sequence[Tables] = (LIBRARY,)
) -> None:
    """Into a new or empty folder, and the stores that `settings` names. A failure leaves them empty."""
    if home.exists() and (not home.is_dir() or any(home.iterdir())):
        raise Conflict(f"{home} is not empty. Restore into a new folder, or move this one away first.")
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
                tar.extractall(scratch, filter="data")
                stream.read()  # its checksum comes last
            unpacked = Path(scratch, _MARK)
            if not unpacked.is_dir():
                raise BadInput(
                    f"{archive} is not a Copydesk backup. Give a file that `copydesk backup` wrote."
                )
            _hand_out(unpacked, _cut_ties(unpacked), settings, stores)
            for path in unpacked.iterdir():
                path.rename(home / path.name)
        home.chmod(0o700)
    except DBAPIError as error:
        raise StoreUnavailable(
            f"Cannot fill the database: {cause_of(error)}. Check it, and try again."
        ) from None
    except (OSError, EOFError, tarfile.TarError, zlib.error, yaml.YAMLError) as error:
        raise BadInput(
            disk_trouble(error)
            or f"Cannot restore {archive}: {error}. Check that it is a whole Copydesk backup."
        ) from error


def _cut_ties(unpacked: Path) -> str:
    """A copy must not write to the stores of its original, which may still run. Returns its new id."""
    saved = unpacked / "settings.yaml"
    values = yaml.safe_load(saved.read_bytes()) if saved.exists() else None
    if isinstance(values, dict) and values.keys() & SHARED_STORES:
        kept = {name: value for name, value in values.items() if name not in SHARED_STORES}
        saved.write_text(yaml.safe_dump(kept, allow_unicode=True, sort_keys=False), encoding="utf-8")
    LIBRARY.build(url := f"sqlite:///{unpacked / LIBRARY.file}", "head")
    with opened(url) as database, database.begin() as entries:
        entries.execute(delete(makers).where(makers.c.part == IDENTITY))
        return identity(entries)


def _hand_out(unpacked: Path, library: str, settings: LibrarySettings, stores: Sequence[Tables]) -> None:
    """The files go first, so that no entry is ever without its own."""
    if not (settings.database_url or settings.files_url):
        return
    own, files = RawFiles(unpacked / "raw"), RawFiles(files_of(unpacked, settings, library))
    try:
        for name in own.names():
            files.put(name, own.get(name))
        if settings.database_url:
            upload(unpacked, stores, url_of(unpacked, settings, "library"))
            for store in stores:
                (unpacked / store.file).unlink()
    except BaseException:
        with suppress(StoreUnavailable):
            files.remove(own.names())
        raise
    shutil.rmtree(unpacked / "raw", ignore_errors=True)
