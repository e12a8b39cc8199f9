"""Which figures of a result make a chart."""

from typing import Any

from engine.analysis.interpretation import Table
from engine.analysis.query import Key, Query
from engine.analysis.wording import Wording
from knowledge.sheets.database import Result

MOST_BARS = 30
_FEW_GROUPS = 24


def chart_of(
    query: Query | None,
    result: Result,
    shown: list[list[str]],
    title: str,
    wording: Wording,
    marked: tuple[str, ...] = (),
) -> dict[str, Any] | None:
    """The first figure of each row, by the labels before it. `marked` are those asked about."""
    if query and query.sides and len(shown) == 1:
        labels, values, texts = result.columns[:2], result.rows[0][:2], shown[0][:2]
        return {"title": title, "labels": labels, "values": [float(v or 0) for v in values], "texts": texts}
    if query and query.measures:
        at = named = len(query.groups)
    else:
        figures = [at for at, numeric in enumerate(result.numeric) if numeric and at]
        at = query.show.index(query.order_by) if query and query.order_by else figures[0] if figures else 0
        named = min(at, 1)
    if query and len(query.show) > 3 and not query.order_by:  # whole rows have no one figure
        return None
    if not named or len(shown) < 2:
        return None
    line = bool(query and query.groups and named == 1 and not query.order and len(shown) > 3)
    line = line and bool(query and query.groups[0].grain not in (None, "weekday")) and not marked
    pairs = [pair for pair in zip(result.rows, shown, strict=True) if pair[0][at]]
    pairs = [pair for pair in pairs if pair[0][0]] if line else pairs
    if len(pairs) > MOST_BARS and not line:
        title += wording.say("aside", text=wording.say("first_bars", count=MOST_BARS))
        pairs = pairs[:MOST_BARS]
    if len(pairs) < 2 or (line and result.more):
        return None
    return {
        "title": title,
        "kind": "line" if line else "bars",
        "labels": [" · ".join(cells[:named]) for _, cells in pairs],
        "values": [float(row[at]) for row, _ in pairs],
        "texts": [cells[at] for _, cells in pairs],
        "marked": [place for place, (row, _) in enumerate(pairs) if row[0] in marked],
    }


def companion(table: Table, query: Query) -> tuple[Query, tuple[str, ...]] | None:
    """One figure makes no chart, so it is drawn among its peers: North beside the other regions."""
    if query.limit:
        return query.model_copy(update={"limit": 10}), ()
    if not query.measures or query.groups or query.measures[0].per:
        return None
    sheet = table.sheet
    plain = {"measures": query.measures[:1], "part": ()}
    for found in (*query.part, *query.filters):
        few = len(query.read(sheet, found.column).values) <= _FEW_GROUPS
        few = found.grain in ("year", "quarter", "month") if found.grain else few
        if few and found.test == "in" and not found.negated and found.column not in table.lexicon.apart:
            others = tuple(other for other in query.filters if other is not found)
            return query.model_copy(update=plain | {"filters": others, "groups": (found.key,)}), found.values
    for column in sheet.columns:
        free = column.kind == "text" and not (column.doubt or column.name in query.columns or query.part)
        if free and 1 < len(column.values) <= _FEW_GROUPS and (query.measures[0].column or not column.unique):
            return query.model_copy(update=plain | {"groups": (Key(column=column.name),)}), ()
    return None
