"""Our events on Chainlit's socket, and the three of its own that we step in on."""

import asyncio
import time
import uuid
import weakref
from contextlib import aclosing, suppress
from typing import Any

from chainlit import socket as stock
from chainlit.context import init_ws_context
from chainlit.server import sio
from chainlit.session import WebsocketSession
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import cookie_parser

from engine.desk import Desk
from knowledge.errors import NotFound
from ui.chat.access import standing
from ui.chat.conversation import person
from ui.chat.drawing import turn_parts
from ui.chat.turns import Turns
from ui.chat.wording import explained
from ui.guards import RECHECK_SECONDS

_STOCK_EVENTS = ("connection_successful", "clear_session")  # editing, audio and the like stay shut
_FRAME_SECONDS, _SLOWEST_FRAME_SECONDS = 0.08, 0.5
_MAX_FOLLOWED = 500
_MAX_EVENT_BYTES = 16_000_000  # a longer one drops the socket unexplained, so this is far above a message


def register(turns: Turns) -> None:
    pages: dict[str, _Page] = {}
    watch = _Watch(turns.desk)

    async def connect(sid: str, environ: dict[str, Any], auth: Any) -> Any:
        # Chainlit names a folder after the session id, and later deletes that folder.
        if not isinstance(auth, dict) or not _is_uuid(auth.get("sessionId")):
            return False
        session = await standing(turns.desk, cookie_parser(environ.get("HTTP_COOKIE", "")))
        if not (session and await stock.connect(sid, environ, auth)):
            return False
        watch.add(sid, session.key)
        return True

    async def message(sid: str, payload: Any) -> None:
        # Left alone, Chainlit would preview each attachment, and name a chat of only files "".
        files = [reference["id"] for reference in payload.pop("fileReferences", None) or []]
        payload["message"]["metadata"] = (payload["message"].get("metadata") or {}) | {"files": files}
        WebsocketSession.require(sid).has_first_interaction = True
        await stock.message(sid, payload)

    async def stop(sid: str) -> None:
        session = init_ws_context(sid).session
        owner, language = person()
        await turns.stop(owner, session.thread_id, language)

    async def follow(sid: str, turn_id: Any) -> None:
        init_ws_context(sid)
        pages.setdefault(sid, _Page(sid, turns)).follow(str(turn_id))

    async def disconnect(sid: str, *_: Any) -> None:
        watch.discard(sid)
        if page := pages.pop(sid, None):
            page.close()
        await stock.disconnect(sid)

    sio.eio.max_http_buffer_size = _MAX_EVENT_BYTES
    sio.handlers["/"] = {event: sio.handlers["/"][event] for event in _STOCK_EVENTS}
    sio.on("client_message", message)
    for handler in (connect, stop, follow, disconnect):
        sio.on(handler.__name__, handler)


class _Watch:
    """Closes the sockets whose sessions have ended, in whichever process. One query serves them all."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._keys: dict[str, str] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, sid: str, key: str) -> None:
        self._keys[sid] = key
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())

    def discard(self, sid: str) -> None:
        self._keys.pop(sid, None)

    async def _watch(self) -> None:
        while self._keys:
            await asyncio.sleep(RECHECK_SECONDS)
            keys = dict(self._keys)
            with suppress(SQLAlchemyError):  # the database may be restarting
                live = await self._desk.in_thread(self._desk.sessions.users, set(keys.values()))
                for sid in (sid for sid, key in keys.items() if key not in live):
                    self.discard(sid)
                    await sio.emit("reload", to=sid)  # which leads the page to signing in
                    await sio.disconnect(sid)


class _Page:
    """The turns that one socket follows. The page asks again after a drop, and gets each whole."""

    at_work: weakref.WeakSet["_Page"] = weakref.WeakSet()

    def __init__(self, sid: str, turns: Turns) -> None:
        self._sid, self._turns = sid, turns
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._busy: set[str] = set()

    def follow(self, turn_id: str) -> None:
        self._tasks = {key: task for key, task in self._tasks.items() if not task.done()}
        if earlier := self._tasks.pop(turn_id, None):
            earlier.cancel()
        if len(self._tasks) < _MAX_FOLLOWED:
            self._tasks[turn_id] = asyncio.create_task(self._send(turn_id))

    def close(self) -> None:
        _Page.at_work.discard(self)
        for task in self._tasks.values():
            task.cancel()

    async def _send(self, turn_id: str) -> None:
        owner, language = person()
        shown: dict[str, str] = {}
        try:
            async with aclosing(self._turns.watch(owner, turn_id)) as views:
                async for view in views:
                    started = time.perf_counter()
                    parts = turn_parts(view, self._turns.desk.catalog, language)
                    busy, drawing = view.busy, time.perf_counter() - started
                    if parts != shown:
                        # None stands for a part that has not changed.
                        changes = [
                            (key, None if shown.get(key) == html else html) for key, html in parts.items()
                        ]
                        await sio.emit(f"turn:{turn_id}", {"parts": changes, "busy": busy}, to=self._sid)
                        shown = parts
                    await self._set_busy(turn_id, busy)
                    # However many pages there are, their drawing gets a quarter of the loop's time.
                    shared = min(4 * drawing * len(_Page.at_work), _SLOWEST_FRAME_SECONDS)
                    await asyncio.sleep(max(_FRAME_SECONDS, 3 * drawing, shared))
        except NotFound:
            pass  # the chat was deleted meanwhile
        except Exception as error:
            await sio.emit("toast", {"message": explained(error, language), "type": "error"}, to=self._sid)
        await self._set_busy(turn_id, False)

    async def _set_busy(self, turn_id: str, busy: bool) -> None:
        """Brings back the stop button after a reload."""
        before = bool(self._busy)
        self._busy = self._busy | {turn_id} if busy else self._busy - {turn_id}
        if before != bool(self._busy):
            (_Page.at_work.add if self._busy else _Page.at_work.discard)(self)
            await sio.emit("task_start" if self._busy else "task_end", {}, to=self._sid)


def _is_uuid(value: object) -> bool:
    with suppress(ValueError):
        return str(uuid.UUID(str(value))) == value
    return False
