"""Keywords and links, held in memory in step with the entries, and one person's view of them."""

import datetime
import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from sqlalchemy import func, select, tuple_

from knowledge.database import patient
from knowledge.editions import superseded
from knowledge.entries import Rights
from knowledge.postings import Postings, hashed
from knowledge.store import Store, chunks
from knowledge.tables import counters, documents, passages

KEPT_VIEWS = 32

# One row a passage. `section` is the first row of its run of passages under one heading.
_COLUMNS = {
    "serial": "i8",
    "document": "i4",
    "section": "i4",
    "length": "f4",
    "references": "?",
    "english": "?",
}


def allows(rights: Rights, document: Any) -> bool:
    return (
        (document.owner == rights.owner or document.shared)
        and document.scope in rights.scopes
        and (rights.role is None or not document.roles or rights.role in document.roles)
    )


def expired(document: Any, today: datetime.date) -> bool:
    return document.expires is not None and document.expires < today


@dataclass
class Snapshot:
    """Rows are only added. Those of a deleted or replaced document stay, with None in its place."""

    version: int = -1
    documents: list[Any] = field(default_factory=list)
    rows: dict[str, np.ndarray] = field(
        default_factory=lambda: {name: np.zeros(0, kind) for name, kind in _COLUMNS.items()}
    )
    postings: Postings = field(default_factory=Postings)

    @cached_property
    def by_serial(self) -> tuple[np.ndarray, np.ndarray]:
        """Serials in order, and their rows. A passage that a new version kept has its newest row last."""
        order = np.argsort(self.rows["serial"], kind="stable")
        return self.rows["serial"][order], order


class View:
    """What one set of rights may see. A term's rarity is counted within it, so nothing else has a say."""

    def __init__(self, snapshot: Snapshot, rights: Rights, today: datetime.date) -> None:
        self.rights = rights
        self.rows = snapshot.rows
        self._snapshot = snapshot
        allowed = {held.id: held for held in snapshot.documents if held and allows(rights, held)}
        lapsed = {id for id, held in allowed.items() if held.archived or expired(held, today)}
        self.superseded = superseded((held for id, held in allowed.items() if id not in lapsed), today)
        self.outdated = lapsed | self.superseded
        self.documents = {
            id: held for id, held in allowed.items() if rights.documents is None or id in rights.documents
        }
        shown = np.array([bool(held) and held.id in self.documents for held in snapshot.documents], bool)
        self.visible = shown[self.rows["document"]]
        self.size = int(self.visible.sum())

    @cached_property
    def lengths(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each passage and each section, as multiples of the mean."""
        own = self.rows["length"] * self.visible
        sections = np.bincount(self.rows["section"], own, len(own))
        total = max(1.0, float(own.sum()))
        return own * (self.size / total), sections * (np.count_nonzero(sections) / total)

    @cached_property
    def languages(self) -> set[bool]:
        """Holds True if there are English passages, and False if there are others."""
        return set(np.unique(self.rows["english"][self.visible]).tolist())

    @cached_property
    def kinds(self) -> list[Any]:
        """One document for each way in which they are labelled."""
        return list(
            {(held.shared, held.scope, *held.roles): held for held in self.documents.values()}.values()
        )

    def document_at(self, row: int) -> Any:
        return self._snapshot.documents[self.rows["document"][row]]

    def find(self, kind: int, texts: Iterable[str]) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The rows that hold each text, and how often."""
        listed = list(texts)
        found = self._snapshot.postings.find(hashed(kind, listed), self.visible)
        return {listed[place]: found[place] for place in sorted(found)}

    def rows_of(self, serials: Sequence[int]) -> list[int]:
        """Leaves out those that are not visible."""
        known, order = self._snapshot.by_serial
        places = known.searchsorted(np.array(serials, np.int64), side="right") - 1
        rows = order[places[known[places] == serials]]
        return [int(row) for row in rows[self.visible[rows]]]


class Catalogue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._snapshot = Snapshot()
        self._views: dict[tuple[Rights, datetime.date], View] = {}

    def view(self, rights: Rights) -> View:
        key = rights, datetime.date.today()
        with self._lock:
            version = self._store.read(select(func.sum(counters.c.entries)))[0][0] or 0
            if version != self._snapshot.version:
                self._snapshot, self._views = self._updated(version), {}
            known = self._views.pop(key, None)
            self._views[key] = known or View(self._snapshot, *key)
            if len(self._views) > KEPT_VIEWS:
                del self._views[next(iter(self._views))]
            return self._views[key]

    @patient
    def _updated(self, version: int) -> Snapshot:
        """A write during this raises the version again, so the next search catches up with it."""
        old = self._snapshot
        fresh = {
            (row.id, row.revision): row
            for row in self._store.read(select(documents).order_by(documents.c.path))
        }
        kept = [held and fresh.get((held.id, held.revision)) for held in old.documents]
        if len(old.rows["serial"]) > 2 * sum(held.passage_count for held in kept if held):
            old, kept = Snapshot(), []
        for held in filter(None, kept):
            del fresh[held.id, held.revision]
        places = {id: len(kept) + place for place, (id, _) in enumerate(fresh)}
        parts, postings, size = [old.rows], old.postings, len(old.rows["serial"])
        for batch in self._passages(fresh):
            serial, document, position, section, length, kind, english, keys = zip(*batch, strict=True)
            columns = (
                serial,
                [places[id] for id in document],
                np.arange(size, size + len(batch)) - position + section,
                length,
                [name == "references" for name in kind],
                english,
            )
            parts.append(
                {
                    name: np.array(values, _COLUMNS[name])
                    for name, values in zip(_COLUMNS, columns, strict=True)
                }
            )
            postings = postings.adding(size, keys)
            size += len(batch)
        rows = {name: np.concatenate([part[name] for part in parts]) for name in _COLUMNS}
        return Snapshot(version, [*kept, *fresh.values()], rows, postings)

    def _passages(self, revisions: Collection[tuple[str, int]]) -> Iterable[Sequence[Any]]:
        """Of exactly these revisions, so that new text never stands under old labels."""
        wanted = passages.c[
            "serial", "document_id", "position", "section", "length", "kind", "english", "keys"
        ]
        query = select(*wanted).join(documents).order_by(passages.c.document_id, passages.c.position)
        with self._store.database.connect() as connection:
            for chunk in chunks(list(revisions)):
                these = (
                    documents.c.id.in_([id for id, _ in chunk]),
                    tuple_(documents.c.id, documents.c.revision).in_(chunk),
                )
                yield from connection.execute(query.where(*these)).partitions(5000)
