"""Stretches of time as people write them, in English or Chinese. The work is all in the zone of `now`."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from engine.catalog.fitness import refusals
from knowledge.errors import BadInput
from knowledge.terms import fold

_ANY = re.compile(r"any|any ?time|all|ever|不限|全部|任意")
_RANGE = re.compile(r"(?:from |between |从)?(.+?)(?: ?\.\. ?| (?:to|until|and|through|-) |[至到~–—])(.+)")
_SINCE = re.compile(r"(?:since |from |自从|自|从)(.+?)(?:以来|起|开始)?|(.+?)(?:以来|起|至今)")
_NUMBERS = (re.findall(r"\w+", "one two three four five six seven eight nine ten"), "一二三四五六七八九十")
_COUNTS = {word: n for words in _NUMBERS for n, word in enumerate(words, 1)} | {"a": 1, "an": 1, "两": 2}
_UNITS = {"h": "hours", "d": "days", "w": "weeks", "m": "months"}
_UNITS |= {"小": "hours", "天": "days", "日": "days", "周": "weeks", "星": "weeks", "月": "months"}
_LENGTH = re.compile(
    rf"(?:(?:in )?the )?(?:last |past |最近|过去|近)?(\d{{1,4}}|{'|'.join(_COUNTS)})?? ?"
    r"(hours?|days?|weeks?|months?|(?<=\d)[hdw]|个?小时|天|周|个?星期|个月)(?: ago|前|内)?"
)
_NAMED = {  # the unit, and how many of them back
    ("days", 0): "today|今天|今日",
    ("days", 1): "yesterday|昨天|昨日",
    ("days", 2): "前天",
    ("weeks", 0): "this week|本周|这周|这个?星期",
    ("weeks", 1): "(?:last|previous) week|上周|上个?星期",
    ("months", 0): "this month|本月|这个月",
    ("months", 1): "(?:last|previous) month|上个?月",
}
_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_WEEKDAY = re.compile(r"(last |上个?|this |本|这)?(?:([a-z]{3,9})|(?:周|星期)([一二三四五六日天]))")
_WEEK = re.compile(r"(\d{4})-?w(\d\d?)")
_EITHER_WAY = re.compile(r"(\d\d?)[./-](\d\d?)(?:[./-]\d{2,4})?(?: |$)")


@dataclass(frozen=True)
class Period:
    start: datetime | None
    end: datetime | None  # the first moment after it


def zone_named(name: str | None, language: str) -> tzinfo:
    from tzlocal import get_localzone

    try:
        return ZoneInfo(name) if name else get_localzone()
    except (LookupError, ValueError, OSError):
        if not name:
            return UTC
        raise BadInput(refusals("bad_zone", language, text=name[:64])) from None


def period(
    now: datetime,
    language: str,
    *,
    since: str = "",
    until: str = "",
    during: str = "",
    otherwise: str = "any",
) -> Period:
    """`until` includes the whole of the day that it names. `otherwise` reaches back from the end."""

    def read(text: str, moment: datetime = now) -> tuple[Period, bool]:
        words = " ".join(fold(text[:100]).split()).strip(".。")
        try:
            if (
                opened := _SINCE.fullmatch(words)
                if not _RANGE.fullmatch(words.removesuffix("至今"))
                else None
            ):
                return Period(_stretch(opened[1] or opened[2], moment).start, None), False
            if ends := _RANGE.fullmatch(words):
                last = _stretch(ends[2].strip(), moment)
                return Period(_stretch(ends[1].strip(), moment).start, last.end or last.start), True
            return _stretch(words, moment), False
        except _Ambiguous:
            raise BadInput(refusals("ambiguous_date", language, text=text[:100])) from None
        except (ValueError, OverflowError):
            raise BadInput(refusals("bad_date", language, text=text[:100])) from None

    whole = read(during)[0] if during else Period(None, None)
    start, end = whole.start, whole.end
    if since:
        first, is_range = read(since)
        start, end = first.start, first.end if is_range else end
    if until:
        last = read(until)[0]
        end = last.end or last.start
    if not (since or during):
        start = read(otherwise, end or now)[0].start
    if start and start >= (end or now):
        raise BadInput(refusals("backwards", language, start=f"{start:%Y-%m-%d %H:%M}"))
    return Period(start, end)


class _Ambiguous(ValueError):
    """Such as 01/02/2027."""


def _stretch(words: str, now: datetime) -> Period:
    from dateutil.relativedelta import relativedelta

    today = datetime.combine(now, time(), now.tzinfo)
    monday = today - timedelta(days=today.weekday())
    if _ANY.fullmatch(words):
        return Period(None, None)
    if words in ("now", "现在"):
        return Period(now, now)
    for (unit, back), names in _NAMED.items():
        if re.fullmatch(names, words):
            one = relativedelta(**{unit: 1})  # type: ignore[arg-type]
            start = {"days": today, "weeks": monday, "months": today.replace(day=1)}[unit] - one * back
            return Period(start, start + one)
    if length := _LENGTH.fullmatch(words):
        count, unit = _COUNTS.get(length[1]) or int(length[1] or 1), _UNITS[length[2].lstrip("个")[0]]
        if unit == "hours":  # which, unlike days, are the same length when the clocks change
            return Period((now.astimezone(UTC) - timedelta(hours=count)).astimezone(now.tzinfo), None)
        return Period(now - relativedelta(**{unit: count}), None)  # type: ignore[arg-type]
    if week := _WEEK.fullmatch(words):
        start = datetime.combine(date.fromisocalendar(int(week[1]), int(week[2]), 1), time(), now.tzinfo)
        return Period(start, start + timedelta(weeks=1))
    if day := _weekday(words, today, monday):
        return Period(day, day + timedelta(days=1))
    return _dated(words, now)


def _weekday(words: str, today: datetime, monday: datetime) -> datetime | None:
    named = _WEEKDAY.fullmatch(words)
    if not named:
        return None
    which, english, chinese = named.groups("")
    numbers = [n for n, day in enumerate(_DAYS) if day.startswith(english)] if english else []
    if not (numbers or chinese):
        return None
    day = monday + timedelta(days=min("一二三四五六日天".index(chinese), 6) if chinese else numbers[0])
    # 上周一 is in last week, while "last Monday" is the latest before today.
    earlier = which.startswith("上") or day > today or (which == "last " and day == today)
    return day - timedelta(weeks=earlier)


def _dated(words: str, now: datetime) -> Period:
    """A date without its year is the latest such date, unless it is only days away."""
    from dateutil import parser
    from dateutil.relativedelta import relativedelta

    if (both := _EITHER_WAY.match(words)) and both[1] != both[2] and max(int(both[1]), int(both[2])) <= 12:
        raise _Ambiguous
    months = {f"{n}月": f" {date(2000, n, 1):%b} " for n in range(1, 13)}
    words = re.sub(r"0?(\d\d?月)", lambda month: months.get(month[1], month[0]), words)
    words = re.sub("[年日号]", " ", words).upper()
    # What the text leaves out is what differs between readings with two different defaults.
    one, other = (parser.parse(words, default=d) for d in (datetime(2000, 1, 1), datetime(2004, 3, 2, 1)))
    if one.month != other.month:
        raise ValueError(words)
    start = one.astimezone(now.tzinfo) if one.tzinfo else one.replace(tzinfo=now.tzinfo)
    if one.year != other.year:
        years = (start + relativedelta(year=now.year + step) for step in (1, 0, -1))
        start = next(day for day in years if day <= now + timedelta(days=7))
    if one.hour == other.hour:
        return Period(start, start)
    return Period(start, start + (relativedelta(days=1) if one.day == other.day else relativedelta(months=1)))
