"""The background work: loading models, embedding what is new, and keeping Chroma in step with the entries."""

import threading
import time
from collections.abc import Callable

import structlog

from knowledge.alignment import Alignment
from knowledge.disks import disk_trouble
from knowledge.embedding import Closing, Embedding
from knowledge.encoders import Encoders
from knowledge.errors import CopydeskError, Misconfigured, ModelUnavailable, StoreUnavailable
from knowledge.handover import Handover
from knowledge.rekeying import renew_keys
from knowledge.settings import LibrarySettings
from knowledge.store import Store
from knowledge.vectors import VectorIndex

RETRY_SECONDS = 60
# Where stores are shared, what other processes did is learnt by looking.
PROGRESS_SECONDS = 0.2
TICK_SECONDS = 2
AUDIT_SECONDS = 60

log = structlog.get_logger(__name__)


class Indexer:
    def __init__(
        self,
        store: Store,
        index: VectorIndex,
        encoders: Encoders,
        settings: LibrarySettings,
        prepare: Callable[[], object],
    ) -> None:
        self._prepare = prepare  # other warming up, done before the models load
        self.usable = False  # the stored vectors are those of the loaded models
        self.error: str | None = None
        self.handover = Handover(store)
        self._store, self._index, self._encoders = store, index, encoders
        self._served = bool(settings.chroma_url)
        self._shared = bool(settings.database_url or settings.chroma_url or settings.files_url)
        self._opened = self._unswept = False
        self._audited: tuple[int, float] | None = None  # the index's failures by then, and when
        self._progress, self._steps = threading.Condition(), 0
        self._work, self._stopping = threading.Event(), threading.Event()
        self._embedding = Embedding(store, index, encoders, settings, self._stopping)
        self._alignment = Alignment(store, index, self._stopping)
        self._thread = threading.Thread(target=self._run, name="indexer", daemon=True)

    def start(self) -> None:
        with self._progress:
            if self._thread.ident is None and not self._stopping.is_set():
                self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._work.set()
        self._notify()
        # A download or a load cannot be interrupted, and touches no store.
        fetching = any(state.stage in ("downloading", "loading") for state in self._encoders.states)
        if self._thread.is_alive() and not fetching:
            self._thread.join()
        self._index.close()

    def wake(self) -> None:
        self._work.set()

    def wait_for(self, done: Callable[[], bool], timeout: float | None) -> None:
        """Also returns when it cannot happen, because indexing failed or the library closed."""
        deadline = time.monotonic() + (threading.TIMEOUT_MAX if timeout is None else timeout)
        while (left := deadline - time.monotonic()) > 0:
            seen = self._steps
            if self.error or self._stopping.is_set() or (self.usable and done()):
                return
            with self._progress:
                if self._steps == seen:
                    self._progress.wait(min(left, PROGRESS_SECONDS if self._shared else RETRY_SECONDS))

    def settle(self) -> None:
        """Before a delete or a change of labels returns. What fails now is noted, and done later."""
        try:
            if not self._index.down:
                self._alignment.settle()
        except (StoreUnavailable, Closing):
            self.wake()

    def sweep(self, files: set[str] | None = None) -> None:
        try:
            self._store.sweep(files)
            self._unswept &= files is not None
        except StoreUnavailable as error:
            if not self._unswept:
                log.warning("Deleted files will be cleared away later", cause=str(error))
            self._unswept = True

    def process(self, document_id: str) -> None:
        self.start()
        self.wait_for(lambda: True, None)
        try:
            if not self.usable and not self._stopping.is_set():
                raise ModelUnavailable(self.error)
            for _ in self._embedding.advance(document_id):
                self._notify()
        except Closing:
            return
        except Exception as error:
            self.handover.note_failure(document_id, _explained(error))

    def forget_vectors(self) -> None:
        self._embedding.forget()
        self.handover.send_unfinished()
        self.wake()

    def _run(self) -> None:
        load_at = 0.0
        while not self._stopping.is_set():
            try:
                if self._work.is_set() or time.monotonic() >= load_at:
                    self._work.clear()
                    load_at = time.monotonic() + RETRY_SECONDS
                    self._open()
                if self._opened:
                    self._tend()
                    for _ in () if self.handover.dispatch else self._embedding.advance():
                        self._notify()
                        self._tend()
                    self.error = None
            except Closing:
                return
            except Exception as error:
                self.error = _explained(error)
                if self._shared and isinstance(error, StoreUnavailable):
                    load_at = 0.0
            self._notify()
            troubled = self.error or self._index.down or not self._encoders.ready
            self._work.wait(TICK_SECONDS if self._shared else RETRY_SECONDS if troubled else None)

    def _open(self) -> None:
        if not self._opened:
            self.sweep()
            renew_keys(self._store)
            self._prepare()
        try:
            if not self._encoders.ready:
                self._encoders.warm()
        except ModelUnavailable:
            if not (self._encoders.can_embed() and self._encoders.can_embed(english=True)):
                raise
        if self._stopping.is_set():
            raise Closing
        if not self._opened:
            self.error = None
            # Only now that the new models have loaded: a mistyped name must not cost the old vectors.
            self._embedding.adopt_models()
            self._opened = True
            self.handover.send_unfinished()

    def _tend(self) -> None:
        try:
            self._embedding.require_models()
        except Misconfigured:
            self.usable = False
            raise
        try:
            self._align()
        except StoreUnavailable:
            if not self._served:
                raise
        self.usable = True
        self.handover.send_stalled()
        if self._unswept:
            self.sweep()

    def _align(self) -> None:
        failures, now = self._index.failures, time.monotonic()
        last = self._audited
        try:
            self._alignment.settle()
            if not last or last[0] != failures or (self._shared and now > last[1] + AUDIT_SECONDS):
                self._alignment.audit(thorough=not last)
                self._index.tidy()
                self._audited = failures, now
        except StoreUnavailable:
            if self._served or not self._index.down:
                raise
            log.warning("Rebuilding the vector index, which could not be read")
            with self._store.write():
                self._index.clear()
            self._alignment.audit(thorough=True)

    def _notify(self) -> None:
        with self._progress:
            self._steps += 1
            self._progress.notify_all()


def _explained(error: Exception) -> str:
    if isinstance(error, CopydeskError):
        return str(error)
    if trouble := disk_trouble(error):
        return trouble
    log.error("Indexing failed", cause=type(error).__name__)  # a traceback would quote documents
    return f"Indexing failed ({type(error).__name__}). Check the disk; it is tried again shortly."
