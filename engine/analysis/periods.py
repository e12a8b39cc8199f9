"""The years, quarters, months and days that a question names."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.checking.numerals import value_of


@dataclass(frozen=True)
class Period:
    year: int | None = None
    months: tuple[int, int] | None = None  # the first and the last: a quarter is three
    day: int | None = None
    days: tuple[str, str] | None = None  # or a stretch that is counted from today
    weekdays: tuple[str, ...] = ()


_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: n for n, name in enumerate(_NAMES.split(), 1) for length in (3, 4, 9)}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "上": 1, "下": 2}
_BACK = {"this": 0, "last": 1, "previous": 1, "今": 0, "本": 0, "这": 0, "去": 1, "上": 1, "前": 2}
_LENGTHS = {"month": 1, "月": 1, "quarter": 3, "季度": 3, "year": 12, "年": 12}

_Y = r"(?P<y>(?:19|20)\d\d)"
_M = rf"(?P<m>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\.?"
_D = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_OF_YEAR = rf"(?:,? (?:of |in )?{_Y})?"
_ZH_YEAR = rf"(?:(?:{_Y} ?年|(?P<ago>[今去前])年)的? ?)?"
_ZH = r"\d\d?|[一二三四五六七八九十]{1,3}"
_SPELLINGS = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        rf"{_Y}(?: ?年[度份]?)?",
        rf"{_Y}[-/.](?P<m>\d\d?)(?:[-/.](?P<d>\d\d?))?",
        rf"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.]{_Y}",
        rf"{_M}{_OF_YEAR}",
        rf"{_M} (?P<ago>this|last) year",
        rf"{_D} (?:of )?{_M}{_OF_YEAR}",
        rf"{_M} {_D}{_OF_YEAR}",
        rf"(?:{_Y}[- ]?)?(?P<unit>[QH])(?P<n>[1-4])",
        rf"(?P<unit>[QH])(?P<n>[1-4])[- ](?:of )?{_Y}",
        rf"(?P<n>first|second|third|fourth|[1-4])(?:st|nd|rd|th)? (?P<unit>quarter|half)"
        rf"(?: of the year)?{_OF_YEAR}",
        rf"{_ZH_YEAR}(?P<m>{_ZH}) ?月份?(?: ?(?P<d>{_ZH}) ?[日号號])?",
        rf"{_ZH_YEAR}第?(?P<n>[1-4一二三四])(?P<unit>季度?)",
        rf"{_ZH_YEAR}(?P<n>[上下])(?P<unit>半年)",
        r"(?P<back>this|last|previous) (?P<length>month|quarter|year)",
        r"(?P<back>[今本这去上前])个?(?P<length>月|季度|年)",
        r"(?:last|past|最近|过去|近) ?(?P<count>\d{1,4}) ?(?:days|天)",
        r"(?P<near>today|yesterday|今天|昨天)",
        rf"(?P<weekday>{'|'.join(_WEEKDAYS)}|weekend|weekday(?=s))s?",
        r"(?:周|星期)(?P<weekday>[一二三四五六日末])",
    )
]


def periods_at(text: str, start: int, today: datetime.date) -> Iterator[tuple[int, Period]]:
    """Each with its end. 01/02/2024 gives two."""
    for spelling in _SPELLINGS:
        if match := spelling.match(text, start):
            parts = {name: part.lower() for name, part in match.groupdict().items() if part}
            ways = [("a", "b"), ("b", "a")] if "a" in parts else []
            for reading in [parts | {"d": parts[d], "m": parts[m]} for d, m in ways] or [parts]:
                if period := _period(reading, today):
                    yield match.end(), period


def whole_period(text: str) -> Period | None:
    """Of a cell or a column's name."""
    found = periods_at(text, 0, datetime.date.min) if len(text) < 25 else ()
    return next((period for end, period in found if end == len(text)), None)


def _period(parts: dict[str, str], today: datetime.date) -> Period | None:
    if weekday := parts.get("weekday"):
        many = {"weekend": "67", "末": "67", "weekday": "12345"}.get(weekday)
        names = _WEEKDAYS if weekday.isascii() else list("一二三四五六日")
        return Period(weekdays=tuple(many or str(names.index(weekday) + 1)))
    if parts.keys() & {"back", "count", "near", "ago"} and today == datetime.date.min:
        return None
    if "count" in parts or "near" in parts:
        last = today - datetime.timedelta(parts.get("near") in ("yesterday", "昨天"))
        return Period(days=(str(last - datetime.timedelta(int(parts.get("count", 1)) - 1)), str(last)))
    if "back" in parts:
        length = _LENGTHS[parts["length"]]
        past, month = divmod(
            ((today.year * 12 + today.month - 1) // length - _BACK[parts["back"]]) * length, 12
        )
        return Period(past, (month + 1, month + length) if length < 12 else None)
    year = int(parts["y"]) if "y" in parts else today.year - _BACK[parts["ago"]] if "ago" in parts else None
    if "unit" in parts:
        length = 3 if parts["unit"][0] in "q季" else 6
        end = length * (_PLACES.get(parts["n"]) or int(value_of(parts["n"])))
        return Period(year, (end - length + 1, end)) if end <= 12 else None
    if "m" not in parts:
        return Period(year)
    month = _MONTHS.get(parts["m"]) or int(value_of(parts["m"]))
    day = int(value_of(parts["d"])) if "d" in parts else None
    if not 1 <= month <= 12 or not (day is None or 1 <= day <= calendar.monthrange(year or 2000, month)[1]):
        return None
    return Period(year, (month, month), day)
