"""What a question's words can mean in one table: its columns, its values, and what its rows are called."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from engine.analysis.concepts import concept_of, concepts, is_figure, is_serial, same_values, scale_in, things
from engine.analysis.periods import Period, whole_period
from engine.analysis.spelling import inflected, is_han, key, keys_of, listed, stem, words, words_in
from knowledge.sheets.sheet import Column, Sheet

GUESS = 20  # the cost of a meaning that the person has to confirm
PEOPLE = ("name", "customer", "supplier", "seller")
LONGEST_VALUE = 80
FEW_VALUES = 2000  # in a column with more, only a whole value matches

_ASIDE = re.compile(r"\s*[(\[（]([^()\[\]（）]*)[)\]）]")
_QUALIFIER = re.compile(r" (?:before|after|per|in|on|for|by|of) .*", re.IGNORECASE)
_PLACE_ENDING = re.compile(r"(?<=..)(?:[省市县区店部]|地区|大区|公司|部门)$")
_CURRENCY = re.compile(r"[$€£¥]|\b(?:usd|eur|gbp|cny|rmb|chf)\b|[(（]万?元", re.IGNORECASE)
_TIME_UNIT = re.compile(r"\b(?:seconds|minutes|mins?|hours|hrs|days|weeks|months)\b|分钟|小时|天", re.I)
_TAKEN = re.compile(r"\b(?:to|until|time|duration|taken|open|wait\w*|delay)\b|时长|[耗用]时|时间|周期", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Meaning:
    kind: str
    value: Any = None
    column: str = ""  # for a cue, the concept that it implies
    cost: float = 0


def _runs(parts: list[str]) -> list[tuple[str, bool]]:
    """Each stretch of a name short of the whole, and whether it ends the name."""
    spans = ((a, b) for a in range(len(parts)) for b in range(a + 1, len(parts) + 1) if b - a < len(parts))
    runs = ((" ".join(parts[a:b]), b == len(parts)) for a, b in spans)
    return [(run, last) for run, last in runs if len(key(run)) > 1]


class Lexicon:
    def __init__(self, sheet: Sheet, file: str) -> None:
        self.sheet = sheet
        self.names: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)  # by stem: kind and column
        self.values: dict[str, dict[str, Any]] = {}  # by column and key: a value, or all its spellings
        self.parts: dict[str, list[Meaning]] = defaultdict(list)  # of values
        self.concept: dict[str, str] = {}
        self.flags: dict[str, tuple[str, str]] = {}  # a yes-or-no column's two values
        self.calendar: dict[str, dict[str, Period]] = {}  # a column of years, quarters or months
        self.period_columns: dict[Period, str] = {}
        self.durations: list[str] = []  # columns that say how long something took
        for column in sheet.columns:
            self._name(column)
            self._name_duration(column)
            self._index(column)
        self.dates = [column.name for column in sheet.columns if column.kind == "date"]
        self.figures = [
            column.name
            for column in sheet.columns
            if column.kind == "number" and column.name not in self.calendar and not _counts_rows(column)
        ]
        self._subject(file)
        self.apart = [*sheet.apart, *(c.name for c in sheet.columns if _mixes_in_and_out(c))]
        for name in (
            c.name for c in sheet.columns if c.kind == "text" and is_serial(c.name) and not c.unique
        ):
            # Where an order takes several rows, "orders" never means rows.
            for meanings in self.names.values():
                if meanings.get(("column", name)) == 1:
                    for other in [other for other, cost in meanings.items() if cost > 1]:
                        del meanings[other]

    @staticmethod
    def of(sheet: Sheet, file: str) -> "Lexicon":
        if (known := sheet.derived.get(file)) is None:
            known = sheet.derived[file] = Lexicon(sheet, file)
        assert isinstance(known, Lexicon)
        return known

    def has(self, name: str, trait: str) -> bool:
        """`adds`, `money` or `level`."""
        column = self.sheet.column(name)
        traits = concepts()[self.concept[name]][0] if self.concept[name] else set()
        if column.unit == "%" or re.search(r"\b(?:unit|per|avg|average|mean)\b.|%|平均|单位", name, re.I):
            traits = (traits - {"adds"} | {"level"}) if self.concept[name] != "quantity" else traits
        elif not traits and (column.unit in tuple("$€£¥") or _CURRENCY.search(name)):
            traits = {"money"}
        return trait in traits

    def scale(self, name: str) -> int:
        """1,000,000 for a column, or a table, that is in millions."""
        own = scale_in(name)
        return own if own > 1 or not self.has(name, "money") else scale_in(self.sheet.title)

    def meanings(self, text: str) -> list[Meaning]:
        plain = key(text)
        # A stem has no signs, and "revenue >" must not lose its own.
        signs = {letter for letter in plain if not letter.isalnum()} - set("-./")
        named = self.names.get(stem(text), {}).items()
        found = [Meaning(kind, None, name, cost) for (kind, name), cost in named if signs <= set(name)]
        forms = [(plain, 0.0), *((form, 0.5) for form in inflected(plain))]
        for name, index in self.values.items():
            for form, cost in forms:
                if held := index.get(form):
                    found.append(Meaning("value", held if isinstance(held, tuple) else (held,), name, cost))
                    break
        return found + [meaning for form, _ in forms for meaning in self.parts.get(form, ())]

    def _alias(self, stemmed: str, kind: str, name: str, cost: float) -> None:
        if stemmed:
            self.names[stemmed][kind, name] = min(cost, self.names[stemmed].get((kind, name), cost))

    def _name(self, column: Column) -> None:
        name = column.name
        base = _ASIDE.sub("", name).removeprefix("是否") or name
        parts = words_in(base)[:12]
        aliases = {name: 0, base: 0.2} | dict.fromkeys(_ASIDE.findall(name), 3)
        for run, last in _runs(parts):
            # "Price" names Unit price. "Unit" does not, and nor does "tax" name Profit before tax.
            names_it = last and not _QUALIFIER.search(base)
            aliases.setdefault(run, 2 if names_it or column.kind == "date" else GUESS)
        cores = [base]
        for cut in (1, 2):
            if parts[:-cut] and key("".join(parts[-cut:])) in keys_of("endings"):
                cores.append(" ".join(parts[:-cut]))
                # "Expense" is sooner the amount than the Expense type.
                aliases[cores[-1]] = 3 if column.kind == "text" and is_figure(concept_of(cores[-1])) else 1
        if key(parts[0] if parts else "") in ("total", "is", "has", "总"):
            cores.append(" ".join(parts[1:]))
            aliases[cores[-1]] = 1

        def fitting(names: Iterable[str]) -> str:
            found = filter(None, map(concept_of, names))
            return next((c for c in found if column.kind == "number" or not is_figure(c)), "")

        whole = fitting(cores)
        head = words_in(_QUALIFIER.sub("", base))[-12:]
        endings = (" ".join(head[start:]) for start in range(len(head)))
        concept = self.concept[name] = whole or fitting(endings)
        for text, cost in aliases.items():
            self._alias(stem(text), "column", name, cost)
        for other in concepts()[concept][1] if concept and concept != "rate" else ():
            self._alias(other, "column", name, 2 if whole else 3)
        if column.kind == "number" and self.has(name, "money") and self.has(name, "adds"):
            for other in concepts()["amount"][1] - {"total"}:
                self._alias(other, "column", name, 3.5)
        for other in concepts()["score"][1] if column.kind == "number" and not concept else ():
            self._alias(other, "column", name, GUESS)  # certain only beside its name: "maths score"
        if period := whole_period(name):
            self.period_columns[period] = name

    def _name_duration(self, column: Column) -> None:
        """Hours to resolve is also "hours", "time to resolve", "resolution time" and "how long"."""
        name, unit = column.name, _TIME_UNIT.search(column.name.replace("_", " "))
        if column.kind != "number" or re.search(r"\bper\b|/|每", name, re.IGNORECASE):
            return
        taken = self.concept[name] == "duration" or bool(unit and _TAKEN.search(name.replace("_", " ")))
        if unit and (taken or not unit.start()):
            self._alias(stem(unit[0]), "column", name, 2)
        if not taken:
            return
        self.durations.append(name)
        verb = "".join(words_in(name)[-1:]).lower()
        acts = [verb, words()["acts"].get(verb, verb)] if " to " in name.lower().replace("_", " ") else []
        for text in (*listed(words()["how_long"]), *(f"{act} time" for act in acts)):
            self._alias(stem(text), "column", name, 2.5)

    def _index(self, column: Column) -> None:
        name, values = column.name, [value for value in column.values if 0 < len(value) <= LONGEST_VALUE]
        if column.kind == "date" or not values:
            return
        if len(values) <= 200 and (periods := _calendar(column, self.concept[name], values)):
            self.calendar[name] = periods
        elif column.kind == "text":
            index = self.values[name] = {}
            for value in values:
                held = index.setdefault(found := key(value), value)
                if held != value:
                    index[found] = (*held, value)[:50] if isinstance(held, tuple) else (held, value)
            if len(values) <= FEW_VALUES:
                self._index_parts(name, values)
        if len(values) <= 2:
            yes, no = ([v for v in values if key(v) in {*keys_of(side), digit}] for side, digit in _SIDES)
            if len(yes) == 1 and len(yes + no) == len(values) and (column.kind == "text" or no):
                self.flags[name] = yes[0], "".join(no)

    def _index_parts(self, name: str, values: list[str]) -> None:
        proper = self.concept[name] in (*PEOPLE, "team")
        holders: dict[str, list[str]] = defaultdict(list)
        for value in values:
            bare = key(_ASIDE.sub("", value))
            short = _PLACE_ENDING.sub("", bare)
            same = [
                other for form in (short, *inflected(short)[:-1]) for other in same_values().get(form, [])
            ]
            for form in {bare, short, *same} - {key(value)}:
                self.parts[form].append(Meaning("value", (value,), name, 1.5))
            for run in (
                {key(run) for run, _ in _runs(words_in(value)[:7])}
                if len(values) <= 500 or not is_han(value)
                else ()
            ):
                holders[run].append(value)
        for run, held in holders.items():
            if _YEAR.fullmatch(run) and len(held) <= 60:
                self.parts[run].append(Meaning("value", tuple(held), name, 2.5))
            elif len(held) <= 12 and not whole_period(run):
                each = [(value,) for value in held if len(held) <= 3]
                cost = 2 if proper and each else GUESS
                self.parts[run] += [
                    Meaning("part", v, name, cost) for v in dict.fromkeys([*each, tuple(held)])
                ]

    def _subject(self, file: str) -> None:
        """What the file's name, the sheet's and the title say that the whole table is about."""
        sheet = self.sheet
        labels = [PurePath(file).stem, sheet.name, *sheet.title.split("\n")[:4]]
        timed = bool(self.dates or self.calendar or self.period_columns or sheet.apart)
        for label in (file, *labels):
            if not (timed and whole_period(label)):
                self._alias(stem(label[:200]), "topic", "", 2.5)
        said: set[str] = set()
        for label in labels:
            parts = words_in(label[:100])
            # Of "North and South sales", or "March 2024", one word alone would pass for a filter.
            if not re.search(r"\b(?:and|or|not|by|ex\w*|without)\b|[,&和与及不除]", " ".join(parts), re.I):
                dated = [part for part in parts if whole_period(part) or part.isdigit()]
                kept = [part for part in parts if part not in dated or (len(dated) == 1 and not timed)]
                said |= {stem(" ".join(kept)), *(stem(run) for run, _ in _runs(kept[:10]))}
        for word in said:
            self._alias(word, "topic" if word.isdigit() else "thing", "", 2.5)
        for word in listed(words()["rows"]):
            self._alias(stem(word), "thing", "", 2.5)
        own = {
            stem(part) for c in sheet.columns if c.kind == "text" and c.unique for part in words_in(c.name)
        }
        kinds = {name for name, stems in things().items() if stems & (said | own)}
        held = set(self.concept.values())
        kinds |= {"sale"} if self.dates and ("revenue" in held or held >= {"product", "amount"}) else set()
        kinds |= {"employee"} if "salary" in held or held >= {"name", "department"} else set()
        kinds |= {"transaction"} if self.dates and held & {"amount", "cost", "credit"} else set()
        kinds |= {"person"} if kinds & {"employee", "student"} or held & {"age", "gender"} else set()
        for word in set().union(*(things()[kind] for kind in kinds)):
            self._alias(word, "thing", "", 2.5)
        # Amount is revenue in a table of sales, and a cost in one of expenses.
        for name in (name for name, concept in self.concept.items() if concept == "amount"):
            for kind, concept in (("sale", "revenue"), ("expense", "cost")):
                for word in concepts()[concept][1] if concept not in held else ():
                    self._alias(word, "column", name, 2.4 if kind in kinds else GUESS)


_SIDES = (("yes", "1"), ("no", "0"))


def _calendar(column: Column, concept: str, values: list[str]) -> dict[str, Period]:
    if column.kind == "number" and concept not in ("year", "month", "quarter"):
        return {}
    spelling = {"month": "{}月", "quarter": "Q{}"}.get(concept, "{}")
    periods = {value: whole_period(spelling.format(value) if value.isdigit() else value) for value in values}
    found = {value: period for value, period in periods.items() if period and not period.day}
    return found if len(found) == len(values) and (concept or not values[0].isdigit()) else {}


def _mixes_in_and_out(column: Column) -> bool:
    """A ledger's Type column, whose revenue and expenses must not be added up."""
    if column.kind != "text" or len(column.values) > 4:
        return False
    held = {concept_of(value[:40]) for value in column.values}
    return "cost" in held and bool(held & {"revenue", "credit"})


def _counts_rows(column: Column) -> bool:
    """A nameless first column of 0, 1, 2 is an index that a program saved."""
    return column.name == "Column 1" and column.values[:3] in (["0", "1", "2"], ["1", "2", "3"])
