"""Each run is a DBOS workflow, which sees to it that some process is always carrying the run on."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any, TypeVar

import structlog
from dbos import DBOS, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID

from engine.record.messages import HandedOn
from engine.record.record import Record
from engine.scheduling.driver import Idle, Job, drive
from knowledge.database import connect
from knowledge.errors import CopydeskError, StoreUnavailable

T = TypeVar("T")
Order = dict[str, Any]
OpenJob = Callable[[Order], Awaitable[Job | None]]  # None for a run that has been deleted

# Pinned, or an upgrade would strand the runs that wait.
APPLICATION_VERSION = "1"
# A worker takes only so many runs, so one that awaits a person moves to a queue without a limit.
RUNS, WAITING = "runs", "waiting"
ALONE = "local"  # DBOS's name for the one process of a home

log = structlog.get_logger()

_dbos: DBOS
_open_job: OpenJob
_carrying: dict[asyncio.Task[Any], Job | None] = {}


def launch(url: str, open_job: OpenJob, *, member: str = ALONE, queues: list[str] | None = None) -> None:
    """Call on the event loop that is to run the steps. This member's unfinished runs carry on from here."""
    global _open_job, _dbos
    _open_job = open_job
    _dbos = DBOS(
        config={
            "name": "copydesk",
            "system_database_url": url,
            "system_database_engine": connect(url),
            "application_version": APPLICATION_VERSION,
            "executor_id": member,
            "serializer": DBOSPortableJSONSerializer(),
            "max_executor_threads": 4,
            "log_level": logging.getLevelName(logging.ERROR),
        }
    )
    if queues is not None:
        DBOS.listen_queues(queues)
    DBOS.launch()


def listen_to_all() -> None:
    """DBOS reads this list every second, but has no call that changes it after the launch."""
    _dbos._listening_queues = None


async def open_queues(runs_a_worker: int) -> None:
    await DBOS.register_queue_async(RUNS, worker_concurrency=runs_a_worker, polling_interval_sec=0.5)
    await DBOS.register_queue_async(WAITING, polling_interval_sec=0.5)


def wake() -> None:
    """Looks at the queue now, rather than at its next poll."""
    with contextlib.suppress(Exception):  # this process may take no work, or be stopping
        DBOS.wake_queue(RUNS)


async def start(order: Order) -> None:
    """Runs it in this process. Once this returns, the run survives a crash."""
    with SetWorkflowID(order["id"]):
        await DBOS.start_workflow_async(_run, order)


async def enqueue(order: Order, *, background: bool) -> None:
    """Leaves it for any worker."""
    with SetWorkflowID(order["id"]), SetEnqueueOptions(priority=2 if background else 1):
        await DBOS.enqueue_workflow_async(RUNS, _queued_run, order)


def carried() -> int:
    return len(_carrying)


async def queued() -> int:
    waiting = await DBOS.list_workflows_async(status="ENQUEUED", load_input=False, load_output=False)
    return len(waiting)


async def take_over(present: Callable[[], Awaitable[set[str]]]) -> None:
    """Puts the work of processes that are gone back on its queues."""
    pending = await DBOS.list_workflows_async(status="PENDING", load_input=False, load_output=False)
    # Asked second, since a process is a member before it takes any work.
    if gone := {flow.executor_id for flow in pending if flow.executor_id} - await present():
        await DBOS.recover_workflows_async(sorted(gone))


def give_up(*, only_idle: bool = False) -> None:
    """Drops this process's runs, unfinished, for whoever takes over."""
    for task, job in _carrying.items():
        if not only_idle or (job and job.record.run.status == "awaiting_approval"):
            task.cancel()


async def drain(seconds: int) -> None:
    """Takes no more work, and gives what is under way this long to finish."""
    # DBOS waits longer, since it ends the loop's threads, and a step still using them would count as failed.
    deadline, patience = time.monotonic() + seconds, seconds and seconds + 2
    stopping = apart(asyncio.to_thread(DBOS.destroy, workflow_completion_timeout_sec=patience))
    while not stopping.done():
        give_up(only_idle=time.monotonic() < deadline)
        await asyncio.wait([stopping], timeout=0.2)


def shut_down() -> None:
    DBOS.destroy()
    give_up()


async def knows(run_id: str) -> bool:
    return bool(await DBOS.list_workflows_async(workflow_ids=[run_id], load_input=False, load_output=False))


async def forget(run_ids: list[str]) -> None:
    await DBOS.delete_workflows_async([*run_ids, *(f"{run_id}/{WAITING}" for run_id in run_ids)])


# Every start-up recovers each run that awaits a person, so DBOS's cap on recoveries would strand them.
@DBOS.workflow(name="run", max_recovery_attempts=None)
async def _run(order: Order) -> None:
    await apart(_carry_on(order, queued=False))


@DBOS.workflow(name="queued_run", max_recovery_attempts=None)
async def _queued_run(order: Order) -> None:
    await apart(_carry_on(order, queued=True))
    asyncio.get_running_loop().call_later(0.01, wake)  # by when DBOS has freed the place


def apart(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Out of any workflow's context, where DBOS would count each of its calls as a step."""
    return asyncio.create_task(work, context=Context())


async def _carry_on(order: Order, queued: bool) -> None:
    task = asyncio.current_task()
    assert task
    _carrying[task] = None
    try:
        if job := await _opened(order):
            _carrying[task] = job
            await _see_through(job, order, queued)
    finally:
        del _carrying[task]


async def _opened(order: Order) -> Job | None:
    while True:
        with contextlib.suppress(StoreUnavailable):
            return await _open_job(order)
        await asyncio.sleep(1)


async def _see_through(job: Job, order: Order, queued: bool) -> None:
    """DBOS never takes up a workflow that has raised, so every fault has to end the run here."""
    try:
        await _restore_items(job.record)
        await job.close(await drive(job, until_idle=queued), None)
    except Idle:
        await job.save()
        with SetWorkflowID(f"{order['id']}/{WAITING}"):
            await DBOS.enqueue_workflow_async(WAITING, _run, order)
    except CopydeskError as failure:
        await job.close(None, str(failure))
    except Exception as failure:
        log.exception("run_crashed")
        error = f"Copydesk failed unexpectedly ({type(failure).__name__}). The server's log has the details."
        await job.close(None, error)


async def _restore_items(record: Record) -> None:
    """A run stored by Copydesk 0.1 has an unfinished step's items in DBOS's checkpoints alone."""
    if record.outcomes and not record.items and not record.run.ended:
        for step in await DBOS.list_workflow_steps_async(record.run.id):
            step_id, _, count = step["function_name"].rpartition("#")
            if step_id and step_id not in record.outcomes and "item" in (output := step["output"] or {}):
                record.add(HandedOn(item=output["item"]), step_id, key=str(int(count) + 1))
