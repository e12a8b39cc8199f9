"""What names say in any table: that Turnover is revenue and adds up, or that a column is in millions."""

import re
from functools import cache

from engine.analysis.spelling import key, listed, stem, words

_SCALES = {
    r"billions?|\bbn\b": 10**9,
    "亿": 10**8,
    r"millions?|\bmn\b|[$€£]m\b|百万": 10**6,
    "万": 10**4,
    r"thousands?|'000|\b000s|[$€£(]k\b|千元": 10**3,
}


@cache
def concepts() -> dict[str, tuple[set[str], set[str]]]:
    """Each concept's traits and stems."""
    entries = ((name.split(), text) for name, text in words()["concepts"].items())
    return {name: (set(traits), set(map(stem, listed(text)))) for (name, *traits), text in entries}


@cache
def things() -> dict[str, set[str]]:
    return {name: set(map(stem, listed(text))) for name, text in words()["things"].items()}


@cache
def same_values() -> dict[str, list[str]]:
    groups = [list(map(key, listed(text))) for text in words()["values"]]
    return {name: group for group in groups for name in group}


def concept_of(text: str) -> str:
    return next((name for name, (_, stems) in concepts().items() if stem(text) in stems), "")


def is_figure(concept: str) -> bool:
    return bool(concept and concepts()[concept][0])


def is_serial(name: str) -> bool:
    return name.lower().rstrip(".").endswith(("id", "no", "number", "号"))


def scale_in(name: str) -> int:
    return next((scale for said, scale in _SCALES.items() if re.search(said, name, re.IGNORECASE)), 1)
