"""uvicorn, with a failed start raised to the caller, where uvicorn would print its traceback."""

import socket
from contextlib import AsyncExitStack
from typing import Any

import uvicorn
from fastapi import FastAPI


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, *, lifespan: bool = True, **options: Any) -> None:
        # No access log: the sign-in link holds the token.
        super().__init__(uvicorn.Config(app, lifespan="off", access_log=False, **options))
        self._app, self._lifespan, self._running = app, lifespan, AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if self._lifespan:
            await self._running.enter_async_context(self._app.router.lifespan_context(self._app))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if not self.force_exit:
            await self._running.aclose()
