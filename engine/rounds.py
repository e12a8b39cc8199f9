"""Work that many ask for at once, such as a commit, done once for them all."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Rounds(Generic[T]):
    """One round at a time. All who ask meanwhile share the next, which begins after they asked."""

    def __init__(self, work: Callable[[], Awaitable[T]]) -> None:
        self._work = work
        self._current: asyncio.Task[T] | None = None
        self._coming: asyncio.Task[T] | None = None

    def ask(self) -> asyncio.Task[T]:
        if not self._coming:
            self._coming = asyncio.create_task(self._round())
        return self._coming

    async def result(self) -> T:
        return await asyncio.shield(self.ask())

    async def _round(self) -> T:
        if self._current and not self._current.done():
            await asyncio.wait([self._current])
        self._current, self._coming = self._coming, None
        return await self._work()
