"""The tables in CSV files and workbooks, as cell text."""

import csv
import datetime
import io
import re
from collections import Counter
from itertools import islice
from pathlib import PurePath
from typing import Any

from knowledge.reading import dates, packages
from knowledge.reading.characters import decode, one_line
from knowledge.reading.grids import Row, Spanned, Table, table_blocks, tables_in
from knowledge.reading.limits import HEADING_SIZE, MAX_CELLS, MAX_FILE_BYTES
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.refusals import refusing
from knowledge.reading.wording import refused

__all__ = ["Table", "read_tables"]

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_DEFAULT_SHEET = re.compile(r"(?:Sheet|工作表) ?\d*")
_TELLING_STYLE = re.compile(rb'<xf [^>]{0,200}numFmtId="(?:9|10)"|formatCode="(?:[^"]{0,40}%|00+")')
_TELLING_FORMAT = re.compile(r"[0#] ?%|^00+$")


def read_tables(name: str, data: bytes) -> list[Table]:
    """Every table of every sheet. Runs in this process, and raises Refused as `read` does."""
    with refusing(name, data):
        suffix = PurePath(name).suffix.lower()
        if suffix not in DELIMITED + WORKBOOKS:
            raise refused("not_a_table")
        return _delimited(data) if suffix in DELIMITED else _workbook(data)


def read_delimited(data: bytes) -> Reading:
    """A short title goes into the heading alone, so that the passages are the same with it and without."""
    tables = _delimited(data)
    reading = _reading(tables)
    if tables and tables[0].rows and 0 < len(tables[0].title) <= HEADING_SIZE:
        reading.date, reading.expires = dates.stated(tables[0].title)
        del reading.pieces[0]
    return reading


def read_workbook(data: bytes) -> Reading:
    return _reading(_workbook(data))


def _reading(tables: list[Table]) -> Reading:
    blocks = []
    for index, table in enumerate(tables):
        if not index or table.name != tables[index - 1].name:
            unnamed = _DEFAULT_SHEET.fullmatch(table.name) and tables[0].name == tables[-1].name
            blocks.append(Block("heading", "" if unnamed else table.name, level=1))
        blocks += table_blocks(table)
    return Reading(tables[0].title.partition("\n")[0] if tables else "", pieces=passages(blocks))


def _delimited(data: bytes) -> list[Table]:
    text = decode(data)
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max("\t;,|，", key=lambda candidate: _regularity(text[:200_000], candidate))
    # A last row is added to learn whether an open quote swallowed the rows after it.
    *rows, last = csv.reader(io.StringIO(text + "\n."), delimiter=delimiter, skipinitialspace=True)
    if last == ["."]:
        grid = [[one_line(cell) for cell in row] for row in rows]
    elif delimiter == "\t":  # many programs write TSV with no quoting at all
        grid = [[one_line(cell) for cell in line.split("\t")] for line in text.split("\n")]
    else:
        raise refused("open_quote", row=len(rows) + 1)
    _check_size(len(grid) * max(map(len, grid), default=0))
    return tables_in(grid, forms=False)


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """How many rows this delimiter cuts to one width. csv.Sniffer is misled by titles and decimal commas."""
    rows = islice(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 200)
    widths = Counter(len(row) for row in rows if any(row))
    count = max((count for width, count in widths.items() if width > 1), default=0)
    share = count / max(widths.total(), 1)
    return (share, 0) if share >= 0.3 else (0, int(delimiter == ","))


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise refused("too_many_cells", cells=f"{MAX_CELLS:,}")


def _workbook(data: bytes) -> list[Table]:
    import python_calamine as calamine

    formats = _number_formats(data) if packages.check(data) else {}
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise refused("locked") from error
    merges = b"opendocument.spreadsheet" not in data[:200]  # calamine finds none in ODS
    tables = []
    cells = 0
    for about in workbook.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
        if not sheet.start:
            continue
        cells += sheet.height * sheet.width
        _check_size(cells)
        top, left = sheet.start
        shown = formats.get(about.name, {})
        values: list[list[Any]] = sheet.to_python(preserve_errors=True)
        grid = [
            [_cell(value, shown.get((y, x), "")) for x, value in enumerate(row, left)]
            for y, row in enumerate(values, top)
        ]
        for (y0, x0), (y1, x1) in sheet.merged_cell_ranges if merges else ():
            _spread(grid, range(y0 - top, y1 - top + 1), range(x0 - left, x1 - left + 1))
        tables += tables_in(grid, one_line(about.name))
    return tables


def _spread(grid: list[Row], down: range, across: range) -> None:
    if not (0 <= down.start < len(grid) and 0 <= across.start < len(grid[0])):
        return
    text = grid[down.start][across.start]
    for row in grid[down.start : down.stop]:
        row[across.start : across.stop] = [Spanned(text)] * len(row[across.start : across.stop])
    grid[down.start][across.start] = text


def _number_formats(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Calamine gives 0.125 for 12.5% and 42 for 00042. The slower openpyxl runs only if that can occur."""
    if not _TELLING_STYLE.search(packages.member(data, "xl/styles.xml")):
        return {}
    import openpyxl

    return {
        sheet.title: {
            (cell.row - 1, cell.column - 1): cell.number_format
            for row in sheet.iter_rows()
            for cell in row
            if cell.value is not None and _TELLING_FORMAT.search(cell.number_format or "")
        }
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    }


def _cell(value: object, number_format: str) -> str:
    match value:
        case str():
            return one_line(value)
        case bool():
            return str(value).upper()
        case float() | int():  # 15 digits, as spreadsheets show, hide the noise of binary fractions
            if "%" in number_format:
                return f"{value * 100:.15g}%"
            whole = value % 1 == 0 and abs(value) < 1e21
            return str(int(value)).zfill(len(number_format)) if whole else f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(getattr(value, "value", value))  # an error cell shows its code, such as #DIV/0!
