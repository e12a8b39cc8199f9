"""Making passages' vectors, and putting them in the entries and in Chroma."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from sqlalchemy import Connection, delete, false, insert, select, update

from knowledge.database import PATIENCE_SECONDS, patient
from knowledge.encoders import Encoders
from knowledge.errors import Misconfigured, StoreUnavailable
from knowledge.makers import maker_of, record
from knowledge.settings import LibrarySettings
from knowledge.spaces import partition, spaces_of, whole_vector, window_vectors
from knowledge.store import Store, announce
from knowledge.tables import documents, makers, passages, vectors
from knowledge.vectors import VectorIndex
from knowledge.windows import headed, windows

BATCH_PASSAGES = 48


class Closing(Exception):
    """Ends long work early when the library closes. The next start goes on from there."""


class Embedding:
    def __init__(
        self,
        store: Store,
        index: VectorIndex,
        encoders: Encoders,
        settings: LibrarySettings,
        stopping: threading.Event,
    ) -> None:
        self.store, self.index, self.encoders, self.stopping = store, index, encoders, stopping
        english = settings.english_embedding_model or settings.embedding_model
        self.two_models = english != settings.embedding_model
        self._models = f"{settings.embedding_model} {english}"
        self._patience = PATIENCE_SECONDS if settings.chroma_url else 0

    @patient
    def adopt_models(self) -> None:
        """Forgets the vectors if other models made them."""
        with self.store.write() as connection:
            if maker_of(connection, "vectors") not in (None, self._models):
                self._forget(connection)
            record(connection, "vectors", self._models)

    def require_models(self) -> None:
        if not self.store.read(select(makers).filter_by(part="vectors", maker=self._models)):
            raise Misconfigured(
                "Another process has changed the library's embedding models. "
                "Give every process the same ones, and restart this one."
            )

    @patient
    def forget(self) -> None:
        with self.store.write() as connection:
            self._forget(connection)

    def _forget(self, connection: Connection) -> None:
        connection.execute(delete(vectors))
        connection.execute(update(passages).where(passages.c.embedded).values(embedded=False))
        connection.execute(update(documents).values(embedded=0, failure=None))
        for (owner,) in connection.execute(select(documents.c.owner).distinct()).all():
            announce(connection, owner, shared=True, entries=0)
        self.index.clear()

    def advance(self, document_id: str | None = None) -> Iterator[None]:
        """Embeds what this document lacks, or any does, and pauses after each batch."""
        running: dict[Future[None], list[int]] = {}
        # Two batches at a time keep the model busy while one is being cut up or saved.
        with ThreadPoolExecutor(2, "embedding") as lanes:
            while True:
                taken = [serial for serials in running.values() for serial in serials]
                if batch := self.pending(document_id, taken):
                    running[lanes.submit(self._finish, batch)] = [row.serial for row in batch]
                if not running:
                    return
                if len(running) == 2 or not batch:
                    for finished in wait(running, return_when=FIRST_COMPLETED).done:
                        del running[finished]
                        finished.result()
                    yield

    def _finish(self, batch: list[Any]) -> None:
        made = self.embed(batch)
        deadline = time.monotonic() + self._patience
        while True:
            try:
                self.index.open()  # nobody else can write while this one waits inside
                self.save(batch, made)
                return
            except StoreUnavailable:
                if time.monotonic() >= deadline and not self.stopping.is_set():
                    raise
                if self.stopping.wait(0.5):
                    raise Closing from None

    def pending(self, document_id: str | None, taken: list[int]) -> list[Any]:
        """The document nearest to done goes first, so that a small upload never waits for a large one."""
        left = documents.c.passage_count - documents.c.embedded
        unfinished = select(documents.c.id).where(left > 0).order_by(left).limit(2 * BATCH_PASSAGES)
        batch: list[Any] = []
        for (id,) in [(document_id,)] if document_id else self.store.read(unfinished):
            waiting = select(passages).where(passages.c.document_id == id, passages.c.embedded == false())
            batch += self.store.read(
                waiting.where(passages.c.serial.not_in(taken)).limit(BATCH_PASSAGES - len(batch))
            )
            if len(batch) > BATCH_PASSAGES / 2:
                break
        return batch

    def embed(self, batch: list[Any]) -> dict[tuple[str, str], dict[str, Any]]:
        """By owner and digest. Text that its owner already has elsewhere is not embedded again."""
        same = (
            select(passages.c.digest, vectors)
            .join(vectors)
            .where(passages.c.digest.in_({p.digest for p in batch}))
        )
        made = {(row.owner, row.digest): row._asdict() for row in self.store.read(same)}
        new = {(row.owner, row.digest): row for row in batch if (row.owner, row.digest) not in made}
        parts = {key: [headed(row.heading, part) for part in windows(row.text)] for key, row in new.items()}
        general = iter(self._vectors([text for texts in parts.values() for text in texts], english=False))
        wholes = {
            key: headed(row.heading, row.text) for key, row in new.items() if row.english and self.two_models
        }
        english = dict(zip(wholes, self._vectors(list(wholes.values()), english=True), strict=True))
        for key, texts in parts.items():
            joined = b"".join(next(general) for _ in texts)
            made[key] = {"windows": len(texts), "general": joined, "english": english.get(key)}
        return made

    def _vectors(self, texts: list[str], *, english: bool) -> list[bytes]:
        if self.stopping.is_set():
            raise Closing
        return [
            row.tobytes()
            for row in self.encoders.embed(texts, english=english, background=True).astype("<f2")
        ]

    @patient
    def save(self, batch: list[Any], made: dict[tuple[str, str], dict[str, Any]]) -> None:
        """Chroma is written before the commit, so that "ready" always means found by vectors too."""
        with self.store.write() as connection:
            self.require_models()
            waiting = passages.c.serial.in_([row.serial for row in batch]) & passages.c.embedded.is_(False)
            saved = set(
                connection.scalars(
                    update(passages).where(waiting).values(embedded=True).returning(passages.c.serial)
                )
            )
            batch = [row for row in batch if row.serial in saved]  # the others were deleted or done meanwhile
            if not batch:
                return
            columns = ("windows", "general", "english")
            rows = [
                {"serial": p.serial, "owner": p.owner} | {c: made[p.owner, p.digest][c] for c in columns}
                for p in batch
            ]
            stored = {row.serial: row for row in connection.execute(insert(vectors).returning(vectors), rows)}
            added: dict[str, dict[int, np.ndarray]] = defaultdict(dict)
            for id, done in Counter(row.document_id for row in batch).items():
                progress = (
                    update(documents)
                    .where(documents.c.id == id)
                    .values(embedded=documents.c.embedded + done, failure=None)
                )
                document = connection.execute(progress.returning(documents)).one()
                announce(connection, document.owner, shared=document.shared, entries=0)
                for row in batch:
                    for space in spaces_of(row.english) if row.document_id == id else ():
                        vector = whole_vector(window_vectors(stored[row.serial], space))
                        added[partition(document, space)][row.serial] = vector
            for name, found in added.items():
                self.index.add(name, found)
