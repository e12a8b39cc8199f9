"""Keeps the records in SQL. Messages are written in batches, by one thread, in the order they were added.

On a shared database any process may add to a run. The first to store a message with the next number wins, and
the others put theirs behind it.
"""

import asyncio
import contextlib
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Engine, select
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from engine.cluster.bus import Bus
from engine.record.messages import Finished, Message
from engine.record.record import Record
from engine.record.rows import Batch, Rows
from engine.rounds import Rounds
from engine.tables import runs
from knowledge.database import unavailable
from knowledge.errors import NotFound, StoreUnavailable

T = TypeVar("T")

# Nobody waits for most messages, so they gather for this long and share one commit.
GATHER_SECONDS = 0.04
RETRY_SECONDS = 1


class RecordStore:
    def __init__(self, database: Engine, bus: Bus | None = None) -> None:
        self._database, self._shared = database, bool(bus)
        self._rows = Rows(database, bus)
        self._thread = ThreadPoolExecutor(1, "records")
        self._open: weakref.WeakValueDictionary[str, Record] = weakref.WeakValueDictionary()
        self._unsaved: dict[str, Record] = {}  # holds each record open until it is saved
        self._behind: set[str] = set()  # runs to which another process has added
        self._streamed: weakref.WeakSet[Record] = weakref.WeakSet()  # have live messages from here
        self.trouble: str | None = None  # why nothing can be saved just now
        self._rounds = Rounds(self._exchange)
        self._timer: asyncio.TimerHandle | None = None
        if bus:
            bus.on("runs", self._heard)

    def create(self, run_id: str) -> Record:
        record = self._open.get(run_id)
        if record is None:
            record = self._open[run_id] = Record(run_id, [], self._keep)
        return record

    async def open(self, run_id: str) -> Record:
        """The run's record, which is empty if nothing of it has been stored."""
        if not self._shared and (record := self._open.get(run_id)):
            return record
        return (await self._opened([run_id]))[0]

    async def owned(self, owner: str, run_id: str) -> Record:
        record = await self.open(run_id) if run_id.isprintable() else None
        if not record or record.run.owner != owner:
            raise NotFound("There is no such run. It may have been deleted.")
        return record

    async def find(
        self, owner: str, *, status: str | None = None, thread: str | None = None, limit: int | None = None
    ) -> list[Record]:
        """Newest first."""
        with contextlib.suppress(StoreUnavailable):  # what is stored can be read on a full disk too
            await self.save()
        chosen = select(runs.c.id).where(runs.c.owner == owner).order_by(runs.c.created.desc()).limit(limit)
        if status:
            chosen = chosen.where(runs.c.status == status)
        if thread:
            chosen = chosen.where(runs.c.thread == thread)
        records = await self._opened(await self._in_thread(self._rows.ids, chosen))
        return [record for record in records if record.run.owner == owner]

    async def delete(self, run_ids: list[str]) -> None:
        await self.save()
        await self._in_thread(self._rows.delete, run_ids)
        for run_id in run_ids:
            self._open.pop(run_id, None)

    async def save(self, record: Record | None = None) -> None:
        """Returns once all that was added so far, to this record or else to any, is committed."""
        try:
            if record.unsaved if record else self._unsaved:
                await self._rounds.result()
        except StoreUnavailable as error:
            if record is None:
                raise
            raise StoreUnavailable(
                f"{error} Run {record.run.id} waits, and then goes on by itself."
            ) from error

    async def insist(self, record: Record) -> None:
        """Saves, waiting for as long as the database is away or the disk is full."""
        while True:
            with contextlib.suppress(StoreUnavailable):
                return await self.save(record)
            await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        with contextlib.suppress(StoreUnavailable):
            await self.save()
        if self._timer:
            self._timer.cancel()
        self._thread.shutdown(wait=False)

    async def _opened(self, run_ids: list[str]) -> list[Record]:
        if self._shared:
            records = [self.create(run_id) for run_id in run_ids]
            self._behind.update(run_ids)
            await self._rounds.result()
            return [self.create(record.run.id) for record in records]  # a deleted one is now empty
        held = {run_id: self._open.get(run_id) for run_id in run_ids}
        found = await self._in_thread(self._rows.load, [key for key, record in held.items() if not record])
        for run_id, news in found.items():
            if run_id not in self._open:
                held[run_id] = self._open[run_id] = Record(run_id, news.messages, self._keep)
        return [self.create(run_id) for run_id in held]

    def _keep(self, record: Record, message: Message) -> None:
        if message.seq or self._shared:  # words in flight are stored only for other processes to read
            message.as_json  # noqa: B018  (what cannot be stored fails its sender, not everyone's commit)
            record.unsaved.append(message)
            self._unsaved[record.run.id] = record
            if not message.seq:
                self._streamed.add(record)
            self._later(GATHER_SECONDS)

    def _heard(self, run_ids: Iterable[str] | None) -> None:
        if held := [run_id for run_id in run_ids or list(self._open) if run_id in self._open]:
            self._behind.update(held)
            self._unattended()

    def _later(self, delay: float) -> None:
        def begin() -> None:
            self._timer = None
            if self._unsaved or self._behind:
                self._unattended()

        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(delay, begin)

    async def _exchange(self) -> None:
        """After a failure, such as a full disk, all stays for the next try."""
        try:
            await self._read()
            while True:
                try:
                    return await self._write()
                except IntegrityError:
                    self._behind.update(self._unsaved)
                    if not self._shared or not await self._read():
                        raise
        except StoreUnavailable as error:
            self.trouble = str(error)
            for record in self._unsaved.values():
                record.set_stuck(not self._shared)  # a server that restarts is soon back, and is waited for
            self._later(RETRY_SECONDS)
            raise

    def _unattended(self) -> None:
        self._rounds.ask().add_done_callback(lambda task: task.cancelled() or task.exception())

    async def _write(self) -> None:
        batch, taken = Batch(), [(record, len(record.unsaved)) for record in self._unsaved.values()]
        for record, _ in taken:
            batch.take(record)
        if taken:
            await self._in_thread(self._rows.write, batch)
        self.trouble = None
        for record, count in taken:
            record.set_stuck(False)
            record.saved_seq = max([record.saved_seq, *(m.seq or 0 for m in record.unsaved[:count])])
            del record.unsaved[:count]
            if not record.unsaved:
                del self._unsaved[record.run.id]

    async def _read(self) -> bool:
        """Says whether there was anything new."""
        records = {run_id: record for run_id in self._behind if (record := self._open.get(run_id))}
        self._behind.clear()
        if not records:
            return False
        try:
            held = [(run_id, record.saved_seq, record.live_cursor) for run_id, record in records.items()]
            found = await self._in_thread(self._rows.news, held)
        except StoreUnavailable:
            self._behind.update(records)
            raise
        deleted = [key for key, news in found.items() if news.missing and records[key].saved_seq]
        for run_id, news in found.items():
            record = records[run_id]
            record.live_cursor = max(record.live_cursor, news.live_cursor)
            record.catch_up(news.messages)
            if record.run.ended and record in self._streamed:
                self._unsaved[run_id] = record  # to clear away what was sent from here after its end
        for run_id in deleted:
            records[run_id].add(Finished(status="cancelled"), "scheduler", key="")  # ends whoever holds it
            records[run_id].unsaved.clear()
            self._open.pop(run_id, None)
        return bool(deleted) or any(news.messages for news in found.values())

    async def _in_thread(self, function: Callable[..., T], *args: Any) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)
        except IntegrityError:
            raise
        except (DBAPIError, PoolTimeout) as error:
            raise unavailable(self._database, error) from error
