"""A capable model takes the questions that code cannot read. It chooses the query, and calculates nothing."""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from pydantic import BaseModel

from engine.analysis.interpretation import Outcome, Table
from engine.analysis.query import Query
from engine.analysis.routing import today_for
from engine.analysis.running import Plan, Source, calculated, isolated, model_columns, sql_name
from engine.analysis.wording import in_note, phrases
from engine.models import ContextOverflow, parse_json
from engine.step import Step
from knowledge.errors import BadInput, LimitReached, ModelUnavailable
from knowledge.sheets.database import literal, sql_type, tables_read
from knowledge.sheets.sheet import Column
from knowledge.sheets.shelf import TableFile

TRIES = 2
_TABLES_SHOWN = 4
_COLUMNS_SHOWN = 60
_VALUES_SHOWN = 20
_PROMPT = Template(Path(__file__).with_name("prompt.txt").read_text(encoding="utf-8"))


class Choice(BaseModel):
    table: str = ""
    query: Query | None = None
    sql: str = ""
    says: str = ""
    words: dict[str, str] = {}


async def modelled(
    step: Step, outcome: Outcome, turns: Sequence[str], tables: Sequence[Table], files: Sequence[TableFile]
) -> Plan | None:
    """None when the model declines or fails, and the person is asked instead."""
    named: dict[str, Table] = {}
    for table in tables[:_TABLES_SHOWN]:
        taken = sql_name(table).lower() in map(str.lower, named)
        named[sql_name(table) + f"_{len(named) + 1}" * taken] = table
    prompt = _PROMPT.substitute(
        tables=_json({name: _described(table, outcome) for name, table in named.items()}),
        today=today_for(step.job.requested.ask),
        turns=_json([turn[:2000] for turn in turns]),
        unknown=_json(outcome.unknown),
        language={"zh": "Chinese"}.get(step.language, "English"),
    )
    messages = [{"role": "user", "content": prompt}]
    for _ in range(TRIES):
        try:
            reply = await step.ask(messages, max_tokens=700)
        except (ModelUnavailable, ContextOverflow):
            return None
        try:
            choice = Choice.model_validate(parse_json(reply.text))
            if not (choice.query or choice.sql):
                return None
            plan = await step.desk.in_thread(_checked, choice, outcome, named, files, step.language)
        except (ValueError, BadInput, LimitReached) as error:
            step.outcome.format_errors += 1
            again = f"That does not fit: {' '.join(str(error).split())[:400]} Reply with the JSON alone."
            messages += [{"role": "assistant", "content": reply.text}, {"role": "user", "content": again}]
        else:
            return plan
    return None


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _described(table: Table, outcome: Outcome) -> dict[str, object]:
    asked = [
        m for piece in outcome.pieces for m in piece.meanings if m.kind == "value" and table is outcome.table
    ]

    def described(column: Column) -> list[str]:
        values = [value for value in column.values[: _VALUES_SHOWN + 1] if value]
        named = [value for meaning in asked if meaning.column == column.name for value in meaning.value]
        few = column.kind == "text" and len(column.values) <= _VALUES_SHOWN
        shown = values if few else [*named, *values[:3], "…"]
        return [f"{sql_type(column)} {column.unit}".strip(), *(value[:60] for value in shown)]

    columns = {column.name: described(column) for column in model_columns(table)[:_COLUMNS_SHOWN]}
    about = {"title": table.sheet.title[:200], "never add across": table.lexicon.apart, "columns": columns}
    found = table.sheet.subtotals
    return (
        {**about, "subtotals, never to be added to other rows": list(found.covers)} if found else dict(about)
    )


def _checked(
    choice: Choice, outcome: Outcome, named: dict[str, Table], files: Sequence[TableFile], language: str
) -> Plan:
    """The model is held to the same rule as code: no word and no value of the question may be dropped."""
    if unexplained := [word for word in outcome.unknown if not choice.words.get(word)]:
        raise ValueError(f'"words" does not say how the query accounts for {_json(unexplained)}.')
    if choice.query:
        table = named.get(choice.table, outcome.table)
        _require_real(choice.query, table)
        sql = calculated(table, choice.query, language)[0]
        plan = Plan(sources=[Source.of(table, files)], query=choice.query)
    else:
        sql, read = choice.sql.strip().rstrip(";"), tables_read(choice.sql)
        used = {name: table for name, table in named.items() if name.lower() in read}
        if not used or not choice.says or len(sql) > 4000:
            raise ValueError('The SQL must be short and read from the tables, and "says" must describe it.')
        isolated({name: model_columns(table, sql) for name, table in used.items()}, sql, language)
        sources = [Source.of(table, files, name) for name, table in used.items()]
        plan = Plan(sources=sources, sql=sql, says=" ".join(choice.says.split())[:300].rstrip(".。:："))
    for piece in outcome.pieces:
        surely = piece.means("value") and all(meaning.kind == "value" for meaning in piece.meanings)
        if surely and not any(literal(value) in sql for m in piece.meanings for value in m.value):
            raise ValueError(f"The question names {_json(piece.text)}, which the query does not use.")
    taken = (
        phrases(
            "taken_as",
            language,
            word=in_note(word[:80]),
            meaning=in_note(choice.words[word][:120].rstrip(".")),
        )
        for word in outcome.unknown
    )
    plan.notes = [phrases("by_model" if plan.query else "sql_by_model", language), *taken]
    return plan


def _require_real(query: Query, table: Table) -> None:
    columns = {column.name: column for column in model_columns(table)}
    if strange := [name for name in query.columns if name not in columns]:
        raise ValueError(f"There is no column {_json(strange[0])}.")
    simple = not (query.readings or query.part or query.sides or query.having or query.order_by or query.show)
    simple = simple and not (query.with_subtotals or query.noun)
    if not (simple and query.measures) or (query.limit and not (query.order and query.groups)):
        raise ValueError("The typed query has only the keys shown. Write SQL for anything else.")
    for found in query.filters:
        column, wanted = columns[found.column], {"blank": (0,), "between": (2,), "in": range(1, 200)}
        if len(found.values) not in wanted.get(found.test, (1,)):
            raise ValueError(f"The test {found.test} has the wrong number of values.")
        if (
            column.kind == "text"
            and found.test == "in"
            and (absent := set(found.values) - set(column.values))
        ):
            raise ValueError(f"{found.column} has no value {_json(min(absent))}.")
    fixed = {key.column for key in (*query.groups, *(f for f in query.filters if len(f.values) == 1))}
    if loose := [name for name in table.lexicon.apart if name not in fixed]:
        raise ValueError(f"Group or filter by {_json(loose[0])}.")
