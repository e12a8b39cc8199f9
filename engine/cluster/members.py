"""The processes on one database. Each leaves a heartbeat, and the work of a silent one is taken over."""

import asyncio
import contextlib
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any

import structlog
from sqlalchemy import Engine, extract, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from engine.cluster.bus import Bus
from engine.rounds import Rounds
from engine.settings import Settings
from engine.tables import members
from knowledge.errors import Misconfigured

log = structlog.get_logger()

BEAT_SECONDS = 2
SILENT_SECONDS = 15
_BEATS_A_SWEEP = 30  # in case a process died while it was taking over
_NOW = extract("epoch", func.clock_timestamp())  # the database's clock, since machines' clocks differ
_SILENT = members.c.beat < _NOW - SILENT_SECONDS
_WORKERS = select(func.count()).where(members.c.works, ~_SILENT)


class Members:
    def __init__(self, database: Engine, bus: Bus, settings: Settings) -> None:
        self._database, self._bus = database, bus
        here = f"{settings.home} on {socket.gethostname()}"
        # Empty where the store is one that every process can reach.
        self._places = {
            "vectors": "" if settings.chroma_url else here,
            "files": "" if settings.files_url else here,
        }
        self.workers_seen = 0  # at the last beat
        self._works = False
        self._changed = asyncio.Event()
        bus.on("members", lambda _: self._changed.set())

    def require_same_stores(self) -> None:
        with self._database.connect() as connection:
            for other in connection.execute(select(members).where(~_SILENT)).mappings():
                for store, variable in (("vectors", "COPYDESK_CHROMA_URL"), ("files", "COPYDESK_FILES_URL")):
                    if other[store] != self._places[store]:
                        raise Misconfigured(
                            f"This process and another on its database would keep their {store} apart, in "
                            f"{other[store] or self._places[store]}. Give them all the same {variable}."
                        )

    def show_working(self, works: bool) -> None:
        self._works = works
        self._changed.set()

    def join(self) -> None:
        with self._database.begin() as connection:
            row = insert(members).values(id=self._bus.id, works=self._works, beat=_NOW, **self._places)
            connection.execute(row.on_conflict_do_nothing())

    def leave(self) -> None:
        with contextlib.suppress(DBAPIError), self._database.begin() as connection:
            connection.execute(members.delete().where(members.c.id == self._bus.id))
            self._bus.send(connection, "members")

    def present(self) -> set[str]:
        with self._database.connect() as connection:
            return set(connection.scalars(select(members.c.id)))

    def workers(self) -> int:
        with self._database.connect() as connection:
            return connection.scalar(_WORKERS) or 0

    async def keep_up(
        self,
        in_thread: Callable[..., Awaitable[Any]],
        take_over: Callable[[], Awaitable[None]],
        give_up: Callable[[], None],
    ) -> None:
        """`give_up` is called when the others have taken this process for dead."""
        steady_since, last, beats = time.monotonic(), time.monotonic(), 0
        sweeps = Rounds(take_over)
        while True:
            changed = self._changed.is_set()
            self._changed.clear()
            try:
                # After the database was away all beats are old, so the others get time to show themselves.
                if (now := time.monotonic()) - last > SILENT_SECONDS / 3:
                    steady_since = now
                known, buried = await in_thread(self._beat, now - steady_since > SILENT_SECONDS)
                last = now
                if not known:
                    log.warning("taken_for_dead")
                    give_up()
                    await take_over()
                    await in_thread(self.join)
                elif changed or buried or not beats % _BEATS_A_SWEEP:
                    with contextlib.suppress(TimeoutError):  # it goes on, but must not hold up the beat
                        async with asyncio.timeout(BEAT_SECONDS):
                            await sweeps.result()
                beats += 1
            except Exception as error:  # the heartbeat must outlive whatever goes wrong
                log.info("heartbeat_failed", error=type(error).__name__)
                steady_since, beats = time.monotonic(), 0
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._changed.wait()

    def _beat(self, may_bury: bool) -> tuple[bool, int]:
        with self._database.begin() as connection:
            mine = members.update().where(members.c.id == self._bus.id)
            known = connection.execute(mine.values(beat=_NOW, works=self._works))
            self.workers_seen = connection.scalar(_WORKERS) or 0
            buried = connection.execute(members.delete().where(_SILENT)).rowcount if may_bury else 0
            if buried:
                log.warning("members_fell_silent", count=buried)
        return bool(known.rowcount), buried
