"""Remembers what steps delivered, so that asking the same again is instant, and never stale."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cachetools import LRUCache, TTLCache
from pydantic_core import from_json, to_json

from engine.record import messages as m
from engine.rounds import Rounds
from engine.step import Step

BYTES_A_PERSON = 4_000_000
PEOPLE = 100
KEEP_SECONDS = 3600


@dataclass
class Delivery:
    output: bytes
    said: list[m.Body]
    summary: str
    model: str | None


@dataclass
class Shelf:
    """One person's deliveries, for one state of their library, the roles and the models."""

    state: object
    deliveries: LRUCache[bytes, Delivery] = field(
        default_factory=lambda: LRUCache(BYTES_A_PERSON, lambda delivery: len(delivery.output) + 1000)
    )


class Repeats:
    def __init__(self) -> None:
        self._shelves: TTLCache[str, Shelf] = TTLCache(PEOPLE, KEEP_SECONDS)
        self._versions: LRUCache[str, Rounds[str]] = LRUCache(PEOPLE)

    async def deliver(self, step: Step, work: Callable[[], Awaitable[Any]]) -> Any:
        if not step.role.repeatable or step.job.rehearsal or step.items:
            return await work()
        deliveries, outcome = await self._deliveries(step), step.outcome
        given = step.id, step.role.role_id, step.task.input, step.language, step.job.documents
        key = hashlib.sha256(to_json([given, step.task.reasoning])).digest()
        if (known := deliveries.get(key)) and not step.job.requested.ask.fresh:
            for body in known.said:
                step.emit(body)
            outcome.summary, outcome.model = known.summary, known.model
            return from_json(known.output)
        output = await work()
        # What came of a stumble is not worth having again.
        if not (step.stumbled or outcome.retries or outcome.format_errors):
            delivery = Delivery(to_json(output), step.said, outcome.summary, outcome.model)
            if len(delivery.output) < BYTES_A_PERSON / 2:
                deliveries[key] = delivery
        return output

    async def _deliveries(self, step: Step) -> LRUCache[bytes, Delivery]:
        desk = step.desk
        if not (versions := self._versions.get(step.owner)):
            read = partial(desk.in_thread, desk.library.version, step.owner)
            versions = self._versions[step.owner] = Rounds(read)
        version = await versions.result()
        # The roles' files hold their rights, so an edit to those empties the shelf too.
        state = version, desk.catalog.edition, desk.models.settings, [s.stage for s in desk.model_states()]
        shelf = self._shelves.get(step.owner)
        if shelf is None or shelf.state != state:
            shelf = self._shelves[step.owner] = Shelf(state)
        return shelf.deliveries
