"""What a question wants calculated."""

from engine.analysis.concepts import concept_of, is_figure, is_serial
from engine.analysis.drafting import Draft, Unfit, Word
from engine.analysis.query import Key, Measure, Operation
from engine.analysis.spelling import is_han

RANKS = ("rank", "top", "most", "common")
EXTREMES: dict[str, Operation] = {"desc": "max", "asc": "min"}
_PAST = {"did", "was", "were", "has", "have", "had", "we", "了"}
_OF_EACH = ("weight", "duration", "distance")


def is_label(draft: Draft, word: Word) -> bool:
    return not draft.is_figure(word)


def is_row(draft: Draft, word: Word) -> bool:
    """Whether there is one of these for each row, as with orders or an order's number."""
    if word.kind != "column":
        return word.kind == "thing"
    column = draft.lexicon.sheet.column(word.column)
    return column.kind == "text" and column.unique


def picks_one_row(draft: Draft) -> bool:
    sheet = draft.lexicon.sheet
    return any(
        f.test == "in" and not (f.grain or f.negated) and sheet.column(f.column).unique for f in draft.filters
    )


def measures_in(
    draft: Draft, groups: tuple[Key, ...], per: Key | None, *, whole: bool = False, listing: bool = False
) -> tuple[Measure, ...]:
    """None of them means that rows are to be listed. `whole` is for words such as "share", which need one."""
    count = _count(draft)
    cues = _operations(draft, counted=bool(count))
    figures = [word for word in draft.left("column") if draft.is_figure(word)]
    much = bool(draft.use("much")) or (not listing and _names_money(draft))
    if any("and" not in word.links for word in figures[1:]):
        raise Unfit
    if count and (figures or cues) and not per and not any("and" in word.links for word in draft.words):
        raise Unfit
    names = [word.column for word in figures]
    operations: list[Operation] = [EXTREMES.get(cue.value, cue.value) for cue in cues]
    implied = [name for cue in cues if cue.column for name in draft.of_concept(cue.column)]
    if any(cue.column for cue in cues) and not (implied and set(names) <= set(implied)):
        raise Unfit
    if per and not (count or names or much) and any(is_row(draft, w) for w in draft.left("thing", "column")):
        count = Measure(op="count")  # "average tickets per month"
    if count and not names:
        if operations != (["avg"] if per else []):
            raise Unfit
        return _finished(draft, (count.model_copy(update={"per": per}),))
    if not names and not operations and not much:
        if groups and (threshold := next((t for t in draft.thresholds if t[1]), None)):
            return _finished(draft, (Measure(op=threshold[1], column=threshold[0].column or None),))
        rows = [word for word in draft.left("thing", "column") if is_row(draft, word)]
        bare = [word.kind for word in draft.left()] == ["thing"] and not (listing or picks_one_row(draft))
        counts = whole or groups or (bare and draft.filters)
        if not counts or (not whole and any(word not in rows for word in draft.left())):
            return ()
        # With no word for the rows, "North by month" may want their number or a figure.
        sums = [] if rows else [name for name in draft.lexicon.figures if draft.lexicon.has(name, "adds")]
        ways = [*(Measure(op="sum", column=name) for name in sums), Measure(op="count", per=per)]
        return _finished(draft, (draft.pick(ways),))
    names = names or [draft.pick(implied or unnamed(draft, money=much))]
    if not operations and not (
        operations := _unsaid(draft, names, groups, whole=whole, listing=listing, much=much)
    ):
        if not figures:
            draft.words.append(Word("column", None, names[0], "", True, set()))
        return ()
    if len(operations) > 1 and len(names) not in (1, len(operations)):
        raise Unfit
    if per and operations != ["avg"]:
        raise Unfit
    for word in figures:
        word.used = True
    size = max(len(operations), len(names))
    pairs = zip((operations * size)[:size], (names * size)[:size], strict=True)
    measures = [Measure(op="sum" if per else op, column=name, per=per) for op, name in pairs]
    return _finished(draft, (*measures, *([count] if count else [])))


def _names_money(draft: Draft) -> bool:
    """In a ledger, "revenue" is a value of its Type column, and means the Amount of those rows."""
    kinds = [
        w.text for w in draft.words if w.kind == "value" and draft.lexicon.concept[w.column] == "category"
    ]
    return any(concept_of(text) in ("revenue", "cost") for text in kinds)


def _finished(draft: Draft, measures: tuple[Measure, ...]) -> tuple[Measure, ...]:
    """That it is about orders, or rows, says no more than the table does."""
    for word in draft.left("thing", "column", "single"):
        word.used = word.kind == "single" or is_row(draft, word) or _is_order(draft, word, measures)
    return measures


def _is_order(draft: Draft, word: Word, measures: tuple[Measure, ...]) -> bool:
    """An order may take several rows, which changes its average but no sum."""
    sums = all(measure.op == "sum" for measure in measures)
    return sums and not word.exact and is_serial(word.column) and "" not in draft.column(word.column).values


def _operations(draft: Draft, *, counted: bool) -> list[Word]:
    cues = draft.use("op", "rank", "most")
    sums = [cue for cue in cues if cue.value == "sum"]
    linked = any("and" in cue.links for cue in cues)
    if counted and not linked and not any(map(draft.is_figure, draft.left("column"))):
        cues = [cue for cue in cues if cue not in sums]  # "total number of"
    elif not linked and len(sums) == len(cues):
        cues = cues[:1]
    if any("and" not in cue.links for cue in cues[1:]):
        raise Unfit
    return cues


def _count(draft: Draft) -> Measure | None:
    lexicon, cues = draft.lexicon, draft.use("many")
    distinct = draft.use("distinct")
    if not cues:
        # "Total orders", in a table that has a row for each.
        for total in draft.left("op"):
            thing = draft.beside(total, 1, "thing", "column")
            alone = not any(map(draft.is_figure, draft.left("column"))) and not draft.left("much")
            alone = alone and not (thing and (thing.links or is_figure(concept_of(thing.text))))
            if total.value == "sum" and thing and is_row(draft, thing) and alone:
                money = [name for name in lexicon.figures if lexicon.concept[name] == "amount"]
                return Measure(op="count") if draft.pick([True, *[False] * len(money[:1])]) else None
        if distinct and not draft.left("list", "which", "column"):
            raise Unfit
        return None
    cue = cues[0]
    target = draft.beside(distinct[0] if distinct else cue, 1, "column", "thing", "grain")
    if not target or target.used or target.links - {"plain", "is", "all"}:
        target = draft.beside(cue, -1, "column", "thing", "grain") if cue.links <= {"plain", "with"} else None
    if target and not target.used and target.column in lexicon.dates and not target.exact:
        target.kind = "thing"
    figures = [word for word in draft.left("column") if draft.is_figure(word)]
    if figures and (target in figures or (is_han(cue.text) and not (target and is_label(draft, target)))):
        if cue.text.isascii() and lexicon.has(figures[0].column, "money"):  # "how many sales" is no sum
            raise Unfit
        typical = lexicon.has(figures[0].column, "level") or _asks_how_long(draft, [figures[0].column])
        if not draft.left("op", *RANKS) and not typical:
            draft.words.insert(0, Word("op", "sum", "", "", True, set()))
        return None
    if target and not target.used:
        target.used = True
        if is_row(draft, target):
            sold = lexicon.concept.get(target.column) == "product"
            return _rows_or_units(draft, sold=sold) if sold or target.kind == "thing" else Measure(op="count")
        if target.kind == "grain":
            raise Unfit
        return Measure(op="distinct", column=target.column)
    if distinct or any(word.kind == "column" and not is_row(draft, word) for word in draft.left()):
        raise Unfit
    if draft.base and cue.text == "多少":
        raise Unfit
    goods = any(lexicon.concept[found.column] in ("product", "category") for found in draft.filters)
    return _rows_or_units(draft, sold=not draft.left("thing") and (goods or "sell" in draft.links))


def _rows_or_units(draft: Draft, *, sold: bool) -> Measure:
    """ "How many widgets" counts pieces where a row can hold several."""
    lexicon = draft.lexicon
    units = [
        name for name in lexicon.figures if sold and lexicon.concept[name] in ("quantity", "stock", "count")
    ]
    heads = [name for name in lexicon.figures if lexicon.concept[name] in ("headcount", "population")]
    ways = [Measure(op="sum", column=name) for name in units + heads]
    pieces = "sell" in draft.links or {"了", "个"} <= draft.said  # 入库了多少个, where 多少笔 counts rows
    return draft.pick(ways if units and pieces else [*ways, Measure(op="count")])


def unnamed(draft: Draft, *, money: bool) -> list[str]:
    """The columns that may be meant where the question names none."""
    lexicon = draft.lexicon
    spare = [word.column for word in draft.words if word.spare]
    earlier = [m.column for m in draft.base.measures if m.column in lexicon.figures] if draft.base else []
    sums = [
        name for name in lexicon.figures if money and lexicon.has(name, "money") and lexicon.has(name, "adds")
    ]
    sums = sums or [
        name for name in lexicon.figures if money and lexicon.has(name, "money") and not lexicon.concept[name]
    ]
    if sums and not (
        draft.links & {"sell", "gain", "from"} or any(word.kind == "op" for word in draft.words)
    ):
        sums += [
            name for name in lexicon.figures if lexicon.concept[name] == "price"
        ]  # "how much is a widget"
    return list(dict.fromkeys(filter(None, earlier[:1] or spare or sums or lexicon.figures)))


def _asks_how_long(draft: Draft, names: list[str]) -> bool:
    """Of a typical row, as in "how many hours does it take"."""
    return bool({"take", "takes", "took"} & draft.said) and set(names) <= set(draft.lexicon.durations)


def _unsaid(
    draft: Draft, names: list[str], groups: tuple[Key, ...], *, whole: bool, listing: bool, much: bool
) -> list[Operation]:
    """The operation where the question names none. Revenue is summed, but a price is not."""
    lexicon, sheet = draft.lexicon, draft.lexicon.sheet
    earlier = [m.op for m in draft.base.measures if m.column in lexicon.figures] if draft.base else []
    if earlier and (earlier[0] != "sum" or not any(lexicon.has(name, "level") for name in names)):
        return earlier[:1]
    keys = [*groups, *(f for f in draft.filters if f.test == "in" and not f.negated)]
    one_each = any(not key.grain and sheet.column(key.column).unique for key in keys)
    others = [word for word in draft.left() if not draft.is_figure(word)]
    if not whole and (one_each or (listing and others)):
        return []
    both: list[Operation] = ["avg", "sum"]
    if _asks_how_long(draft, names):
        return ["avg" if {"does", "do", "takes"} & draft.said else draft.pick(both)]
    if all(lexicon.has(name, "adds") for name in names):
        return ["sum"]
    # "How much did we refund" wants one figure, and never a list of rows.
    much = much and not any(lexicon.has(name, "level") for name in names)
    if much and _PAST & draft.said and not any(lexicon.concept[name] in _OF_EACH for name in names):
        return ["sum"]
    if groups or whole or much:
        return [draft.pick(both)]
    # Nothing tells whether these figures add up, so a total may be meant as well as the rows.
    ways: list[list[Operation]] = [["sum"], ["avg"], []]
    return [] if any(lexicon.has(name, "level") for name in names) or not keys else draft.pick(ways)
