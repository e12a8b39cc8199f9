"""From laid-out pages to headings, paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from knowledge.language import sentence_spans
from knowledge.reading.characters import size
from knowledge.reading.pdf.cells import Tables, caption_tables, grouped
from knowledge.reading.pdf.furniture import without_furniture
from knowledge.reading.pdf.layout import Box, rows_of
from knowledge.reading.pdf.lines import SOFT_BREAK, Run
from knowledge.reading.pdf.listings import listing, unmark_typewriting
from knowledge.reading.pieces import Block
from knowledge.reading.prose import (
    FINISHED,
    UNMARKED_LEVEL,
    could_be_heading,
    ends_paragraph,
    is_list,
    joined,
    paragraph,
    runs_on,
)

_BROKEN_WORD = re.compile(rf"(?<![^\W\d])([^\W\d]{{0,40}}){SOFT_BREAK}(?=(\w{{0,40}}))")
_COMPOUND_HEADS = {"high", "low", "well", "self", "long", "short", "third", "real", "cross", "large", "full"}
_LEADER = re.compile(r"\.(?: ?\.){5,}")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})*\.?(?= |$)")


class _Unfinished(NamedTuple):
    block: Block
    last: Run
    full: bool
    position: int


class Flow:
    def __init__(self, pages: dict[int, list[Run]]) -> None:
        sizes: Counter[float] = Counter()
        for runs in pages.values():
            for run in runs:
                sizes[round(run.size, 1)] += len(run.text)
        self._body = max(sizes, key=sizes.__getitem__, default=10.0)
        unmark_typewriting(pages)
        self._code: list[Run] = []  # the listing under way
        self._pages = without_furniture(pages, self._body)
        self._blocks: list[Block] = []
        self._tables = Tables()
        self._measure = 0.0  # the usual width of a full line on the current page
        self._open: dict[int, _Unfinished] = {}  # by size of type, so that notes do not interrupt the text

    def blocks(self) -> list[Block]:
        for page, runs in self._pages.items():
            widths = [run.right - run.left for run in runs if size(run.text) > 40]
            self._measure = median(widths) if widths else 0
            for index, (tabular, rows) in enumerate(grouped(rows_of(runs), self._body)):
                cells = [run for row in rows for box in row for run in box.lines]
                goes_on = tabular and self._tables.goes_on(rows[0], page)
                if tabular and not goes_on and all(run.fixed and not run.fenced for run in cells):
                    self._code += sorted(cells, key=lambda run: (round(run.y), run.left))
                    continue
                if tabular and (len(rows) > 1 or goes_on) and not self._is_title(rows):
                    self._end_listing(page)
                    apart = [part for row in rows for part in self._labels(row)]
                    self._blocks += self._tables.blocks(apart, page, opens_page=not index)
                    continue
                for row in rows:
                    for box in _lone(row):
                        for lines in self._paragraphs(box):
                            self._add(lines, box, page)
            self._end_listing(page)
        for block in self._blocks:
            block.text, block.header = self._mended(block.text), self._mended(block.header)
            if block.kind != "code":
                block.text = _LEADER.sub(".....", block.text)
        caption_tables(self._blocks)
        return self._blocks

    def _is_title(self, rows: list[list[Box]]) -> bool:
        """A heading that stands apart from its number can line up with the table above it."""
        return len(rows) == 1 and all(box.lines[0].size > self._body * 1.15 for box in rows[0])

    def _end_listing(self, page: int) -> None:
        if self._code:
            self._blocks.append(listing(self._code, page))
            self._code = []
            self._open.pop(round(self._body), None)  # the words after it belong after it

    def _add(self, lines: list[Run], box: Box, page: int) -> None:
        if all(line.fixed and line.size < self._body * 1.15 and not line.aside for line in lines):
            self._code += lines
            return
        self._end_listing(page)
        text, last = joined([line.text for line in lines]), lines[-1]
        key = round(last.size)
        if last.aside and len(lines) == 1:
            self._blocks.append(Block("prose", text, page))
            return
        if level := self._heading_level(text, lines):
            self._open.pop(round(self._body), None)
            self._blocks.append(Block("heading", text, page, level))
            return
        if last.size > self._body * 0.95 and size(text) > 40 and text[-1] in ".。":
            self._tables.close()
        block = self._resumed(text, lines[0], page)
        if block is None:
            block = paragraph(text, page)
            self._blocks.append(block)
        self._open.pop(key, None)
        if block.kind == "prose" and size(text) > 30 and not FINISHED.search(text[-8:]):
            full = self._has_margin(box) and last.right > box.right - (box.right - box.left) * 0.12
            self._open[key] = _Unfinished(block, last, full, len(self._blocks))

    def _resumed(self, text: str, first: Run, page: int) -> Block | None:
        """Completes a sentence that a column's end, a page's end, a note or a figure broke."""
        if round(first.size) not in self._open:
            return None
        block, last, full, position = self._open[round(first.size)]
        if len(self._blocks) - position > 25 or page - (block.page or 0) > 1:
            return None
        moved = block.page != page or first.y < last.y
        ends = bool(re.search(r"[.!?。！？；](?:\s|$|[^\x00-\x7f])", text))
        if not (moved or text[0].islower()) or not runs_on(last.text, text, full=full and moved and ends):
            return None
        if block.page == page:
            block.text = joined([block.text, text])
            return block
        # The sentence stands whole on both pages, so that either is a true citation for it.
        opening = block.text[sentence_spans(block.text)[-1][0] :]
        ending = text[: sentence_spans(text)[0][1]]
        if size(opening) + size(ending) > 900:
            return None
        block.text = joined([block.text, ending])
        self._blocks.append(Block("prose", joined([opening, text]), page))
        return self._blocks[-1]

    def _labels(self, row: list[Box]) -> list[list[Box]]:
        """Rows that have only a label look like the lines of one box."""
        if len(row) > 1:
            return [row]
        return [[Box(lines, row[0].left, row[0].right)] for lines in self._paragraphs(row[0])]

    def _has_margin(self, box: Box) -> bool:
        """Otherwise its longest line says nothing of where lines wrap."""
        return box.wide and (len(box.lines) > 5 or box.right - box.left > self._measure * 0.7)

    def _paragraphs(self, box: Box) -> Iterator[list[Run]]:
        pitch = min((below.y - above.y for above, below in pairwise(box.lines)), default=0)
        title = (
            len(box.lines) <= 3 and box.lines[0].size > self._body * 1.15 and pitch < box.lines[0].size * 1.5
        )
        margin = self._has_margin(box) and (
            box.lines[0].bold or not is_list([line.text for line in box.lines])
        )
        lines = box.lines[:1]
        for above, line in pairwise(box.lines):
            spaced = line.y - above.y > pitch * 1.3 and not line.text[0].islower()
            full = title or above.text.endswith(SOFT_BREAK) or (margin and _full(above, line, box))
            code = all(run.fixed for run in lines) and line.fixed
            code = code or (above.fixed != line.fixed and (not full or line.left > above.left + line.size))
            if spaced or code or _LEADER.search(above.text) or not runs_on(above.text, line.text, full=full):
                yield lines
                lines = []
            lines.append(line)
        yield lines

    def _heading_level(self, text: str, lines: list[Run]) -> int:
        first = lines[0]
        larger = first.size > self._body * 1.15
        marked = larger or (first.bold and first.size > self._body * 0.9)
        if not marked or len(lines) > 3 or text[0].islower() or not could_be_heading(text):
            return 0
        if _LEADER.search(text):
            return 0
        if re.search(r": \S*\d|：.", text) and first.size < self._body * 1.5:
            return 0
        depth = number[0].rstrip(".").count(".") if (number := _SECTION_NUMBER.match(text)) else 0
        # Larger type ranks higher; within one size, 2.1 ranks under 2.
        return max(1, UNMARKED_LEVEL - 3 - round((first.size / self._body - 1) * 10) * 3) + min(depth, 2)

    @cached_property
    def _vocabulary(self) -> set[str]:
        texts = (run.text for runs in self._pages.values() for run in runs)
        text = re.sub(rf"{SOFT_BREAK} ", "_", " ".join(texts).lower())
        return {word.strip(".,;:()\"'“”") for word in set(text.split())}

    def _mended(self, text: str) -> str:
        return _BROKEN_WORD.sub(self._word, text).replace(SOFT_BREAK, "-") if SOFT_BREAK in text else text

    def _word(self, broken: re.Match[str]) -> str:
        """A hyphen at a line's end stays if the document's own spelling suggests a compound."""
        head, tail = broken[1].lower(), broken[2].lower()
        known = self._vocabulary
        if head + tail in known and f"{head}-{tail}" not in known:
            return broken[1]
        compound = f"{head}-{tail}" in known or (min(len(head), len(tail)) > 3 and {head, tail} <= known)
        compound = compound or (head in _COMPOUND_HEADS and len(tail) > 3)
        cased = not (broken[2][:1].islower() or (broken[1] + broken[2]).isupper())
        return broken[1] + "-" * (compound or cased or not head)


def _lone(row: list[Box]) -> list[Box]:
    """One row is no table: it is a line with gaps in it, or paragraphs that happen to be level."""
    if len(row) == 1 or (any(len(box.lines) > 1 for box in row) and all(box.wide for box in row)):
        return row
    first = row[0].lines[0]
    text = (" " if len(row) == 2 else " | ").join(box.text for box in row)
    return [
        Box(
            [Run(text, first.left, row[-1].right, first.y, first.size, first.bold)], first.left, row[-1].right
        )
    ]


def _full(line: Run, following: Run, box: Box) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    word = len(following.text.partition(" ")[0]) if following.text[0].isascii() else 2
    needed = (following.right - following.left) * (word + 1) / len(following.text)
    slack = 0 if FINISHED.search(line.text[-8:]) else (box.right - box.left) * 0.12
    return line.right + needed > box.right - slack and not ends_paragraph(line.text)
