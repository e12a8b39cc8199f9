"""The schedules in SQL. Every call blocks."""

import itertools
import time
import uuid
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field, computed_field
from sqlalchemy import ColumnElement, Engine, func, select

from engine.record.messages import Ask
from engine.schedules.tables import firings, schedules
from engine.schedules.times import times_after
from knowledge.database import lock

SHOWN_TIMES = 3


class Last(BaseModel):
    time: float
    run_id: str | None = None
    error: str | None = None  # why no run started


class Schedule(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:12])
    owner: str
    created: float = Field(default_factory=time.time)
    when: str
    cron: str
    timezone: str
    ask: Ask
    due: float | None = Field(default=None, exclude=True)
    last: Last | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def paused(self) -> bool:
        return self.due is None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def next(self) -> list[datetime]:
        times = times_after(self.cron, self.timezone, time.time())
        return [] if self.paused else list(itertools.islice(times, SHOWN_TIMES))

    def due_after(self, moment: float) -> float | None:
        return next((due.timestamp() for due in times_after(self.cron, self.timezone, moment)), None)


class Firing(BaseModel):
    id: str
    owner: str
    schedule_id: str
    created: float
    ask: Ask
    settled: bool = False
    error: str | None = None


class Store:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, schedule: Schedule, limit: int) -> bool:
        """False if its owner already has as many as the limit."""
        row = schedule.model_dump(mode="json", exclude={"when", "paused", "next", "last"})
        with self._database.connect() as connection:
            lock(connection, f"schedules of {schedule.owner}")
            connection.execute(schedules.insert().values(words=schedule.when, due=schedule.due, **row))
            held = select(func.count()).where(schedules.c.owner == schedule.owner)
            if fits := connection.execute(held).scalar_one() <= limit:
                connection.commit()
        return fits

    def of(self, owner: str) -> list[Schedule]:
        return self._schedules(schedules.c.owner == owner)

    def overdue(self, now: float) -> list[Schedule]:
        return self._schedules(schedules.c.due <= now)

    def active(self) -> dict[str, tuple[str, str]]:
        """Cron and zone, by id."""
        query = select(schedules.c.id, schedules.c.cron, schedules.c.timezone).where(
            schedules.c.due.is_not(None)
        )
        with self._database.connect() as connection:
            return {row.id: (row.cron, row.timezone) for row in connection.execute(query)}

    def set_due(self, schedule: Schedule, due: float | None) -> None:
        with self._database.begin() as connection:
            connection.execute(schedules.update().filter_by(id=schedule.id).values(due=due))
            if due is None:
                connection.execute(firings.delete().filter_by(schedule_id=schedule.id, settled=False))

    def remove(self, schedule: Schedule) -> None:
        with self._database.begin() as connection:
            connection.execute(schedules.delete().filter_by(id=schedule.id))
            connection.execute(firings.delete().filter_by(schedule_id=schedule.id, settled=False))

    def fire(self, schedule: Schedule, now: float) -> None:
        """One firing stands for every time missed. Of several processes, only one moves `due` on."""
        key = uuid.uuid5(uuid.NAMESPACE_URL, f"schedule/{schedule.id}/{schedule.due}")
        ask = schedule.ask.model_copy(update={"thread": str(key)})
        firing = Firing(id=key.hex, owner=schedule.owner, schedule_id=schedule.id, created=now, ask=ask)
        unmoved = schedules.update().filter_by(id=schedule.id, due=schedule.due)
        with self._database.begin() as connection:
            if connection.execute(unmoved.values(due=schedule.due_after(now))).rowcount:
                connection.execute(firings.insert(), firing.model_dump(mode="json"))

    def settle(self, firing: Firing, error: str | None) -> None:
        last = Last(time=firing.created, run_id=None if error else firing.id, error=error).model_dump()
        waiting = firings.update().filter_by(id=firing.id, settled=False)
        with self._database.begin() as connection:
            # The schedule first, as elsewhere, so that two transactions cannot wait for each other.
            connection.execute(schedules.update().filter_by(id=firing.schedule_id).values(last=last))
            connection.execute(waiting.values(settled=True, error=error))

    def firings(self, **equal: Any) -> list[Firing]:
        query = select(firings).filter_by(**equal).order_by(firings.c.created)
        with self._database.connect() as connection:
            return [Firing(**row) for row in connection.execute(query).mappings()]

    def forget(self, firing: Firing) -> None:
        with self._database.begin() as connection:
            connection.execute(firings.delete().filter_by(id=firing.id))

    def _schedules(self, condition: ColumnElement[bool]) -> list[Schedule]:
        query = select(schedules).where(condition).order_by(schedules.c.created)
        with self._database.connect() as connection:
            return [Schedule(when=row["words"], **row) for row in connection.execute(query).mappings()]
