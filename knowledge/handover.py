"""Handing imports to other processes. The entries say what is unfinished, so a lost message loses nothing."""

import time
from collections.abc import Callable
from typing import Any

import structlog
from sqlalchemy import func, select, update

from knowledge.database import patient
from knowledge.store import Store
from knowledge.tables import documents

# Takes a document's owner, id and revision, and has some process call `Library.process` with that id.
# It may be given the same ones again.
Dispatch = Callable[[str, str, int], None]

STALLED_SECONDS = 20
RESENT = 200

_LEFT = documents.c.passage_count - documents.c.embedded

log = structlog.get_logger(__name__)


class Handover:
    """Without `dispatch`, the process does its own imports."""

    def __init__(self, store: Store) -> None:
        self.dispatch: Dispatch | None = None
        self._store = store
        self._left, self._look_at = 0, 0.0

    def send(self, document: Any) -> None:
        if self.dispatch and document.embedded < document.passage_count:
            try:
                self.dispatch(document.owner, document.id, document.revision)
            except Exception as error:  # the document is stored, so its upload has not failed
                log.warning("An import will be handed over again", cause=type(error).__name__)

    def send_unfinished(self, limit: int | None = None) -> None:
        if self.dispatch:
            for document in self._store.read(select(documents).where(_LEFT > 0).order_by(_LEFT).limit(limit)):
                self.send(document)

    def send_stalled(self) -> None:
        """For imports that failed, and those whose process died between storing and handing over."""
        if self.dispatch and time.monotonic() >= self._look_at:
            left = self._store.read(select(func.sum(_LEFT)))[0][0]
            if left and left >= self._left:
                self.send_unfinished(RESENT)
            self._left, self._look_at = left or 0, time.monotonic() + STALLED_SECONDS

    @patient
    def note_failure(self, document_id: str, reason: str) -> None:
        with self._store.write() as connection:
            unfinished = update(documents).where(documents.c.id == document_id, _LEFT > 0)
            connection.execute(unfinished.values(failure=reason))
