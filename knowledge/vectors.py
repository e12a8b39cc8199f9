"""The Chroma index. Each collection is wholly allowed or wholly forbidden, so a search needs no filter."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar

import numpy as np
import structlog

from knowledge.errors import StoreUnavailable
from knowledge.store import chunks

T = TypeVar("T")

BATCH = 1000
UNSAVED = 1000  # after so many writes, Chroma saves a collection and empties its log
_CONFIGURATION: Any = {"hnsw": {"space": "ip", "ef_search": 128, "sync_threshold": UNSAVED}}
_PAGE = 20_000

log = structlog.get_logger(__name__)


class VectorIndex(ABC):
    """Holds nothing that the SQL tables lack. Any failure is a StoreUnavailable, and marks it as `down`.

    Changes are made while the store is being written, so that they come one at a time.
    """

    trouble: str  # what to tell a person when it fails
    removals = BATCH  # how many it is best given at once

    def __init__(self, prefix: str = "") -> None:
        self.down = False
        self.failures = 0
        self._prefix = prefix
        self._opening = threading.RLock()
        self._turn: AbstractContextManager[Any] = nullcontext()
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._closed = False

    @abstractmethod
    def _connect(self) -> Any: ...

    def open(self) -> None:
        with self._reached():
            pass

    def nearest(self, names: Iterable[str], vector: np.ndarray, count: int) -> list[int]:
        """Nothing while it is down: a search goes on without it, and does not wait for it."""

        def ask(held: Any) -> Any:
            return held.query(vector[None], n_results=count, include=["distances"])

        found: list[tuple[float, str]] = []
        try:
            for name in () if self.down else sorted(names):
                if result := self._on(name, ask):
                    found += zip(result["distances"][0], result["ids"][0], strict=True)
        except StoreUnavailable:
            return []
        return [int(id) for _, id in sorted(found)[:count]]

    def sizes(self) -> dict[str, int]:
        with self._reached() as client:
            ours = (held for held in client.list_collections() if held.name.startswith(self._prefix))
            names = [held.name.removeprefix(self._prefix) for held in ours]
        return {name: self._size(name) for name in names}

    def serials(self, name: str) -> set[int]:
        def listed(held: Any) -> set[int]:
            pages = (held.get(include=[], offset=at, limit=_PAGE) for at in range(0, held.count(), _PAGE))
            return {int(id) for page in pages for id in page["ids"]}

        return self._on(name, listed) or set()

    def holding(self, name: str, serials: Sequence[int]) -> set[int]:
        def among(held: Any) -> set[int]:
            pages = (held.get(list(map(str, chunk)), include=[]) for chunk in chunks(serials, BATCH))
            return {int(id) for page in pages for id in page["ids"]}

        return self._on(name, among) or set()

    def add(self, name: str, vectors: Mapping[int, np.ndarray]) -> None:
        ids, rows = list(map(str, vectors)), np.stack(list(vectors.values()))
        self._on(name, lambda held: held.upsert(ids, rows), create=True)

    def remove(self, name: str, serials: Sequence[int]) -> None:
        """Chroma only marks a vector as deleted, so it is first overwritten with noise."""

        def erase(held: Any) -> None:
            size = held.get(str(serials[0]), include=["embeddings"])["embeddings"].shape[1]
            for ids in chunks(list(map(str, serials)), 200):
                held.update(ids, np.random.default_rng().normal(0, size**-0.5, (len(ids), size)))
                held.delete(ids)
            # Chroma has no call to empty its log, but deleting ids that it never had fills it all the same.
            held.delete([f"-{number}" for number in range(UNSAVED)])

        self._on(name, erase)
        if not self._size(name):
            self._drop(name)

    def tidy(self) -> None:  # noqa: B027
        """Clears the disk of what was removed, where that is in reach."""

    def clear(self) -> None:
        for name in self.sizes():
            self._drop(name)

    def close(self) -> None:
        with self._opening:
            self._closed = True
            self._disconnect()

    def _disconnect(self) -> None:
        with self._opening:
            if self._client is not None:
                self._client.close()
            self._client, self._collections = None, {}

    def _size(self, name: str) -> int:
        return self._on(name, lambda held: int(held.count())) or 0

    def _drop(self, name: str) -> None:
        with self._reached() as client:
            client.delete_collection(self._prefix + name)
            self._collections.pop(name, None)

    def _on(self, name: str, work: Callable[[Any], T], *, create: bool = False) -> T | None:
        """None if there is no such collection. Another process may have made or dropped it a moment ago."""
        from chromadb.errors import NotFoundError

        with self._reached() as client:
            for known in (self._collections.get(name), None):
                try:
                    if known is None:
                        find = client.get_or_create_collection if create else client.get_collection
                        options = {"configuration": _CONFIGURATION} if create else {}
                        known = find(self._prefix + name, embedding_function=None, **options)
                        self._collections[name] = known
                    return work(known)
                except NotFoundError:
                    if self._collections.pop(name, None) is None:
                        break
        return None

    @contextmanager
    def _reached(self) -> Iterator[Any]:
        if self._closed:
            raise StoreUnavailable("The library is closed.")
        try:
            with self._turn:
                with self._opening:
                    if self._client is None or self.down:
                        self._client, self.down = self._connect(), False
                yield self._client
        except StoreUnavailable:
            raise
        except Exception as error:  # Chroma raises plain ones too, whose words may hold its address
            trouble = self.trouble.format(cause=type(error).__name__)
            if not self.down:
                log.warning(trouble)
            self.down = True
            self.failures += 1
            raise StoreUnavailable(trouble) from None
