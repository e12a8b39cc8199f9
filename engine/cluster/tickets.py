"""One queue for each model server, across all processes: a call goes when few tickets are before it."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Engine, select, text
from sqlalchemy.exc import DBAPIError

from engine.cluster.bus import Bus
from engine.tables import members, tickets
from knowledge.database import lock

T = TypeVar("T")

_LOOK_AGAIN_SECONDS = 1


class Tickets:
    def __init__(self, database: Engine, bus: Bus) -> None:
        self._database, self._bus = database, bus
        self._thread = ThreadPoolExecutor(1, "tickets")  # one, so that a return never overtakes its ticket
        self._spent: set[str] = set()  # still to be returned
        self._moved = asyncio.Event()
        bus.on("tickets", lambda _: self._wake())

    @contextlib.asynccontextmanager
    async def take(
        self, server: str, limit: int, on_queue: Callable[[bool], None] | None
    ) -> AsyncIterator[None]:
        ticket, on_queue = uuid.uuid4().hex, on_queue or (lambda _: None)
        try:
            moved = self._moved
            if not await self._admitted(ticket, server, limit):
                on_queue(True)
                try:
                    while True:
                        with contextlib.suppress(TimeoutError):
                            # Not wait_for, which on Python 3.11 swallows a Stop as the line moves.
                            async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                                await moved.wait()
                        moved = self._moved
                        if await self._admitted(ticket, server, limit):
                            break
                finally:
                    on_queue(False)
            yield
        finally:
            self._spent.add(ticket)
            self._return_spent()

    async def _admitted(self, ticket: str, server: str, limit: int) -> bool:
        try:
            return ticket in await self._in_thread(self._first, ticket, server, limit)
        except DBAPIError:
            return False

    def _return_spent(self) -> None:
        def done(returning: asyncio.Future[None]) -> None:
            if returning.cancelled() or returning.exception():
                returning.get_loop().call_later(_LOOK_AGAIN_SECONDS, self._return_spent)
            else:
                self._spent -= spent
                self._wake()

        if spent := set(self._spent):
            self._in_thread(self._delete, spent).add_done_callback(done)

    def _wake(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()

    def _first(self, ticket: str, server: str, limit: int) -> list[str]:
        # The tickets of a process that is gone count for nothing.
        line = select(tickets.c.id).join(members, members.c.id == tickets.c.member)
        with self._database.begin() as connection:
            if not connection.scalar(select(tickets.c.id).where(tickets.c.id == ticket)):
                connection.execute(text("SET LOCAL synchronous_commit = off"))
                lock(connection, f"tickets {server}")  # so that numbers are committed in their order
                connection.execute(tickets.insert(), {"id": ticket, "server": server, "member": self._bus.id})
            return list(
                connection.scalars(
                    line.where(tickets.c.server == server).order_by(tickets.c.number).limit(limit)
                )
            )

    def _delete(self, spent: set[str]) -> None:
        with self._database.begin() as connection:
            orphaned = tickets.c.member.not_in(select(members.c.id))
            connection.execute(tickets.delete().where(tickets.c.id.in_(spent) | orphaned))
            self._bus.send(connection, "tickets")

    def _in_thread(self, function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, function, *args)
