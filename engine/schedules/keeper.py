"""Starts the runs that are due: when DBOS rings, at start-up, and at intervals for any that it missed."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

import structlog
from sqlalchemy.exc import DBAPIError

from engine.people.tallies import Throttled
from engine.schedules import alarms
from engine.schedules.store import Firing, Store
from engine.schedules.wording import say
from knowledge.errors import CopydeskError, StoreUnavailable

if TYPE_CHECKING:
    from engine.desk import Desk

LOOK_SECONDS = 30
PATIENCE_SECONDS = 3600  # with an owner who is over a limit that passes
LOADING_SECONDS = 120

log = structlog.get_logger()


class Keeper:
    def __init__(self, desk: "Desk", store: Store) -> None:
        self._desk, self._store = desk, store
        self._woken = asyncio.Event()
        self.on_duty = False

    def wake(self) -> None:
        self._woken.set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Only for a process that stays."""
        task, self.on_duty = asyncio.create_task(self._keep()), True
        alarms.listeners.add(self.wake)
        try:
            yield
        finally:
            alarms.listeners.discard(self.wake)
            task.cancel()

    async def _keep(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._look()
            except (StoreUnavailable, DBAPIError):
                log.warning("schedules_unavailable")
            except Exception:
                log.exception("schedules_failed")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._woken.wait()

    async def _look(self) -> None:
        desk, store = self._desk, self._store
        await desk.in_thread(self._fire_overdue)
        await alarms.set_alarms(await desk.in_thread(store.active))
        if await desk.in_thread(store.firings, settled=False):
            await self._models_loaded()
            for firing in await desk.in_thread(store.firings, settled=False):
                await self._start(firing)

    def _fire_overdue(self) -> None:
        for schedule in self._store.overdue(now := time.time()):
            if self._desk.accounts.by_id(schedule.owner):
                self._store.fire(schedule, now)
            else:
                self._store.set_due(schedule, None)  # a removed user's

    async def _start(self, firing: Firing) -> None:
        """After a crash this is done again, and the run's id keeps it from being a second run."""
        error = None
        try:
            await self._desk.runs.start(firing.owner, firing.ask, run_id=firing.id)
        except (StoreUnavailable, DBAPIError):
            raise
        except CopydeskError as refusal:
            if isinstance(refusal, Throttled) and time.time() < firing.created + PATIENCE_SECONDS:
                return
            error = str(refusal)
        except Exception:
            log.exception("schedule_not_started")
            error = say("broke", firing.ask.language or "en")
        await self._desk.in_thread(self._store.settle, firing, error)

    async def _models_loaded(self) -> None:
        """A run that is made up at start-up should be as good as one at any other time."""
        desk, deadline = self._desk, time.monotonic() + LOADING_SECONDS
        desk.warm()
        while not desk.ready and time.monotonic() < deadline:
            if any(state.stage == "failed" for state in desk.model_states()):
                return
            await asyncio.sleep(0.2)
