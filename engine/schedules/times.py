"""When a schedule is due, by the clock on the wall in its zone."""

import itertools
from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from croniter import CroniterBadDateError, croniter


def times_after(cron: str, zone: str, after: float) -> Iterator[datetime]:
    """A time that daylight saving skips comes as much later, and one that it repeats comes once."""
    place = ZoneInfo(zone)
    for wall in _wall_times(cron, _earliest_wall(after, place)):
        if (moment := wall.replace(tzinfo=place, fold=0).timestamp()) > after:
            after = moment
            yield datetime.fromtimestamp(moment, place)


def shortest_gap(cron: str) -> float | None:
    """In seconds. None if it never comes."""
    times = itertools.islice(_wall_times(cron, datetime.now().replace(microsecond=0)), 100)
    return min(((later - one).total_seconds() for one, later in itertools.pairwise(times)), default=None)


def _earliest_wall(moment: float, place: ZoneInfo) -> datetime:
    """What the clock shows, or would show had it not been put forward in the last hour."""
    readings = (datetime.fromtimestamp(moment - back, place) + timedelta(seconds=back) for back in (0, 3600))
    return min(reading.replace(tzinfo=None) for reading in readings)


def _wall_times(cron: str, start: datetime) -> Iterator[datetime]:
    times = croniter(cron, start, second_at_beginning=True)
    try:
        while True:
            yield times.get_next(datetime)
    except CroniterBadDateError:
        return
