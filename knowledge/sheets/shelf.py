"""The library's tables: who has any, which of them a reader may use, and their typed sheets."""

import threading
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from cachetools import TTLCache
from sqlalchemy import func, or_, select

from knowledge.catalogue import Catalogue
from knowledge.entries import Rights, Scope
from knowledge.errors import Refused
from knowledge.reading import Reader
from knowledge.reading.tables import DELIMITED, WORKBOOKS
from knowledge.sheets.cleaning import read_sheets
from knowledge.sheets.sheet import Sheet
from knowledge.store import Store
from knowledge.tables import TEAM, documents, passages
from knowledge.terms import terms

KEPT_BYTES = 400_000_000
KEPT_SECONDS = 1800
MOST_OPENED = 12  # files, for one question
_SMALL = 300  # passages: a file of this size is typed in a moment
_SHARED_SECONDS = 1  # how late another process's upload may be noticed
_SUFFIXES = DELIMITED + WORKBOOKS


class TableFile(NamedTuple):
    id: str
    name: str
    digest: str
    scope: Scope
    passages: int


def _size(held: Any) -> int:
    """What is too large to keep beside others still has the cache to itself."""
    if isinstance(held, list):
        return min(KEPT_BYTES, 1000 + sum(column.size for sheet in held for column in sheet.columns))
    return 1000 + 60 * len(held)


class Shelf:
    """What it remembers is in memory alone, under content hashes, and is reached only through `files`."""

    def __init__(self, store: Store, catalogue: Catalogue, reader: Reader) -> None:
        self._store, self._catalogue, self._reader = store, catalogue, reader
        self._kept: TTLCache[tuple[str, str], Any] = TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=_size)
        self._lock = threading.Lock()
        self._opening = [threading.Lock() for _ in range(16)]
        self._changes = 0
        self._holders: tuple[int, float, set[str]] = (-1, 0, set())

    def changed(self) -> None:
        """The library calls this when it has added, relabelled or deleted a document."""
        with self._lock:
            self._changes += 1
            digests = {digest for digest, _ in self._kept}
        if digests:
            held = self._store.read(select(documents.c.digest).where(documents.c.digest.in_(digests)))
            gone = digests - {row.digest for row in held}
            with self._lock:
                for key in [key for key in self._kept if key[0] in gone]:
                    self._kept.pop(key, None)

    def may_hold(self, owner: str) -> bool:
        """False if this person surely has no table. It reads no store, so the event loop may ask."""
        return not self._current() or not self._holders[2].isdisjoint((owner, TEAM))

    def files(self, rights: Rights) -> list[TableFile]:
        """Without those that are archived, expired or superseded."""
        if not self._current():
            changes, now = self._changes, time.monotonic()
            tabular = or_(*(func.lower(documents.c.name).endswith(suffix) for suffix in _SUFFIXES))
            rows = self._store.read(select(documents.c.owner, documents.c.shared).where(tabular).distinct())
            self._holders = changes, now, {TEAM if row.shared else row.owner for row in rows}
        if not self.may_hold(rights.owner):
            return []
        view = self._catalogue.view(rights)
        found = [
            TableFile(held.id, held.name, held.digest, held.scope, held.passage_count)
            for held in view.documents.values()
            if held.name.lower().endswith(_SUFFIXES) and held.id not in view.outdated
        ]
        return sorted(found, key=lambda file: (file.name, file.id))

    def others(self, rights: Rights) -> frozenset[str]:
        """The ids of the documents that are not tables."""
        held = self._catalogue.view(rights).documents
        return frozenset(id for id, row in held.items() if not row.name.lower().endswith(_SUFFIXES))

    def likely(self, files: Sequence[TableFile], question: str, *, calculates: bool) -> list[TableFile]:
        """Those worth opening: a large file is not, for a question that has nothing in common with it."""
        cheap = {file for file in files if file.passages <= _SMALL or self._get(file, "sheets") is not None}
        if len(files) == len(cheap) <= MOST_OPENED:
            return list(files)
        asked = set(terms(question))
        shared = {file: len(asked & {*self._headers(file), *terms(file.name)}) for file in files}
        worth = [file for file in files if calculates or shared[file] or file in cheap]
        return sorted(worth, key=lambda file: -shared[file])[:MOST_OPENED]

    def sheets(self, file: TableFile) -> list[Sheet]:
        """Raises Refused if the file is past the reader's limits."""
        with self._opening[hash(file.digest) % len(self._opening)]:
            if (held := self._get(file, "sheets")) is None:
                changes = self._changes
                try:
                    held = self._reader.apply(read_sheets, file.name, self._store.raw.get(file.digest))
                except Refused as refusal:
                    held = str(refusal)
                self._put(file, "sheets", held)
                if changes != self._changes:  # it may have been deleted meanwhile
                    self.changed()
        if isinstance(held, str):
            raise Refused(held)
        return list(held)

    def _headers(self, file: TableFile) -> frozenset[str]:
        """The terms of each sheet's first rows, which stand with their column names."""
        if (held := self._get(file, "headers")) is None:
            first = passages.c.document_id == file.id, passages.c.position <= passages.c.section + 1
            rows = self._store.read(select(passages.c.heading, passages.c.text).where(*first).limit(60))
            held = frozenset(terms(" ".join(f"{row.heading} {row.text}" for row in rows).replace("_", " ")))
            self._put(file, "headers", held)
        return frozenset(held)

    def _get(self, file: TableFile, part: str) -> Any:
        with self._lock:
            self._kept.expire()
            return self._kept.get((file.digest, f"{part} {file.name}"))

    def _put(self, file: TableFile, part: str, value: Any) -> None:
        with self._lock:
            self._kept[file.digest, f"{part} {file.name}"] = value  # its name decides how it is read

    def _current(self) -> bool:
        changes, looked, _ = self._holders
        alone = self._store.database.dialect.name == "sqlite"  # then no other process writes
        return changes == self._changes and (alone or time.monotonic() - looked < _SHARED_SECONDS)
