"""Makes the query's groups, measures and ranking of the words that are no condition. Each must find a use."""

from typing import Any

from engine.analysis.concepts import is_serial
from engine.analysis.conditions import read_conditions
from engine.analysis.continuing import continued, variation
from engine.analysis.drafting import Draft, Unfit, Word
from engine.analysis.measuring import RANKS, is_label, is_row, measures_in, picks_one_row
from engine.analysis.query import Filter, Key, Measure, Query
from engine.analysis.ranking import MOST_SHOWN, ranking
from engine.analysis.timing import key_of, undated_event

_TRADE = {"quantity", "revenue", "price", "amount", "product", "stock", "cost"}


def query_from(draft: Draft) -> Query:
    if "sell" in draft.links and _TRADE.isdisjoint(draft.lexicon.concept.values()):
        raise Unfit  # nothing is sold in this table, so the word says something else
    read_conditions(draft)
    apart, together = bool(draft.use("apart")), bool(draft.use("together"))
    share, difference = bool(draft.use("share")), bool(draft.use("difference"))
    draft.use("topic")
    if varied := variation(draft, together=together):
        return _finished(draft, continued(draft, varied))
    groups, per = _groups(draft)
    _use_asides(draft)
    summed = together or any(word.value == "sum" for word in draft.left("op"))
    shape = _shape(draft, groups, per, whole=together or share or difference)
    if draft.left():
        raise Unfit
    query = continued(draft, Query(**{"groups": groups} | shape, filters=tuple(draft.filters)))
    query = _with_threshold(draft, query)
    several = [f for f in draft.filters if f.test == "in" and f.values[1:] and not f.negated]
    if difference:
        pairs = [f for f in query.filters if f.test == "in" and len(f.values) == 2 and not f.negated]
        if len(pairs) != 1 or len(query.measures) != 1 or query.order or share:
            raise Unfit
        query = _changed(query, sides=pairs[0], filters=_without(query.filters, pairs))
    elif query.measures and (apart or not (summed or share or "or" in draft.links or query.order)):
        named = [f for f in several if apart or _named_one_by_one(draft, f)]
        query = _changed(query, groups=tuple(dict.fromkeys([*(f.key for f in named), *query.groups])))
        if apart and not query.groups:
            raise Unfit
    if share:
        query = _as_share(draft, query)
    return _finished(draft, query)


def _finished(draft: Draft, query: Query) -> Query:
    if draft.left() or query == draft.base:
        raise Unfit
    lexicon, query = draft.lexicon, _kept_apart(draft, query)
    several_rows = any(m.op == "distinct" and is_serial(m.column or "") for m in query.measures)
    if several_rows and any(
        f.column in lexicon.figures and lexicon.has(f.column, "adds") for f in query.filters
    ):
        raise Unfit  # "orders over 100": in one line, or in all of an order's?
    # Prices and balances make no total, so "total cost" is unlikely to mean the sum of Unit cost.
    summed = [m.column for m in query.measures if m.column and m.op == "sum" and m not in draft.earlier]
    draft.odd = any(lexicon.has(name, "level") and lexicon.concept[name] != "salary" for name in summed)
    draft.undated = undated_event(draft)
    for name in query.columns:
        if name not in query.show or name in draft.readings or query.order_by == name:
            draft.column(name)
    return _changed(query, readings=(draft.base.readings if draft.base else {}) | draft.readings)


def _changed(query: Query, **changes: Any) -> Query:
    return query.model_copy(update=changes)


def _without(filters: tuple[Filter, ...], others: list[Filter]) -> tuple[Filter, ...]:
    return tuple(found for found in filters if found not in others)


def _named_one_by_one(draft: Draft, found: Filter) -> bool:
    """ "North and South" asks for a figure each, while "weekends" asks for one."""
    kind = "period" if found.grain or found.column in draft.lexicon.calendar else "value"
    named = [w for w in draft.words if w.kind == kind and w.column in ("", found.column)]
    return len(named) == len(found.values)


def _groups(draft: Draft) -> tuple[tuple[Key, ...], Key | None]:
    """Also the key that an average is taken over, as in "average monthly revenue"."""
    groups: list[Key] = []
    per = None
    averages = [word for word in draft.left("op") if word.value == "avg"]
    for cue in draft.left("by", "per", "periodic"):
        cue.used = True
        target = cue if cue.kind == "periodic" else draft.beside(cue, 1, "column", "grain", "thing")
        if target is None or (target.used and target is not cue):
            if cue.kind == "per" or not draft.beside(cue, 1, "value", "many", "op", "column", "thing"):
                raise Unfit
            continue  # "paid by card", "by number of orders"
        if is_row(draft, target) and averages and (cue.kind == "per" or target.kind == "thing"):
            target.used = True
            continue
        if draft.is_figure(target):
            if cue.kind == "by" and draft.left(*RANKS, "sort"):
                continue
            if cue.kind == "per" and draft.lexicon.concept[target.column] not in ("age", "rating", "score"):
                raise Unfit
        if target.kind == "thing":
            if not draft.left(*RANKS):
                raise Unfit
            continue
        while target:
            target.used, key = True, key_of(draft, target)
            over = averages and cue.kind != "by" and not per and _averages_over(draft, cue, key)
            per, groups = (key, groups) if over else (per, [*groups, key])
            target = draft.beside(target, 1, "column", "grain")
            if target and (target.used or "and" not in target.links or not is_label(draft, target)):
                target = None
    for word in draft.left("column") if averages and not per else ():
        if is_serial(word.column) and not is_row(draft, word) and draft.beside(word, -1, "op"):
            word.used, per = (
                True,
                Key(column=word.column),
            )  # "average order value", with several rows to an order
    return tuple(dict.fromkeys(groups)), per


def _averages_over(draft: Draft, cue: Word, key: Key) -> bool:
    figures = [word.column for word in draft.left("column") if draft.is_figure(word)]
    if any(draft.lexicon.has(name, "level") for name in figures):
        return False
    if not figures or draft.beside(cue, -1, "op") or is_serial(key.column):
        return True
    timed = bool(key.grain) or key.column in draft.lexicon.calendar
    many = len(draft.column(key.column).values) > 12 or draft.lexicon.concept[key.column] == "customer"
    return draft.pick([True, False]) if timed or many else False


def _use_asides(draft: Draft) -> None:
    """Words that say again what the table, or another word, already does."""
    lexicon = draft.lexicon
    for word in draft.left("column"):
        if word.column == draft.date and not draft.beside(word, -1, "which"):
            word.kind, word.column = "thing", ""  # "hires in March"
        elif not word.exact and is_row(draft, word) and is_serial(word.column):
            word.kind, word.column = "thing", ""  # "orders", for Order ID
        elif "all" in word.links and is_label(draft, word) and not draft.left("list", "many", *RANKS):
            word.used = True
    for word in draft.left("currency"):
        names = [other.column for other in draft.words if draft.is_figure(other)] or lexicon.figures
        marks = {"$": "usd", "€": "eur", "£": "gbp", "¥": "元"}
        word.used = any(
            word.value in (lexicon.sheet.column(name).unit, *name) or marks[word.value] in name.lower()
            for name in names
        )
    if draft.left("difference") or any(f.values[1:] for f in draft.filters):
        draft.use("between")


def _shape(draft: Draft, groups: tuple[Key, ...], per: Key | None, *, whole: bool) -> dict[str, Any]:
    asking = draft.left(
        "op", "many", "much", *RANKS, "which", "who", "when", "list", "sort", "column", "thing"
    )
    if draft.base and not asking:
        if groups and not draft.base.measures:
            raise Unfit
        return {name: value for name, value in draft.base if name not in ("filters", "groups", "readings")}
    labels = [word for word in draft.left("column", "grain", "thing", "who", "when") if is_label(draft, word)]
    for top in draft.left("top"):  # 最高的前五个 says it twice
        top.used = top.value == "desc" and bool(draft.beside(top, -1, "rank", "most"))
    ranks = draft.left(*RANKS)
    if len(ranks) == 1 and (labels or draft.left("number", "which") or ranks[0].kind == "top"):
        return ranking(draft, ranks[0], labels, groups)
    order = next((word.value for word in reversed(draft.use("sort"))), None)
    listing = bool(draft.use("which", "list")) or any(word.kind in ("who", "when") for word in labels)
    listing = listing or ("what" in draft.links and bool(labels))
    subjects = [word for word in labels if word.kind != "thing" and not is_row(draft, word)]
    if subjects and not groups and (order or _is_threshold_on_groups(draft)) and not draft.left("many")[:1]:
        subjects[0].used, groups = True, (key_of(draft, subjects[0]),)
    measures = measures_in(draft, groups, per, whole=whole, listing=listing)
    if measures:
        return {"measures": measures, "groups": groups, "order": order}
    return _rows(draft, groups, order, listing=listing)


def _is_threshold_on_groups(draft: Draft) -> bool:
    """In "regions with revenue over 1,000", the revenue may be each row's or each region's."""
    if len(draft.thresholds) != 1:
        return False
    found, operation = draft.thresholds[0]
    if not operation and draft.lexicon.has(found.column, "adds") and draft.pick([True, False]):
        draft.thresholds[0] = found, (operation := "sum")
    return bool(operation)


def _rows(draft: Draft, groups: tuple[Key, ...], order: str | None, *, listing: bool) -> dict[str, Any]:
    sheet, lexicon = draft.lexicon.sheet, draft.lexicon
    named = [word.column for word in draft.use("column")] + [draft.date_column() for _ in draft.use("when")]
    things = draft.use("thing", "who")
    if not (named or things or (listing and draft.filters)) or not (
        draft.filters or groups or listing or order
    ):
        raise Unfit
    if not (named or draft.filters or any(word.kind == "list" for word in draft.words)):
        raise Unfit  # "What is a purchase order?"
    figures = [name for name in named if name in lexicon.figures]
    if order and len(figures) != 1:
        raise Unfit
    names = [column.name for column in sheet.columns]
    leading = [column.name for column in sheet.columns if column.kind == "text" and column.unique][:1]
    if len(named) == 1 and not (figures or things or groups or picks_one_row(draft)) and named != leading:
        # "Which products": each once, rather than row by row.
        return {"measures": (Measure(op="count"),), "groups": (Key(column=named[0]),)}
    filtered = [found.column for found in draft.filters if found.test != "in" or picks_one_row(draft)]
    shown = [*leading, *(key.column for key in groups), *filtered, *named]
    shown = shown if named and (figures or not things) else [*shown, *names][:MOST_SHOWN]
    ordering = {"order": order, "order_by": figures[0]} if order else {}
    return {"show": tuple(dict.fromkeys([*shown, *sheet.apart])), "groups": ()} | ordering


def _with_threshold(draft: Draft, query: Query) -> Query:
    for found, operation in draft.thresholds:
        measure = Measure(op=operation or "sum", column=found.column or None)
        if operation and query.groups:
            if query.having or query.measures[:1] != (measure,):
                raise Unfit
            query = _changed(query, having=found, filters=_without(query.filters, [found]))
        elif operation == "count" or (operation and measure not in query.measures):
            raise Unfit
    return query


def _as_share(draft: Draft, query: Query) -> Query:
    if len(query.measures) != 1 or query.measures[0].op not in ("sum", "count") or query.measures[0].per:
        raise Unfit
    filters, own = query.filters, [f for f in query.filters if f in draft.filters]
    # Which conditions make the part, and which the whole, is the person's to say.
    parts = [(f,) for f in own] + [tuple(own)] * (len(own) > 1) + [()] * bool(query.groups)
    part = draft.pick(parts)
    details = found.details if (found := draft.lexicon.sheet.subtotals) else set()
    if (query.order and part) or any(details & set(f.values) for f in part):
        raise Unfit
    return _changed(query, share=not part, part=part, filters=_without(filters, list(part)))


def _kept_apart(draft: Draft, query: Query) -> Query:
    """No sum runs across currencies, or across blocks that list the same things for different periods."""
    fixed = {f.column for f in query.conditions if f.test == "in" and not f.values[1:] and not f.negated}
    fixed |= {key.column for key in query.groups} | ({query.sides.column} if query.sides else set())
    apart = [name for name in draft.lexicon.apart if name not in fixed]
    figures = query.order_by or any(m.column in draft.lexicon.figures for m in query.measures)
    if not apart or not (figures or "Section" in apart):
        return query
    if query.limit or query.share:
        chosen = [Filter(column=name, values=(draft.pick(draft.column(name).values[:8]),)) for name in apart]
        return _changed(query, filters=(*query.filters, *chosen))
    return _changed(query, groups=(*query.groups, *(Key(column=name) for name in apart if query.measures)))
