"""Runs a plan on its table, under the calling role's rights, and describes what came out."""

import hashlib
import pickle
import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel

from engine.analysis.charting import chart_of, companion
from engine.analysis.describing import (
    counts,
    headline_of,
    lines_of,
    notes_on,
    plain_cell,
    row_notes,
    typed_rows,
)
from engine.analysis.interpretation import Table
from engine.analysis.overlaps import without_overlaps, without_unnamed
from engine.analysis.query import Query
from engine.analysis.sql import Statement
from engine.analysis.wording import Wording, in_note, phrases
from engine.step import Step
from knowledge.errors import BadInput, LimitReached, NotFound, Refused
from knowledge.reading import Reader
from knowledge.sheets import database
from knowledge.sheets.database import MAX_ROWS, Result, select
from knowledge.sheets.sheet import Column
from knowledge.sheets.shelf import TableFile

SHOWN_ROWS = 50
_PROCESS_BYTES = 1_500_000_000


class Source(BaseModel):
    file_id: str
    digest: str  # so that a new version is not answered from with the old one's columns
    place: int
    alias: str = ""  # its name in a model's SQL

    @staticmethod
    def of(table: Table, files: Sequence[TableFile], alias: str = "") -> "Source":
        digest = next(file.digest for file in files if file.id == table.file_id)
        return Source(file_id=table.file_id, digest=digest, place=table.place, alias=alias)


class Plan(BaseModel):
    """A typed query, or else SQL with its description."""

    sources: list[Source]
    query: Query | None = None
    sql: str = ""
    says: str = ""
    notes: list[str] = []


class Calculation(BaseModel):
    """Its cells are as a person reads them. Its `scope` keeps it from roles that may not read the table."""

    id: str
    document_id: str
    document: str
    scope: str
    says: str
    sql: str
    columns: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    headline: str = ""  # the figure or the name that answers, where there is just one
    notes: list[str] = []
    behind_chart: str = ""  # the rows and the SQL, where the chart has a query of its own


def sql_name(table: Table) -> str:
    name = PurePath(table.file).stem if table.alone else table.sheet.name
    return re.sub(r"\W+", "_", name).strip("_")[:40] or "data"


def _statement(table: Table, query: Query, language: str) -> tuple[Statement, database.Tables]:
    query = without_overlaps(table.sheet, query)
    columns = [query.read(table.sheet, name) for name in query.columns] or table.sheet.columns[:1]
    statement = Statement(query, table.sheet, sql_name(table), Wording(table.sheet, language))
    return statement, {sql_name(table): columns}


def rows_matched(table: Table, query: Query) -> int:
    statement, loaded = _statement(table, query, "en")
    return int(select(loaded, statement.counting)[0].rows[0][0])


def calculated(table: Table, query: Query, language: str) -> tuple[str, Result, dict[str, int]]:
    """The SQL, its result, and its rows: in all under "", and with each measured cell filled."""
    statement, loaded = _statement(table, query, language)
    result, counts = select(loaded, statement.text, statement.counting)
    return statement.text, result, dict(zip(["", *statement.measured], map(int, counts.rows[0]), strict=True))


def isolated(tables: database.Tables, sql: str, language: str) -> Result:
    """A model's SQL runs in a process of its own, since some functions heed neither of DuckDB's limits."""
    reader = Reader(database.MAX_SECONDS + 10, _PROCESS_BYTES, children=1)
    try:
        return reader.apply(database.select_packed, "query", pickle.dumps((tables, sql)))[0]
    except Refused as refusal:
        if str(refusal).startswith(("The query", "Only")):
            raise BadInput(str(refusal)) from None
        raise LimitReached(phrases("too_heavy", language)) from None
    finally:
        reader.close()


async def run(step: Step, given: dict[str, Any]) -> dict[str, Any]:
    step.permissions.require_some_scope()
    calculation, chart = await step.desk.in_thread(_run, step, Plan.model_validate(given))
    step.progress(phrases("ran", step.language, count=len(calculation.rows)))
    return {"result": calculation.model_dump(), "chart": chart}


def _run(step: Step, plan: Plan) -> tuple[Calculation, dict[str, Any] | None]:
    shelf, language = step.desk.library.tables, step.language
    held = {(file.id, file.digest): file for file in shelf.files(step.rights)}
    tables = []
    for source in plan.sources:
        if not (file := held.get((source.file_id, source.digest))):
            raise NotFound(phrases("gone", language, role=step.role.role_id))
        sheets = shelf.sheets(file)
        tables.append(Table(file.id, file.name, source.place, sheets[source.place], len(sheets) == 1))
    table, first = tables[0], held[plan.sources[0].file_id, plan.sources[0].digest]
    wording = Wording(table.sheet, language)
    behind_chart = ""
    if query := plan.query:
        sql, result, used = calculated(table, query, language)
        says, notes = wording.restated(query), notes_on(table, query, used, wording)
        rows = typed_rows(table, query, result, wording) if used[""] or counts(query) else []
        chart = chart_of(query, result, rows, says, wording) if used[""] else None
        if used[""] and not chart and (beside := companion(table, query)):
            wider_sql, wider, _ = calculated(table, beside[0], language)
            shown = typed_rows(table, beside[0], wider, wording)
            chart = chart_of(beside[0], wider, shown, wording.restated(beside[0]), wording, beside[1])
            lines = lines_of(wider.columns, shown[:SHOWN_ROWS])
            behind_chart = "\n".join([*lines, "", wider_sql]) if chart else ""
    else:
        loaded = {s.alias: model_columns(t, plan.sql) for s, t in zip(plan.sources, tables, strict=True)}
        sql, says, result = plan.sql, plan.says, isolated(loaded, plan.sql, language)
        rows = [
            [plain_cell(cell, kind) for cell, kind in zip(row, result.numeric, strict=True)]
            for row in result.rows
        ]
        names = wording.say("comma").join(in_note(each.name) for each in tables)
        notes = [wording.say("basis_sql", table=names), *(n for t in tables for n in row_notes(t, wording))]
        for found in filter(None, (each.sheet.subtotals for each in tables)):
            unnamed = [label for label in found.covers if database.literal(label) not in sql]
            notes += [wording.say("overlaps", labels=wording.quoted(unnamed))] * bool(unnamed)
        chart = chart_of(None, result, rows, says, wording)
    if len(rows) > SHOWN_ROWS:
        notes.append(
            wording.say("cut", shown=SHOWN_ROWS, count=f"{MAX_ROWS:,}+" if result.more else len(rows))
        )
    calculation = Calculation(
        id=f"{first.id}-query-{hashlib.sha256((first.digest + sql).encode()).hexdigest()[:12]}",
        document_id=first.id,
        document=first.name,
        scope=first.scope,
        says=says,
        sql=sql,
        columns=result.columns,
        rows=rows[:SHOWN_ROWS],
        numeric=result.numeric,
        headline=headline_of(query, result, rows, wording),
        notes=[*plan.notes, *notes],
        behind_chart=behind_chart,
    )
    return calculation, chart


def model_columns(table: Table, sql: str = "") -> list[Column]:
    """A column whose cells are in doubt is left out, so that no SQL can guess at it."""
    return without_unnamed(table.sheet, [column for column in table.sheet.columns if not column.doubt], sql)
