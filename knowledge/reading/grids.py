"""Finds the title, the header and the rows in a grid of cells, whichever format it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from knowledge.reading.limits import MAX_CELLS
from knowledge.reading.pieces import Block
from knowledge.reading.wording import refused

Row = list[str]

_FIGURE = re.compile(r"[-+−(]?[$€£¥￥]? ?[-+−]?\d[\d,.:/ '’-]*+[%)€kKMx]?")
_VALUE_HEADERS = {"value", "amount", "answer", "details", "description", "值", "内容", "数值", "说明"}
_UNIT = re.compile(r"[(\[（].{1,30}[)\]）]|[$€£¥%]|USD|EUR|GBP|CNY|RMB|k?[gm]|°[CF]|[万亿]?元")
_YEAR = re.compile(
    r"(?:FY ?)?(?:19|20)\d\d(?:[-/]\d\d(?:-01)?|[AEFPB]|年度?)?|(?:Year|Week|Month|Q|第) ?\d+\w*|\d\d?月"
)


@dataclass(slots=True)
class Table:
    name: str  # the sheet's name; empty for CSV
    title: str  # the lines above the header
    columns: list[str]  # as many as each row has cells; empty text where the file names none
    rows: list[Row]


class Spanned(str):
    """The text of a merged cell, repeated in a place that it covers."""

    __slots__ = ()


class Figure(str):
    """A number as its format writes it, which may be with words, such as `12 kg`."""

    __slots__ = ()


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise refused("too_many_cells", cells=f"{MAX_CELLS:,}")


def is_figure(cell: str) -> bool:
    return isinstance(cell, Figure) or bool(_FIGURE.fullmatch(cell))


def names_columns(row: Row) -> bool:
    """Years name columns when there are several, or when the row opens with a word such as Region."""
    figures = [cell for cell in row if is_figure(cell)]
    years = all(map(_YEAR.fullmatch, figures)) and (len(figures) > 1 or not is_figure(row[0]))
    return not figures or years


def tables_in(
    grid: list[Row], name: str = "", header_rows: int | None = None, *, forms: bool = True
) -> list[Table]:
    """`header_rows` is for formats that mark their header; otherwise it is found from the cells.

    `forms` allows for two columns with no header, where the first names the second.
    """
    if header_rows is not None:
        return [_table(name, [], _squared([row for row in grid if any(row)]), header_rows)]
    tables = []
    for part in _stacked(grid):
        rows = _squared(part)
        start = _first_full_row(rows)
        titles = [" ".join(_own(row)) for row in rows[:start]]
        rows = rows[start:]
        tables.append(_table(name, titles, rows, 0 if forms and _is_form(rows) else _header_depth(rows)))
    return tables


def _own(row: Row) -> Row:
    return [cell for cell in row if cell and not isinstance(cell, Spanned)]


def _stacked(grid: list[Row]) -> Iterator[list[Row]]:
    """An empty row starts a new table only when words then stand in every column that held figures."""
    rows: list[Row] = []
    figures: list[int] = []
    gap = None
    for index, row in enumerate(grid):
        if not any(row):
            gap = len(rows) if gap is None else gap
            continue
        if len(_own(row)) > 1:
            below = grid[index + 1] if index + 1 < len(grid) else []
            # One odd value, such as "unknown", is not enough.
            differs = gap and (len(figures) > 1 or gap < len(rows) or len(_own(row)) != len(_own(rows[-1])))
            if differs and _new_header(row, below, figures):
                yield rows[:gap]
                rows = rows[gap:]
            if not any(below):
                has_header = any(len(_own(above)) > 1 for above in rows[-3:])
                figures = [at for at, cell in enumerate(row) if has_header and is_figure(cell)]
            gap = None
        rows.append(row)
    if rows:
        yield rows


def _new_header(row: Row, below: Row, figures: list[int]) -> bool:
    words = [row[at] for at in figures if at < len(row) and row[at]]
    named = all(len(word) > 1 and word.lower() not in {"n/a", "na", "tbd", "none"} for word in words)
    return bool(words) and named and names_columns(row) and any(map(is_figure, below))


def _squared(rows: list[Row]) -> list[Row]:
    """Rows of one length, without the columns that hold nothing of their own."""
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(map(_is_own, column))]
    return [list(row) for row in zip(*columns, strict=True)]


def _is_own(cell: str) -> bool:
    return bool(cell) and not isinstance(cell, Spanned)


def _first_full_row(rows: list[Row]) -> int:
    """Titles and notes such as `Exported: 2024-01-05` fill few of a table's columns."""
    widest = max((len(_own(row)) for row in rows[:50]), default=0)
    for index, row in enumerate(rows[:20]):
        own = _own(row)
        note = len(own) == 2 < widest and not names_columns(own)
        note = note or (0 < len(own) < widest and own[0][-1] in ":：")
        note = note or (
            len(own) < widest
            and own == row[: sum(map(bool, row))]
            and _heads_figures(rows[index + 1 : index + 4])
        )
        spread = len(own) > 1 or (not row[0] and index + 1 < len(rows) and len(_own(rows[index + 1])) > 1)
        if widest < 2 or (spread and not note and sum(map(bool, row)) >= widest / 2):
            return index
    return 0


def _heads_figures(rows: list[Row]) -> bool:
    """Whether the first row is a whole header by itself, with figures under it."""
    whole = len(rows) > 1 and len(_own(rows[0])) == len(rows[0]) and not any(map(is_figure, rows[0]))
    return whole and all(any(map(is_figure, row)) for row in rows[1:])


def _header_depth(rows: list[Row]) -> int:
    if len(rows) < 2 or not _is_header(rows[0], rows[1:6]):
        return 0
    depth = 1
    while depth < min(4, len(rows) - 1) and names_columns(rows[depth]):
        above, row = rows[depth - 1], rows[depth]
        # A name that spans columns, or a row that only fills the gaps, heads a further row of names.
        grouped = any(
            isinstance(above[at], Spanned) and above[at] == above[at - 1] and _is_own(row[at])
            for at in range(1, len(row))
        )
        gaps = not all(above[1:]) and all(row[1:]) and any(map(is_figure, rows[depth + 1]))
        units = any(row) and all(_UNIT.fullmatch(cell) for cell in row if cell)
        if not (grouped or gaps or units):
            break
        depth += 1
    return depth


def _is_header(row: Row, below: list[Row]) -> bool:
    if names_columns(row):
        return True
    figures = sum(map(is_figure, row))
    return all(sum(map(is_figure, other)) > figures for other in below) or (not row[0] and below[0][0] != "")


def _is_form(rows: list[Row]) -> bool:
    """Labels that end in a colon, or figures among words, each named by the cell on its left."""
    if not rows or len(rows[0]) != 2 or rows[0][1].lower() in _VALUE_HEADERS:
        return False
    values = [row[1] for row in rows[1:6]]
    words = {value for value in values if len(value) > 3 and not any(map(str.isdigit, value))}
    mixed = len(words) > 1 and 0 < sum(map(is_figure, values)) <= len(words)
    return mixed or rows[0][0].endswith((":", "："))


def _table(name: str, titles: list[str], rows: list[Row], depth: int) -> Table:
    depth = depth if depth < len(rows) else 0
    header = rows[:depth] or [[""] * len(row) for row in rows[:1]]
    columns = [" ".join(dict.fromkeys(filter(None, names))) for names in zip(*header, strict=True)]
    body = [row for row in rows[depth:] if row != header[0]]
    return Table(name, "\n".join(filter(None, titles)), columns, body)


def row_line(columns: Row, row: Row) -> str:
    """Such as `Region: North; Revenue: 1,200`."""
    if len(row) > 1 and isinstance(row[-1], Spanned) and len(set(row)) == 1:
        return row[0]
    if len(row) > 1 and not any(row[1:]) and re.search(r": |：|.{40}", row[0]):  # a note under the table
        return row[0]
    if len(row) == 2 and not any(columns) and all(row) and not is_figure(row[0]):
        return f"{row[0].rstrip(':：')}: {row[1]}"
    cells = (
        f"{name.rstrip(':：')}: {cell}" if name else cell
        for name, cell in zip(columns, row, strict=True)
        if cell
    )
    return "; ".join(dict.fromkeys(cells) if all(columns) else cells)


def table_blocks(table: Table, page: int | None = None) -> list[Block]:
    lines = "\n".join(row_line(table.columns, row) for row in table.rows)
    caption = table.title.replace("\n", ", ")
    return [Block("prose", table.title, page), Block("table", lines, page, caption=caption)]
