"""Makes filters of the periods in a question: on a column of dates, or on columns of years and months."""

import calendar
import operator
from dataclasses import replace

from engine.analysis.drafting import Draft, Unfit, Word
from engine.analysis.periods import Period
from engine.analysis.query import Filter, Grain, Key, Test
from engine.analysis.spelling import is_han, key, keys_of, stem, words_in

_COMPARED = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


def period_filters(draft: Draft, word: Word) -> list[Filter]:
    opener = draft.beside(word, -1, "time", "between")
    if draft.beside(word, -1, "by") and word.text.isascii():  # "by March" may be a deadline or a grouping
        raise Unfit
    periods, last, ranged = [word.value], word, False
    while more := draft.beside(draft.beside(last, 1, "apart", "difference") or last, 1, "period"):
        ranged = "to" in more.links or bool(draft.left("between") and not draft.left("difference"))
        if not ranged and not more.links & {"and", "or"} and draft.beside(last, 1, "period"):
            break
        periods, last, more.used = [*periods, more.value], more, True
    closer = draft.beside(last, 1, "time_tail", "between")
    test: Test = "between" if ranged else "in"
    for cue in filter(None, (opener, closer)):
        cue.used = True
        if cue.kind != "between":
            if periods[1:]:
                raise Unfit
            test = cue.value
    if (ranged and len(periods) != 2) or (test == "in" and not periods[1:] and "to" in word.links):
        raise Unfit
    for label in (draft.beside(opener or word, -1, "grain", "column"), draft.beside(last, 1, "column")):
        named = label and (label.kind == "grain" or label.column in draft.lexicon.calendar)
        if label and named and not draft.beside(label, -1, "by", "per", "which") and word.links <= {"is"}:
            label.used = label is not draft.beside(last, 1, "column") or not label.links
    if len(years := {period.year for period in periods} - {None}) == 1:  # "March to May 2024"
        periods = [replace(period, year=min(years)) if period.months else period for period in periods]
    named_date = any(w.kind == "column" and w.column in draft.lexicon.dates for w in draft.words)
    if (
        draft.lexicon.calendar
        and not named_date
        and draft.pick([True, False][: 1 + bool(draft.lexicon.dates)])
    ):
        return _on_calendar(draft, periods, test)
    return [_on_dates(draft, periods, test)]


def _on_dates(draft: Draft, periods: list[Period], test: Test) -> Filter:
    name = draft.date_column()
    held = draft.column(name).values
    if any(period.weekdays for period in periods):
        if test != "in" or not all(period.weekdays for period in periods):
            raise Unfit
        return Filter(column=name, grain="weekday", values=tuple(d for p in periods for d in p.weekdays))
    if open_ended := [period for period in periods if period.months and not period.year]:
        months = [f"{m:02}" for p in open_ended if p.months for m in range(p.months[0], p.months[1] + 1)]
        year = _year(draft, held, months, test, periods)
        if year is None:
            return Filter(column=name, grain="month_of_year", values=tuple(months))
        periods = [replace(period, year=period.year or year) for period in periods]
    grains = {_grain(period) for period in periods}
    grain: Grain = grains.pop() if len(grains) == 1 else "day" if "day" in grains else "month"
    if grain == "day" and all(len(value) < 10 for value in held):
        raise Unfit
    ends = [_ends(period, grain) for period in periods]
    if test == "in" and all(first == last for first, last in ends):
        return Filter(column=name, grain=grain, values=tuple(dict.fromkeys(first for first, _ in ends)))
    if test in ("in", "between"):
        if (test == "in" and ends[1:]) or ends[0][0] > ends[-1][1]:
            raise Unfit
        return Filter(column=name, grain=grain, test="between", values=(ends[0][0], ends[-1][1]))
    return Filter(column=name, grain=grain, test=test, values=(ends[0][test in (">", "<=")],))


def _year(draft: Draft, held: list[str], months: list[str], test: Test, periods: list[Period]) -> int | None:
    """The year of a month that was named without one. None is every year."""
    stated = [w.value.year for w in draft.words if w.kind == "period" and w.value.year]
    earlier = [f for f in draft.base.filters if f.grain not in (None, "weekday")] if draft.base else []
    stated = stated or [int(value[:4]) for f in earlier if f.grain != "month_of_year" for value in f.values]
    if len(set(stated)) == 1:
        return int(stated[0])
    seen = {value[:7] for value in held if value}
    years = sorted(
        {int(month[:4]) for month in seen if test not in ("in", "between") or month[5:] in months},
        reverse=True,
    )
    every = test == "in" and len(years) != 1 and not any(period.day for period in periods)
    return draft.pick([*years[:6], *[None] * every])


def _grain(period: Period) -> Grain:
    if period.day or period.days:
        return "day"
    return "year" if not period.months else "quarter" if period.months[1] - period.months[0] == 2 else "month"


def _ends(period: Period, grain: Grain) -> tuple[str, str]:
    if period.days or not period.year:
        assert period.days
        return period.days
    year, (first, last) = period.year, period.months or (1, 12)
    if grain == "quarter":
        return f"{year}-Q{last // 3}", f"{year}-Q{last // 3}"
    length = {"year": 4, "month": 7}.get(grain, 10)
    end = period.day or calendar.monthrange(year, last)[1]
    if end > calendar.monthrange(year, last)[1]:
        raise Unfit
    return f"{year}-{first:02}-{period.day or 1:02}"[:length], f"{year}-{last:02}-{end:02}"[:length]


def _on_calendar(draft: Draft, periods: list[Period], test: Test) -> list[Filter]:
    """Columns such as Year and Month, whose values are listed one by one."""
    columns = draft.lexicon.calendar
    if any(period.day or period.days for period in periods):
        raise Unfit
    if all(period.weekdays for period in periods) and test == "in":
        name = draft.pick([name for name, held in columns.items() if all(p.weekdays for p in held.values())])
        wanted = {day for period in periods for day in period.weekdays}
        return [_listed(name, [value for value, p in columns[name].items() if wanted >= set(p.weekdays)])]
    with_years = [name for name, held in columns.items() if all(p.year for p in held.values())]
    with_months = [name for name, held in columns.items() if all(p.months for p in held.values())]
    if not any(period.months for period in periods):
        return [_within(draft, draft.pick(with_years), periods, test)]
    finest = sorted(with_months, key=lambda name: -len(columns[name]))
    name, years = draft.pick(finest[:1]), {period.year for period in periods}
    if name in with_years:
        known = sorted({p.year for p in columns[name].values() if p.year}, reverse=True)
        year = draft.pick(known[:6]) if None in years else None
        return [_within(draft, name, [replace(p, year=p.year or year) for p in periods], test)]
    if len(years) > 1 or (years != {None} and test not in ("in", "between")):
        raise Unfit
    months = _within(draft, name, [replace(period, year=None) for period in periods], test)
    if years == {None}:
        return [months]
    return [_within(draft, draft.pick(with_years), [Period(periods[0].year)], "in"), months]


def _span(period: Period) -> tuple[int, int]:
    first, last = period.months or (1, 12)
    return (period.year or 0) * 12 + first, (period.year or 0) * 12 + last


def _within(draft: Draft, name: str, periods: list[Period], test: Test) -> Filter:
    spans = [_span(period) for period in periods]
    spans = [(spans[0][0], spans[-1][1])] if test == "between" else spans
    found = []
    for first, last in spans:
        for value, period in sorted(draft.lexicon.calendar[name].items(), key=lambda item: _span(item[1])):
            start, end = _span(period)
            if start < first <= end or start <= last < end:  # a month, where only quarters are held
                raise Unfit
            compare = _COMPARED.get(test)
            if compare(start, last if test in (">", "<=") else first) if compare else first <= start <= last:
                found.append(value)
    return _listed(name, found)


def _listed(name: str, values: list[str]) -> Filter:
    if not values:
        raise Unfit
    return Filter(column=name, values=tuple(values))


def undated_event(draft: Draft) -> str:
    """The verb of "closed in May", where Closed is a status and the date is that of something else."""
    lexicon, timed = draft.lexicon, [w for w in draft.words if w.kind in ("period", "grain", "periodic")]
    if not (draft.date and timed) or any(word.column == draft.date for word in draft.words):
        return ""
    if any("from" in word.links and not draft.beside(word, 1, "period") for word in timed):
        return ""  # "tickets from May"
    dated = set(map(stem, words_in(draft.date)))
    for word in draft.words:
        flag = word.column in lexicon.flags
        if not (word.kind == "value" or (flag and word.kind == "column")) or not _is_verb(draft, word):
            continue
        act = set(map(stem, words_in(word.text.removeprefix("已"))))
        if any(act <= set(map(stem, words_in(name))) for name in lexicon.dates):
            # Another reading takes the word for its own date, whatever the status has become since.
            if not act <= dated or any(m.column in lexicon.dates for m in lexicon.meanings(word.text)):
                raise Unfit
            continue
        # With a plain Date, a row of the type Received is itself the event.
        other = flag or lexicon.concept[word.column] == "status" or not dated <= {"date", "day", "日", "期"}
        if other:
            return word.text
    return ""


def _is_verb(draft: Draft, word: Word) -> bool:
    """It names an event, and does not just describe the rows, as it does in "closed tickets"."""
    following = draft.beside(word, 1, "thing", "column")
    text = word.value[0] if word.kind == "value" else word.text  # "did we close" names Closed
    if is_han(text):
        event = text.startswith("已") or key(text) in keys_of("events")
        return event and not (following and "的" in draft.said)
    last = text.lower().split()[-1]
    event = (last.endswith("ed") and len(last) > 4) or last in keys_of("events")
    if draft.lexicon.concept[word.column] not in ("status", "category", ""):  # Delta United is a name
        return False
    state = "is" in word.links and not {"was", "were"} & draft.said  # "May tickets that are closed"
    return event and not state and not (following and not following.links)


def key_of(draft: Draft, word: Word) -> Key:
    """What to group by, for a column's name or a word such as "month"."""
    lexicon, grain = draft.lexicon, word.value
    if word.kind == "column":
        return Key(column=word.column, grain="day" if word.column in lexicon.dates else None)
    own = [name for name in lexicon.calendar if lexicon.concept[name] == grain]
    if own and not lexicon.dates:
        return Key(column=draft.pick(own))
    name = draft.date_column()
    if grain in ("day", "week", "weekday") and all(len(value) < 10 for value in draft.column(name).values):
        raise Unfit
    return Key(column=name, grain=grain)
