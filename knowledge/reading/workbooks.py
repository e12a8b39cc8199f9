"""The sheets of a workbook, as grids of cell text."""

import datetime
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from knowledge.reading import figures, packages
from knowledge.reading.characters import one_line
from knowledge.reading.grids import Figure, Row, Spanned, check_cells
from knowledge.reading.styles import rows_in, styled_cells
from knowledge.reading.wording import refused, say

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass(slots=True)
class _Sheet:
    top: int
    left: int
    values: list[list[Any]]
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # first and last (row, column)

    def number(self, y: int, x: int) -> float | None:
        inside = 0 <= y - self.top < len(self.values) and 0 <= x - self.left < len(self.values[0])
        value = self.values[y - self.top][x - self.left] if inside else None
        return value if type(value) in (float, int) else None

    def write(self, y: int, x: int, text: str) -> None:
        self.values[y - self.top][x - self.left] = Figure(text)

    def grid(self) -> list[Row]:
        grid = [list(map(_text, row)) for row in self.values]
        for (y0, x0), (y1, x1) in self.merged:
            _spread(grid, range(y0 - self.top, y1 - self.top + 1), range(x0 - self.left, x1 - self.left + 1))
        return grid


@dataclass(slots=True)
class Workbook:
    grids: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)


def workbook(data: bytes, *, as_shown: bool) -> Workbook:
    """`as_shown` gives numbers with their rounding, currency and unit; otherwise they keep every digit."""
    open_document = packages.check(data) and bool(packages.member(data, "mimetype"))
    sheets = dict(_sheets(data, merges=not open_document))
    notes = []
    try:
        (_format_open_document if open_document else _format_excel)(data, sheets, as_shown)
    except MemoryError:
        raise
    except Exception:  # calamine has read the values, and is more forgiving than the readers of formats
        notes.append(say("unformatted"))
    return Workbook({name: sheets.pop(name).grid() for name in list(sheets)}, notes)


def _sheets(data: bytes, merges: bool) -> Iterator[tuple[str, _Sheet]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise refused("locked") from error
    cells = 0
    for about in book.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
        if sheet.start:
            cells += sheet.height * sheet.width
            check_cells(cells)
            merged = sheet.merged_cell_ranges if merges else []
            yield about.name, _Sheet(*sheet.start, sheet.to_python(preserve_errors=True), merged)


def _format_excel(data: bytes, sheets: dict[str, _Sheet], as_shown: bool) -> None:
    write = figures.shown if as_shown else figures.unrounded
    for name, y, x, code in styled_cells(data, bool if as_shown else figures.changes_meaning):
        if name in sheets and (value := sheets[name].number(y, x)) is not None:
            sheets[name].write(y, x, write(value, code))


def _format_open_document(data: bytes, sheets: dict[str, _Sheet], as_shown: bool) -> None:
    """ODS keeps the text that a cell shows beside its value, and calamine finds no merged cells in it."""
    for sheet, down, across, cell in _open_cells(data, sheets):
        high, wide = (int(cell.get(f"{_TABLE}number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
        if high * wide > 1:
            sheet.merged += [((y, across[0]), (y + high - 1, across[0] + wide - 1)) for y in down]
        if (value := sheet.number(down[0], across[0])) is None:
            continue
        text = one_line(" ".join("".join(line.itertext()) for line in cell.iterchildren("{*}p")))
        percent = cell.get(_VALUE_TYPE) == "percentage"
        if as_shown and not text.startswith("#") and ("%" in text or not percent):  # ### is a narrow column
            text = figures.legible(value, text)
        else:
            text = figures.unrounded(value, "0%" if percent else "0" * len(text) * text.isdigit())
        for y, x in product(down, across):
            sheet.write(y, x, text)


def _open_cells(data: bytes, sheets: dict[str, _Sheet]) -> Iterator[tuple[_Sheet, range, range, Any]]:
    """Each cell that holds something, with the rows and columns over which it is repeated."""
    y = 0
    for row in rows_in(data, "content.xml", f"{_TABLE}table-row", f"{_TABLE}table"):
        if row.tag == f"{_TABLE}table":  # it has ended
            y = 0
            continue
        sheet = sheets.get(next(row.iterancestors(f"{_TABLE}table")).get(f"{_TABLE}name"))
        down, x = range(y, y := y + int(row.get(f"{_TABLE}number-rows-repeated", 1))), 0
        for cell in row:
            across = range(x, x := x + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            if sheet and cell.get(_VALUE_TYPE):
                yield sheet, down[: len(sheet.values)], across[: len(sheet.values[0])], cell


def _spread(grid: list[Row], down: range, across: range) -> None:
    if not (0 <= down.start < len(grid) and 0 <= across.start < len(grid[0])):
        return
    text = grid[down.start][across.start]
    for row in grid[down.start : down.stop]:
        row[across.start : across.stop] = [Spanned(text)] * len(row[across.start : across.stop])
    grid[down.start][across.start] = text


def _text(value: object) -> str:
    match value:
        case Figure():
            return value
        case str():
            return one_line(value)
        case bool():
            return str(value).upper()
        case float() | int():
            return figures.plain(value)
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(getattr(value, "value", value))  # an error cell shows its code, such as #DIV/0!
