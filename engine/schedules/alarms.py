"""Each active schedule is one of DBOS's too, whose scheduler rings at its times in its zone."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

from dbos import DBOS, error

_PREFIX = "schedule-"

# Empty in a passing command, so that what comes due while one runs is left for a server.
listeners: set[Callable[[], None]] = set()


@DBOS.workflow(name="schedule_rings")
async def _ring(due: Any, context: Any) -> None:
    for listener in listeners:
        listener()


async def set_alarms(wanted: Mapping[str, tuple[str, str]]) -> None:
    """DBOS's backfill stays off: it makes up every missed time, and none before the first that it rang."""
    names = {_PREFIX + key: times for key, times in wanted.items()}
    held = {row["schedule_name"] for row in await DBOS.list_schedules_async(schedule_name_prefix=_PREFIX)}
    for name in held - names.keys():
        await DBOS.delete_schedule_async(name)
    for name in names.keys() - held:
        cron, zone = names[name]
        with contextlib.suppress(error.DBOSException):  # another process was quicker
            await DBOS.create_schedule_async(
                schedule_name=name, workflow_fn=_ring, schedule=cron, cron_timezone=zone
            )
