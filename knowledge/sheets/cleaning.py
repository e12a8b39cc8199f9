"""From a file to its sheets: the rows of data, without totals, footnotes and headings among them."""

import re
from collections import Counter
from pathlib import PurePath

from knowledge.reading.grids import Row, Table
from knowledge.reading.tables import DELIMITED, read_tables
from knowledge.sheets.cells import NOTHING, day_in, number_in
from knowledge.sheets.columns import typed_columns
from knowledge.sheets.sheet import Column, Sheet
from knowledge.sheets.subtotals import subtotals_in
from knowledge.sheets.totals import has_own_name, totals_in

MAX_COLUMNS = 500
SECTION = "Section"

_APART = re.compile(r"currency(?: code)?|ccy|uom|unit|metric|indicator|measure|币种|货币|计量单位|指标", re.I)
_FOOTNOTE_MARK = re.compile(r"(?<=\S) ?(?:\([a-z]\)|\*{1,3})$")


def read_sheets(name: str, data: bytes) -> list[Sheet]:
    """Parses the file in this process, so the server calls it through a Reader."""
    head = data[:4000]
    marks = "!"
    if PurePath(name).suffix.lower() in DELIMITED:
        marks = ".," if head.count(b";") >= max(1, head.count(b"\n") - 5) else "."
    # One row with no header is a header with no rows.
    tables = (
        t for t in read_tables(name, data) if t.rows[not any(t.columns) :] and len(t.columns) <= MAX_COLUMNS
    )
    return [sheet for table in tables if (sheet := _sheet(table, marks)).rows]


def _sheet(table: Table, marks: str) -> Sheet:
    names, rows = _names(table.columns), table.rows
    figures = _figure_places(rows)
    words = [at for at in range(len(names)) if at not in figures]
    rows, sections = _sectioned(rows, figures, table.title.rpartition("\n")[2])
    totals, suspects = totals_in(rows, figures, words) if figures else ({}, [])
    dated = any(day_in(row[at]) for row in rows[:20] for at in words[:1])  # a name would spoil that column
    wholes = [name for name in totals.values() if has_own_name(name) and not dated]
    totals = {at: name for at, name in totals.items() if name not in wholes}
    kept = [at for at in range(len(rows)) if at not in totals]
    cells = [[rows[row][at] for row in kept] for at in range(len(names))]
    if len(set(sections)) > 1:
        names, cells = _names([*names, SECTION]), [*cells, [sections[row] for row in kept]]
    columns = typed_columns(names, cells, marks) if kept else []
    apart = [c.name for c in columns if c.kind == "text" and _APART.fullmatch(c.name) and c.values[1:]]
    if len(set(sections)) > 1 and columns and _repeats_labels(columns):
        apart.append(names[-1])
    subtotals = subtotals_in(columns, wholes)
    suspects = [name for name in suspects if not (subtotals and name in subtotals.covers)]
    left_out = list(totals.values())
    return Sheet(table.name, table.title, columns, len(kept), left_out, suspects, apart, subtotals)


def _names(header: list[str]) -> list[str]:
    """SQL needs every column to have a name, and no two alike."""
    names: list[str] = []
    taken: Counter[str] = Counter()
    for place, cell in enumerate(header, 1):
        name = base = _FOOTNOTE_MARK.sub("", cell.replace("\0", ""))[:120] or f"Column {place}"
        while taken[name.casefold()]:
            taken[base.casefold()] += 1
            name = f"{base} ({taken[base.casefold()]})"
        taken[name.casefold()] += 1
        names.append(name)
    return names


def _figure_places(rows: list[Row]) -> list[int]:
    sample = [row for row in rows[:: max(1, len(rows) // 100)] if len(set(row)) > 1] or rows[:100]
    filled = (
        [cell for cell in column if cell.lower() not in NOTHING] for column in zip(*sample, strict=True)
    )
    return [at for at, cells in enumerate(filled) if 2 * sum(bool(number_in(c)) for c in cells) > len(cells)]


def _sectioned(rows: list[Row], figures: list[int], title: str) -> tuple[list[Row], list[str]]:
    """The rows of data, each with the heading that it stands under. A heading over no row is a footnote."""
    if not figures or len(rows[0]) < 2:
        return rows, []
    last = len(rows)
    while last and _is_remark(rows[last - 1], figures, closing=True):
        last -= 1
    data, sections, heading = [], [], title
    for row in rows[:last]:
        if _is_remark(row, figures, closing=False):
            heading = " ".join(dict.fromkeys(filter(None, row)))
        else:
            data.append(row)
            sections.append(heading)
    return data, sections


def _is_remark(row: Row, figures: list[int], *, closing: bool) -> bool:
    """A short label with empty cells beside it may be a row whose figures are missing, and so it stays."""
    if all(row) and row[0] != row[1]:
        return False
    if any(number_in(row[at]) for at in figures):
        return False
    said = set(filter(None, row))
    if len(said) == 1:
        text = said.pop()
        merged = row[0] == row[1] != ""
        return merged or bool(closing and (len(text) > 30 or re.search(r"[:：]|^\W", text)))
    if closing:
        return len(said) == 2 < len(row) and row[0].endswith((":", "："))
    # Words where figures belong, in a row that is mostly empty.
    worded = any(row[at].lower() not in NOTHING for at in figures)
    return worded and 2 * len(said) < len(row)


def _repeats_labels(columns: list[Column]) -> bool:
    """Whether the sections list the same things again, as one block for each year does."""
    labels = columns[0]
    return len(set(zip(labels.codes.tolist(), columns[-1].codes.tolist(), strict=True))) > len(labels.values)
