"""The protocol's requests and responses, as far as Copydesk uses them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from engine.record.messages import Sent
from ui.replies.reply import Reply


class Part(BaseModel):
    type: str = Field(examples=["text"])
    text: str | None = None


class ChatMessage(BaseModel):
    role: Literal["user", "assistant", "system", "developer", "tool", "function"]
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class Options(Sent):
    """As in POST /api/runs."""

    policy: Literal["wait", "apply"] = "wait"
    inputs: dict[str, Any] = {}
    documents: list[str] | None = Field(default=None, max_length=1000)
    fresh: bool = False


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(BaseModel):
    """Other parameters, such as `temperature` and `tools`, are ignored."""

    model: str = Field(max_length=200, examples=["copydesk"])
    messages: list[ChatMessage] = Field(
        min_length=1, max_length=10_000, examples=[[{"role": "user", "content": "How much leave do I get?"}]]
    )
    stream: bool | None = Field(default=None, examples=[False])
    stream_options: StreamOptions | None = None
    copydesk: Options | None = None


class UrlCitation(BaseModel):
    start_index: int
    end_index: int
    title: str
    url: str


class Annotation(BaseModel):
    type: Literal["url_citation"] = "url_citation"
    url_citation: UrlCitation


class Answer(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str
    annotations: list[Annotation] = []


class Choice(BaseModel):
    index: int = 0
    message: Answer
    finish_reason: Literal["stop", "length"] = "stop"


class TokenUsage(BaseModel):
    """Of all the run's model calls."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0


class Completion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: TokenUsage = TokenUsage()
    copydesk: Reply | None = None


class ChatModel(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "copydesk"
    description: str


class ChatModels(BaseModel):
    object: Literal["list"] = "list"
    data: list[ChatModel]
