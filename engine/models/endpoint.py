"""One model at a server: asks until the reply is whole, and remembers what the server refuses."""

import asyncio
import time
from collections import Counter
from dataclasses import replace
from typing import Any

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_random_exponential

from engine.models.calls import Call, ContextOverflow, Prompt, estimate_input
from engine.models.chunks import Chunks
from engine.models.connection import Connection
from engine.models.dialect import request_body, schema_instruction, with_instruction
from engine.models.failures import Failure, Reworded, Stalled, Transient, Unreachable
from engine.models.parsing import mismatch
from engine.models.profiles import Profile
from engine.models.settings import EndpointSettings
from engine.models.slots import Slots
from engine.models.visible import VisibleText

_LONGEST_WAIT = 60  # a server that asks for a longer pause is taken to be down
_DOWN_SECONDS = 30  # for this long after it could not be reached, a call tries it only once
_STALLS = 2
# A server that gave a whole reply this lately is unsteady rather than down, and is worth more tries.
_WORKING_SECONDS, _MORE_ATTEMPTS = 300, 3
_CORRECTIONS = 2
_ROOM_TO_THINK = 4096
_UNFINISHED = ("error", "abort", "insufficient_system_resource")


class Endpoint:
    def __init__(self, settings: EndpointSettings, names: dict[str, str], slots: Slots) -> None:
        self.name = settings.model
        self.settings = settings
        self.slots = slots
        self.connection = Connection(settings, names)
        self.profile = Profile(
            **settings.profile.model_dump(),
            name=settings.model,
            kind="endpoint",
            host=settings.host,
            leaves_machine=settings.leaves_machine or not settings.on_this_machine,
        )
        self._down_until = self._working_until = 0.0

    async def complete(self, call: Call) -> None:
        """A reply that is cut off gets more room once; one that misses its schema is told why."""
        prompt, reply = call.prompt, call.reply
        self._check_length(prompt)
        lengthened, corrections = False, 0
        while True:
            room = self.profile.reasoning_tokens
            thought = await self._persist(call, prompt)
            if reply.cut_off and not lengthened:
                lengthened = True
                if thought and not room:
                    self._learn({"reasoning_tokens": _ROOM_TO_THINK})
                else:
                    prompt = replace(prompt, max_tokens=2 * prompt.max_tokens + room)
                continue
            if reply.cut_off or reply.tool_calls or not prompt.schema or corrections == _CORRECTIONS:
                return
            if not (problem := mismatch(reply.text, prompt.schema)):
                return
            corrections += 1
            # Some servers accept a schema and ignore it, so the model may never have seen it.
            correction = f"{problem} {schema_instruction(prompt.schema)}"
            messages = [*call.prompt.messages, {"role": "assistant", "content": reply.text}]
            prompt = replace(prompt, messages=with_instruction(messages, correction))

    def _check_length(self, prompt: Prompt) -> None:
        """Ollama drops what does not fit without a word, so a context size that was stated is enforced."""
        if "context_tokens" in self.settings.profile.model_fields_set:
            room = self.profile.context_tokens - min(prompt.max_tokens, self.profile.context_tokens // 2)
            if estimate_input(prompt.messages, prompt.tools) > room:
                raise ContextOverflow(f"The model {self.name} reads at most {room} tokens. Send less.")

    async def _persist(self, call: Call, prompt: Prompt) -> bool:
        try:
            return await self._attempt(call, prompt)
        except (Transient, Reworded) as error:
            first: list[Failure] = [error]  # a call that works first time pays nothing for retrying

        async def attempt() -> bool:
            if first:
                raise first.pop()
            return await self._attempt(call, prompt)

        failures: Counter[type] = Counter()
        backoff = wait_random_exponential(self.settings.retry_seconds, 4, min=self.settings.retry_seconds / 2)

        def pause(state: RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            return max(backoff(state), error.wait or 0) if isinstance(error, Transient) else 0

        def give_up(state: RetryCallState) -> bool:
            error = state.outcome and state.outcome.exception()
            if not isinstance(error, Transient):
                return state.attempt_number > self.settings.attempts + len(Profile.model_fields)
            failures[type(error)] += 1
            more = self._worth_more_tries() and not isinstance(error, Unreachable)
            attempts, stalls = self.settings.attempts + more * _MORE_ATTEMPTS, _STALLS + more
            if spent := failures.total() >= attempts or failures[Stalled] >= stalls:
                self._working_until = 0
            if isinstance(error, Unreachable) and (spent or time.monotonic() < self._down_until):
                self._down_until = time.monotonic() + _DOWN_SECONDS
                return True
            return spent or state.upcoming_sleep > _LONGEST_WAIT

        retry = retry_if_exception_type((Transient, Reworded))
        retrying = AsyncRetrying(sleep=asyncio.sleep, retry=retry, wait=pause, stop=give_up, reraise=True)
        return await retrying(attempt)

    def _worth_more_tries(self) -> bool:
        """Not where a fallback can answer sooner, or the operator has said how many."""
        limited = self.settings.fallback or "attempts" in self.settings.model_fields_set
        return not limited and time.monotonic() < self._working_until

    async def _attempt(self, call: Call, prompt: Prompt) -> bool:
        """Fills in the call's reply, and returns whether the model spent tokens on thought."""
        call.retract()
        profile, reply = self.profile, call.reply
        limit = prompt.max_tokens + profile.reasoning_tokens
        visible = VisibleText(call, profile.starts_in_thought)
        try:
            chunks = await self._request(call, request_body(prompt, profile, limit), visible)
        except ContextOverflow:
            if limit == call.prompt.max_tokens:
                raise
            # The room that was added here may be all that does not fit: let the context be the limit.
            call.retract()
            visible = VisibleText(call, profile.starts_in_thought)
            chunks = await self._request(call, request_body(prompt, profile, None), visible)
        reply.model, reply.cut_off = self.name, chunks.finish_reason in ("length", "content_filter")
        reply.text = visible.finish(reply.cut_off)
        reply.tool_calls = [] if reply.cut_off else chunks.tool_calls()
        reply.message = chunks.message(reply.text, reply.tool_calls)
        if not reply.cut_off and visible.only_closing_tag != profile.starts_in_thought:
            self._learn({"starts_in_thought": visible.only_closing_tag})
        thought = visible.thought or chunks.reasoned
        if not (reply.text or reply.tool_calls):
            if chunks.finish_reason == "content_filter":
                raise Failure("withheld its reply (content filter)")
            if reply.cut_off:
                return True
            if thought and prompt.stop:
                self._learn({"supports_stop": False})  # the stop fell inside its thought
            raise Transient("sent an empty reply")
        self._working_until = time.monotonic() + _WORKING_SECONDS
        return thought

    async def _request(self, call: Call, body: dict[str, Any], visible: VisibleText) -> Chunks:
        call.attempts += 1
        body, chunks = {"model": self.name} | body | self.settings.extra_body, Chunks()
        try:
            await self.connection.stream(body, chunks, visible)
        except Reworded as refusal:
            self._learn(refusal.change)
            raise
        finally:
            self._charge(call, body, chunks)
        self._down_until = 0
        if not chunks.finish_reason or chunks.finish_reason in _UNFINISHED:
            raise Transient("broke off its reply")
        return chunks

    def _learn(self, change: dict[str, Any]) -> None:
        self.profile = self.profile.model_copy(update=change)

    def _charge(self, call: Call, body: dict[str, Any], chunks: Chunks) -> None:
        if not (chunks.characters or chunks.usage):
            return
        read = chunks.counted("prompt_tokens") or estimate_input(body["messages"], body.get("tools"))
        written = chunks.output_tokens()
        reply, prices = call.reply, (self.settings.input_price, self.settings.output_price)
        reply.input_tokens += read
        reply.output_tokens += written
        if prices != (None, None):
            reply.cost = (reply.cost or 0) + (read * (prices[0] or 0) + written * (prices[1] or 0)) / 1e6
