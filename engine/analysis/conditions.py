"""Makes filters of the values, thresholds and negations in a question."""

import re

from engine.analysis.drafting import Draft, Unfit, Word
from engine.analysis.query import Filter, Test
from engine.analysis.spelling import is_han
from engine.analysis.timing import period_filters

_RANKS = ("rank", "top", "most", "common")
_ROUTES = {"origin": "to", "destination": "from"}  # the word that says the opposite of each


def read_conditions(draft: Draft) -> None:
    spans: list[tuple[Word, Word, list[Filter]]] = []
    for word in draft.words:
        read = _READERS.get(word.kind)
        before = {other for other in draft.words if other.used}
        if read and not word.used and (filters := read(draft, word)) is not None:
            word.used = True
            taken = [other for other in draft.words if other.used and other not in before]
            spans.append((taken[0], taken[-1], filters))
    for at, (first, last, filters) in enumerate(spans):
        inside = draft.words[draft.words.index(first) : draft.words.index(last) + 1]
        around = [draft.beside(first, -1, "not"), draft.beside(last, 1, "not_tail")]
        signs = [word for word in (*inside, *around) if word and word.kind in ("not", "not_tail")]
        if signs := [sign for sign in signs if not sign.used]:
            following = spans[at + 1][0] if spans[at + 1 :] else None
            joined = following and draft.beside(last, 1, following.kind) is following
            # "Excluding returned widgets" leaves open how much is excluded.
            if len(filters) != 1 or (following and joined and following.links <= {"and", "or"}):
                raise Unfit
            filters = [filters[0].model_copy(update={"negated": not filters[0].negated})]
            for sign in signs:
                sign.used = True
        if "or" in first.links:
            raise Unfit
        draft.filters += filters
    chosen = [(f.column, f.grain) for f in draft.filters if f.test == "in" and not f.negated]
    if len(chosen) > len(set(chosen)):  # "North widgets and South gadgets"
        raise Unfit


def _values(draft: Draft, word: Word) -> list[Filter]:
    name, values, last = word.column, list(word.value), word
    if _ROUTES.get(draft.lexicon.concept[name]) in word.links:
        raise Unfit
    _label(draft, word, -1, name)
    while True:
        last = _label(draft, last, 1, name) or last
        versus = draft.beside(last, 1, "apart", "difference")
        more = draft.beside(versus or last, 1, "value")
        if not more or more.column != name:
            return [Filter(column=name, values=tuple(dict.fromkeys(values)))]
        # A range of names, a journey, or a name that the table lacks, such as "North East".
        if not (versus or more.links & {"and", "or"} or (is_han(more.text) and not more.links)):
            raise Unfit
        values, last, more.used = [*values, *more.value], more, True


def _label(draft: Draft, word: Word, step: int, name: str) -> Word | None:
    """Uses up the column's name in "the North region" or "region is not North"."""
    sign = draft.beside(word, step, "not", "test") if step < 0 else None
    label = draft.beside(sign or word, step, "column")
    if not label or label.column != name or label.used or (sign and sign.value not in ("", "in")):
        return None
    if draft.beside(label, -1, "which", "by", "per", "many") or (step > 0 and label.links - {"plain"}):
        return None
    if sign and sign.kind == "test":
        sign.used = True
    label.used = True
    return label


def _number(draft: Draft, word: Word) -> list[Filter] | None:
    first = draft.beside(word, -1, "currency") or word
    test = draft.beside(first, -1, "test", "between")
    last, values = draft.beside(word, 1, "currency") or word, [word.value]
    start = draft.beside(last, 1, "currency") or draft.beside(last, 1, "number")
    upper = start if start and start.kind == "number" else draft.beside(start, 1, "number")
    if last is not word and draft.beside(last, 1, "number"):  # the sign was the second figure's
        start = last if last.links else start
    if (
        start
        and upper
        and ("to" in start.links or ("and" in start.links and (test or draft.left("between"))))
    ):
        last, values = draft.beside(upper, 1, "currency") or upper, sorted([word.value, upper.value])
    after = draft.beside(last, 1, "column")
    after = after if after and draft.is_figure(after) and not after.links else None
    tail = draft.beside(after or last, 1, "tail", "between")
    if tail and not after and (after := draft.beside(tail, 1, "column")):
        after = after if draft.is_figure(after) and not after.links and tail.text.isascii() else None
    plain = not (test or tail or values[1:])
    if plain and (draft.beside(word, -1, *_RANKS, "which") or draft.beside(word, 1, *_RANKS)):
        return None
    sign = draft.beside(test or first, -1, "not")
    before = draft.beside(sign or test or first, -1, "column")
    before = before if before and draft.is_figure(before) and "and" not in (test or first).links else None
    if plain and (re.fullmatch(r"(?:19|20)\d\d", word.text) or not (after or first.links <= {"is", "plain"})):
        raise Unfit
    if (test and test.kind == "between" and not values[1:]) or (plain and not (before or after)):
        raise Unfit
    kind: Test = "between" if values[1:] else (tail or test).value if tail or test else "in"  # type: ignore[union-attr]
    if kind not in (">", ">=", "<", "<=", "in", "between") or (test and tail and not values[1:]):
        raise Unfit
    for other in draft.words[draft.words.index(test or first) : draft.words.index(tail or last) + 1]:
        other.used = True
    texts = tuple(format(value, "f") for value in values)
    counted = draft.beside(tail or last, 1, "thing", "column")
    if counted and not (after or before or counted.links) and _is_row(draft, counted):
        counted.used = True
        draft.thresholds.append((Filter(column="", test=kind, values=texts), "count"))
        return []
    currency = next((w.value for w in (first, last) if w.kind == "currency"), "")
    named = after or before
    name = named.column if named else _meant_column(draft, test, currency, word)
    unit = draft.column(name).unit
    if (currency and unit not in ("", currency)) or (word.column == "%" and unit != "%" and "%" not in name):
        raise Unfit
    for label in (after, before if before and before.column == name else None):
        if label:
            label.used = label.spare = True
    if (scale := draft.lexicon.scale(name)) > 1:  # "over 100 million", in a column that is in millions
        scaled = tuple(format((value / scale).normalize(), "f") for value in values)
        worded = not re.fullmatch(r"[-\d.,]+", (upper if upper and values[1:] else word).text)
        texts = scaled if worded else draft.pick([texts, scaled]) if max(values) >= scale else texts
    found = Filter(column=name, test=kind, values=texts)
    operation = draft.beside(before, -1, "op") if before and before.column == name else None
    if not sign:
        draft.thresholds.append((found, operation.value if operation else ""))
    return [found]


def _is_row(draft: Draft, word: Word) -> bool:
    return word.kind == "thing" or draft.lexicon.sheet.column(word.column).unique


def _meant_column(draft: Draft, test: Word | None, currency: str, word: Word) -> str:
    lexicon = draft.lexicon
    if test and test.column:
        return draft.pick(draft.of_concept(test.column))
    if draft.thresholds and test and "and" in test.links:  # "over 10 and under 20"
        return draft.pick([found.column for found, _ in draft.thresholds[-1:] if found.column])
    if draft.base and (earlier := [f.column for f in draft.base.filters if f.column in lexicon.figures]):
        return draft.pick(earlier)
    if word.column == "%":
        return draft.pick([name for name in lexicon.figures if lexicon.sheet.column(name).unit == "%"])
    money = [name for name in lexicon.figures if currency and lexicon.has(name, "money")]
    names = [name for name in money if lexicon.has(name, "adds")] or money or lexicon.figures
    # "Under 30" is an age where no salary comes near it.
    held = {
        name: [float(value) for value in lexicon.sheet.column(name).values if value] or [0] for name in names
    }
    return draft.pick([name for name in names if min(held[name]) <= word.value <= max(held[name])] or names)


def _flag(draft: Draft, word: Word) -> list[Filter] | None:
    """A yes-or-no column's name is a condition by itself: "how many are remote"."""
    if word.column not in draft.lexicon.flags or draft.beside(word, -1, "by", "per", "op"):
        return _absent(draft, word)
    if word.text.startswith("是否") and not draft.left("value"):
        return None
    if any(other.column == word.column for other in draft.left("value")):
        return None
    return [Filter(column=word.column, values=draft.lexicon.flags[word.column][:1])]


def _absent(draft: Draft, word: Word) -> list[Filter] | None:
    """As in "with no email", or "with a coupon" where some rows have none."""
    sign = draft.beside(word, -1, "not")
    gaps = "" in draft.lexicon.sheet.column(word.column).values or (sign and "with" in sign.links)
    if not gaps or draft.beside(
        word, 1, "value", "number", "test", "not", "blank", "contains", "period", "time"
    ):
        return None
    if draft.beside(word, -1, "blank") or (word.column in draft.lexicon.dates and draft.left("period")):
        return None
    if sign and draft.is_figure(word) and not sign.links & {"with"}:  # "revenue without tax" subtracts
        raise Unfit
    happened = word.column in draft.lexicon.dates and not word.exact
    if sign or happened or ("with" in word.links and not draft.is_figure(word)):
        return [Filter(column=word.column, test="blank", negated=True)]
    return None


def _blank(draft: Draft, word: Word) -> list[Filter]:
    before = draft.beside(draft.beside(word, -1, "not") or word, -1, "column")
    after = draft.beside(word, 1, "column")
    label = (after if after and word.text.isascii() and after.links <= {"plain"} else before) or after
    if not label or label.used:
        raise Unfit
    label.used = True
    return [Filter(column=label.column, test="blank")]


def _contains(draft: Draft, word: Word) -> list[Filter]:
    texts = list(draft.lexicon.values)
    labels = (
        draft.beside(draft.beside(word, -1, "not") or word, -1, "column"),
        draft.beside(word, 1, "column"),
    )
    if label := next((label for label in labels if label and label.column in texts), None):
        label.used = True
    if not word.value:
        raise Unfit
    sought = word.value.lower()
    holders = [
        name for name in texts if any(sought in v.lower() for v in draft.lexicon.sheet.column(name).values)
    ]
    return [
        Filter(column=label.column if label else draft.pick(holders), test="contains", values=(word.value,))
    ]


_READERS = {
    "value": _values,
    "number": _number,
    "period": period_filters,
    "column": _flag,
    "blank": _blank,
    "contains": _contains,
}
