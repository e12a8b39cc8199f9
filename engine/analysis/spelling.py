"""The forms in which a question's words are compared with a table's, and the listed words."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.terms import HAN, fold, terms

_LETTER = rf"[^\W\d_{HAN}]"
TOKEN = re.compile(
    rf"[{HAN}]|{_LETTER}[^\W_{HAN}]*(?:'t\b)?|'(?:s|d)\b|\d+(?:[.,]\d+)*|[<>!]=|[^\w\s?!.。:;\"'“”‘’「」《》()_]"
)
# C++, A- and 1.5 must not become C, A and 15.
_NOISE = re.compile(r"(?!(?<=\d)[-./]\d|(?<=\w)-$|!=)[^\w+#&%<>=≥≤≠$€£¥]|_")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_HAN = re.compile(f"[{HAN}]")


def key(text: str) -> str:
    return text.lower() if text.isascii() and text.isalnum() else _NOISE.sub("", fold(text))


def words_in(text: str) -> list[str]:
    return [word for word in TOKEN.findall(_CAMEL.sub(" ", text)) if word[-1].isalnum()]


@lru_cache(maxsize=4096)
def stem(text: str) -> str:
    """`Hire dates` and `hired date` have the same."""
    plain = (key(word) for word in words_in(text))
    return "".join(
        (terms(word) or [word])[0] if word.isascii() and word.isalpha() else word for word in plain
    )


def inflected(found: str) -> list[str]:
    """A key in the singular, or in the plural."""
    if len(found) < 3 or not found[-1].isalpha():
        return []
    singulars = [re.sub(f"{end}$", new, found) for end, new in (("s", ""), ("es", ""), ("ies", "y"))]
    return [*(form for form in singulars if form != found and len(form) > 2), found + "s"]


def is_han(text: str) -> bool:
    return bool(_HAN.search(text))


def listed(text: str) -> list[str]:
    return [word.strip(' "') for word in text.split(",")]


@cache
def words() -> dict[str, Any]:
    text = Path(__file__).with_name("words.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.safe_load(text)
    return loaded


@cache
def keys_of(name: str) -> frozenset[str]:
    return frozenset(map(key, listed(words()[name])))
