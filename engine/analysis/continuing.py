"""A follow-up replaces what it names in the last query, and keeps the rest."""

from typing import Any

from engine.analysis.drafting import Draft, Unfit
from engine.analysis.measuring import RANKS
from engine.analysis.query import Filter, Query
from engine.analysis.timing import key_of


def variation(draft: Draft, *, together: bool) -> Query | None:
    """ "And the lowest?", "top 3", "by units" after a ranking, "overall", or "all regions"."""
    if not (base := draft.base):
        return None
    left = draft.left()
    kinds = [word.kind for word in left if word.kind not in ("which", "by")]
    changes: dict[str, Any] = {}
    if (base.groups or base.limit) and kinds and kinds[0] in RANKS and kinds[1:] in ([], ["number"]):
        rank, *numbers = draft.left(*RANKS, "number")
        if rank.column or (numbers and (numbers[0].value % 1 or numbers[0].value < 1)):
            return None
        changes = {"order": rank.value, "limit": int(numbers[0].value) if numbers else base.limit or 1}
    elif base.limit and base.groups and kinds in (["column"], ["grain"]):
        word = left[-1]
        if not draft.is_figure(word):
            changes = {"groups": (key_of(draft, word),)}
        elif base.measures[0].column or draft.lexicon.has(word.column, "adds"):
            operation = base.measures[0].op if base.measures[0].column in draft.lexicon.figures else "sum"
            changes = {
                "measures": (base.measures[0].model_copy(update={"op": operation, "column": word.column}),)
            }
    elif kinds == ["column"] and "all" in left[-1].links:
        kept = tuple(found for found in base.filters if found.column != left[-1].column)
        draft.base = base.model_copy(update={"filters": kept})
        changes = {"readings": base.readings} if kept != base.filters else {}
    elif together and not (left or draft.filters) and base.measures:
        # Of groups it is their whole, and of one figure it is the table's.
        plain = Query(
            measures=base.measures, filters=base.filters if base.groups else (), readings=base.readings
        )
        draft.base, changes = None, dict(plain)
        draft.readings |= base.readings
    if not changes:
        return None
    draft.use()
    query = base.model_copy(update={"filters": tuple(draft.filters)} | changes)
    if draft.base is not base:  # the filters that stay are settled
        query = query.model_copy(
            update={"filters": (*(draft.base.filters if draft.base else ()), *query.filters)}
        )
        draft.base = None
        draft.readings |= base.readings
    return query


def continued(draft: Draft, query: Query) -> Query:
    if not (base := draft.base):
        return query
    fixed = {f.key for f in query.filters if f.test == "in" and not f.values[1:] and not f.negated}
    grouped = {key.column for key in query.groups if not key.grain and key not in base.groups}

    def stays(found: Filter) -> bool:
        same = [f for f in query.filters if f.column == found.column]
        # A weekday narrows a month, and an exclusion narrows anything.
        narrower = all(f.negated or (f.grain == "weekday") != (found.grain == "weekday") for f in same)
        return found.column not in grouped and narrower

    filters = (*filter(stays, base.filters), *(_in_year(found, base) for found in query.filters))
    changes: dict[str, Any] = {"filters": filters}
    if replaced := [found for found in filters if found.column in {part.column for part in query.part}]:
        changes = {"part": tuple(replaced), "filters": tuple(f for f in filters if f not in replaced)}
    if query.sides and query.sides.column in {found.column for found in query.filters}:
        raise Unfit
    if query.measures and not query.groups:
        groups = tuple(key for key in base.groups if key not in fixed)
        changes |= {"groups": groups}
        if not groups:
            if query.share:
                raise Unfit
            changes |= {"order": None, "limit": None, "having": None}
        elif base.limit and not query.limit:
            raise Unfit  # a new figure: of the same winner, or to rank by?
    return query.model_copy(update=changes)


def _in_year(found: Filter, base: Query) -> Filter:
    """After March 2024, "and 2023?" is March 2023."""
    for earlier in base.filters:
        finer = earlier.grain in ("month", "quarter", "day") and len({v[:4] for v in earlier.values}) == 1
        if finer and earlier.column == found.column and (found.grain, found.test) == ("year", "in"):
            if found.values[1:] or found.negated:
                raise Unfit
            return earlier.model_copy(
                update={"values": tuple(found.values[0] + v[4:] for v in earlier.values)}
            )
    return found
