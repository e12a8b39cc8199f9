"""Keeps a query from adding a subtotal to the rows that it sums up."""

from dataclasses import replace

import numpy as np

from engine.analysis.query import Filter, Key, Measure, Query
from engine.analysis.sql import Statement
from engine.analysis.wording import Wording
from knowledge.sheets.database import literal, select
from knowledge.sheets.sheet import Column, Sheet


def overlapping(sheet: Sheet, query: Query) -> list[str]:
    """The labels of the rows to leave out. None, where it looks rows up or gives a figure for each."""
    found = sheet.subtotals
    if not found or query.with_subtotals or not (query.measures or query.limit):
        return []
    each = found.column in {key.column for key in (*query.groups, *filter(None, [query.sides]))}
    if each and not (query.share or query.limit):
        return []
    selected = _labels(sheet, query, query.filters)
    labels = [label for label, parts in found.covers.items() if label in selected and parts & selected]
    # For the share that a subtotal has, it stands in for its parts.
    for wanted in (v for f in query.part if f.column == found.column and not f.negated for v in f.values):
        if wanted in labels:
            labels = [*(label for label in labels if label != wanted), *sorted(found.covers[wanted])]
    return list(dict.fromkeys(labels))


def _labels(sheet: Sheet, query: Query, filters: tuple[Filter, ...]) -> set[str]:
    assert sheet.subtotals
    name = sheet.subtotals.column
    if not filters:
        return set(sheet.column(name).values)
    counting = Query(
        measures=(Measure(op="count"),), groups=(Key(column=name),), filters=filters, readings=query.readings
    )
    sql = Statement(counting, sheet, "data", Wording(sheet, "en")).text
    (result,) = select({"data": [counting.read(sheet, column) for column in counting.columns]}, sql)
    return set(sheet.column(name).values) if result.more else {row[0] for row in result.rows}


def without_overlaps(sheet: Sheet, query: Query) -> Query:
    """As it is run, so that the SQL shows what is left out."""
    if not sheet.subtotals or not (labels := overlapping(sheet, query)):
        return query
    leaving = Filter(column=sheet.subtotals.column, values=tuple(labels), negated=True)
    return query.model_copy(update={"filters": (*query.filters, leaving)})


def alternatives(sheet: Sheet, query: Query) -> list[Query]:
    """What else may be meant, where leaving the subtotals out is not plainly right."""
    found = sheet.subtotals
    if not found or not (labels := [name for name in overlapping(sheet, query) if name in found.covers]):
        return []
    if not found.sure:
        return [query.model_copy(update={"with_subtotals": True})]
    if not found.signed or all(measure.op != "sum" for measure in query.measures) or query.limit:
        return []
    # Costs that are written without a minus make the sum of the other rows meaningless.
    others = tuple(f for f in query.filters if f.column != found.column)
    widest = sorted(labels, key=lambda label: -len(found.covers[label]))[:4]
    return [
        query.model_copy(update={"filters": (*others, Filter(column=found.column, values=(label,)))})
        for label in widest
    ]


def without_unnamed(sheet: Sheet, columns: list[Column], sql: str) -> list[Column]:
    """A model's SQL sees only the subtotals that it names."""
    if not (found := sheet.subtotals):
        return columns
    labels = sheet.column(found.column)
    hidden = [labels.values.index(label) for label in found.covers if literal(label) not in sql]
    kept = ~np.isin(labels.codes, hidden)
    return [replace(column, codes=column.codes[kept]) for column in columns]
