"""A request in the words that one server accepts, and what to change when it refuses them."""

import json
import re
from typing import Any

from engine.models.calls import REASONING_FIELDS, Message, Prompt
from engine.models.profiles import Abilities

_FORMAT = r"response[_ .]format|json[_ ]?(schema|object|mode)|structured output|grammar|guided|\bschema"
_OUTPUT_RANGE = re.compile(
    r"max_(completion_)?tokens.{0,60}(too large|range|less than|at most|exceed|maximum)|range of max_tokens",
    re.IGNORECASE,
)


def request_body(prompt: Prompt, can: Abilities, max_tokens: int | None) -> dict[str, Any]:
    body: dict[str, Any] = {"messages": _messages(prompt, can), "stream": True}
    if can.max_tokens_field and max_tokens:
        body[can.max_tokens_field] = min(max_tokens, can.max_output_tokens or max_tokens)
    if can.supports_temperature:
        body["temperature"] = prompt.temperature
    if can.supports_usage:
        body["stream_options"] = {"include_usage": True}
    # A stop would also end a model's thinking, so for those that think it is applied here alone.
    if prompt.stop and can.supports_stop and not (can.reasoning_tokens or can.starts_in_thought):
        body["stop"] = prompt.stop[:4]
    if prompt.tools and can.supports_tools:
        body["tools"] = prompt.tools
    if prompt.schema and can.supports_json_schema:
        schema = {"name": "reply", "schema": prompt.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif prompt.schema and can.supports_json_object and prompt.schema.get("type", "object") == "object":
        body["response_format"] = {"type": "json_object"}
    return body


def _messages(prompt: Prompt, can: Abilities) -> list[Message]:
    messages = prompt.messages
    if prompt.schema and not can.supports_json_schema:
        messages = with_instruction(messages, schema_instruction(prompt.schema))
    if not can.supports_reasoning_content:
        messages = [{k: v for k, v in message.items() if k not in REASONING_FIELDS} for message in messages]
    if not can.supports_system:
        merged: list[Message] = []
        for message in messages:
            if message["role"] in ("system", "user"):
                merged = with_instruction(merged, message["content"])
            else:
                merged.append(message)
        return merged
    return messages


def schema_instruction(schema: dict[str, Any]) -> str:
    """It also supplies the word "json", without which json_object is refused."""
    compact = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    return f"Reply with json alone, matching this JSON Schema: {compact}"


def with_instruction(messages: list[Message], text: str) -> list[Message]:
    """It goes last, which keeps the prefix cached, and joins a user's turn, as some templates demand."""
    if messages and messages[-1]["role"] == "user":
        return [*messages[:-1], messages[-1] | {"content": f"{messages[-1]['content']}\n\n{text}"}]
    return [*messages, {"role": "user", "content": text}]


def step_down(complaint: str, body: dict[str, Any]) -> dict[str, Any]:
    """The abilities to give up, judged by what was sent: calls refused together then learn the same."""
    limit = body.get("max_tokens") or body.get("max_completion_tokens")
    if limit and _OUTPUT_RANGE.search(complaint):
        named = [int(number) for number in re.findall(r"\b\d{3,7}\b", complaint)]
        return {"max_output_tokens": max((n for n in named if n < limit), default=max(1, limit // 2))}
    roles = {message["role"] for message in body["messages"]}
    reasoned = any(name in message for message in body["messages"] for name in REASONING_FIELDS)
    form = body.get("response_format", {}).get("type")
    remedies: list[tuple[object, str, dict[str, Any]]] = [
        ("max_tokens" in body, r"max_tokens", {"max_tokens_field": "max_completion_tokens"}),
        ("max_completion_tokens" in body, r"max_completion_tokens", {"max_tokens_field": None}),
        ("temperature" in body, r"temperature", {"supports_temperature": False}),
        ("stream_options" in body, r"stream_options|include_usage", {"supports_usage": False}),
        ("stop" in body, r"\bstop\b", {"supports_stop": False}),
        (
            reasoned,
            r"reasoning(_content)?\b(?!.*(must|missing|required))",
            {"supports_reasoning_content": False},
        ),
        (form, _FORMAT, {f"supports_{form}": False}),
        (
            "tools" in body,
            r"(not support|unsupported).{0,30}(tool|function)|(tool|function).{0,40}(not supported|requires)",
            {"supports_tools": False},
        ),
        (
            "system" in roles,
            r"system.{0,20}(role|message|prompt)|role.{0,40}system",
            {"supports_system": False},
        ),
    ]
    for sent, pattern, change in remedies:
        if sent and re.search(pattern, complaint, re.IGNORECASE):
            return change
    return {}
