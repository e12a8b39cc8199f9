"""Opening a SQL database and bringing its tables up to date."""

import sqlite3
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from alembic.config import Config
from alembic.runtime.environment import EnvironmentContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from knowledge.disks import disk_trouble
from knowledge.errors import Misconfigured, StoreUnavailable
from knowledge.settings import LibrarySettings

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 20

# A machine that vanishes says nothing. Without these, its peer would wait, and hold its locks, for hours.
_LIVENESS = {"connect_timeout": "10", "keepalives_idle": "10", "keepalives_interval": "3"}
_SERVER_LIVENESS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3"
)

_migrating = threading.Lock()  # Alembic's `op` is a global


def url_of(home: Path, settings: LibrarySettings, name: str) -> str:
    """The database that all stores share, or else this store's own file in the home."""
    if not settings.database_url:
        return f"sqlite:///{home / f'{name}.db'}"
    return _postgresql(settings.database_url).render_as_string(hide_password=False)


def connect(url: str) -> Engine:
    if url.startswith("sqlite"):
        database = create_engine(url, connect_args={"timeout": 60}, max_overflow=-1, hide_parameters=True)
        event.listen(database, "connect", _configure_sqlite)
        event.listen(database, "handle_error", _name_the_file)
        return database
    address = _postgresql(url)
    database = create_engine(
        address.set(drivername="postgresql+psycopg", query=_LIVENESS | dict(address.query)),
        connect_args={"client_encoding": "utf8"},
        pool_pre_ping=True,
        pool_timeout=60,
        hide_parameters=True,
    )
    event.listen(database, "connect", _configure_postgresql)
    return database


def lock(connection: Connection, name: str) -> None:
    """On PostgreSQL, waits until no other transaction holds `name`, and holds it to this one's end."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"copydesk {name}".encode()))))


def patient(work: Callable[P, T]) -> Callable[P, T]:
    """Rides out a restart of PostgreSQL. The work may have been committed when it is tried again."""

    @wraps(work)
    def tried(*args: P.args, **options: P.kwargs) -> T:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return work(*args, **options)
            except DBAPIError as error:
                if not _is_outage(error):
                    raise
                if time.monotonic() > deadline:
                    raise StoreUnavailable(
                        "The database cannot be reached. Check that it is running, and try again."
                    ) from None
                time.sleep(0.25)

    return tried


def _is_outage(error: DBAPIError) -> bool:
    """psycopg gives None for the state when no server answered, and 57P when one is stopping or starting."""
    state = getattr(error.orig, "sqlstate", "")
    refused = isinstance(error, OperationalError) and (state is None or state.startswith(("08", "57P")))
    return refused or error.connection_invalidated


def cause_of(error: Exception) -> str:
    """The driver's first line. The others may quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def unavailable(database: Engine, error: Exception) -> StoreUnavailable:
    if trouble := disk_trouble(error):
        return StoreUnavailable(trouble)
    cause = cause_of(error)
    if database.dialect.name == "sqlite":
        return StoreUnavailable(
            f"Cannot use {database.url.database}: {cause}. Check its disk, and try again."
        )
    return StoreUnavailable(
        f"Cannot use the database {database.url.set(drivername='postgresql', query={})}: {cause}. "
        "Check that it is running, and COPYDESK_DATABASE_URL."
    )


def migrate(database: Engine, folder: Path, name: str, revision: str = "head") -> None:
    """Applies the Alembic revisions in `folder`, all or none. `name` tells apart stores in one database."""
    scripts = ScriptDirectory(folder, version_locations=[folder])

    def missing(current: Any, _: Any) -> Any:
        return scripts._upgrade_revs(revision, current)

    try:
        with (
            _migrating,
            database.begin() as connection,
            EnvironmentContext(Config(), scripts, fn=missing) as context,
        ):
            if database.dialect.name == "sqlite":
                # Python's driver opens no transaction for CREATE TABLE, so a crash would leave half a schema.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            lock(connection, "migrations")
            context.configure(connection, version_table=f"{name}_version")
            context.run_migrations()
    except CommandError as error:
        raise Misconfigured(
            f"The {name} store was written by a newer Copydesk. Upgrade to open it."
        ) from error
    except DBAPIError as error:
        raise unavailable(database, error) from None


def _postgresql(url: str) -> URL:
    with suppress(ArgumentError, ValueError):
        address = make_url(url)
        # With a bare @ in it, the rest of a password would be taken for the host, and shown in messages.
        if address.get_backend_name() in ("postgres", "postgresql") and "@" not in (address.host or ""):
            return address.set(drivername="postgresql")
    raise Misconfigured(
        "COPYDESK_DATABASE_URL must look like postgresql://user:password@host:5432/name. "
        "Write an @ in a password as %40."
    )


def _configure_sqlite(connection: Any, _: Any) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _name_the_file(failure: Any) -> None:
    """As an OSError does. SQLite's errors do not say which of a home's stores failed."""
    if isinstance(failure.original_exception, sqlite3.Error):
        vars(failure.original_exception)["filename"] = failure.engine.url.database


def _configure_postgresql(connection: Any, _: Any) -> None:
    from psycopg.types.string import StrDumperUnknown

    class Text(StrDumperUnknown):
        """PostgreSQL takes no NUL in text, where SQLite does."""

        def dump(self, obj: str) -> bytes:
            return obj.replace("\0", "\ufffd").encode(errors="replace")

    connection.adapters.register_dumper(str, Text)
    connection.execute(_SERVER_LIVENESS)
    connection.commit()
