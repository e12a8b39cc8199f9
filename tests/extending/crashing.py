"""Runs plans on the real scheduler, logs what it is asked to do, and dies after so many log lines."""

import asyncio
import json
import os
import random
import sys
from pathlib import Path

from engine.catalog.plan import Plan
from engine.record.messages import HandedOn, Outcome, Requested, StepStarted
from engine.record.store import RecordStore
from engine.scheduling import scheduler
from engine.scheduling.frontier import Frontier
from engine.tables import open_database

ITEMS = ["x", "y", "z"]
REQUESTED = Requested(
    owner="o", ask={}, workflow="w", route="team", reason="", language="en", model="", leaves_machine=False
)


def outcome_of(task):
    if task.name.role == "fails":
        return Outcome(status="failed", error=task.name.id)
    return Outcome(output={"items": ITEMS, "id": task.name.id, "saw": len(json.dumps(task.input))})


async def main(home, lines_left):
    plans, log = json.loads((home / "plans.json").read_text()), (home / "log").open("a")
    chance = random.Random(lines_left)
    open_runs = set(plans) - {run for run, kind, *_ in read_log(home) if kind == "closed"}

    def note(*entry):
        nonlocal lines_left
        print(json.dumps(entry), file=log, flush=True)
        if not (lines_left := lines_left - 1):
            os._exit(9)

    store = RecordStore(open_database(f"sqlite:///{home / 'runs.db'}"))

    class Job:
        def __init__(self, record):
            self.id, self.record = record.run.id, record
            record.add(REQUESTED, "person", key="")

        def begin(self):
            return Frontier(Plan.model_validate(plans[self.id]), {"request": {}, "inputs": {}})

        async def perform(self, task):
            note(self.id, "performed", task.name.id, task.input)
            self.record.add(StepStarted(step=task.name, input=task.input), task.name.id)
            streams = task.node.streams and task.name.role != "fails"
            for index in range(len(self.record.items.get(task.name.id, [])), len(ITEMS) if streams else 0):
                await asyncio.sleep(chance.random() / 50)
                self.record.add(HandedOn(item=ITEMS[index]), task.name.id, key=str(index + 1))
            await asyncio.sleep(chance.random() / 50)
            return outcome_of(task)

        async def save(self):
            finished = set(self.record.outcomes)
            await store.insist(self.record)
            for step_id in finished:
                if (self.id, step_id) not in seen:
                    seen.add((self.id, step_id))
                    note(self.id, "finished", step_id, None)

        async def close(self, output, error):
            await self.save()
            note(self.id, "closed", output, error)
            open_runs.discard(self.id)

    async def open_job(order):
        return Job(await store.open(order["id"]))

    seen = {(run, step) for run, kind, step, _ in read_log(home) if kind == "finished"}
    scheduler.launch(f"sqlite:///{home / 'dbos.db'}", open_job)
    for run_id in sorted(open_runs):
        await scheduler.start({"id": run_id})
    while open_runs:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    os._exit(0)


def read_log(home):
    return [json.loads(line) for line in (home / "log").read_text().splitlines()]


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
