"""One run's messages, in memory, for those who add to them and those who follow them."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import Any

from engine.record.messages import (
    LIVE_ONLY,
    Body,
    Decided,
    Drafted,
    Finished,
    HandedOn,
    Message,
    Outcome,
    StepFinished,
    StepsWaiting,
)
from engine.record.view import Run

_OF_THE_RUN = (Decided, Drafted, Finished, StepsWaiting)  # whose producer may share a step's name


class Record:
    def __init__(
        self, run_id: str, stored: Iterable[Message], keep: Callable[["Record", Message], None]
    ) -> None:
        self.run = Run(id=run_id)
        # All that a scheduler needs in order to carry on, by step.
        self.outcomes: dict[str, Outcome] = {}
        self.items: dict[str, list[Any]] = {}
        self.stirred = asyncio.Event()  # set when those change, or the run's status does
        self.deciding = asyncio.Lock()
        self.unsaved: list[Message] = []
        self.stuck = False  # the home's disk would not take them
        self.saved_seq = self.live_cursor = 0  # how far this copy has come in the store
        self._keep = keep
        self._changed = asyncio.Event()
        self._ticks = itertools.count(1)
        self._last_seq = 0
        # By id, oldest first. A live message that is sent again moves to the end.
        self._messages: dict[str, tuple[int, Message]] = {}
        self.catch_up(list(stored))

    @property
    def messages(self) -> list[Message]:
        return [message for _, message in self._messages.values()]

    def add(self, body: Body, producer: str, *, key: str | None = None, parents: Sequence[str] = ()) -> None:
        """A stored message with a `key` is added only once; a live one replaces the last with that key."""
        live = isinstance(body, LIVE_ONLY)
        message_id = f"{producer}/{body.type}/{self._last_seq + 1 if key is None and not live else key or ''}"
        self._add(
            Message(id=message_id, run_id=self.run.id, producer=producer, parent_ids=list(parents), body=body)
        )

    def catch_up(self, stored: list[Message]) -> None:
        """Takes in what other processes stored. It came first, so what is unsaved here moves behind it."""
        if not stored:
            return
        mine: list[Message] = []
        if any(message.seq for message in stored) and any(message.seq for message in self.unsaved):
            mine, self.unsaved = self.unsaved, []
            self._take_back(mine)
        for message in stored:
            self.saved_seq = message.seq or self.saved_seq
            if message.seq or not self.run.ended:
                self._take(message)
        decided = any(isinstance(message.body, Decided) for message in stored)
        for message in mine:
            # A draft from before a decision would undo it.
            if not (decided and isinstance(message.body, Drafted)):
                vars(message).pop("as_json", None)  # it gets a new number
                self._add(message)
        self._announce()

    def set_stuck(self, stuck: bool) -> None:
        if stuck != self.stuck:
            self.stuck = stuck
            self._announce()

    async def until(self, condition: Callable[[Run], bool]) -> None:
        while not condition(self.run):
            await self._changed.wait()

    async def follow(self, after: int = 0) -> AsyncIterator[list[Message]]:
        """Yields what is new since the last batch, from the stored message `after` to the run's end."""
        seen = max((tick for tick, m in self._messages.values() if m.seq and m.seq <= after), default=0)
        while True:
            changed, ended = self._changed, self.run.ended
            new = list(itertools.takewhile(lambda entry: entry[0] > seen, reversed(self._messages.values())))  # noqa: B023
            if new:
                seen = new[0][0]
                yield [message for _, message in reversed(new)]
            if ended:
                return
            await changed.wait()

    def _add(self, message: Message) -> None:
        live = isinstance(message.body, LIVE_ONLY)
        if self.run.ended or (message.id in self._messages and not live):
            return
        # A step that two processes began is over for both once either has finished it.
        if message.producer in self.outcomes and not isinstance(message.body, _OF_THE_RUN):
            return
        message.seq = None if live else self._last_seq + 1
        self._keep(self, message)  # first, since it may refuse
        self._take(message)
        self._announce()

    def _take(self, message: Message) -> None:
        self._fold(message)
        self._messages.pop(message.id, None)
        self._messages[message.id] = next(self._ticks), message

    def _fold(self, message: Message) -> None:
        status, body = self.run.status, message.body
        try:
            self.run.apply(message)
        except StopIteration:
            if message.seq:
                raise
            return  # live words of a step or section that another process has since replaced
        self._last_seq = message.seq or self._last_seq
        if isinstance(body, StepFinished):
            self.outcomes[message.producer] = body.outcome
        elif isinstance(body, HandedOn):
            self.items.setdefault(message.producer, []).append(body.item)
        elif status == self.run.status:
            return
        self.stirred.set()

    def _take_back(self, messages: list[Message]) -> None:
        for message in messages:
            self._messages.pop(message.id, None)
        vars(self.run).update(vars(Run(id=self.run.id)))  # in place, since followers hold it
        self.outcomes.clear()
        self.items.clear()
        self._last_seq = 0
        for message in self.messages:
            self._fold(message)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
