"""Each user's share, so that one cannot starve the rest. The home's owner has no limit, and no query."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Literal

import structlog
from pydantic import BaseModel
from sqlalchemy import Connection, exists, func, select
from sqlalchemy.exc import SQLAlchemyError

from engine.accounts import OWNER
from engine.models import Reply
from engine.people.tables import admissions, logins, tallies, upsert
from engine.people.tallies import Throttled, count
from engine.people.wording import phrases
from engine.tables import runs
from knowledge.errors import Denied, LimitReached

if TYPE_CHECKING:
    from engine.desk import Desk

log = structlog.get_logger()

Kind = Literal["runs", "searches", "claims", "files"]

_DAY = 86_400
_STARTING_SECONDS = 60  # how long a run counts while nothing of it is stored
_AT_ONCE_RETRY_SECONDS = 5


class Allowance(BaseModel):
    tokens_today: int
    tokens_a_day: int  # 0 is no limit


class Limits:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk

    async def admit(self, owner: str, kind: Kind, amount: int = 1, language: str = "en") -> None:
        await self._admit(owner, kind, lambda sql: self._rate(sql, owner, kind, amount, language))

    async def admit_run(self, owner: str, run_id: str | None, language: str = "en") -> None:
        """With no `run_id`, it is a step replayed alone, which holds no place among the runs at once."""

        def check(connection: Connection) -> None:
            self._rate(connection, owner, "runs", 1, language)
            if connection.scalar(select(logins.c.removed).filter_by(owner=owner)):
                raise Denied(phrases("removed", language))
            # This also makes one person's starts wait their turn, in whichever process they are.
            used, seconds = count(connection, owner, "tokens", 0, _midnight())
            if 0 < (limit := self._desk.settings.user_tokens_a_day) <= used:
                raise Throttled(phrases("limit.tokens", language, limit=limit), seconds)
            if run_id:
                self._take_place(connection, owner, run_id, language)

        await self._admit(owner, "runs", check)

    async def metered(self, owner: str, messages: list[dict[str, Any]], call: Awaitable[Reply]) -> Reply:
        """Charges a model call. One that is stopped reports no usage, so its prompt is estimated."""
        if owner == OWNER.id:
            return await call
        try:
            reply = await call
        except asyncio.CancelledError:
            await self._desk.in_thread(self._spend, owner, len(str(messages).encode(errors="replace")) // 4)
            raise
        await self._desk.in_thread(self._spend, owner, reply.input_tokens + reply.output_tokens)
        return reply

    def allowance(self, owner: str) -> Allowance:
        today = select(tallies.c.used).filter_by(owner=owner, kind="tokens")
        with self._desk.database.connect() as connection:
            used = connection.scalar(today.where(tallies.c.until > time.time()))
        limit = 0 if owner == OWNER.id else self._desk.settings.user_tokens_a_day
        return Allowance(tokens_today=used or 0, tokens_a_day=limit)

    async def _admit(self, owner: str, kind: Kind, check: Callable[[Connection], None]) -> None:
        def admit() -> None:
            with self._desk.database.begin() as connection:  # a refusal rolls back, and so costs nothing
                check(connection)

        if owner != OWNER.id:
            try:
                await self._desk.in_thread(admit)
            except Throttled:
                await self._desk.audit.record(owner, "limited", kind)
                raise

    def _rate(self, connection: Connection, owner: str, kind: Kind, amount: int, language: str) -> None:
        if not (limit := getattr(self._desk.settings, f"user_{kind}_a_minute")):
            return
        if amount > limit:
            raise LimitReached(phrases("limit.too_many", language, limit=limit, amount=amount))
        used, seconds = count(connection, owner, kind, amount, time.time() + 60)
        if used > limit:
            raise Throttled(phrases(f"limit.{kind}", language, limit=limit, seconds=seconds), seconds)

    def _take_place(self, connection: Connection, owner: str, run_id: str, language: str) -> None:
        """A run that waits for its person uses nothing, and so does not count."""
        if not (limit := self._desk.settings.user_runs_at_once):
            return
        now, theirs = time.time(), admissions.c.owner == owner
        stored = exists().where(runs.c.id == admissions.c.run_id)
        ended = stored.where(runs.c.status.in_(["done", "failed", "cancelled"]))
        lost = ~stored & (admissions.c.created < now - _STARTING_SECONDS)
        connection.execute(admissions.delete().where(theirs, ended | lost))
        waiting = stored.where(runs.c.status == "awaiting_approval")
        going = select(func.count()).select_from(admissions).where(theirs, ~waiting)
        if connection.execute(going.where(admissions.c.run_id != run_id)).scalar_one() >= limit:
            raise Throttled(phrases("limit.at_once", language, limit=limit), _AT_ONCE_RETRY_SECONDS)
        insert = upsert(connection, admissions, owner=owner, run_id=run_id, created=now)
        connection.execute(insert.on_conflict_do_nothing())

    def _spend(self, owner: str, tokens: int) -> None:
        try:
            with self._desk.database.begin() as connection:
                count(connection, owner, "tokens", tokens, _midnight())
        except SQLAlchemyError:
            log.warning("tokens_not_counted", tokens=tokens)  # the reply is paid for, so it is kept


def _midnight() -> float:
    return (time.time() // _DAY + 1) * _DAY
