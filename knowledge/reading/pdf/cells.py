"""Writes a PDF's tables one row a line, with an empty place for each empty cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from knowledge.reading.grids import is_figure, names_columns
from knowledge.reading.pdf.layout import Box
from knowledge.reading.pieces import Block

_CAPTION = re.compile(
    r"(?:Table|TABLE|表格?) ?[A-Z]?[\d.-]*\d(?:[:：.] ?| (?![a-z]|[中所显列给]))[^\n]{1,150}"
)


@dataclass(slots=True)
class Column:
    left: float
    right: float
    rows: set[int]


class Tables:
    """Remembers the last header, for a table that goes on after a subheading or on the next page."""

    def __init__(self) -> None:
        self._header = ""
        self._columns: list[Column] = []
        self._page = 0

    def blocks(self, rows: list[list[Box]], page: int, opens_page: bool) -> Iterator[Block]:
        start = figures = 0
        for index, row in enumerate(rows):
            if len(row) < 2:
                continue
            worded = figures > 1 and not any(character.isdigit() for box in row for character in box.text)
            below = [len(other) for other in rows[index + 1 : index + 4] if _figures(other) > 1]
            if worded and below and len(row) >= below[0] * 0.7:  # the header of a further table
                yield self._block(rows[start:index], page, opens_page and not start)
                start = index
            figures = _figures(row)
        yield self._block(rows[start:], page, opens_page and not start)

    def close(self) -> None:
        """What comes next is another table, however its columns line up."""
        self._header, self._columns = "", []

    def goes_on(self, row: Sequence[Box | Column], page: int) -> bool:
        """Whether a row has the last table's columns."""
        if page - self._page > 1 or len(row) > len(self._columns):
            return False
        if len(row) < len(self._columns):  # some are empty on this page
            return all(any(_aligned(cell, column) for column in self._columns[1:]) for cell in row[1:])
        return all(_overlap(cell, column) > -10 for cell, column in zip(row, self._columns, strict=True))

    def _block(self, rows: list[list[Box]], page: int, opens_page: bool) -> Block:
        columns = _columns(rows)
        grid = [_placed(row, columns) for row in rows]
        depth = _header_depth(grid)
        goes_on = self.goes_on(columns, page)
        plain = not any(map(_figures, rows)) and not rows[0][0].lines[0].bold
        if goes_on and not depth and len(columns) < len(self._columns):
            columns = self._columns
            grid = [_placed(row, columns) for row in rows]
        if (
            goes_on
            and depth
            and plain
            and len(columns) == len(self._columns)
            and opens_page
            and _line(grid[0]) != self._header
        ):
            depth = 0
        if depth:
            boxes = [box for row in rows[:depth] for box in row]
            names = (" ".join(filter(None, own)) for own in zip(*grid[:depth], strict=True))
            self._header = _line([_named(*pair, boxes) for pair in zip(names, columns, strict=True)])
        elif not goes_on:
            self._header = ""
        self._columns, self._page = columns, page
        return Block("table", "\n".join(map(_line, grid[depth:])), page, header=self._header)


def grouped(rows: list[list[Box]], body_size: float) -> Iterator[tuple[bool, list[list[Box]]]]:
    """Runs of rows, and whether each is a table. A label without figures stays in its table."""
    tabular = [len(row) > 1 and not _is_caption(row, below) for row, below in pairwise([*rows, []])]
    for above, below in pairwise([index for index, row in enumerate(rows) if len(row) > 1]):
        edge = rows[below][1].left
        labels = (
            box.right < edge and box.lines[0].size < body_size * 1.15 for [box] in rows[above + 1 : below]
        )
        if tabular[above] and not names_columns([box.text for box in rows[below]]) and all(labels):
            tabular[above:below] = [True] * (below - above)
    for is_table, group in groupby(zip(tabular, rows, strict=True), lambda pair: pair[0]):
        yield is_table, [row for _, row in group]


def caption_tables(blocks: list[Block]) -> None:
    """A numbered caption names the table above or below it. Between two tables it could be either's."""
    for index, block in enumerate(blocks):
        if block.kind == "prose" and _CAPTION.fullmatch(block.text):
            tables = [near for near in blocks[max(index - 1, 0) : index + 2] if near.kind == "table"]
            if len(tables) == 1 and tables[0].page == block.page and not tables[0].caption:
                tables[0].caption = block.text


def _is_caption(row: list[Box], below: list[Box]) -> bool:
    """A title on the left and a unit on the right, above a table's header."""
    if len(row) != 2 or len(below) < 3 or _figures(row) or _figures(below):
        return False
    return row[0].left < below[0].right and row[0].right > below[1].left


def _line(cells: list[str]) -> str:
    return " ".join(" | ".join(cells).split())


def _figures(row: list[Box]) -> int:
    return sum(is_figure(box.text) for box in row)


def _header_depth(grid: list[list[str]]) -> int:
    if len(grid) < 2 or not names_columns(grid[0]) or grid[0][0].endswith((":", "：")):
        return 0
    with_digits = (index for index, row in enumerate(grid[1:4], 1) if any(map(str.isdigit, "".join(row))))
    depth = next(with_digits, 1)
    # A row with only its first cell is a subheading, and no part of the header.
    return next((index for index in range(1, depth) if not any(grid[index][1:])), depth)


def _named(name: str, column: Column, header: list[Box]) -> str:
    """A name that stands over several columns belongs to each."""
    over = [box.text for box in header if _overlap(box, column) > 2 and box.text not in name]
    return " ".join([*over, name])


def _overlap(one: Box | Column, other: Box | Column) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _aligned(one: Box | Column, other: Column) -> bool:
    return min(abs(one.left - other.left), abs(one.right - other.right)) < 2


def _columns(rows: list[list[Box]]) -> list[Column]:
    """Narrow cells settle the columns first, so that a cell which spans two does not fuse them."""
    columns: list[Column] = []
    spanning = []
    cells = [(box, number) for number, row in enumerate(rows) for box in row]
    for box, number in sorted(cells, key=lambda cell: cell[0].right - cell[0].left):
        met = [column for column in columns if column.left < box.right and box.left < column.right]
        if not met:
            columns.append(Column(box.left, box.right, {number}))
        elif len(met) == 1 and number not in met[0].rows:
            met[0].left, met[0].right = min(met[0].left, box.left), max(met[0].right, box.right)
            met[0].rows.add(number)
        elif any(not one.rows.isdisjoint(other.rows) for one, other in pairwise(met)):
            spanning.append((met, number))
    for met, number in spanning:
        for column in met:
            column.rows.add(number)
    columns.sort(key=lambda column: column.left)
    # A name set left and figures set right never share a row: they are one column.
    while apart := [pair for pair in pairwise(columns) if pair[0].rows.isdisjoint(pair[1].rows)]:
        kept, joining = max(apart, key=lambda pair: _overlap(*pair))
        kept.right, kept.rows = joining.right, kept.rows | joining.rows
        columns.remove(joining)
    widest = max(rows, key=len)
    return columns if len(columns) >= len(widest) else [Column(box.left, box.right, set()) for box in widest]


def _placed(row: list[Box], columns: list[Column]) -> list[str]:
    cells = [""] * len(columns)
    free = 0
    for index, box in enumerate(row):
        possible = range(free, len(columns) - (len(row) - index - 1))
        free = max(possible, key=lambda at: _overlap(box, columns[at])) + 1
        cells[free - 1] = box.text
    return cells
