"""Copying stores between a home's SQLite files and one PostgreSQL database, whatever tables they have."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from knowledge.database import connect, lock, migrate
from knowledge.errors import Conflict

_ROWS = 200


@dataclass(frozen=True)
class Tables:
    """One store. `build` makes or upgrades its tables at a URL, up to a revision."""

    file: str
    build: Callable[[str, str], None]
    revisions: str  # the table that records how far they were built
    schema: str | None = None  # in PostgreSQL

    @classmethod
    def migrated(cls, file: str, folder: Path, name: str) -> "Tables":
        def build(url: str, revision: str) -> None:
            with opened(url) as database:
                migrate(database, folder, name, revision)

        return cls(file, build, f"{name}_version")

    def held(self, connection: sa.Connection) -> dict[str, sa.Table]:
        """Each after those that it refers to."""
        found = sa.MetaData(self.schema if connection.dialect.name == "postgresql" else None)
        found.reflect(connection)
        return {table.name: table for table in found.sorted_tables}


@contextmanager
def opened(url: str) -> Iterator[sa.Engine]:
    database = connect(url)
    try:
        yield database
    finally:
        database.dispose()


def download(url: str, stores: Sequence[Tables], folder: Path) -> None:
    """All stores as they were at one moment, while others go on writing."""
    with opened(url) as database, database.connect() as source:
        source.execution_options(isolation_level="REPEATABLE READ")
        for store in stores:
            shared, file = store.held(source), f"sqlite:///{folder / store.file}"
            if store.revisions not in shared:
                continue
            store.build(file, str(source.scalar(sa.select(shared[store.revisions]))))
            with opened(file) as own, own.begin() as target:
                for name, table in store.held(target).items():
                    if name != store.revisions and name in shared:
                        _copy(source, shared[name], target, table)


def upload(folder: Path, stores: Sequence[Tables], url: str) -> None:
    """Into a database that holds nothing of Copydesk's. All rows arrive, or none."""
    with ExitStack() as stack:
        database = stack.enter_context(opened(url))
        sources = {}
        for store in stores:
            store.build(file := f"sqlite:///{folder / store.file}", "head")
            source = stack.enter_context(stack.enter_context(opened(file)).connect())
            own = {name: table for name, table in store.held(source).items() if name != store.revisions}
            sources[store] = source, own
        with database.connect() as target:
            for store, (_, own) in sources.items():
                if any(_has_rows(target, table) for name, table in store.held(target).items() if name in own):
                    raise Conflict("That database is in use already. Restore into a new, empty one.")
        for store in stores:
            store.build(url, "head")
        with database.begin() as target:
            lock(target, "migrations")  # a process that starts now waits for the rows
            for store, (source, own) in sources.items():
                shared = store.held(target)
                for name, table in own.items():
                    if name in shared:
                        _copy(source, table, target, shared[name])
                        _count_on(target, shared[name])
                    elif _has_rows(source, table):
                        raise Conflict(f"{store.file} has a table {name}, which this Copydesk does not know.")


def _has_rows(connection: sa.Connection, table: sa.Table) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().select_from(table))))


def _copy(source: sa.Connection, old: sa.Table, target: sa.Connection, new: sa.Table) -> None:
    """JSON goes as its text, which keeps `null` apart from NULL."""
    columns = [column for column in new.c if column.name in old.c and column.computed is None]
    read = (old.c[column.name] for column in columns)
    query = sa.select(*(sa.cast(held, sa.Text) if isinstance(held.type, sa.JSON) else held for held in read))
    written = (
        sa.column(held.name, None if isinstance(held.type, sa.JSON) else held.type) for held in columns
    )
    insert = sa.insert(sa.table(new.name, *written, schema=new.schema))
    for rows in source.execute(query.execution_options(yield_per=_ROWS)).partitions():
        values = [{c.name: _fitted(value, c) for c, value in zip(columns, row, strict=True)} for row in rows]
        target.execute(insert, values)


def _fitted(value: Any, column: sa.Column[Any]) -> Any:
    """SQLite keeps an array as JSON."""
    if isinstance(column.type, sa.ARRAY):
        return value and json.loads(value)
    return json.dumps(value) if isinstance(value, list) else value


def _count_on(connection: sa.Connection, table: sa.Table) -> None:
    """PostgreSQL would otherwise hand out the copied numbers again."""
    for column in table.c:
        if isinstance(column.type, sa.Integer) and column.autoincrement is True:
            name = connection.dialect.identifier_preparer.format_table(table)
            sequence = sa.func.pg_get_serial_sequence(name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
