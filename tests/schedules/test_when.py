import contextlib
import itertools
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.schedules.times import times_after
from engine.schedules.when import cron_of
from knowledge.errors import BadInput

READINGS = {
    "0 9 * * 1,2,3,4,5": [
        "weekdays at 9:00",
        "Every weekday at 9am.",
        "at 9 a.m. on working days",
        "Mon-Fri 09:00",
        "monday to friday at 9",
        "工作日 9:00",
        "每个工作日早上九点",
        "周一到周五上午9点",
        "每周一至五 ９：００",
    ],
    "0 9 * * 1": [
        "每周一 9:00",
        "每周一9:00",
        "每周一9点",
        "每星期一九点整",
        "Mondays at 9",
        "weekly on Monday at 9:00",
    ],
    "0 10 * * 2": ["每周二十点", "every Tuesday at 10 o'clock"],
    "30 17 * * 1,4": [
        "Mondays and Thursdays at 5:30pm",
        "mon, thurs 5.30 PM",
        "每周一、四下午5点半",
        "周一和周四 17:30",
    ],
    "0 8 * * 1,3,5": ["每周一三五 8:00"],
    "5 20 * * 0,6": ["weekends at 20:05", "周末晚上八点零五分", "Sat-Sun 8:05 pm"],
    "0 0 * * *": ["daily at midnight", "every day at 12am", "每天凌晨12点", "每天零点"],
    "0 12 * * *": ["every day at noon", "12pm", "每天中午12点"],
    "0 18 * * *": ["every evening at 6", "每晚6点", "每天晚上 6:00", "每日十八点"],
    "0 9,17 * * *": [
        "every day at 9:00 and 17:00",
        "at 9am and 5pm",
        "每天上午9点和下午5点",
        "at 9:00 and 5:00pm",
    ],
    "0 9 1 * *": [
        "monthly on the 1st at 9:00",
        "the first day of every month at 9",
        "每月1号 9:00",
        "每月一日九点",
    ],
    "0 9 1,15 * *": ["1st and 15th of each month at 9am", "每月1号和15号9点"],
    "0 18 L * *": ["on the last day of the month at 18:00", "每月最后一天下午6点"],
    "0 */1 * * *": ["hourly", "every hour", "每小时"],
    "0 */2 * * 1,2,3,4,5": ["every 2 hours on weekdays", "工作日每隔两个小时"],
    "*/30 * * * *": ["every 30 minutes", "every half hour", "每半小时", "每三十分钟", "*/30  * * * *"],
    "0 9 * * mon-fri": ["0 9 * * MON-FRI"],
}


@pytest.mark.parametrize(("when", "cron"), [(when, cron) for cron, ways in READINGS.items() for when in ways])
def test_words_become_cron(when, cron):
    assert cron_of(when, "en") == cron


@pytest.mark.parametrize(
    "when",
    [
        *(
            "",
            "soon",
            "every day",
            "每周一",
            "weekly at 9:00",
            "每周 9:00",
            "monthly at 9:00",
            "tomorrow at 9:00",
        ),
        *("every other Monday at 9:00", "每两周 9:00", "weekdays except Friday at 9", "every 2 days at 9:00"),
        *("first Monday of the month at 9", "daily at 25:00", "9:60", "at 13pm", "at 2 and 5pm", "晚上12点"),
        *("every 7 hours", "every 0 minutes", "at 9:00 and 17:30", "weekdays at 9:00 EST", "每月32号 9:00"),
        *("61 * * * *", "H 9 * * *", "* * * *", "下周一 9:00", "every 2 hours from 9:00 to 17:00"),
    ],
)
def test_what_is_not_wholly_understood_is_refused(when):
    with pytest.raises(BadInput):
        cron_of(when, "en")


def coming(cron, zone, after, count=3):
    times = times_after(cron, zone, datetime.fromisoformat(after).timestamp())
    return [f"{time:%d %H:%M%z}" for time in itertools.islice(times, count)]


def test_daylight_saving():
    new_york = "America/New_York"
    assert coming("0 9 * * *", new_york, "2026-03-07T00:00-05:00", 2) == ["07 09:00-0500", "08 09:00-0400"]
    assert coming("30 2 * * *", new_york, "2026-03-08T00:00-05:00", 2) == ["08 03:30-0400", "09 02:30-0400"]
    assert coming("30 2 * * *", new_york, "2026-03-08T03:10-04:00", 1) == ["08 03:30-0400"]
    assert coming("30 1 * * *", new_york, "2026-11-01T00:00-04:00", 2) == ["01 01:30-0400", "02 01:30-0500"]
    assert coming("30 1 * * *", new_york, "2026-11-01T01:10-05:00", 1) == ["02 01:30-0500"]
    assert coming("0 9 * * 1", "Asia/Shanghai", "2026-03-01T23:00+00:00", 1) == ["02 09:00+0800"]


@settings(derandomize=True, max_examples=100, database=None, deadline=None)
@given(
    st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    st.integers(0, 23),
    st.sampled_from(["2026-03-27", "2026-04-02", "2026-09-03", "2026-10-01", "2026-10-22"]),
)
def test_a_daily_time_comes_once_each_day(zone, hour, start):
    after, days = datetime.fromisoformat(f"{start}T00:00Z").timestamp(), []
    for _ in range(7):
        due = next(times_after(f"15 {hour} * * *", zone, after))
        after, days = due.timestamp(), [*days, due.toordinal()]
    assert days == list(range(days[0], days[0] + 7))


PIECES = [
    *"每周一二十两点半分月号天 :,-*/#0129",
    "at ",
    "pm",
    "every ",
    "mon",
    "hour",
    "month",
    "1st",
    "l",
    "²",
    "٣",
]


@settings(derandomize=True, max_examples=500, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_words_give_a_schedule_or_a_refusal(when):
    with contextlib.suppress(BadInput):
        assert next(times_after(cron_of(when, "en"), "UTC", 0)).timestamp() > 0
