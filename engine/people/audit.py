"""Who did what, and when. An entry holds ids and short labels: never a secret, a question or a passage."""

import asyncio
import datetime
import hashlib
import time
import uuid
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal

import structlog
from pydantic import BaseModel
from sqlalchemy import func, select, tuple_
from sqlalchemy.exc import SQLAlchemyError

from engine.accounts import OWNER, User
from engine.people.tables import audit, upsert
from engine.record.messages import Denial
from engine.tables import users

if TYPE_CHECKING:
    from engine.desk import Desk

log = structlog.get_logger()

Event = Literal[
    "sign_in",
    "sign_in_failed",
    "sign_out",
    "denied",
    "role_denied",
    "limited",
    "shared",
    "unshared",
    "document_deleted",
    "chat_deleted",
    "schedule_deleted",
    "decision",
    "model_changed",
    "user_added",
    "user_changed",
    "user_removed",
    "user_restored",
    "password_set",
    "token_made",
    "token_revoked",
]
STRANGER = ""
# Anyone can cause these as fast as they like, so repeats within this time are counted in one entry.
_REPEATING: tuple[Event, ...] = ("sign_in_failed", "denied", "limited")
_REPEAT_SECONDS = 600

address: ContextVar[str] = ContextVar("address", default="")  # of the request being served


class Entry(BaseModel):
    id: str
    time: datetime.datetime
    user: str | None  # None is a stranger
    user_id: str | None
    event: str
    subject: str
    detail: str
    address: str
    times: int


class Audit:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._writing: set[asyncio.Task[None]] = set()

    async def record(
        self, owner: str, event: Event, subject: str = "", detail: str = "", *, once: bool = False
    ) -> None:
        """With `once`, the same entry is never made again, as a step that runs twice would."""
        now = time.time()
        row = {"owner": owner, "event": event, "subject": subject, "detail": detail}
        row = {name: text.encode(errors="replace").decode()[:300] for name, text in row.items()}
        key: object = row if once else uuid.uuid4()
        if event in _REPEATING:
            key = row, address.get(), now // _REPEAT_SECONDS
        row |= {"id": hashlib.sha256(repr(key).encode()).hexdigest()[:24], "address": address.get()}
        try:
            await self._desk.in_thread(self._write, row | {"time": now, "times": 1}, again=int(not once))
        except SQLAlchemyError:
            log.error("audit_not_stored", entry=row)  # what it describes has already happened

    def role_denied(self, owner: str, run_id: str, denial: Denial) -> None:
        """An address or a scope that a model made up could hold a document's text, so neither is kept."""
        needed = denial.needed
        if needed.startswith(("to fetch", "a private address", "to write")):
            needed = "to write a scope" if denial.level == "scope" else "to fetch an address"
        entry = self.record(owner, "role_denied", f"run {run_id}", f"{denial.role} needs {needed}", once=True)
        task = asyncio.create_task(entry)
        self._writing.add(task)
        task.add_done_callback(self._writing.discard)

    async def read(
        self,
        reader: User,
        *,
        owner: str | None = None,
        event: Event | None = None,
        since: datetime.date | None = None,
        before: str | None = None,
        limit: int = 100,
    ) -> list[Entry]:
        """Newest first. `before` is the id of the last entry already read."""
        reader.require_admin()
        query = select(audit, users.c.name).outerjoin(users, users.c.id == audit.c.owner)
        query = query.order_by(audit.c.time.desc(), audit.c.id.desc()).limit(limit)
        if owner:
            query = query.where(audit.c.owner == owner)
        if event:
            query = query.where(audit.c.event == event)
        if since:
            start = datetime.datetime.combine(since, datetime.time(), datetime.UTC)
            query = query.where(audit.c.time >= start.timestamp())
        if before:
            last = audit.alias()
            then = select(func.max(last.c.time)).where(last.c.id == before).scalar_subquery()
            query = query.where(tuple_(audit.c.time, audit.c.id) < tuple_(then, before))

        def entries() -> list[Entry]:
            with self._desk.database.connect() as connection:
                return [_entry(row) for row in connection.execute(query)]

        await self.flush()
        return await self._desk.in_thread(entries)

    async def flush(self) -> None:
        await asyncio.shield(asyncio.gather(*self._writing))

    def _write(self, row: dict[str, Any], again: int) -> None:
        with self._desk.database.begin() as connection:
            insert, changes = upsert(connection, audit, **row), {"times": audit.c.times + again}
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=changes))


def _entry(row: Any) -> Entry:
    name = row.name or (OWNER.name if row.owner == OWNER.id else None)
    when = datetime.datetime.fromtimestamp(row.time, datetime.UTC)
    return Entry.model_validate({**row._mapping, "time": when, "user": name, "user_id": row.owner or None})
