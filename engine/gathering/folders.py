"""Which of this machine's files a run may read."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.gathering import phrases
from knowledge.errors import BadInput, Denied, LimitReached, NotFound


class ClosedFolder(Denied):
    """It is the same whether or not the path exists."""


@dataclass(frozen=True)
class Folders:
    """Every call blocks."""

    allowed: Sequence[Path]  # by the operator, for everyone
    home: Path  # which holds everyone's documents and the owner's token, so it is never among those
    start: str | None  # the command line's working folder
    own: Collection[str]  # the paths that the machine's owner typed there
    language: str

    def find(self, typed: str) -> Path:
        """Where it really is. A relative path starts at the command line's folder, or an allowed one."""
        if "\0" in typed:
            raise NotFound(self._say("no_path", typed))
        path = Path.home() / typed[2:] if typed in self.own and typed.startswith("~/") else Path(typed)
        starts = [Path(self.start)] if self.start else self.allowed
        places = [real for start in starts if self._opens(real := _real(start / path), typed)]
        if not places:
            raise ClosedFolder(self._say("closed_folder", typed))
        if found := next((place for place in places if os.access(place, os.F_OK)), None):
            return found
        raise NotFound(self._say("no_path", typed))

    def holds(self, path: Path, typed: str) -> bool:
        """For what a typed path leads to, such as a file in its folder or a repository's objects."""
        return self._opens(_real(path), typed)

    def require(self, path: Path, typed: str) -> None:
        if not self.holds(path, typed):
            raise ClosedFolder(self._say("closed_folder", typed))

    def read(self, path: Path, typed: str, limit: int) -> bytes:
        self.require(path, typed)
        try:
            if not path.is_file():  # a pipe or a device would never end
                raise BadInput(self._say("not_a_file", typed))
            with path.open("rb") as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise BadInput(self._say("unreadable", path.name, cause=error.strerror)) from None
        if len(data) > limit:
            raise LimitReached(self._say("too_large", path.name, limit=limit))
        return data

    def _opens(self, real: Path, typed: str) -> bool:
        inside = any(real.is_relative_to(_real(folder)) for folder in self.allowed)
        return typed in self.own or (inside and not real.is_relative_to(_real(self.home)))

    def _say(self, key: str, path: str, **values: object) -> str:
        return phrases(key, self.language, path=path[:200], **values)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
