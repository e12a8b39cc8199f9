"""Uploaded bytes, kept unaltered under their hash: in a folder, or anywhere that fsspec can reach."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from knowledge.disks import disk_trouble
from knowledge.errors import Misconfigured, NotFound, StoreUnavailable


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class RawFiles:
    def __init__(self, place: Path | str) -> None:
        import fsspec
        from fsspec.implementations.local import LocalFileSystem

        self._files: Any
        self._folder: str
        try:
            self._files, self._folder = (
                (LocalFileSystem(), str(place)) if isinstance(place, Path) else fsspec.url_to_fs(place)
            )
        except ImportError as error:
            raise Misconfigured(
                f"COPYDESK_FILES_URL needs a package that is not installed: {error}."
            ) from None
        except Exception as error:
            raise Misconfigured(
                f"COPYDESK_FILES_URL cannot be opened ({type(error).__name__}). "
                "Give a folder, or a URL that fsspec knows, such as s3://bucket/folder."
            ) from None
        self._local = isinstance(self._files, LocalFileSystem)

    def put(self, name: str, data: bytes) -> None:
        """Call while the store is being written, or the file may be cleared away before its entry is in."""
        path, partial = f"{self._folder}/{name}", f"{self._folder}/{name}.partial"
        with self._reached():
            if self._files.exists(path):
                return
            if self._local:
                Path(self._folder).mkdir(mode=0o700, parents=True, exist_ok=True)
            else:
                self._files.makedirs(self._folder, exist_ok=True)
            try:
                with self._files.open(partial, "wb") as file:
                    file.write(data)
                    if self._local:
                        file.flush()
                        os.fsync(file.fileno())
                self._files.mv(partial, path)
            except BaseException:
                self.remove([f"{name}.partial"])
                raise

    def get(self, name: str) -> bytes:
        with self._reached(), suppress(FileNotFoundError):
            return bytes(self._files.cat_file(f"{self._folder}/{name}"))
        raise NotFound("The original file is missing from the library's folder. Upload it again.")

    def names(self) -> set[str]:
        with self._reached(), suppress(FileNotFoundError):
            return {path.rpartition("/")[2] for path in self._files.ls(self._folder, detail=False)}
        return set()

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            with self._reached(), suppress(FileNotFoundError):
                self._files.rm_file(f"{self._folder}/{name}")

    @contextmanager
    def _reached(self) -> Iterator[None]:
        self._files.invalidate_cache()  # other processes write there too
        try:
            yield
        except StoreUnavailable:
            raise
        except Exception as error:  # each file system has its own, whose words may hold a password
            if self._local and (trouble := disk_trouble(error, self._folder)):
                raise StoreUnavailable(trouble) from None
            cause = (
                os.strerror(error.errno)
                if isinstance(error, OSError) and error.errno
                else type(error).__name__
            )
            raise StoreUnavailable(
                f"The store of original files failed: {cause}. Check COPYDESK_FILES_URL and its free space."
            ) from None
