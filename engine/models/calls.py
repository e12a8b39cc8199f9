"""What goes to a chat model and what comes back."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from knowledge.errors import LimitReached

Message = dict[str, Any]
# DeepSeek's and Qwen's name for a model's thought, then vLLM's and Ollama's. Each reads back only its own.
REASONING_FIELDS = ("reasoning_content", "reasoning")


class ContextOverflow(LimitReached):
    """The prompt is longer than the model can read: send less."""


@dataclass(frozen=True)
class Prompt:
    messages: list[Message]
    max_tokens: int = 1024
    temperature: float = 0.0
    schema: dict[str, Any] | None = None
    tools: list[dict[str, Any]] | None = None  # OpenAI-shaped
    stop: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]


@dataclass
class Reply:
    """Tokens and cost count every attempt, since every attempt is paid for."""

    text: str = ""
    tool_calls: list[ToolCall] = field(default_factory=list)
    message: Message = field(default_factory=dict)  # what a tool loop appends to its messages
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    retries: int = 0
    queued_seconds: float = 0.0
    cut_off: bool = False


class Call:
    """One request across its attempts and fallbacks: who is listening, and the reply so far."""

    def __init__(
        self,
        prompt: Prompt,
        on_text: Callable[[str], None] | None = None,
        on_restart: Callable[[], None] | None = None,
    ) -> None:
        self.prompt = prompt
        self.reply = Reply()
        self.attempts = 0
        self._on_text = on_text
        self._on_restart = on_restart
        self._shown = False

    def show(self, text: str) -> None:
        if text and self._on_text:
            self._shown = True
            self._on_text(text)

    def retract(self) -> None:
        if not self._shown:
            return
        self._shown = False
        if self._on_restart:
            self._on_restart()
        else:
            self._on_text = None  # this listener cannot take text back, so more would double it


def estimate_tokens(text: str) -> int:
    """Four characters a token in English, and one a token in Chinese, whose characters take three bytes."""
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return (2 * len(text) + 3 * extra_bytes + 7) // 8


def estimate_input(messages: list[Message], tools: list[dict[str, Any]] | None = None) -> int:
    return estimate_tokens(json.dumps([*messages, *(tools or [])], ensure_ascii=False, separators=(",", ":")))
