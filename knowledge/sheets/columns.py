"""Gives each column its type. Where cells can be read in two ways, it keeps both and chooses neither."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from knowledge.sheets.cells import DISGUISED_DAYS, NOTHING, Day, Number, day_in, number_in
from knowledge.sheets.sheet import Column, Doubt, Kind

T = TypeVar("T")

FITTING = 0.6  # the share of a column's cells that must be of a type, for the column to be
_SAMPLE = 200
_DATED = re.compile(r"date|time|day\b|[_ ](?:at|on)$|日期|时间", re.IGNORECASE)
_DURATION = re.compile(r"seconds?|\bms\b|_ms|per |run|elapsed|total|time\b", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:^|[\W_])(?:id|idx|no|nr|code|zip|postcode|phone|sku|isbn|ref)\.?$|(?-i:[a-z]I[Dd])$|#$"
    r"|(?:order|invoice|account|phone|serial|ticket|part|employee)[ _]number$|(?:号|编码|代码|电话|邮编)$",
    re.IGNORECASE,
)


@dataclass
class _Draft:
    text: Column
    numbers: dict[str, Number]
    days: dict[str, Day]


def typed_columns(names: Sequence[str], cells: Sequence[Sequence[str]], marks: str) -> list[Column]:
    """`marks` holds the decimal marks that the file's format makes likely, or "!" where it settles them."""
    drafts = [_draft(name, column) for name, column in zip(names, cells, strict=True)]
    # A file keeps to one convention, so a column that shows it speaks for those that do not.
    shown_marks = set().union(*(_shown(draft.numbers) for draft in drafts))
    shown_orders = set().union(*(_shown(draft.days) for draft in drafts))
    return [
        _dates(draft, shown_orders)
        if draft.days
        else _numbers(draft, shown_marks, marks)
        if draft.numbers
        else _texts(draft.text, first=draft is drafts[0])
        for draft in drafts
    ]


def _draft(name: str, cells: Sequence[str]) -> _Draft:
    places: dict[str, int] = {}
    codes = np.fromiter((places.setdefault(cell, len(places)) for cell in cells), np.int32, len(cells))
    text = Column(name, "text", list(map(str, places)), codes)
    filled = [value for value in text.values if value.lower() not in NOTHING]
    if _LABEL.search(name) or any(re.fullmatch(r"0\d+", value) for value in filled[:_SAMPLE]):
        return _Draft(text, {}, {})
    if _DATED.search(name):
        for read in DISGUISED_DAYS[bool(_DURATION.search(name)) :]:
            if days := _fitting(text, filled, read, 1):
                return _Draft(text, {}, days)
    numbers = _fitting(text, filled, number_in, FITTING)
    return _Draft(text, numbers, {} if numbers else _fitting(text, filled, day_in, FITTING))


def _fitting(text: Column, filled: list[str], read: Callable[[str], T | None], share: float) -> dict[str, T]:
    if not any(map(read, filled[:_SAMPLE])):
        return {}
    found = {value: parsed for value in filled if (parsed := read(value))}
    if len(found) == len(filled):
        return found
    counts = dict(zip(text.values, np.bincount(text.codes).tolist(), strict=True))
    return (
        found if sum(map(counts.__getitem__, found)) >= share * sum(map(counts.__getitem__, filled)) else {}
    )


def _shown(parsed: Mapping[str, Any]) -> set[int]:
    """The conventions, 0 or 1, that some cell cannot be read without."""
    return {int(both[0] is None) for both in parsed.values() if not (both[0] and both[1])}


def _read(text: Column, kind: Kind, parsed: Mapping[str, Any], way: int) -> Column:
    values = [(both[way] or both[1 - way]) if (both := parsed.get(value)) else "" for value in text.values]
    return _recoded(replace(text, kind=kind), values)


def _recoded(column: Column, values: list[str]) -> Column:
    places: dict[str, int] = {}
    moved = np.array([places.setdefault(value, len(places)) for value in values], np.int32)
    return replace(column, values=list(places), codes=moved[column.codes])


def _doubt(text: Column, cause: Any, example: str, **readings: Column) -> Doubt:
    return Doubt(cause, example[:60], int(np.argmax(text.codes == text.values.index(example))) + 1, readings)


def _two_ways(parsed: Mapping[str, Any]) -> str:
    return next((cell for cell, both in parsed.items() if both[0] and both[1] and both[0] != both[1]), "")


def _with_strays(column: Column, text: Column, parsed: Mapping[str, Any], cause: str) -> Column:
    """A cell such as "about 50" is left out only once the person has agreed."""
    stray = next((v for v in text.values if v not in parsed and v.lower() not in NOTHING), None)
    if stray is None:
        return column
    readings = {"skip": column} if column.doubt is None else {}
    return replace(column, doubt=_doubt(text, cause, stray, **readings))


def _numbers(draft: _Draft, shown_in_file: set[int], marks: str) -> Column:
    text, numbers = draft.text, draft.numbers
    units = {number.unit: cell for cell, number in numbers.items()}
    named = [unit for unit in units if unit]
    text = replace(text, unit=named[0] if named else "")
    example = _two_ways(numbers)
    shown = _shown(numbers) or ({0} if marks == "!" and "." in example else shown_in_file)
    # Among whole numbers, 1.200 may well be twelve hundred: what writes 3 for 3.000 would have written 1.2.
    among_whole = "." in example and any(number.point == number.comma for number in numbers.values())
    padded = among_whole and any(cell.endswith("0") and "." in cell for cell in numbers)
    shown = set() if padded and shown == {0} and not _shown(numbers) else shown
    column = _read(text, "number", numbers, int(shown == {1}))
    if example and len(shown) != 1:
        if shown or "," in marks or among_whole:
            comma = _read(text, "number", numbers, 1)
            column = replace(column, doubt=_doubt(text, "separator", example, point=column, comma=comma))
        else:
            column.assumed = example
    bare = next((cell for cell, number in numbers.items() if not number.unit and cell.strip("0.,")), None)
    if named[1:] or (named == ["%"] and bare):
        column = replace(column, doubt=_doubt(text, "units", units[named[1]] if named[1:] else str(bare)))
    return _with_strays(column, text, numbers, "not_numbers")


def _dates(draft: _Draft, shown_in_file: set[int]) -> Column:
    text, days = draft.text, draft.days
    shown = _shown(days) or shown_in_file
    column = _read(text, "date", days, int(shown == {1}))
    if (example := _two_ways(days)) and len(shown) != 1:
        other = _read(text, "date", days, 1)
        column = replace(
            column, doubt=_doubt(text, "day_order", example, day_first=column, month_first=other)
        )
    return _with_strays(column, text, days, "not_dates")


def _texts(text: Column, *, first: bool) -> Column:
    """`north` and `North` are one value, as a spreadsheet's filter has it."""
    spellings: dict[str, str] = {}
    column = _recoded(text, [spellings.setdefault(value.casefold(), value) for value in text.values])
    if "" not in column.values[1:] or len(column.values) < 3:
        return column
    # A pivot table names each group on its first row only.
    filled = column.codes != column.values.index("")
    named_once = int(filled.sum()) == len(column.values) - 1
    if filled.mean() > 0.67 or not (first and named_once):
        return column
    above = np.maximum.accumulate(np.where(filled, np.arange(len(filled)), 0))
    down = replace(column, codes=column.codes[above])
    return replace(column, doubt=_doubt(column, "gaps", "", fill_down=down, as_written=column))
