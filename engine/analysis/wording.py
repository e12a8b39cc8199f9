"""A typed query in words, so that the person can see what was understood."""

import re
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from engine.analysis.periods import whole_period
from engine.analysis.query import Filter, Key, Measure, Query
from engine.analysis.spelling import is_han
from knowledge.phrases import Phrases
from knowledge.sheets.cells import PLAIN
from knowledge.sheets.sheet import Sheet

if TYPE_CHECKING:
    from engine.analysis.interpretation import Option

phrases = Phrases(Path(__file__).with_name("phrases.yaml"))

_MARKUP = re.compile(r"[*|~\]]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>]|^[-+](?= )")
_TOTAL = re.compile(r"total\b|总|合计", re.IGNORECASE)


def as_text(cell: str) -> str:
    """A cell in Markdown. Backticks, brackets and HTML are made harmless where any answer is rendered."""
    text = " ".join(cell.replace("\\", "⧵").replace("`", "ˋ").split())
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text)


def in_note(cell: str) -> str:
    """The chat shows a note as it is, where a backslash would be seen. As Markdown, it must hold no link."""
    return " ".join(cell.split()).replace("](", "] (").replace("*", "∗")


def figure(plain: str, unit: str = "") -> str:
    if not PLAIN.fullmatch(plain):
        return plain
    digits = format(abs(Decimal(plain)), ",f") if len(plain) < 27 else plain.lstrip("-")
    sign = "-" * (Decimal(plain) < 0)
    if len(unit) == 1 and unit in "$€£¥₹₩₽":
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{unit if unit in ('', '%') else ' ' + unit}"


class Wording:
    def __init__(self, sheet: Sheet, language: str) -> None:
        self._sheet, self._language = sheet, language

    def say(self, name: str, /, **values: object) -> str:
        return phrases(name, self._language, **values)

    def restated(self, query: Query) -> str:
        measures, noun, filters = self._measures(query), self._noun(query), query.filters
        counts = query.measures == (Measure(op="count"),)
        if query.sides:
            one, other = (self.value(query.sides, value) for value in query.sides.values)
            text = self.say("sides", measure=measures[0], one=one, other=other)
        elif query.part:
            part = self.conditions(query.part)
            text = self.say("part_counted" if counts else "part", measure=measures[0], noun=noun, part=part)
        elif query.measures:
            text = self._listed(measures)
            text = self.say("with_share", measure=text) if query.share else text
        elif len(self.asked_for(query)) > 3 or (query.noun and self._only_names(query)):
            text = self.say("rows", noun=noun)
        elif (named := self._naming(query)) and not query.limit:
            asked = self.asked_for(query)
            name = "cells_in" if all(map(whole_period, asked)) else "cells_of"
            text = self.say(name, columns=self._listed(asked), row=named.values[0])
            filters = tuple(found for found in filters if found is not named)
        else:
            text = self._listed(self.asked_for(query))
        keys = self._listed([self.key(key) for key in query.groups])
        if query.limit:
            ranked = text if query.measures else query.order_by
            name = f"{'group' if keys else 'row'}{'s' * (query.limit > 1)}_{query.order}"
            name += "_counted" * (counts and query.limit == 1 and not query.share)
            text = self.say(name, keys=keys, count=query.limit, measure=ranked, noun=noun)
        elif keys:
            text = self.say("by", measure=text, keys=keys)
        if query.having:
            text = self.say("having", query=text, test=self._test(query.having))
        if filters:
            text = self.say("where", query=text, conditions=self.conditions(filters))
        return text[0].upper() + text[1:]

    def asked_for(self, query: Query) -> list[str]:
        """The columns shown, without those whose value the question itself gave."""
        given = {found.column for found in query.filters if _fixes(found)}
        return [name for name in query.show if name not in given] or list(query.show)

    def _only_names(self, query: Query) -> bool:
        columns = [self._sheet.column(name) for name in query.show]
        return len(columns) == 1 and columns[0].kind == "text" and columns[0].unique

    def _naming(self, query: Query) -> Filter | None:
        """The condition that names one row, as a ticket's number does."""
        fixed = (f for f in query.filters if _fixes(f) and f.column not in self.asked_for(query))
        columns = ((found, self._sheet.column(found.column)) for found in fixed)
        return next((found for found, column in columns if column.kind == "text" and column.unique), None)

    def _noun(self, query: Query) -> str:
        fits = query.noun and is_han(query.noun) == (self._language == "zh")
        return query.noun if fits else self.say("row_noun")

    def figures(self, query: Query) -> list[str]:
        """The headers of the calculated columns."""
        names = self._measures(query)
        if query.sides:
            names = [
                *(self.value(query.sides, value) for value in query.sides.values),
                self.say("difference"),
            ]
        elif query.part:
            names = [self.say("share"), self.say("the_part"), self.say("the_whole")]
        elif query.share:
            names.append(self.say("share"))
        return [name[0].upper() + name[1:] for name in names]

    def _measures(self, query: Query) -> list[str]:
        return [self._measure(measure, self._noun(query)) for measure in query.measures]

    def _measure(self, measure: Measure, noun: str) -> str:
        column = measure.column or ""
        named = self.say("period_column", column=column) if whole_period(column) else column
        text = self.say(measure.op, column=column if measure.op == "distinct" else named, noun=noun)
        text = column if measure.op == "sum" and _TOTAL.match(column) else text
        return self.say("per", measure=text, key=self.key(measure.per)) if measure.per else text

    def key(self, key: Key) -> str:
        if not key.grain or key.grain == "day":
            return key.column
        several = sum(column.kind == "date" for column in self._sheet.columns) > 1
        grain = self.say(key.grain)
        return self.say("grain_of", grain=grain, column=key.column) if several else grain

    def value(self, key: Key, value: str) -> str:
        if key.grain == "weekday" and value.isdigit():
            return self.say("weekdays").split()[int(value) - 1]
        if key.grain == "month_of_year" and value.isdigit():
            return self.say("months").split()[int(value) - 1]
        return value

    def conditions(self, filters: tuple[Filter, ...]) -> str:
        return self.say("also").join(self.say("holds", column=f.column, test=self._test(f)) for f in filters)

    def quoted(self, texts: list[str]) -> str:
        """The first few, for a note."""
        distinct = list(dict.fromkeys(texts))
        shown = [
            self.say("quote", text=in_note(t[:80])) if t else self.say("empty_cell") for t in distinct[:5]
        ]
        return self.say("comma").join(shown + ["…"] * bool(distinct[5:]))

    def _test(self, found: Filter) -> str:
        values = [self.value(found, value) for value in found.values]
        name: str = found.test
        if found.grain and name in ("in", ">", ">=", "<", "<="):
            name = "on" if name == "in" and found.grain in ("day", "weekday") else f"time {name}"
        text = self.say("either").join(values)
        if found.grain == "month_of_year":
            text = self.say("any_year", months=text)
        test = self.say(f"test {name}", values=text, first="".join(values[:1]), last="".join(values[-1:]))
        return self.say("negated" if found.negated else "affirmed", test=test)

    def _listed(self, names: list[str]) -> str:
        return self.say("and").join(filter(None, [self.say("comma").join(names[:-1]), *names[-1:]]))


def _fixes(found: Filter) -> bool:
    return found.test == "in" and len(found.values) == 1 and not (found.negated or found.grain)


def option_text(option: "Option", language: str, *, named: bool) -> str:
    """With what sets it apart from another option that reads the same."""
    query, wording = option.query, Wording(option.table.sheet, language)
    text = wording.restated(query)
    for name, reading in query.readings.items():
        text += wording.say("aside", text=wording.say(f"reading {reading}", column=name))
    if left_out := option.subtotals:
        text += wording.say("aside", text=wording.say("without_rows", labels=wording.quoted(left_out)))
    elif query.with_subtotals:
        text += wording.say("aside", text=wording.say("every_row"))
    return text + wording.say("aside", text=option.table.name) if named else text
