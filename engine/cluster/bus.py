"""Tells the other processes that something in the database has changed, through PostgreSQL's NOTIFY."""

import asyncio
import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable

import structlog
from sqlalchemy import Connection, Engine, func, select

log = structlog.get_logger()

_CHANNEL = "copydesk"
_KEYS_A_NOTICE = 50  # a notice holds 8,000 bytes
_RECONNECT_SECONDS = 0.5

# Gets the keys of what has changed, or None when it may be anything.
Listener = Callable[[list[str] | None], None]


class Bus:
    def __init__(self, database: Engine) -> None:
        self.id = uuid.uuid4().hex  # of this process
        self._database = database
        self._listeners: dict[str, list[Listener]] = defaultdict(list)

    def on(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].append(listener)

    def send(self, connection: Connection, topic: str, keys: Iterable[str] = ("",)) -> None:
        """It goes out with the connection's commit, to every process but this one."""
        keys = list(keys)
        for start in range(0, len(keys), _KEYS_A_NOTICE):
            notice = json.dumps([self.id, topic, keys[start : start + _KEYS_A_NOTICE]])
            connection.execute(select(func.pg_notify(_CHANNEL, notice)))

    async def listen(self) -> None:
        import psycopg

        url = self._database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
                    await connection.execute(f"LISTEN {_CHANNEL}")
                    for topic in list(self._listeners):  # what was sent before now is lost
                        self._tell(topic, None)
                    async for notice in connection.notifies():
                        sender, topic, keys = json.loads(notice.payload)
                        if sender != self.id:
                            self._tell(topic, keys)
            except psycopg.OperationalError:
                log.info("database_away")
                await asyncio.sleep(_RECONNECT_SECONDS)

    def _tell(self, topic: str, keys: list[str] | None) -> None:
        for listener in self._listeners[topic]:
            asyncio.get_running_loop().call_soon(listener, keys)
