"""This process's part in a cluster: joining it, taking work, and leaving it tidily."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from engine.cluster.bus import Bus
from engine.cluster.members import Members
from engine.cluster.tickets import Tickets
from engine.rounds import Rounds
from engine.scheduling import imports, scheduler
from engine.settings import Settings

T = TypeVar("T")

# Whether a process takes runs and imports. A passing command does so only where nobody else would.
Works = Literal["yes", "no", "if_alone"]


class Cluster:
    def __init__(self, database: Engine, settings: Settings, works: Works) -> None:
        self.bus = Bus(database)
        self.members = Members(database, self.bus, settings)
        self.tickets = Tickets(database, self.bus)
        self.members.require_same_stores()
        self.works = works == "yes" or (works == "if_alone" and not self.members.workers())
        self._lasting = works == "yes"
        self._database, self._settings = database, settings
        # Its own, so that a busy process is not taken for dead.
        self._thread = ThreadPoolExecutor(1, "heartbeat")
        self._rings = Rounds(self._ring)
        self.bus.on("queue", lambda _: scheduler.wake())

    @contextlib.asynccontextmanager
    async def running(
        self, url: str, open_job: scheduler.OpenJob, load_models: Callable[[], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Leaving lets the work under way finish, for a while. `members.leave` then hands the rest over."""
        await self._in_thread(self.members.join)
        queues = [imports.QUEUE] if self._lasting else None if self.works else []
        scheduler.launch(url, open_job, member=self.bus.id, queues=queues)
        await scheduler.open_queues(self._settings.runs_a_worker)
        tasks = [
            asyncio.create_task(self.bus.listen()),
            asyncio.create_task(self.members.keep_up(self._in_thread, self._take_over, scheduler.give_up)),
        ]
        self.members.show_working(queues is None)
        loading = asyncio.create_task(self._take_runs(load_models)) if self._lasting else None
        try:
            yield
        finally:
            if loading:
                loading.cancel()
            self.members.show_working(False)
            await scheduler.drain(self._settings.stop_seconds if self._lasting else 0)
            scheduler.shut_down()
            for task in tasks:
                task.cancel()

    async def staffed(self) -> bool:
        """Whether any process takes runs. Only a no is worth a query."""
        return bool(self.members.workers_seen or await self._in_thread(self.members.workers))

    async def _take_runs(self, load_models: Callable[[], Awaitable[None]]) -> None:
        """Not sooner, or it would answer worse than a worker that is ready."""
        await load_models()
        scheduler.listen_to_all()
        self.members.show_working(True)

    def ring(self) -> None:
        """Tells the workers that the queue has a new run. A burst of runs shares one notice."""
        self._rings.ask()

    async def _ring(self) -> None:
        def send() -> None:
            with contextlib.suppress(DBAPIError), self._database.begin() as connection:  # they poll too
                self.bus.send(connection, "queue")

        scheduler.wake()
        await self._in_thread(send)

    async def _take_over(self) -> None:
        await scheduler.take_over(lambda: self._in_thread(self.members.present))

    def _in_thread(self, function: Callable[..., T], *args: Any) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, function, *args)
