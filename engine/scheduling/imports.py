"""Imports on a DBOS queue, so that any worker makes a document's vectors."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from dbos import DBOS, SetEnqueueOptions
from dbos._error import DBOSException, DBOSQueueDeduplicatedError

from knowledge.library import Library

QUEUE = "imports"
AT_ONCE = 3  # in a worker
OF_ONE_OWNER = 2  # so a small upload passes a large one, and nobody's folder holds up another person

_library: Library | None = None
_threads = ThreadPoolExecutor(AT_ONCE, "import")  # DBOS's own few must stay free for runs


def prepare(library: Library) -> None:
    """Before DBOS is launched, since it takes up waiting imports at once."""
    global _library
    _library = library


async def open_queue(library: Library) -> None:
    """Once DBOS is launched. From here on, what this process adds goes to whoever listens to the queue."""
    await DBOS.register_queue_async(
        QUEUE,
        worker_concurrency=AT_ONCE,
        partition_worker_concurrency=OF_ONE_OWNER,
        polling_interval_sec=0.25,
        on_conflict="always_update",
    )
    library.hand_imports_to(_enqueue)


def _enqueue(owner: str, document_id: str, revision: int) -> None:
    options = SetEnqueueOptions(queue_partition_key=owner, deduplication_id=f"{document_id}-{revision}")
    with suppress(DBOSQueueDeduplicatedError), options:
        DBOS.enqueue_workflow(QUEUE, _import, document_id)
    with suppress(DBOSException):  # this process may take no work
        DBOS.wake_queue(QUEUE)


# It has no steps: the library keeps each batch, and a second try goes on from the last.
@DBOS.workflow(name="import", max_recovery_attempts=None)
async def _import(document_id: str) -> None:
    if _library:
        await asyncio.get_running_loop().run_in_executor(_threads, _library.process, document_id)
