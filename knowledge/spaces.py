"""Which vectors a passage has, and in which collection each belongs."""

import json
from functools import lru_cache
from typing import Any, Literal, cast

import numpy as np

from knowledge.raw import digest
from knowledge.tables import TEAM

# English passages have two vectors: the English model's, and one for questions in other languages.
Space = Literal["english", "translated", "general"]


def spaces_of(english: bool) -> tuple[Space, ...]:
    return ("english", "translated") if english else ("general",)


def partition(document: Any, space: Space) -> str:
    return _name(space, TEAM if document.shared else document.owner, document.scope, *sorted(document.roles))


def space_of(collection: str) -> Space:
    return cast(Space, collection.partition("-")[0])


@lru_cache(maxsize=4096)
def _name(*parts: str) -> str:
    return f"{parts[0]}-{digest(json.dumps(parts).encode())[:24]}"


def window_vectors(row: Any, space: Space) -> np.ndarray:
    if space == "english" and row.english:
        return np.frombuffer(row.english, "<f2").astype(np.float32)[None]
    return np.frombuffer(row.general, "<f2").astype(np.float32).reshape(row.windows, -1)


def whole_vector(windows: np.ndarray) -> np.ndarray:
    total = windows.sum(axis=0)
    return np.asarray(total / np.linalg.norm(total))
