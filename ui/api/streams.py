"""Server-sent events, and noticing that a client has left."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from fastapi import Response
from starlette.types import Receive, Scope, Send

KEEP_ALIVE_SECONDS = 15
WRITE_SECONDS = 0.008
MAX_GATHER_SECONDS = 0.25


async def departure(receive: Receive) -> None:
    """Returns when the client has left. Call it once the request's body is read."""
    while (await receive())["type"] != "http.disconnect":
        pass


class EventStream(Response):
    """Sends the chunks, with comments that keep a quiet connection open. Calls `left` if the client goes."""

    media_type = "text/event-stream"

    def __init__(
        self,
        chunks: AsyncIterator[bytes],
        status_code: int = 200,
        left: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self.status_code, self.background = status_code, None
        self.init_headers({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})  # the second is for nginx
        self._chunks, self._left = chunks, left

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        writing, leaving = asyncio.create_task(self._write(send)), asyncio.create_task(departure(receive))
        try:
            while not (writing.done() or leaving.done()):
                done, _ = await asyncio.wait(
                    [writing, leaving], timeout=KEEP_ALIVE_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
                if not done:
                    await send(_body(b": waiting\n\n"))
        finally:
            writing.cancel()
            leaving.cancel()
        if writing.done():
            writing.result()
            await send(_body(b"", more=False))
        elif self._left:
            await self._left()

    async def _write(self, send: Send) -> None:
        async for chunk in self._chunks:
            await send(_body(chunk))


class Pace:
    """Streams take turns to write, so that many at once send fewer, larger pieces. One alone hardly waits."""

    def __init__(self) -> None:
        self._free = 0.0

    async def turn(self) -> None:
        now = time.monotonic()
        wait = min(max(self._free - now, 0), MAX_GATHER_SECONDS)
        self._free = now + wait + WRITE_SECONDS
        if wait:
            await asyncio.sleep(wait)


def _body(chunk: bytes, more: bool = True) -> dict[str, object]:
    return {"type": "http.response.body", "body": chunk, "more_body": more}
