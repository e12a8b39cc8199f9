"""Carries a run on from where its record stands: starts each ready step, and records how it ends."""

import asyncio
from typing import Any, Protocol

from engine.record.messages import Outcome, StepFinished, StepName, StepsWaiting
from engine.record.record import Record
from engine.scheduling.frontier import Frontier, Task


class Job(Protocol):
    """The work of one run, as the scheduler sees it."""

    record: Record

    def begin(self) -> Frontier: ...
    async def perform(self, task: Task) -> Outcome: ...
    async def save(self) -> None: ...
    async def close(self, output: Any, error: str | None) -> None: ...


class Idle(Exception):
    """Nothing can happen until a person decides."""


async def drive(job: Job, *, until_idle: bool = False) -> Any:
    """Gives the plan's output. A step's checkpoint is its `step_finished` message."""
    record, frontier = job.record, job.begin()
    frontier.outcomes, frontier.items = record.outcomes, record.items
    begun: dict[str, asyncio.Task[None]] = {}
    waiting: list[StepName] = []
    faults: list[Exception] = []

    async def perform(task: Task) -> None:
        try:
            outcome = await job.perform(task)
            record.add(StepFinished(outcome=outcome), task.name.id, key="", parents=task.name.parent_ids)
        except Exception as fault:  # with no outcome, the run would wait for good
            faults.append(fault)
            record.stirred.set()

    try:
        while not record.run.ended:
            record.stirred.clear()
            if faults:
                raise faults[0]
            if (result := frontier.advance()).done:
                return result.output
            idle = record.run.status == "awaiting_approval" and all(t.node.person for t in frontier.ready)
            if idle and until_idle:
                raise Idle
            if frontier.waiting != waiting:
                record.add(StepsWaiting(steps=(waiting := frontier.waiting)), "scheduler")
            new = [task for task in frontier.ready if task.name.id not in begun]
            if new and (record.outcomes or record.items):
                await job.save()  # nothing is built on what a crash could take back
            for task in new:
                begun[task.name.id] = asyncio.create_task(perform(task))
            await record.stirred.wait()
        return None
    finally:
        for step in begun.values():
            step.cancel()
