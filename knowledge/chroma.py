"""The two places where Chroma can be: in a folder that this process owns, or in a server that many share."""

import shutil
import sqlite3
import sys
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, cast

import httpx

from knowledge.errors import Misconfigured, StoreUnavailable
from knowledge.memory import zeroed
from knowledge.store import chunks
from knowledge.vectors import BATCH, UNSAVED, T, VectorIndex

_TIMEOUT = httpx.Timeout(20, connect=2)
_HELD = """FROM collections c JOIN segments s ON s.collection = c.id
    LEFT JOIN embeddings e ON e.segment_id = s.id"""


def _settings() -> Any:
    from chromadb.config import Settings

    return Settings(anonymized_telemetry=False, _env_file=None)


class EmbeddedIndex(VectorIndex):
    trouble = "The vector index failed ({cause}). Check the disk; it is tried again shortly."
    removals = sys.maxsize

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._turn = self._opening
        self._untidy = True  # a crash may have come between a delete and its clearing up

    def sizes(self) -> dict[str, int]:
        """Chroma loads a collection to count it, and half of them may never be searched.

        After a failure it is asked all the same, which shows whether they can be loaded.
        """
        return (
            super().sizes()
            if self.failures
            else dict(self._read(f"SELECT c.name, count(e.id) {_HELD} GROUP BY 1"))
        )

    def serials(self, name: str) -> set[int]:
        return {int(id) for (id,) in self._read(f"SELECT embedding_id {_HELD} WHERE c.name = ?", name) if id}

    def remove(self, name: str, serials: Sequence[int]) -> None:
        self._untidy = True
        if 2 * len(serials) < self._size(name):
            super().remove(name, serials)
        else:
            self._rebuild(name, sorted(self.serials(name) - set(serials)))

    def tidy(self) -> None:
        """Chroma leaves a dropped collection's folder, and old vectors in its database's free pages."""
        if not self._untidy or self._client is None:
            return
        with self._reached(), closing(sqlite3.connect(self._folder / "chroma.sqlite3")) as database:
            database.execute("VACUUM")
            live = {id for (id,) in database.execute("SELECT id FROM segments")}
            for path in self._folder.iterdir():
                if path.is_dir() and path.name not in live:
                    shutil.rmtree(path)
            self._untidy = False

    def clear(self) -> None:
        with self._opening:
            self._disconnect()
            shutil.rmtree(self._folder, ignore_errors=True)

    def _on(self, name: str, work: Callable[[Any], T], *, create: bool = False) -> T | None:
        """Chroma writes a new collection's empty places to disk as it finds them in memory.

        That could be anyone's text, or a deleted vector. Until its first save, it does so at each start.
        """
        with self._opening:
            saved = f"SELECT 1 {_HELD} WHERE c.name = ? LIMIT 1 OFFSET {UNSAVED}"
            new = name not in self._collections and not self._read(saved, name)
            with zeroed() if new else nullcontext():
                if new and not super()._on(name, lambda held: held.count()) and not create:
                    self._collections.pop(name, None)
                    return None
                return super()._on(name, work, create=create)

    def _read(self, query: str, *values: str) -> list[Any]:
        with self._reached(), closing(sqlite3.connect(self._folder / "chroma.sqlite3")) as database:
            return database.execute(query, values).fetchall()

    def _rebuild(self, name: str, kept: Sequence[int]) -> None:
        """Quicker than erasing most of a collection."""

        def read(held: Any) -> list[Any]:
            return [held.get(list(map(str, part)), include=["embeddings"]) for part in chunks(kept, BATCH)]

        pages = self._on(name, read) or []
        self._drop(name)
        for page in pages:
            self.add(name, dict(zip(map(int, page["ids"]), page["embeddings"], strict=True)))

    def _connect(self) -> Any:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient

        self._disconnect()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            return chromadb.PersistentClient(self._folder, _settings())
        except Exception:
            SharedSystemClient.clear_system_cache()  # or Chroma hands out the half-started one for ever
            raise


class ServedIndex(VectorIndex):
    """Collections begin with the library's id, so it leaves all else in that server alone."""

    trouble = (
        "The Chroma server cannot be used ({cause}). Check that it is running, and COPYDESK_CHROMA_URL. "
        "Keywords work meanwhile."
    )

    def __init__(self, url: str, library: str) -> None:
        super().__init__(f"copydesk-{library}-")
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise Misconfigured("COPYDESK_CHROMA_URL must look like http://host:8000.")
        self._url = str(address.copy_with(userinfo=b"")).rstrip("/")
        # Chroma has no passwords of its own. These are for a proxy in front of it.
        login = b64encode(f"{address.username}:{address.password}".encode()).decode()
        self._headers = {"Authorization": f"Basic {login}"} if address.userinfo else {}

    def heartbeat(self) -> None:
        try:
            self._ping()
        except httpx.HTTPError as error:
            raise StoreUnavailable(self.trouble.format(cause=type(error).__name__)) from None

    def _ping(self) -> None:
        httpx.get(f"{self._url}/api/v2/heartbeat", headers=self._headers, timeout=2).raise_for_status()

    def _connect(self) -> Any:
        import chromadb

        # Chroma's client sets no time limit, and makes its first requests before one can be given to it.
        self._ping()
        client = self._client or chromadb.HttpClient(
            self._url, headers={**self._headers}, settings=_settings()
        )
        cast(Any, client)._server._session.timeout = _TIMEOUT
        return client
