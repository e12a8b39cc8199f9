"""Writing documents and their passages. A change is one transaction: a crash leaves all of it or none."""

import threading
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import count as numbers
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, bindparam, delete, insert, literal, select, update

from knowledge.database import connect, lock, migrate, patient, url_of
from knowledge.entries import Labels
from knowledge.errors import NotFound
from knowledge.makers import identity
from knowledge.places import files_of, require_entries
from knowledge.raw import RawFiles, digest
from knowledge.reading import Reading
from knowledge.rows import passage_rows, sketch, storable
from knowledge.settings import LibrarySettings
from knowledge.spaces import partition, spaces_of
from knowledge.tables import (
    TEAM,
    count,
    counters,
    documents,
    misses,
    passages,
    ratings,
    unsettled,
    upsert,
    uses,
    versions,
)

T = TypeVar("T")

MIGRATIONS = Path(__file__).with_name("migrations")
BY_SERIAL = update(passages).where(passages.c.serial == bindparam("at"))


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def announce(connection: Connection, owner: str, *, shared: bool, entries: int = 1) -> None:
    """Tells every process, and every cache, that what these people find may have changed."""
    for holder in (owner, TEAM) if shared else (owner,):
        count(connection, holder, entries=entries, ranking=1)


def unsettle(connection: Connection, document: Any) -> None:
    """Notes that Chroma must look again at the collections which these labels put the document in."""
    for english in (True, False):
        for space in spaces_of(english):
            its = select(literal(partition(document, space)), passages.c.serial).where(
                passages.c.document_id == document.id, passages.c.embedded, passages.c.english == english
            )
            noted = upsert(connection, unsettled).from_select(["collection", "serial"], its)
            connection.execute(noted.on_conflict_do_nothing())


class Store:
    def __init__(self, home: Path, settings: LibrarySettings) -> None:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        require_entries(home, settings)
        self.database = connect(url_of(home, settings, "library"))
        migrate(self.database, MIGRATIONS, "library")
        self._writing = threading.RLock()
        with self.write() as connection:
            self.id = identity(connection)
        self.raw = RawFiles(files_of(home, settings, self.id))

    @patient
    def read(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.database.connect() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One at a time among all processes, so that what is read inside stays true to the end."""
        with self._writing, self.database.begin() as connection:
            lock(connection, "library")
            yield connection

    def document(self, owner: str, id: str) -> Any:
        found = self.read(select(documents).where(documents.c.owner == owner, documents.c.id == storable(id)))
        if not found:
            raise NotFound("There is no such document in your library. List the library to see its ids.")
        return found[0]

    def documents(self, owner: str) -> Sequence[Any]:
        return self.read(select(documents).where(documents.c.owner == owner).order_by(documents.c.path))

    def unfinished(self, owner: str) -> set[str]:
        waiting = (documents.c.embedded < documents.c.passage_count) & documents.c.failure.is_(None)
        return {
            row.id for row in self.read(select(documents.c.id).where(documents.c.owner == owner, waiting))
        }

    def at(self, owner: str, path: str) -> Row[Any] | None:
        found = self.read(select(documents).where(documents.c.owner == owner, documents.c.path == path))
        return found[0] if found else None

    def free_path(self, owner: str, path: str, content: str) -> str:
        """`path`, or `path (2)` and so on: the first that is empty or holds this content already."""
        suffix = PurePosixPath(path).suffix
        choices = (f"{path.removesuffix(suffix)} ({n}){suffix}" if n > 1 else path for n in numbers(1))
        return next(
            path for path in choices if (held := self.at(owner, path)) is None or held.digest == content
        )

    @patient
    def put(
        self,
        owner: str,
        name: str,
        path: str,
        data: bytes,
        reading: Reading,
        stated: dict[str, Any],
        keep_both: bool,
    ) -> Row[Any]:
        title, content = storable(reading.title), digest(data)
        rows = passage_rows(reading.pieces, name, title)
        with self.write() as connection:
            if keep_both and (free := self.free_path(owner, path, content)) != path:
                name, path = PurePosixPath(free).name, free
            old = self.at(owner, path)
            id: str = old.id if old else uuid.uuid4().hex[:16]
            # What a person said outlives a new version, unless that version has dates of its own.
            kept = {label: getattr(old, label) for label in old.stated} if old else {}
            dates = {label: day for label in ("date", "expires") if (day := getattr(reading, label))}
            labels = Labels(**kept | dates | stated)
            values = labels.model_dump() | {
                "name": name,
                "title": title,
                "digest": content,
                "sketch": sketch(rows),
                "revision": old.revision + 1 if old else 1,
                "stated": sorted(kept.keys() - dates.keys() | stated.keys()),
                "notes": [storable(note) for note in reading.notes],
                "passage_count": len(rows),
                "failure": None,
            }
            self.raw.put(content, data)
            if old:
                unsettle(connection, old)
            else:
                connection.execute(
                    insert(documents).values(id=id, owner=owner, path=path, embedded=0, **values)
                )
            embedded = self._replace_passages(connection, owner, id, rows)
            connection.execute(
                update(documents).where(documents.c.id == id).values(embedded=embedded, **values)
            )
            version = upsert(connection, versions).values(document_id=id, digest=content, owner=owner)
            connection.execute(version.on_conflict_do_nothing())
            announce(connection, owner, shared=labels.shared or bool(old and old.shared))
            stored = connection.execute(select(documents).where(documents.c.id == id)).one()
            if embedded:
                unsettle(connection, stored)
            return stored

    @patient
    def mend(self, content: str, data: bytes) -> None:
        """Puts back an original that went missing from the disk."""
        with self.write():
            self.raw.put(content, data)

    def _replace_passages(
        self, connection: Connection, owner: str, id: str, rows: list[dict[str, Any]]
    ) -> int:
        """An unchanged passage keeps its row, and with it its vectors. Returns how many have them."""
        held = select(passages.c.id, passages.c.serial, passages.c.embedded).where(
            passages.c.document_id == id
        )
        old = {row.id: row for row in connection.execute(held)}
        embedded = 0
        for chunk in chunks(rows):
            same, new = [], []
            for row in chunk:
                row["id"] = f"{id}-{row['id']}"
                if before := old.pop(row["id"], None):
                    same.append(row | {"at": before.serial})
                    embedded += before.embedded
                else:
                    new.append(row | {"document_id": id, "owner": owner, "embedded": False})
            for statement, values in ((BY_SERIAL, same), (insert(passages), new)):
                if values:
                    connection.execute(statement, values)
        for gone in chunks(list(old)):
            connection.execute(delete(passages).where(passages.c.id.in_(gone)))
        return embedded

    @patient
    def relabel(self, owner: str, id: str, stated: dict[str, Any]) -> None:
        with self.write() as connection:
            old = self.document(owner, id)
            values = stated | {"stated": sorted({*old.stated, *stated})}
            change = update(documents).where(documents.c.id == id).values(values)
            new = connection.execute(change.returning(documents)).one()
            if partition(old, "general") != partition(new, "general"):
                unsettle(connection, old)
                unsettle(connection, new)
            if any(getattr(old, label) != value for label, value in stated.items()):
                announce(connection, owner, shared=old.shared or new.shared)

    @patient
    def delete(self, owner: str, id: str) -> set[str]:
        """Returns the files that it had."""
        with self.write() as connection:
            return self._delete(connection, self.document(owner, id))

    @patient
    def delete_owner(self, owner: str) -> set[str]:
        with self.write() as connection:
            files = {name for row in self.documents(owner) for name in self._delete(connection, row)}
            for table in (ratings, uses, misses):
                connection.execute(delete(table).where(table.c.owner == owner))
            connection.execute(update(counters).where(counters.c.owner == owner).values(asked=0, found=0))
            announce(connection, owner, shared=True)
        return files

    def _delete(self, connection: Connection, document: Any) -> set[str]:
        files = set(
            connection.scalars(select(versions.c.digest).where(versions.c.document_id == document.id))
        )
        unsettle(connection, document)
        connection.execute(delete(documents).where(documents.c.id == document.id))
        announce(connection, document.owner, shared=document.shared)
        return files

    @patient
    def sweep(self, files: Collection[str] | None = None) -> None:
        """Clears the disk of files that no document has, and of deleted rows still in SQLite's log."""
        named = select(versions.c.digest)
        if files is None:
            files = self.raw.names() - {name for (name,) in self.read(named)}
        for chunk in chunks(sorted(files), 50):
            with self.write() as connection:
                self.raw.remove(
                    set(chunk) - set(connection.scalars(named.where(versions.c.digest.in_(chunk))))
                )
        if self.database.dialect.name == "sqlite":
            with self._writing, self.database.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
