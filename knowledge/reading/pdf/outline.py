"""Ranks a PDF's headings by its bookmarks, which know the nesting that sizes of type only suggest."""

import re
from collections import defaultdict
from itertools import islice
from statistics import mode
from typing import Any, NamedTuple

from knowledge.reading.pieces import Block

_MOST_BOOKMARKS = 20_000
_BELOW_BOOKMARKS = 100
_LABEL = re.compile(
    r"^(?:(?:chapter|appendix|part|section) \w{1,4}\b|第.{1,6}?[章节節]|[\d.]+|[a-z](?:\.\d+)*(?=[. ]))"
)


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


def bookmarks(document: Any) -> list[Bookmark]:
    places = ((mark, mark.get_dest()) for mark in islice(document.get_toc(), _MOST_BOOKMARKS))
    pages = ((mark, place.get_index()) for mark, place in places if place is not None)
    try:
        return [Bookmark(mark.level + 1, mark.get_title(), at + 1) for mark, at in pages if at is not None]
    except UnicodeError:  # the pages can be read without them
        return []


def title_key(text: str) -> str:
    """The same for a heading, its bookmark and its running head, whichever of them is numbered."""
    return "".join(filter(str.isalnum, _LABEL.sub("", text.casefold())))


def rank(blocks: list[Block], marks: list[Bookmark]) -> None:
    found = _matched(blocks, marks)
    if len(found) < max(3, len(marks) * 0.6):  # bookmarks such as "Page 1" say nothing of the text
        return
    looks = defaultdict(list)
    for block, level in found:
        if block.kind == "heading":
            looks[level].append(block.level)
    usual = sorted((level, mode(seen)) for level, seen in looks.items())
    first = min(block.page or 0 for block, _ in found)
    title = next((block for block in blocks if block.kind == "heading"), None)
    titled = title and usual and title.level < usual[0][1]
    # A heading with no bookmark, as References often is, ranks with those that it looks like.
    for block in blocks:
        if block.kind == "heading":
            alike = (level for level, look in usual if block.level <= look and (block.page or 0) >= first)
            block.level = next(alike, _BELOW_BOOKMARKS + block.level)
    if title and titled:
        title.level = 0
    for block, level in found:
        block.kind, block.level = "heading", level


def _matched(blocks: list[Block], marks: list[Bookmark]) -> list[tuple[Block, int]]:
    pages = {mark.page for mark in marks}
    candidates = defaultdict(list)
    for block in sorted(blocks, key=lambda block: block.kind != "heading"):
        if block.kind in ("heading", "prose") and block.page in pages and len(block.text) < 200:
            candidates[block.page, title_key(block.text)].append(block)
    waiting = ((candidates.get((mark.page, key)), mark) for mark in marks if (key := title_key(mark.title)))
    return [(same.pop(0), mark.level) for same, mark in waiting if same]
