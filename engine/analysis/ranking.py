"""What a question wants ranked: "the top three products", "the largest order"."""

from typing import Any

from engine.analysis.drafting import Draft, Unfit, Word
from engine.analysis.lexicon import PEOPLE
from engine.analysis.measuring import EXTREMES, is_row, unnamed
from engine.analysis.query import Key, Measure, Operation
from engine.analysis.spelling import is_han
from engine.analysis.timing import key_of

MOST_SHOWN = 8  # columns, when the question names none


def ranking(draft: Draft, rank: Word, labels: list[Word], groups: tuple[Key, ...]) -> dict[str, Any]:
    """`labels` name what is ranked, or what is counted to rank it by."""
    rank.used = True
    numbers = draft.use("number")
    if numbers[1:] or any(word.value % 1 or word.value < 1 or word.column == "%" for word in numbers):
        raise Unfit
    # "Last week" and "how many have the highest" ask for no ranking.
    if (rank.column == "date" and draft.beside(rank, 1, "period", "grain")) or draft.words[0].kind == "many":
        raise Unfit
    counted = _counted(draft, rank, labels)
    others = [word for word in labels if word is not counted]
    rows = [word for word in others if _means_a_row(draft, word, rank)]
    subjects = [key_of(draft, word) for word in others if word not in rows]
    for word in labels:
        word.used = True
    figures = {word.column for word in draft.use("column")}
    operations = [word.value for word in draft.use("op")]
    if subjects[1:] or (groups and others) or len(figures) > 1 or operations[1:] or (counted and figures):
        raise Unfit
    single, many = draft.use("single"), draft.use("many")
    draft.use("which", "list", "sort", "much")
    keys = groups or tuple(subjects) or _person(draft, rows)
    ranked = {"groups": keys, "order": rank.value, "limit": int(numbers[0].value) if numbers else 1}
    if not figures and (counted or many or rank.kind == "common"):
        draft.use("distinct")
        if not keys or rank.column or operations not in ([], ["sum"]):
            raise Unfit
        different = counted and not is_row(draft, counted) and counted.column not in draft.lexicon.dates
        name = counted.column if counted and different else None
        return ranked | {"measures": (Measure(op="distinct" if name else "count", column=name),)}
    may_count = rank.kind == "most" and keys and not rows and "sell" not in draft.links
    if not figures and may_count and draft.pick([True, False]):
        return ranked | {"measures": (Measure(op="count"),)}
    name = _figure(draft, rank, figures)
    # "Which region had the largest order" is about one row.
    if keys and not single and not (subjects and draft.beside(rank, 1, "thing", "column") in rows):
        operation = draft.pick(operations or _operations(draft, name, rank.value))
        return ranked | {"measures": (Measure(op=operation, column=name),)}
    if operations and not (operations == ["sum"] and rows):
        raise Unfit
    return ranked | {"groups": (), "order_by": name, "show": _shown(draft, name, labels)}


def _means_a_row(draft: Draft, word: Word, rank: Word) -> bool:
    dated = rank.column == "date" and word.column in draft.lexicon.dates
    return word.kind in ("who", "when") or dated or is_row(draft, word)


def _figure(draft: Draft, rank: Word, named: set[str]) -> str:
    if not rank.column:
        return draft.pick(list(named) or unnamed(draft, money=False))
    return draft.pick([name for name in draft.of_concept(rank.column) if name in named or not named])


def _operations(draft: Draft, name: str, order: str) -> list[Operation]:
    """The region with the highest revenue has the highest total. With salaries it could be otherwise."""
    lexicon = draft.lexicon
    if name in lexicon.dates:
        return [EXTREMES[order]]
    if lexicon.has(name, "adds"):
        return ["sum"]
    return ["avg", EXTREMES[order]] if lexicon.has(name, "level") else ["sum", "avg", EXTREMES[order]]


def _shown(draft: Draft, figure: str, labels: list[Word]) -> tuple[str, ...]:
    """What names the row, and the figure that ranks it."""
    lexicon = draft.lexicon
    names = [column.name for column in lexicon.sheet.columns]
    naming = [name for name in names if name not in lexicon.figures and name not in lexicon.apart]
    shown = [figure, *(naming or names)][:MOST_SHOWN]
    asked = [word.column for word in labels if word.kind == "column" and word.column != figure]
    asked += draft.lexicon.dates[:1] if any(word.kind == "when" for word in labels) else []
    return tuple(dict.fromkeys([*asked, *(name for name in names if name in shown)]))


def _counted(draft: Draft, rank: Word, labels: list[Word]) -> Word | None:
    """The orders of "most orders", "by number of orders" or 订单最多."""
    if len(labels) < 2 or any(map(draft.is_figure, draft.left("column"))):
        return None
    found = None
    for cue in draft.left("many") or ([rank] if rank.kind == "most" else []):
        found = draft.beside(cue, -1 if is_han(cue.text) else 1, "thing", "column")
        if found not in labels:  # "most returned orders"
            found = draft.beside(draft.beside(cue, 1, "value", "column"), 1, "thing", "column")
    if found and is_han(rank.text) and not draft.left("many") and "amount" in draft.lexicon.concept.values():
        return draft.pick([found, None])  # 报销最多: the most claims, or the most money
    return found if found in labels else None


def _person(draft: Draft, rows: list[Word]) -> tuple[Key, ...]:
    """The column that "who" stands for, unless each person has one row."""
    if all(word.kind != "who" for word in rows):
        return ()
    lexicon = draft.lexicon
    texts = [name for name in lexicon.values if name not in {found.column for found in draft.filters}]
    named = [name for name in texts if lexicon.concept[name] in PEOPLE]
    name = draft.pick(named or texts)
    return () if lexicon.sheet.column(name).unique else (Key(column=name),)
