"""The tables in CSV files and workbooks, as cell text."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import PurePath

from knowledge.reading import dates
from knowledge.reading.characters import decode, one_line
from knowledge.reading.grids import Table, check_cells, table_blocks, tables_in
from knowledge.reading.limits import HEADING_SIZE, MAX_FILE_BYTES
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.refusals import refusing
from knowledge.reading.wording import refused
from knowledge.reading.workbooks import Workbook, workbook

__all__ = ["Table", "read_tables"]

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_DEFAULT_SHEET = re.compile(r"(?:Sheet|工作表) ?\d*")


def read_tables(name: str, data: bytes) -> list[Table]:
    """Every table of every sheet, with unrounded numbers. Raises Refused as `read` does."""
    with refusing(name, data):
        suffix = PurePath(name).suffix.lower()
        if suffix not in DELIMITED + WORKBOOKS:
            raise refused("not_a_table")
        return _delimited(data) if suffix in DELIMITED else _tables(workbook(data, as_shown=False))


def read_delimited(data: bytes) -> Reading:
    """A short title goes into the heading alone, so that the passages are the same with it and without."""
    tables = _delimited(data)
    reading = _reading(tables)
    if tables and tables[0].rows and 0 < len(tables[0].title) <= HEADING_SIZE:
        reading.date, reading.expires = dates.stated(tables[0].title)
        del reading.pieces[0]
    return reading


def read_workbook(data: bytes) -> Reading:
    book = workbook(data, as_shown=True)
    reading = _reading(_tables(book))
    reading.notes = book.notes
    return reading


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
    check_cells(len(grid) * max(map(len, grid), default=0))
    return tables_in(grid, forms=False)


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """How many rows this delimiter cuts to one width. csv.Sniffer is misled by titles and decimal commas."""
    rows = islice(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 200)
    widths = Counter(len(row) for row in rows if any(row))
    count = max((count for width, count in widths.items() if width > 1), default=0)
    share = count / max(widths.total(), 1)
    return (share, 0) if share >= 0.3 else (0, int(delimiter == ","))


def _tables(book: Workbook) -> list[Table]:
    return [table for name, grid in book.grids.items() for table in tables_in(grid, one_line(name))]
