"""From "weekdays at 9:00" or "每周一 9:00" to cron. A word that is not understood refuses the whole."""

import re
import unicodedata
from collections.abc import Iterator

from croniter import croniter

from engine.schedules.wording import say
from knowledge.errors import BadInput

_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_DIGITS = dict(zip("零一二三四五六七八九两", [*range(10), 2], strict=True))
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CRON_FIELD = rf"(?:[\d*,/#l-]|{'|'.join(_DAYS)}|{_MONTHS})+"
_CRON = re.compile(rf"[\d*][\d*,/-]*(?: {_CRON_FIELD}){{4,5}}", re.ASCII)

_N = r"(?:\d{1,2}|[二三四五]?十[一二三四五六七八九]?|零?[零一二两三四五六七八九])"
_DAY = r"(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?s?\b"
_WEEK, _ZH_DAY = "(?:周|星期|礼拜)", "[日天一二三四五六]"
_PERIOD = "凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|[早晚]"
_LATE = ("pm", "afternoon", "evening", "下午", "傍晚", "晚上", "晚")
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)\b"
_FILLER = r"\b(?:every|each|on|at|the|of|and|in|day|daily|o'clock)\b|每天|每日|[每个的在和及与、,\s]"


class _Unreadable(Exception):
    """Holds the key of the phrase that says why."""


class _Words:
    """The text, from which each reader takes what it understands."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.left))
        self.left = re.sub(pattern, " ", self.left)
        return found


def cron_of(when: str, language: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", when).lower().split())
    try:
        cron = text if _CRON.fullmatch(text) else _read(_Words(text.rstrip(".。")))
        if not croniter.is_valid(cron, second_at_beginning=True):
            raise _Unreadable("unread")
    except _Unreadable as error:
        raise BadInput(say(str(error), language, when=when)) from None
    return cron


def _read(words: _Words) -> str:
    interval, dates = _interval(words), _dates(words)
    times, days = list(_times(words)), sorted(set(_weekdays(words)))
    weekly = words.take(r"\bweek(?:ly)?\b|每周")
    words.take(_FILLER)
    if words.left.strip() or (weekly and not days) or (dates and days) or (interval and times):
        raise _Unreadable("unread")
    if not interval and len({minute for _, minute in times}) != 1:
        raise _Unreadable("minutes_differ" if times else "no_time")
    clock = interval or f"{times[0][1]} {','.join(str(hour) for hour, _ in sorted(set(times)))}"
    return f"{clock} {','.join(dates) or '*'} * {','.join(map(str, days)) or '*'}"


def _interval(words: _Words) -> str:
    """Cron's minute and hour."""
    words.left = re.sub(
        "半个?小时|half(?: an)? hour", "30 minutes", words.left.replace("hourly", "every hour")
    )
    found = words.take(rf"(?:every |每隔? ?)({_N})? ?(?:(minutes?|mins?|分钟)|hours?|个?小时)")
    if not found:
        return ""
    count, in_minutes = _number(found[0][1] or "1"), bool(found[0][2])
    if len(found) > 1 or not count or (60 if in_minutes else 24) % count:
        raise _Unreadable("uneven")
    return f"*/{count} *" if in_minutes else f"0 */{count}"


def _dates(words: _Words) -> list[str]:
    if not words.take(r"\bmonth(?:ly)?\b|每个?月"):
        return []
    dates = [str(_number(m[1] or m[0][:-2])) for m in words.take(rf"({_N}) ?[号日]|\b{_ORDINAL}")]
    dates += ["1"] * len(words.take(r"\bfirst\b|第一天"))
    dates += ["L"] * len(words.take(r"\blast day\b|最后一天"))
    if not dates:
        raise _Unreadable("unread")
    return dates


def _times(words: _Words) -> Iterator[tuple[int, int]]:
    yield from ((12 * (found[0] == "noon"), 0) for found in words.take(r"\b(?:noon|midnight)\b"))
    periods = [found[1] for found in words.take(r"\b(morning|afternoon|evening)s?\b")]
    if len(periods) > 1:
        raise _Unreadable("unread")
    period = "".join(periods)
    # In 每周二十点, the 二 is the day's.
    chinese = rf"(?<![周期拜\d])({_N}) ?[点时](?:(半)|({_N})分?|整|钟)?"
    for found in words.take(rf"({_PERIOD})? ?(?:{chinese}|(?<![\d周期])(\d\d?):(\d\d)(?!\d| ?[ap]\.?m))"):
        period = found[1] or period  # 下午3点和5点
        yield _clock(found[2] or found[5], "30" if found[3] else found[4] or found[6], period)
    english = words.take(
        r"(?:(?<=at )|(?<=and )|\b(?=[\d:.]+ ?[ap]))(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\b\.?)?(?![\d:])"
    )
    if len({bool(found[3]) for found in english}) > 1:  # "at 2 and 5pm"
        raise _Unreadable("unread")
    yield from (_clock(found[1], found[2], f"{found[3]}m" if found[3] else period) for found in english)


def _clock(hour_text: str, minute_text: str | None, period: str) -> tuple[int, int]:
    hour, minute = _number(hour_text), _number(minute_text or "0")
    night = period in ("evening", "晚上", "晚") and not 4 < hour % 12 < 12  # which day's is 晚上12点?
    if hour > 23 or minute > 59 or night or (period in ("am", "pm") and not 1 <= hour <= 12):
        raise _Unreadable("unread")
    if period in _LATE or (period == "中午" and hour < 4):
        return hour % 12 + 12, minute
    return 0 if hour == 12 and period in ("am", "凌晨") else hour, minute


def _weekdays(words: _Words) -> Iterator[int]:
    if words.take(r"\b(?:week|work(?:ing)? ?|business )days?\b|工作日"):
        yield from range(1, 6)
    if words.take(r"\bweekends?\b|周末"):
        yield from (0, 6)
    spans = rf"\b({_DAY}) ?(?:-|to|through) ?({_DAY})|{_WEEK}({_ZH_DAY})[到至~-]{_WEEK}?({_ZH_DAY})"
    for found in words.take(spans):
        first, last = (_day(name) for name in found.groups() if name)
        yield from (day % 7 for day in range(first, first + (last - first) % 7 + 1))
    yield from (_day(found[0]) for found in words.take(rf"\b{_DAY}"))
    for found in words.take(rf"{_WEEK}({_ZH_DAY}(?:[、,和]?{_ZH_DAY})*)"):
        yield from map(_day, re.findall(_ZH_DAY, found[1]))


def _day(name: str) -> int:
    return _DAYS.index(name[:3]) if name.isascii() else _DIGITS.get(name, 0)


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return _DIGITS.get(tens, 1) * 10 * bool(ten) + _DIGITS.get(ones[-1:], 0)
