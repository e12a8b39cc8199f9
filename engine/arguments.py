"""What a message says of a workflow's inputs: `name=value` pairs, addresses, paths, and the words left."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.addresses import ADDRESS
from knowledge.terms import fold

Schema = dict[str, Any]

_KEY = re.compile(r"(?<![^\s,;，；])(?:--)?([\w-]{1,64})[ \t]?([=＝：]|:(?!//))[ \t]*")
_QUOTED = re.compile(r'"([^"\n]*)"|“([^”\n]*)”|\'([^\'\n]*)\'(?!\w)')
_WORD = re.compile(r"[^\s，；]*")
_PATHS = re.compile(r"[^\s,，、；]*(?:[ \t]*[,，、][ \t]*[^\s,，、；]+)*")
_PATH = re.compile(r"(?<!\S)(?:(?:~|\.{1,2})?/[^\s，；]+|\.{1,2}(?!\S)|[A-Za-z]:\\\S*)")
_BETWEEN = " \t\r\n,;，；、"


@dataclass
class Arguments:
    values: dict[str, str] = field(default_factory=dict)
    words: str = ""  # what no input has claimed
    strange: list[str] = field(default_factory=list)  # names before an = that no input has


def names_of(fields: Mapping[str, Schema]) -> dict[str, str]:
    """Each input by every name that it answers to."""
    others = {other: name for name, schema in fields.items() for other in schema.get("x-names", [])}
    return {_plain(str(other)): name for other, name in (others | {name: name for name in fields}).items()}


def input_named(key: str, fields: Mapping[str, Schema]) -> str | None:
    return key if key in fields else names_of(fields).get(_plain(key))


def is_place(schema: Schema) -> bool:
    """Whether it holds paths or addresses, which are not words in any language."""
    items = schema.get("items")
    return (items if isinstance(items, dict) else schema).get("format") in ("path", "uri", "uri-reference")


def takers(fields: Mapping[str, Schema], what: str) -> list[str]:
    return [name for name, schema in fields.items() if what in schema.get("x-takes", [])]


def read(message: str, fields: Mapping[str, Schema], prose: str | None) -> Arguments:
    """`prose` is the input that waits for the free text. Pairs in the middle of that are part of it."""
    found, names = Arguments(), names_of(fields)
    keys = list(_KEY.finditer(message))
    known = [key for key in keys if _plain(key[1]) in names]
    pairs: list[tuple[int, int, str, str]] = []
    for key, following in zip(known, [*known[1:], None], strict=False):
        if not pairs or key.start() >= pairs[-1][1]:
            name = names[_plain(key[1])]
            limit = following.start() if following else len(message)
            pairs.append((key.start(), *_value(message, key, limit, name, fields[name], prose)))
    taken = 0
    for start, end, name, value in _at_the_ends(message, pairs) if prose else pairs:
        found.words += message[taken:start]
        more = name in found.values and fields[name].get("type") == "array"
        found.values[name], taken = f"{found.values[name]},{value}" if more else value, end
    found.words = (found.words + message[taken:]).strip(_BETWEEN if taken else None)
    if not prose:
        found.strange = [key[1] for key in _KEY.finditer(found.words) if key[2] in "=＝"]
    for what, pattern in (("addresses", ADDRESS), ("paths", _PATH)):
        for name in takers(fields, what)[:1]:
            _claim(found, name, fields[name], pattern)
    return found


def _value(
    message: str, key: re.Match[str], limit: int, name: str, schema: Schema, prose: str | None
) -> tuple[int, str, str]:
    """Where a pair ends, its input, and its value."""
    start = key.end()
    if quoted := _QUOTED.match(message, start):
        return quoted.end(), name, quoted[quoted.lastindex or 0]
    text = message[start : max(start, limit)]
    if name == prose:
        text = message[start:]
    elif is_place(schema) and schema.get("type") == "array":
        text = _start(_PATHS, text)
    elif prose or is_place(schema) or "enum" in schema or schema.get("type") not in (None, "string", "array"):
        text = _start(_WORD, text)
    else:
        text = text.partition("\n")[0]
        text = text[: address.start()] if (address := ADDRESS.search(text, 1)) else text
    return start + len(text), name, text.strip(_BETWEEN)


def _at_the_ends(message: str, pairs: list[tuple[int, int, str, str]]) -> list[tuple[int, int, str, str]]:
    first, at = 0, 0
    while first < len(pairs) and not message[at : pairs[first][0]].strip(_BETWEEN):
        first, at = first + 1, pairs[first][1]
    last, at = len(pairs), len(message)
    while last > first and not message[pairs[last - 1][1] : at].strip(_BETWEEN):
        last, at = last - 1, pairs[last - 1][0]
    return pairs[:first] + pairs[last:]


def _claim(found: Arguments, name: str, schema: Schema, pattern: re.Pattern[str]) -> None:
    several = schema.get("type") == "array"
    places = [place.rstrip(",;") for place in pattern.findall(found.words)][: None if several else 1]
    if places and (several or name not in found.values):
        found.values[name] = ",".join(filter(None, [found.values.get(name), *places]))
        found.words = pattern.sub("", found.words, count=len(places)).strip(_BETWEEN)


def _start(pattern: re.Pattern[str], text: str) -> str:
    return match[0] if (match := pattern.match(text)) else ""


def _plain(name: str) -> str:
    return fold(name).replace("-", "_")
