"""From a file to its sheets: the rows of data, without totals, footnotes and headings among them."""

import re
from collections import Counter
from pathlib import PurePath

import numpy as np

from knowledge.reading.grids import Row, Table
from knowledge.reading.tables import DELIMITED, read_tables
from knowledge.sheets.cells import NOTHING, day_in, number_in
from knowledge.sheets.columns import typed_columns
from knowledge.sheets.sheet import Column, Sheet

MAX_COLUMNS = 500
SECTION = "Section"

_SUM = r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt|[合总總小共][计計]|汇总"
_TOTAL = re.compile(rf"(?:{_SUM}|overall|average|mean|平均值?)(?: ?[(（].*[)）])?[:：]?", re.IGNORECASE)
_MAY_BE_TOTAL = re.compile(rf"(?:^|\W)(?:{_SUM}|^all)(?:$|\W)|[合总總小][计計]|汇总|^全[部国]", re.IGNORECASE)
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
    totals, suspects = _totals(rows, figures, words) if figures else ({}, [])
    kept = [at for at in range(len(rows)) if at not in totals]
    cells = [[rows[row][at] for row in kept] for at in range(len(names))]
    if len(set(sections)) > 1:
        names, cells = _names([*names, SECTION]), [*cells, [sections[row] for row in kept]]
    columns = typed_columns(names, cells, marks) if kept else []
    apart = [c.name for c in columns if c.kind == "text" and _APART.fullmatch(c.name) and c.values[1:]]
    if len(set(sections)) > 1 and columns and _repeats_labels(columns):
        apart.append(names[-1])
    return Sheet(table.name, table.title, columns, len(kept), list(totals.values()), suspects, apart)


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


def _totals(rows: list[Row], figures: list[int], words: list[int]) -> tuple[dict[int, str], list[str]]:
    """A row called Total is one. "Total Wine", or a row with no name, is one only if the figures agree."""
    labelled = words[:3] or [0]
    hints = {
        cell
        for at in {0, *labelled}
        for cell in {row[at] for row in rows}
        if len(cell) < 60 and (_TOTAL.fullmatch(cell) or _MAY_BE_TOTAL.search(cell))
    }
    places = sorted({0, *labelled})
    candidates = {
        index: label
        for index, row in enumerate(rows if hints else [])
        if (label := next((row[at] for at in places if row[at] in hints), ""))
    }
    totals = {index: label for index, label in candidates.items() if _TOTAL.fullmatch(label)}
    for end in (0, len(rows) - 1) if len(rows) > 3 else ():
        if not any(day_in(cell) for cell in rows[end]) and _differs(rows, end, labelled):
            candidates.setdefault(end, "")
    doubtful = sorted(candidates.keys() - totals.keys())
    if not doubtful:
        return totals, []
    amounts = np.array([[_amount(row[at]) for at in figures] for row in rows])
    amounts[[index for index, label in candidates.items() if label]] = 0
    running = np.vstack([np.zeros(len(figures)), amounts.cumsum(axis=0)])
    edges = [-1, *sorted(index for index, label in candidates.items() if label), len(rows)]
    suspects = []
    for index in doubtful:
        label, own = candidates[index], np.array([_amount(rows[index][at]) for at in figures])
        at = int(np.searchsorted(edges, index))
        spans = [(0, len(rows)), (edges[at - 1] + 1, index), (index + 1, edges[at + 1])] if label else []
        spans = spans or [(0, index) if index else (1, len(rows))]
        name = label or " ".join(filter(None, (rows[index][at] for at in words[:1])))
        agreeing = max(_agreeing(own, running[end] - running[start], bool(label)) for start, end in spans)
        if agreeing and (label or not name or agreeing > 1):
            totals[index] = name
        elif agreeing or re.search(_SUM, label, re.IGNORECASE):
            suspects.append(name)
    return dict(sorted(totals.items())), list(dict.fromkeys(suspects))


def _differs(rows: list[Row], index: int, labelled: list[int]) -> bool:
    """Whether this row's labels are its own, as those of "World" are."""
    label = rows[index][labelled[0]]
    return not label or sum(row[labelled[0]] == label for row in rows) == 1


def _agreeing(own: np.ndarray, sums: np.ndarray, rounded: bool) -> int:
    """In how many columns the row is the sum, if that is at least half of those that it fills."""
    same = np.isclose(own, sums, rtol=0.002 if rounded else 1e-9, atol=0) & (own != 0)
    return int(same.sum()) if 2 * same.sum() >= np.count_nonzero(own) else 0


def _amount(cell: str) -> float:
    number = number_in(cell)
    return float(number.point or number.comma or 0) if number else 0.0


def _repeats_labels(columns: list[Column]) -> bool:
    """Whether the sections list the same things again, as one block for each year does."""
    labels = columns[0]
    return len(set(zip(labels.codes.tolist(), columns[-1].codes.tolist(), strict=True))) > len(labels.values)
