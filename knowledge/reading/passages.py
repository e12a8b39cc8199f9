"""Cuts a document's blocks into passages, along its own structure."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowledge.language import sentence_spans
from knowledge.reading.characters import size, visible
from knowledge.reading.limits import CODE_SIZE, HEADING_SIZE, PASSAGE_SIZE
from knowledge.reading.pieces import Block, Kind, Piece

_REFERENCES = re.compile(
    r"[\dIVX.、 ]*(?:references?(?: and notes)?|bibliography|works cited|literature cited|further reading"
    r"|external links|citations|参考文献|參考文獻|参考资料|參考資料|外部链接)[:：]?",
    re.IGNORECASE,
)
_CITES = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|https?:|doi|ISBN")
_CONTENTS_LINE = re.compile(r"(?:[.·…] ?){5}\s*\d{1,4}$", re.MULTILINE)
_SECTION_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)+(?!\d)")
_SECTION_LINE = re.compile(
    r"^(?:\* )?(?:\d\d?|[A-Z])(?:\.\d\d?)+\. [^\n]{0,100}[^\n.;,:。；，：]$", re.MULTILINE
)
_CLAUSE_ENDS = [re.compile(pattern) for pattern in (r"; |；", r", |[，、：]", r"\s")]
_TOP_LEVEL = re.compile(r"\n\n(?=[^\s})\]])")


def passages(blocks: Iterable[Block]) -> list[Piece]:
    """A section's first passage opens with its heading, and no passage spans two sections or pages."""
    pieces: list[Piece] = []
    path: list[Block] = []
    unshown: list[str] = []
    page = None

    def add(texts: Iterable[str], kind: Kind, caption: str = "") -> None:
        names = [heading.text for heading in path]
        heading = " > ".join(name[:HEADING_SIZE] for name in [*names, caption] if name)
        cited = any(map(_REFERENCES.fullmatch, names[-2:]))
        for text in texts:
            listed = (cited and _CITES.search(text)) or _is_contents(text)
            pieces.append(Piece(text, page, heading, kind="references" if listed else kind))
        unshown.clear()

    kept = (block for block in blocks if block.text.strip())
    for (kind, at, header, caption), run in groupby(kept, lambda b: (b.kind, b.page, b.header, b.caption)):
        if unshown and (at != page or size("".join(unshown)) > PASSAGE_SIZE / 3):
            add(split("\n".join(unshown)), "prose")
        page = at
        if kind == "heading":
            for block in run:
                path = [*(outer for outer in path if _encloses(outer, block)), block]
                unshown.append(block.text)
        elif kind == "prose":
            add(split("\n".join([*unshown, *(block.text for block in run)])), kind)
        elif kind == "table":
            rows = [row for block in run for row in block.text.split("\n")]
            add(_table(rows, header, unshown), kind, caption)
        else:
            add(_code("\n\n".join(visible(block.text).strip("\n").rstrip() for block in run), unshown), kind)
    add(split("\n".join(unshown)), "prose")
    return pieces


def _encloses(outer: Block, heading: Block) -> bool:
    """Whatever the type suggests, 2.4.1 is not under 2.3."""
    above, below = _SECTION_NUMBER.match(outer.text), _SECTION_NUMBER.match(heading.text)
    astray = above and below and not f"{below[0]}.".startswith(f"{above[0]}.")
    return outer.level < heading.level and not (astray and outer.level > 1)


def _is_contents(text: str) -> bool:
    """Lines that lead to page numbers, or numbered titles with nothing under them."""
    leaders, titles = len(_CONTENTS_LINE.findall(text)), len(_SECTION_LINE.findall(text))
    stray = leaders > text.count("\n") and _SECTION_NUMBER.match(text.lstrip("| "))
    return leaders >= 3 or bool(stray) or (titles >= 5 and titles > text.count("\n") * 0.6)


def split(text: str, limit: float = PASSAGE_SIZE) -> list[str]:
    """Parts of about equal size that end at sentence ends, and at a paragraph's end if one is near."""
    left = size(text)
    if left <= limit:
        return [text] if text else []
    ends = [cut for start, end in sentence_spans(text) for cut in _cuts(text, start, end, limit)]
    parts = []
    start = last = 0
    filled = 0.0
    for end in ends:
        weight = size(text[last:end])
        share = left / math.ceil(max(left, 1) / (limit * 0.9))
        enough = left > limit and filled >= share * (0.75 if text[last] == "\n" else 1)
        if filled and (enough or filled + weight > limit):
            parts.append(text[start:last].strip())
            start, left, filled = last, left - filled, 0
        filled += weight
        last = end
    return [part for part in (*parts, text[start:].strip()) if part]


def _cuts(text: str, start: int, end: int, limit: float, depth: int = 0) -> Iterator[int]:
    """Where a sentence may be cut: at its end if it fits, else at clauses, at words, or anywhere."""
    if size(text[start:end]) <= limit:
        yield end
    elif depth == len(_CLAUSE_ENDS):
        step = int(limit / 3)
        yield from (*range(start + step, end, step), end)
    else:
        for cut in (*(mark.end() for mark in _CLAUSE_ENDS[depth].finditer(text, start, end - 1)), end):
            yield from _cuts(text, start, cut, limit, depth + 1)
            start = cut


def _table(rows: list[str], header: str, headings: list[str]) -> Iterator[str]:
    if size(header) > PASSAGE_SIZE / 2:  # too long to repeat
        rows, header = [header, *rows], ""
    room = PASSAGE_SIZE - size(header) - 1
    lines = [*headings, *(line for row in rows for line in _row_lines(row, room))]
    for index, group in enumerate(_packed(lines, room, "\n")):
        if header:
            group.insert(0 if index else len(headings), header)
        yield "\n".join(group)


def _row_lines(row: str, room: float) -> list[str]:
    """Each part of an overlong row repeats the first cells, which say whose row it is."""
    if size(row) <= room:
        return [row]
    leading = re.match(r".{1,60}(?=; | \| )", row)
    if not leading:
        return split(row, room)
    name = leading[0]
    first, *rest = split(row, room - size(name) - 2)
    return [first, *(f"{name}; {part}" for part in rest)]


def _code(text: str, headings: list[str]) -> Iterator[str]:
    """A listing stays whole if it can; otherwise each top-level definition does."""
    text = "\n".join([*headings, text])
    if size(text) <= CODE_SIZE:
        yield text
        return
    for group in _packed(_TOP_LEVEL.split(text), CODE_SIZE / 2, "\n\n"):
        lines = [part for line in "\n\n".join(group).split("\n") for part in split(line, CODE_SIZE) or [""]]
        yield from filter(str.strip, map("\n".join, _packed(lines, CODE_SIZE, "\n")))


def _packed(units: list[str], room: float, separator: str) -> Iterator[list[str]]:
    group: list[str] = []
    filled = 0.0
    for unit in units:
        weight = size(unit)
        if group and filled + weight > room:
            yield group
            group, filled = [], 0
        group.append(unit)
        filled += weight + len(separator)
    if group:
        yield group
