"""A result as a person reads it: its cells, its one figure, and what they should know of its rows."""

import re

from engine.analysis.interpretation import Table
from engine.analysis.lexicon import FEW_VALUES
from engine.analysis.overlaps import overlapping
from engine.analysis.query import Filter, Query
from engine.analysis.wording import Wording, figure, in_note
from knowledge.sheets.cells import number_in
from knowledge.sheets.database import Result
from knowledge.sheets.sheet import Column

# A title that gives a period or a unit, such as "in millions", is part of what the figures mean.
_QUALIFIES = re.compile(r"[\d(（$€£¥]|\bin\b|thousand|million|单位|[万亿]", re.IGNORECASE)


def counts(query: Query) -> bool:
    """With no rows a count is 0, while a total or an average is nothing."""
    return (
        not query.part and bool(query.measures) and all(m.op in ("count", "distinct") for m in query.measures)
    )


def lines_of(columns: list[str], rows: list[list[str]]) -> list[str]:
    """As a table's rows stand in any passage."""
    return [
        "; ".join(f"{name}: {cell}" for name, cell in zip(columns, row, strict=True) if cell) for row in rows
    ]


def plain_cell(cell: str, numeric: bool) -> str:
    return cell if not numeric or re.fullmatch(r"\d{4}", cell) else figure(cell)  # 2024 may be a year


def typed_rows(table: Table, query: Query, result: Result, wording: Wording) -> list[list[str]]:
    sheet, figures = table.sheet, table.lexicon.figures
    units = [sheet.column(m.column).unit if m.column and m.op != "distinct" else "" for m in query.measures]
    units = ["%", *units * 2] if query.part else units * 3 if query.sides else units + ["%"] * query.share

    def shown(row: list[str]) -> list[str]:
        cells = iter(row)
        listed = [
            figure(next(cells), sheet.column(n).unit) if n in figures else next(cells) for n in query.show
        ]
        keys = [wording.value(key, next(cells)) or wording.say("empty_cell") for key in query.groups]
        return [*listed, *keys, *(figure(next(cells), unit) for unit in units)]

    return [shown(row) for row in result.rows]


def headline_of(query: Query | None, result: Result, rows: list[list[str]], wording: Wording) -> str:
    if len(rows) != 1:
        return ""
    row = rows[0]
    if query and (query.part or query.sides):
        return row[0 if query.part else -1]
    if query and query.limit:
        at = query.show.index(query.order_by) if query.order_by else len(query.groups)
        name = " ".join(row[: len(query.groups) or bool(at)])
        return name + wording.say("aside", text=row[at]) if name else row[at]
    if len(row) > 4 or (query and query.groups):
        return ""
    asked = wording.asked_for(query) if query and query.show else result.columns
    cells = [(name, cell) for name, cell in zip(result.columns, row, strict=True) if name in asked]
    if len(cells) == 1:
        return cells[0][1] or ("–" if row[1:] else "")
    return wording.say("comma").join(
        wording.say("holds_cell", column=name, cell=cell or "–") for name, cell in cells
    )


def notes_on(table: Table, query: Query, used: dict[str, int], wording: Wording) -> list[str]:
    sheet, say = table.sheet, wording.say
    notes = [say("basis", used=f"{used['']:,}", rows=f"{sheet.rows:,}", table=in_note(table.name))]
    if _QUALIFIES.search(sheet.title) and not sheet.apart:
        notes.append(say("title", title=in_note(sheet.title.replace("\n", " / ")[:160])))
    notes += row_notes(table, wording)
    if sheet.subtotals and (labels := [n for n in overlapping(sheet, query) if n in sheet.subtotals.covers]):
        notes.append(say("overlaps", labels=wording.quoted(labels)))
    for name in query.columns:
        column, shown = query.read(sheet, name), in_note(name)
        if missing := used[""] - used.get(name, used[""]):
            notes.append(say("blanks", column=shown, count=f"{missing:,}"))
        if column.assumed and (number := number_in(column.assumed)):
            notes.append(say("assumed", column=shown, cell=in_note(column.assumed), value=number.point))
        if name in query.readings:
            notes.append(say("chosen", reading=say(f"reading {query.readings[name]}", column=shown)))
        if not used[""] and column.kind == "date" and (days := sorted(filter(None, column.values))):
            notes.append(say("span", column=shown, first=days[0], last=days[-1]))
    for found in query.filters:
        if alike := _alike(sheet.column(found.column), found):
            notes.append(say("alike", column=in_note(found.column), values=wording.quoted(alike)))
    return notes


def _alike(column: Column, found: Filter) -> list[str]:
    """The values that hold a chosen one's words, as North East holds North."""
    if column.kind != "text" or found.test != "in" or len(column.values) > FEW_VALUES:
        return []
    within = re.compile(
        "|".join(rf"(?<![a-z\d]){re.escape(value)}(?![a-z\d])" for value in found.values), re.I
    )
    return [value for value in column.values if value not in found.values and within.search(value)]


def row_notes(table: Table, wording: Wording) -> list[str]:
    kinds = ("totals", table.sheet.totals), ("suspects", table.sheet.suspects)
    return [wording.say(name, labels=wording.quoted(labels)) for name, labels in kinds if labels]
