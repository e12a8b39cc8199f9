"""The door `context.sandbox`, and the file names that may pass it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

MAX_FILES = 100

_PATH = re.compile(r"\w[\w.-]{0,59}(/\w[\w.-]{0,59}){0,5}")

Limit = Literal["time", "memory", "output"]


@dataclass(frozen=True)
class Ran:
    unavailable: str = ""  # why there is no sandbox, in which case nothing was run
    output: str = ""  # what it printed
    reports: list[Any] = field(default_factory=list)
    stopped: Limit | None = None


class Sandbox(Protocol):
    async def python(self, program: str, files: Mapping[str, str]) -> Ran:
        """Runs the program with no network, in a folder that holds these files, read-only.

        It can call `report(value)`, whose values come back apart from anything that is printed.
        """


def fits(path: str, beside: Iterable[str]) -> bool:
    """It stays inside its folder, is not hidden, and replaces none of the others on any file system."""
    own, others = f"{path.casefold()}/", [f"{other.casefold()}/" for other in beside]
    clashes = any(own.startswith(other) or other.startswith(own) for other in others)
    return bool(_PATH.fullmatch(path)) and not clashes and len(others) < MAX_FILES
