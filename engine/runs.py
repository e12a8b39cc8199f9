"""What a person can do with runs. Every call names the owner, and finds only that owner's runs."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy.exc import DBAPIError

from engine import decisions
from engine.approved import save_answer
from engine.draft import Action
from engine.intake import order_for
from engine.job import Job, end_early
from engine.record import markdown
from engine.record.messages import Ask, Finished, Message, Requested
from engine.record.record import Record
from engine.record.store import RecordStore
from engine.record.view import Run
from engine.rounds import Rounds
from engine.scheduling import scheduler
from engine.step import phrases
from knowledge.entries import Document, Turn
from knowledge.errors import NotFound, StoreUnavailable

if TYPE_CHECKING:
    from engine.desk import Desk

Turns = list[Turn]
Uses = list[tuple[str, str, list[str]]]
HISTORY_RUNS = 10
_DELETED_AT_ONCE = 500  # a statement takes only so many values


class Runs:
    def __init__(self, desk: "Desk", store: RecordStore) -> None:
        self._desk, self.store = desk, store
        self._uses: Uses = []
        self._noting = Rounds(self._note_uses)

    async def start(self, owner: str, ask: Ask, *, run_id: str | None = None) -> Run:
        """Once this returns, the run survives a crash. Given the same `run_id` again, it starts nothing."""
        record = await self.store.open(run_id) if run_id else self.store.create(uuid.uuid4().hex)
        if record.run.owner:
            return record.run
        order, cluster = await order_for(self._desk, owner, record.run.id, ask), self._desk.cluster
        await self._desk.limits.admit_run(owner, order["id"], order["requested"]["language"])
        if cluster and not await cluster.staffed():
            order["requested"]["notice"] = phrases("no_worker", order["requested"]["language"])
        starting = scheduler.enqueue(order, background=ask.background) if cluster else scheduler.start(order)
        await asyncio.shield(scheduler.apart(starting))  # cut short, it would lie in wait for a restart
        if not record.run.owner:
            record.add(Requested.model_validate(order["requested"]), "person", key="")
        if cluster:
            await self.store.insist(record)
            cluster.ring()
        return record.run

    async def get(self, owner: str, run_id: str, *, wait: bool = False) -> Run:
        """With `wait`, returns when the run has ended or needs a person. Raises if it cannot be saved."""
        record = await self.store.owned(owner, run_id)
        while wait and record.run.status == "running":
            await record.until(lambda run: run.status != "running" or record.stuck)
            await self.store.save(record)
        await self.store.save(record)
        return record.run

    async def watch(self, owner: str, run_id: str) -> AsyncIterator[Run]:
        record = await self.store.owned(owner, run_id)
        async for _ in record.follow():
            yield record.run

    async def follow(self, owner: str, run_id: str, after: int = 0) -> AsyncIterator[list[Message]]:
        return self._committed(await self.store.owned(owner, run_id), after)

    async def _committed(self, record: Record, after: int) -> AsyncIterator[list[Message]]:
        """Nobody is told that a step or the run has finished while a crash could still take that back."""
        async for batch in record.follow(after):
            if any(message.body.type in ("step_finished", "decision", "finished") for message in batch):
                await self.store.insist(record)
            yield batch

    async def messages(self, owner: str, run_id: str) -> list[Message]:
        return [message for message in (await self.store.owned(owner, run_id)).messages if message.seq]

    async def decide(
        self, owner: str, run_id: str, finding_id: str, action: Action, text: str | None = None
    ) -> Run:
        record = await self.store.owned(owner, run_id)
        # Saving may show that another process decided first. The second call then says so.
        for _ in range(2):
            await decisions.decide(self._desk, record, finding_id, action, text, by=owner)
            await self.store.save(record)
        await self._desk.audit.record(
            owner, "decision", f"run {run_id}", f"{finding_id}: {action}", once=True
        )
        for finding in record.run.findings:
            # The passage behind an accepted fix was the right one to find.
            if finding.id == finding_id and action == "accept" and finding.source and finding.proposal:
                key = f"{run_id}/{finding_id}"
                await self._desk.in_thread(self._desk.library.rate, owner, key, [finding.source.id], 1)
        return record.run

    async def cancel(self, owner: str, run_id: str) -> Run:
        record = await self.store.owned(owner, run_id)
        end_early(record, Finished(status="cancelled"))
        await self.store.save()
        return record.run

    async def rate(
        self, owner: str, run_id: str, value: Literal[-1, 0, 1], passage_id: str | None = None
    ) -> None:
        """Thumbs on an answer, or on one of its sources. 0 takes them back."""
        run = await self.get(owner, run_id)
        ids = [s.id for s in run.sources if (s.id == passage_id if passage_id else s.cited)]
        if passage_id and not ids:
            raise NotFound("That passage is not a source of this answer.")
        await self._desk.in_thread(self._desk.library.rate, owner, f"{run_id}/{passage_id or ''}", ids, value)

    async def approve(self, owner: str, run_id: str) -> Document:
        return await self._desk.in_thread(save_answer, self._desk.library, await self.get(owner, run_id))

    async def history(self, owner: str, thread: str) -> Turns:
        turns = []
        for run in reversed(await self.list(owner, thread=thread, limit=HISTORY_RUNS)):
            answer = markdown.render(run.sections, {})
            turns += [Turn(role="user", content=run.message), Turn(role="assistant", content=answer)]
        return turns

    async def forget(self, owner: str, thread: str | None) -> None:
        """Deletes a chat's runs, or with no `thread` all of the owner's."""
        count = 0
        while records := await self.store.find(owner, thread=thread, limit=_DELETED_AT_ONCE):
            for record in records:
                end_early(record, Finished(status="cancelled"))
            ids = [record.run.id for record in records]
            await self.store.save()
            await scheduler.forget(ids)
            await self.store.delete(ids)
            count += len(ids)
        if thread:
            await self._desk.audit.record(owner, "chat_deleted", f"chat {thread}", f"runs: {count}")

    async def open_job(self, order: dict[str, Any]) -> Job | None:
        """The scheduler calls this when a run starts, and again wherever it carries on."""
        record = await self.store.open(order["id"])
        # An empty record is that of a run just queued, or of one deleted as a worker took it.
        if self._desk.cluster and not record.run.owner and not await scheduler.knows(order["id"]):
            await scheduler.forget([order["id"]])
            return None
        return Job(self._desk, record, order)

    async def closed(self, run: Run) -> None:
        self._desk.metrics.run_ended(run)
        if run.status == "done" and (run.sentences or run.abstained):
            self._uses.append((run.owner, run.message, [source.id for source in run.sources if source.cited]))
            await self._noting.result()

    async def _note_uses(self) -> None:
        uses, self._uses = self._uses, []
        with contextlib.suppress(StoreUnavailable, DBAPIError):  # they are only the health report's counts
            await self._desk.in_thread(self._desk.library.note_uses, uses)

    async def list(
        self, owner: str, *, status: str | None = None, thread: str | None = None, limit: int = 100
    ) -> list[Run]:
        return [
            record.run for record in await self.store.find(owner, status=status, thread=thread, limit=limit)
        ]
