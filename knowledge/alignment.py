"""Keeping Chroma in step with the entries, whichever process changed them and wherever it died."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, func, select

from knowledge.database import patient
from knowledge.embedding import Closing
from knowledge.spaces import partition, space_of, spaces_of, whole_vector, window_vectors
from knowledge.store import Store, announce, chunks
from knowledge.tables import documents, passages, unsettled, vectors
from knowledge.vectors import BATCH, VectorIndex


@dataclass
class Alignment:
    store: Store
    index: VectorIndex
    stopping: threading.Event

    def settle(self) -> None:
        """Carries out in Chroma the deletes and moves that the entries have noted."""
        for (name,) in self.store.read(select(unsettled.c.collection).distinct()):
            noted = select(unsettled.c.serial).where(unsettled.c.collection == name)
            self._mend_all(name, [serial for (serial,) in self.store.read(noted)])
        self.index.tidy()

    def audit(self, *, thorough: bool) -> None:
        """Mends what nobody noted, such as a lost index. Unless `thorough`, a right size is trusted."""
        sizes = self.index.sizes()
        counted = select(*passages.c["document_id", "english"], func.count().label("passages"))
        groups = counted.where(passages.c.embedded).group_by(*passages.c["document_id", "english"]).subquery()
        labels = select(groups, *documents.c["owner", "shared", "scope", "roles"]).join(documents)
        expected: Counter[str] = Counter()
        members: dict[str, list[str]] = {}
        for group in self.store.read(labels):
            for space in spaces_of(group.english):
                expected[name := partition(group, space)] += group.passages
                members.setdefault(name, []).append(group.document_id)
        for name in sorted(sizes.keys() | expected.keys()):
            if thorough or sizes.get(name) != expected[name]:
                listed = select(passages.c.serial).where(passages.c.embedded, _in_space(name))
                queries = (
                    listed.where(passages.c.document_id.in_(ids)) for ids in chunks(members.get(name, []))
                )
                wanted = {serial for query in queries for (serial,) in self.store.read(query)}
                self._mend_all(name, sorted(wanted ^ self.index.serials(name)))

    def _mend_all(self, name: str, serials: Sequence[int]) -> None:
        belonging = self._belonging(name, serials)
        leaving = [serial for serial in serials if serial not in belonging]
        for part in (*chunks(leaving, self.index.removals), *chunks(sorted(belonging), BATCH)):
            if self.stopping.is_set():
                raise Closing
            self.index.open()  # nobody else can write while this one waits inside
            self._mend(name, part)

    @patient
    def _mend(self, name: str, serials: Sequence[int]) -> None:
        """Looks again at where they belong, now that nobody else can change it."""
        with self.store.write() as connection:
            belonging, held = self._belonging(name, serials), self.index.holding(name, serials)
            if extra := held - belonging.keys():
                self.index.remove(name, sorted(extra))
            missing = sorted(belonging.keys() - held)
            for chunk in chunks(missing):
                rows = connection.execute(select(vectors).where(vectors.c.serial.in_(chunk)))
                space = space_of(name)
                self.index.add(name, {row.serial: whole_vector(window_vectors(row, space)) for row in rows})
            for owner, shared in {(belonging[serial].owner, belonging[serial].shared) for serial in missing}:
                announce(connection, owner, shared=shared, entries=0)
            for chunk in chunks(serials):
                done = unsettled.c.collection == name, unsettled.c.serial.in_(chunk)
                connection.execute(delete(unsettled).where(*done))

    def _belonging(self, name: str, serials: Sequence[int]) -> dict[int, Any]:
        labels = select(passages.c.serial, *documents.c["owner", "shared", "scope", "roles"]).join(documents)
        labels = labels.where(passages.c.embedded, _in_space(name))
        rows = (
            row
            for part in chunks(serials)
            for row in self.store.read(labels.where(passages.c.serial.in_(part)))
        )
        return {row.serial: row for row in rows if partition(row, space_of(name)) == name}


def _in_space(name: str) -> Any:
    return passages.c.english == (space_of(name) != "general")
