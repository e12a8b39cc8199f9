"""Text with some of it marked: a proposed change, the span that supports a sentence, or an address."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from markupsafe import Markup

_TOKEN = re.compile(r"[\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d\u3400-\u9fff]+|\s+|.")
_ADDRESS = re.compile(r"(https?://[\w\-.~:/?#@!$&*+,;=%]*[\w/=#-])", re.ASCII)
_LINK = Markup('<a class="cd-address" href="{0}" target="_blank" rel="noopener noreferrer">{0}</a>')
_MAX_TOKENS = 600  # matching takes quadratic time


@lru_cache(maxsize=256)
def difference(old: str, new: str) -> tuple[Markup, Markup]:
    """The old text with what goes struck out, and the new with what comes underlined."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    if max(len(before), len(after)) > _MAX_TOKENS or matcher.ratio() < 0.6:
        return _wrap("del", old), _wrap("ins", new)
    removed, added = Markup(), Markup()
    for change, i, j, k, m in matcher.get_opcodes():
        gone, come = "".join(before[i:j]), "".join(after[k:m])
        removed += gone if change == "equal" else _wrap("del", gone)
        added += come if change == "equal" else _wrap("ins", come)
    return removed, added


def highlighted(text: str, spans: Iterable[tuple[int, int]]) -> Markup:
    html, position = Markup(), 0
    for start, end in sorted(spans):
        start = max(start, position)
        if start < end:
            html += text[position:start] + _wrap("mark", text[start:end])
            position = end
    return html + text[position:]


def linked(note: str) -> Markup:
    """A link's words are its own address, so it cannot pass for another."""
    pieces = _ADDRESS.split(note)
    return Markup().join(_LINK.format(piece) if index % 2 else piece for index, piece in enumerate(pieces))


def _wrap(tag: str, text: str) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(tag, text) if text else Markup()
