"""The queue for a model: chat before background work, and owners in turn."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

# However busy the chat is, one slot in this many goes to background work that is waiting.
_BACKGROUND_SHARE = 8


OnQueue = Callable[[bool], None] | None
# Given a server's name and its limit, waits for a turn there among other processes.
SharedQueue = Callable[[str, int, OnQueue], AbstractAsyncContextManager[None]]


class Slots:
    def __init__(self, count: int, server: str = "", shared: SharedQueue | None = None) -> None:
        self._free = self._count = count
        self._server, self._shared = server, shared
        # Chat, then background. The first owner in each is the next to be served.
        self._lines: tuple[dict[str, deque[asyncio.Future[None]]], ...] = ({}, {})
        self._passed_over = 0

    @asynccontextmanager
    async def take(self, owner: str, background: bool, on_queue: OnQueue) -> AsyncIterator[float]:
        """Gives the seconds waited."""
        async with self._here(owner, background, on_queue) as waited:
            if not self._shared:
                yield waited
                return
            start = time.monotonic()
            async with self._shared(self._server, self._count, on_queue):
                yield waited + time.monotonic() - start

    @asynccontextmanager
    async def _here(self, owner: str, background: bool, on_queue: OnQueue) -> AsyncIterator[float]:
        if self._free:
            self._free -= 1
            try:
                yield 0.0
            finally:
                self._release()
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._lines[background].setdefault(owner, deque()).append(turn)
        start = time.monotonic()
        try:
            try:
                if on_queue:
                    on_queue(True)
                await turn
            finally:
                if on_queue:
                    on_queue(False)
            yield time.monotonic() - start
        finally:
            turn.cancel()
            if not turn.cancelled():  # the slot was ours, even if we were cancelled as it came
                self._release()

    def _release(self) -> None:
        chat, background = self._lines
        while chat or background:
            overdue = background and self._passed_over >= _BACKGROUND_SHARE - 1
            line = chat if chat and not overdue else background
            owner = next(iter(line))
            turns = line[owner]
            turn = turns.popleft()
            if not turns:
                del line[owner]
            if turn.cancelled():
                continue
            if turns:
                line[owner] = line.pop(owner)
            self._passed_over = self._passed_over + 1 if line is chat and background else 0
            turn.set_result(None)
            return
        self._free += 1
