"""Puts a streamed reply together, from whichever shape of chunk a server sends."""

import json
import uuid
from dataclasses import dataclass, field
from typing import Any

from engine.models.calls import REASONING_FIELDS, Message, ToolCall, estimate_tokens
from engine.models.failures import Transient
from engine.models.parsing import parse_json


@dataclass
class _PartialCall:
    index: int | None
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)

    def is_whole(self) -> bool:
        try:
            return isinstance(json.loads("".join(self.arguments)), dict)
        except ValueError:
            return False


class Chunks:
    def __init__(self) -> None:
        self.finish_reason = ""
        self.usage: dict[str, Any] = {}
        self.characters = 0  # of real output; keep-alives and empty deltas add none
        self.reasoning: list[str] = []
        self._reasoning_field = ""
        self._output: list[str] = []
        self._calls: list[_PartialCall] = []

    def add(self, chunk: Any) -> str:
        """Returns the chunk's content."""
        try:
            if usage := chunk.get("usage"):
                self.usage = dict(usage)
            choice = (chunk.get("choices") or [{}])[0]
            self.finish_reason = str(choice.get("finish_reason") or self.finish_reason)
            # A server that ignores `stream` sends one whole message.
            delta = choice.get("delta") or choice.get("message") or {}
            if name := next(filter(delta.get, REASONING_FIELDS), None):
                self.reasoning.append(self._count(delta[name]))
                self._reasoning_field = name
            for part in delta.get("tool_calls") or ():
                self._add_call(part)
            content = delta.get("content") or ""
            if isinstance(content, list):
                content = "".join(part.get("text", "") for part in content)
            return self._count(content)
        except (AttributeError, TypeError, LookupError, ValueError) as error:
            raise Transient("sent a chunk of an unknown shape") from error

    def _count(self, text: str) -> str:
        if not isinstance(text, str):
            raise TypeError(text)
        self.characters += len(text)
        self._output.append(text)
        return text

    def _add_call(self, part: dict[str, Any]) -> None:
        """An id tells calls apart best, then an index; with neither, a new name or a second object does."""
        function, index, call_id = part.get("function") or {}, part.get("index"), part.get("id") or ""
        name, arguments = function.get("name") or "", function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        candidates = [call for call in self._calls if index is None or call.index == index]
        if call_id and name:
            candidates = [call for call in candidates if call.id in (call_id, "")]
        elif call_id:
            candidates = [call for call in candidates if call.id == call_id] or candidates
        call = candidates[-1] if candidates else None
        if call and name and call.name:
            repeated = name == call.name and not (call.is_whole() and (arguments or not call_id))
            call = call if repeated else None
        if call is None:
            self._calls.append(call := _PartialCall(index, call_id))
        call.name = call.name or self._count(name)
        call.arguments.append(self._count(arguments))

    def tool_calls(self) -> list[ToolCall]:
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            text = "".join(call.arguments).strip() or "{}"
            try:
                # Repair would close arguments that broke off, and a tool must not act on half of them.
                arguments = parse_json(text) if text.endswith(("}", "```")) else None
            except ValueError:
                arguments = None
            if not call.name or not isinstance(arguments, dict):
                raise Transient("sent a tool call that cannot be read")
            call_id = call.id if call.id and call.id not in calls else uuid.uuid4().hex[:9]
            calls[call_id] = ToolCall(call_id, call.name, arguments)
        return list(calls.values())

    def message(self, text: str, calls: list[ToolCall]) -> Message:
        message: Message = {"role": "assistant", "content": text}
        if calls:
            message["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {
                        "name": call.name,
                        "arguments": json.dumps(call.arguments, ensure_ascii=False),
                    },
                }
                for call in calls
            ]
        if self.reasoning:
            message[self._reasoning_field] = "".join(self.reasoning)
        return message

    @property
    def reasoned(self) -> bool:
        details = self.usage.get("completion_tokens_details")
        return bool(self.reasoning or (isinstance(details, dict) and details.get("reasoning_tokens")))

    def counted(self, name: str) -> int:
        count = self.usage.get(name)
        return count if isinstance(count, int) and count > 0 else 0

    def output_tokens(self) -> int:
        return self.counted("completion_tokens") or estimate_tokens("".join(self._output))
