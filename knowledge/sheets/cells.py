"""Numbers and dates, however a cell spells them."""

import datetime
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from knowledge.language import word_set

NOTHING = word_set("- -- — – n/a na n.a. #n/a null none nan nil tbd tbc ? . .. ... / 无 暂无 空") | {""}
PLAIN = re.compile(r"-?(?:0|[1-9]\d{0,19})(?:\.\d{1,18})?", re.ASCII)

_CURRENCY = r"(?:US|HK|[ACR])?\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|CHF|JPY|CAD|AUD|HKD|INR|kr|zł|美?元"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_CURRENCY})? ?(?P<inner>[-+(])? ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]{0,40}\d)?\.?)(?:[eE](?P<power>[-+]?\d\d?))?"
    rf"(?P<scale>[万亿])? ?(?P<after>{_CURRENCY}|%|k?g|[kcm]m|°[CF])?(?P<close>\))?(?P<minus>-)?",
    re.ASCII,
)
_SPELLINGS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in (".,", ",.")
}
_SIGNS = str.maketrans("−–’", "--'")
_POWERS = {None: 0, "万": 4, "亿": 8}
_SAME_UNIT = {"USD": "$", "US$": "$", "美元": "$", "EUR": "€", "GBP": "£", "元": "¥", "CNY": "¥", "RMB": "¥"}

_TIME = re.compile(
    r"(?:T|,? )(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d{1,9})?)? ?([AP]M)? ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?$", re.I
)
_NUMERIC_DAY = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", re.ASCII)
_DECORATION = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|(?<=\bsep)t\b")
_DAY_FORMATS = [
    "%Y %m %d",
    *(f"{order} {year}" for year in ("%Y", "%y") for order in ("%d %b", "%d %B", "%b %d", "%B %d")),
    "%Y %b %d",
]
_MONTH_FORMATS = ["%Y %m", "%b %Y", "%B %Y", "%m %Y"]


class Number(NamedTuple):
    """As plain digits, under each convention. None where the cell breaks that convention."""

    point: str | None
    comma: str | None
    unit: str


class Day(NamedTuple):
    day_first: str | None
    month_first: str | None


def number_in(cell: str) -> Number | None:
    if PLAIN.fullmatch(cell) and cell[-4:-3] != ".":
        return Number(cell, None if "." in cell else cell, "")
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).translate(_SIGNS).removeprefix("'"))
    if not match or bool(match["open"] or match["inner"] == "(") != bool(match["close"]):
        return None
    negative = "-" in (match["sign"], match["inner"], match["minus"]) or bool(match["close"])
    power = int(match["power"] or 0) + _POWERS[match["scale"]]
    point, comma = (_plain(match["digits"], mark, negative, power) for mark in ".,")
    unit = match["before"] or match["after"] or ""
    return Number(point, comma, _SAME_UNIT.get(unit, unit)) if point or comma else None


def _plain(digits: str, mark: str, negative: bool, power: int) -> str | None:
    if not (parts := _SPELLINGS[mark].fullmatch(digits)):
        return None
    whole = re.sub(r"\D", "", parts[1]) or "0"
    text = format(Decimal(f"{'-' * negative}{whole}.{parts[2] or ''}e{power}"), "f")
    whole, point, fraction = text.partition(".")
    text = whole + point + fraction[:18]
    return text if PLAIN.fullmatch(text) else None


def day_in(cell: str) -> Day | None:
    """A month alone is `2024-03`. A time of day is kept as written, whatever its zone."""
    if len(cell) > 50:
        return None
    clock = ""
    if time := _TIME.search(cell):
        hour = int(time[1]) % 12 + 12 * (time[4].upper() == "PM") if time[4] else int(time[1])
        if hour > 23 or int(time[2]) > 59 or int(time[3] or 0) > 59:
            return None
        cell, clock = cell[: time.start()], f" {hour:02}:{time[2]}:{time[3] or '00'}".replace(" 00:00:00", "")
    day = _day(cell)
    return day and Day(*(text and text + clock * (len(text) == 10) for text in day))


@lru_cache(maxsize=20_000)
def _day(cell: str) -> Day | None:
    cell = unicodedata.normalize("NFKC", cell).lower()
    if numeric := _NUMERIC_DAY.fullmatch(cell):
        first, _, second, year = numeric.groups()
        spelling = "%d %m " + ("%Y" if len(year) == 4 else "%y")
        day = Day(
            _parsed(f"{first} {second} {year}", spelling), _parsed(f"{second} {first} {year}", spelling)
        )
        return day if any(day) else None
    words = " ".join(re.split(r"[-/.,年月日号 ]+", _DECORATION.sub("", cell))).strip()
    if not re.fullmatch(r"[a-z\d]{1,9}(?: [a-z\d]{1,9}){1,2}", words):
        return None
    whole = words.count(" ") == 2
    found = next(filter(None, (_parsed(words, f) for f in (_DAY_FORMATS if whole else _MONTH_FORMATS))), None)
    return Day(*[found if whole else found[:7]] * 2) if found else None


def _parsed(text: str, spelling: str) -> str | None:
    try:
        day = datetime.datetime.strptime(text, spelling).date()
    except ValueError:
        return None
    return day.isoformat() if 1600 < day.year < 2300 or day.year == 9999 else None


def _serial(cell: str) -> Day | None:
    if not re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", cell):
        return None
    return Day(*[str(datetime.date(1899, 12, 30) + datetime.timedelta(int(cell[:5])))] * 2)


def _compact(cell: str) -> Day | None:
    return _day(f"{cell[:4]}-{cell[4:6]}-{cell[6:]}") if re.fullmatch(r"\d{8}", cell) else None


def _stamp(cell: str) -> Day | None:
    if not re.fullmatch(r"1\d{9}(?:\d{3})?", cell):
        return None
    return day_in(f"{datetime.datetime.fromtimestamp(int(cell[:10]), datetime.UTC):%Y-%m-%d %H:%M:%S}")


# Dates that look like numbers: a spreadsheet's day count, 20240315, Unix time. Only a column's name tells.
DISGUISED_DAYS: list[Callable[[str], Day | None]] = [_serial, _compact, _stamp]
