"""The types of message in a run's record."""

import time
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.draft import Action, Finding, Section, Sentence
from knowledge.entries import Passage, Turn

MAX_MESSAGE_CHARACTERS = 100_000

Route = Literal["quick", "team"]


class Sent(BaseModel):
    """Comes from outside: an unknown field is an error, and null is the same as leaving a field out."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Ask(Sent):
    """What a person sends to start a run."""

    message: str = Field(default="", max_length=MAX_MESSAGE_CHARACTERS)
    history: list[Turn] = Field(default=[], max_length=1000)
    route: Route | None = None
    workflow: str | None = None
    inputs: dict[str, Any] = {}
    policy: Literal["wait", "apply"] = "wait"
    documents: list[str] | None = Field(default=None, max_length=1000)  # search only these ids
    attached: list[str] = Field(default=[], max_length=1000)  # the ids that "this file" means
    thread: str | None = Field(default=None, max_length=100)  # the chat that it belongs to
    background: bool = False  # waits behind chat in the model queue
    fresh: bool = False  # does the work again, even where the same was asked of the same library
    folder: str | None = Field(default=None, max_length=4096)  # the command line's, where its paths start
    timezone: str | None = Field(default=None, max_length=64)  # the person's, such as Asia/Shanghai
    language: Literal["en", "zh"] | None = None  # the person's, for a message whose words do not tell


class Requested(BaseModel):
    type: Literal["request"] = "request"
    owner: str
    ask: Ask
    workflow: str
    route: Route
    reason: str
    language: str
    model: str
    leaves_machine: bool
    notice: str = ""


class Rerouted(BaseModel):
    type: Literal["route"] = "route"
    route: Route
    reason: str


class StepName(BaseModel):
    id: str
    role: str
    title: str = ""
    parent_ids: list[str] = []


class StepsWaiting(BaseModel):
    type: Literal["steps_waiting"] = "steps_waiting"
    steps: list[StepName]


class StepStarted(BaseModel):
    """A second one for the same step means that it starts over, after a failure or a restart."""

    type: Literal["step_started"] = "step_started"
    step: StepName
    input: dict[str, Any]


class Usage(BaseModel):
    model: str | None = None
    calls: int = 0
    retries: int = 0
    format_errors: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None


class Outcome(Usage):
    """How a step ended. Failures are values, so that they replay like any result."""

    status: Literal["done", "failed", "skipped", "cancelled"] = "done"
    output: Any = None
    error: str | None = None
    summary: str = ""  # what the step did, in words for a person
    reasoning: str = ""  # for a later role that asks for it
    seconds: float = 0


class StepFinished(BaseModel):
    type: Literal["step_finished"] = "step_finished"
    outcome: Outcome


class HandedOn(BaseModel):
    """One item of a streaming step, such as a line of the plan. Work on it starts at once."""

    type: Literal["item"] = "item"
    item: Any


class Progress(BaseModel):
    type: Literal["progress"] = "progress"
    text: str


class SourcesFound(BaseModel):
    type: Literal["sources"] = "sources"
    sources: list[Passage]


class Writing(BaseModel):
    """The unfinished sentence at the end of a section. Each replaces the last."""

    type: Literal["writing"] = "writing"
    section_id: str
    text: str


class SentenceWritten(BaseModel):
    """Sent when a sentence is whole, and again with its verdict."""

    type: Literal["sentence"] = "sentence"
    section_id: str
    sentence: Sentence


class SectionWritten(BaseModel):
    """Replaces the section of that id. An empty one holds its place in the outline."""

    type: Literal["section"] = "section"
    section: Section


class Drafted(BaseModel):
    """The whole draft, which replaces all sections before it."""

    type: Literal["draft"] = "draft"
    sections: list[Section]
    findings: list[Finding] = []
    awaits: bool = False


class Decided(BaseModel):
    type: Literal["decision"] = "decision"
    finding_id: str
    action: Action
    by: str
    text: str | None = None
    replacement: list[Sentence] | None = None  # None leaves the sentence as it is
    sources: list[Passage] = []  # passages that only the replacement cites


class Denial(BaseModel):
    type: Literal["denial"] = "denial"
    role: str
    level: Literal["role", "skill", "scope"]
    needed: str
    held: list[str]


class Finished(BaseModel):
    type: Literal["finished"] = "finished"
    status: Literal["done", "failed", "cancelled"]
    error: str | None = None


Body = (
    Requested
    | Rerouted
    | StepsWaiting
    | StepStarted
    | StepFinished
    | HandedOn
    | Progress
    | SourcesFound
    | Writing
    | SentenceWritten
    | SectionWritten
    | Drafted
    | Decided
    | Denial
    | Finished
)

# Passed on, but not kept: a later stored message holds all that they said.
LIVE_ONLY = (StepsWaiting, Progress, Writing, SentenceWritten)


class Message(BaseModel):
    """`id` is the same each time a replay sends the same message; `seq` numbers the stored ones."""

    id: str
    seq: int | None = None
    run_id: str
    producer: str
    parent_ids: list[str] = []
    time: float = Field(default_factory=time.time)
    body: Annotated[Body, Field(discriminator="type")]

    @cached_property
    def as_json(self) -> str:
        """Made once, for the store and for everyone who follows the run."""
        return self.model_dump_json()
