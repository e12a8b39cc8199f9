"""One role at work on one node: its doors to models, skills, the library and the run's record."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import structlog

from engine.blackbox.spans import Span
from engine.catalog.fitness import coming_profile, refusals
from engine.catalog.role import Role
from engine.models import Profile, Prompt, Reply
from engine.permissions import Permissions
from engine.record import messages as m
from engine.scheduling.frontier import Task
from engine.skills.context import StepContext
from knowledge.entries import Passage, Rights
from knowledge.errors import CopydeskError, Misconfigured
from knowledge.phrases import Phrases

if TYPE_CHECKING:
    from engine.job import Job

log = structlog.get_logger()
phrases = Phrases(Path(__file__).with_name("phrases.yaml"))


class Unable(CopydeskError):
    """The role says that it cannot deliver, so there is no use in asking again."""


class Step:
    def __init__(self, job: "Job", task: Task) -> None:
        self.job, self.task, self.id = job, task, task.name.id
        self.desk, self.owner, self.language = job.desk, job.requested.owner, job.requested.language
        self.outcome = m.Outcome()
        self.items = list(job.record.items.get(self.id, []))  # handed on so far, before a restart too
        self.clock: asyncio.Timeout | None = None
        self.queued_seconds = 0.0
        self.said: list[m.Body] = []  # what a repeat of this step has to say again
        self.stumbled = False  # a model failed it, or it wrote something wrong
        self._paused: tuple[float, float] | None = None

    @property
    def role(self) -> Role:
        return self.desk.catalog.role(self.task.name.role)

    @property
    def permissions(self) -> Permissions:
        return Permissions(self.role, self._denied)

    @property
    def rights(self) -> Rights:
        return self.permissions.rights(self.owner, self.job.documents)

    @property
    def profile(self) -> Profile:
        return self.desk.models.profile(self.role.tier)

    def say(self, key: str, /, **values: object) -> str:
        return phrases(key, self.language, **values)

    def unfit(self, reason: str) -> Misconfigured:
        name = self.role.name_in(self.language)
        return Misconfigured(refusals(reason, self.language, role=name, model=self.profile.name))

    def span(self, operation: str, subject: str) -> AbstractContextManager[Span]:
        return self.desk.spans.span(self.job.record.run.id, operation, subject)

    async def model_loaded(self) -> None:
        """For work that has nothing to quote while the built-in model loads. The wait counts as queueing."""
        models = self.desk.models
        if coming_profile(models, self.role).kind != self.profile.kind:
            self.desk.warm()
            self.progress(refusals("model_loading", self.language))
            self._queued(True)
            while coming_profile(models, self.role).kind != self.profile.kind:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            self._queued(False)

    def emit(self, body: m.Body, key: str | None = None) -> None:
        if isinstance(body, m.SourcesFound | m.SectionWritten | m.Rerouted):
            self.said.append(body)
        self.job.record.add(body, self.id, key=key, parents=self.task.name.parent_ids)

    def progress(self, text: str) -> None:
        self.outcome.summary = text
        self.emit(m.Progress(text=text))

    def hand_on(self, item: Any) -> None:
        self.items.append(item)
        self.emit(m.HandedOn(item=item), key=str(len(self.items)))

    async def skill(self, skill_id: str, /, **inputs: Any) -> Any:
        return await StepContext(self).call(skill_id, **inputs)

    async def passages(self, skill_id: str, /, **inputs: Any) -> list[Passage]:
        return [Passage.model_validate(p) for p in (await self.skill(skill_id, **inputs))["passages"]]

    def briefed(self, text: str) -> list[dict[str, Any]]:
        """The messages that put this to the role."""
        if self.role.upstream_reasoning and self.task.reasoning:
            text += "\n\nThe reasoning behind these inputs:\n" + "\n".join(self.task.reasoning)
        guides = [
            skill.instructions for skill in self.desk.catalog.skills_of(self.role) if skill.instructions
        ]
        charter = "\n\n".join([self.role.charter, *guides])
        return [{"role": "system", "content": charter}, {"role": "user", "content": text}]

    async def ask(
        self,
        messages: list[dict[str, Any]],
        *,
        max_tokens: int | None = None,
        on_text: Callable[[str], None] | None = None,
        on_restart: Callable[[], None] | None = None,
        **options: Any,
    ) -> Reply:
        role, usage = self.role, self.outcome
        self.job.require_budget()
        usage.calls += 1
        profile = self.profile
        stumbled, self.stumbled = self.stumbled, True  # until a whole reply has come
        with self.span("chat", profile.name) as span:
            span.note(
                provider="openai" if profile.kind == "endpoint" else "local", temperature=role.temperature
            )
            call = self.desk.models.complete(
                Prompt(messages, max_tokens or role.max_tokens, role.temperature, **options),
                role.tier,
                on_text=on_text,
                on_restart=on_restart,
                on_queue=self._queued,
                owner=self.owner,
                background=self.job.requested.ask.background,
            )
            reply = await self.desk.limits.metered(self.owner, messages, call)
            span.note(served_by=reply.model, retries=reply.retries, cost=reply.cost)
            span.note(input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
            span.content(prompt=messages, reply=[{"role": "assistant", "content": reply.text}])
        self.stumbled = stumbled or reply.cut_off
        usage.model = reply.model
        usage.retries += reply.retries
        usage.input_tokens += reply.input_tokens
        usage.output_tokens += reply.output_tokens
        if reply.cost is not None:
            usage.cost = (usage.cost or 0) + reply.cost
        return reply

    def _queued(self, waiting: bool) -> None:
        """Time in the model queue counts against neither the node's time-out nor the run's budget."""
        clock, now = self.clock, time.monotonic()
        if not clock or clock.expired():
            return
        loop_time = asyncio.get_running_loop().time()
        if waiting and (deadline := clock.when()):
            self._paused = now, deadline - loop_time
            clock.reschedule(None)
        elif not waiting and self._paused:
            (since, left), self._paused = self._paused, None
            self.queued_seconds += now - since
            clock.reschedule(loop_time + left)

    def _denied(self, denial: m.Denial) -> None:
        self.stumbled = True
        log.warning("denied", **denial.model_dump(exclude={"type"}))
        self.emit(denial)
        self.desk.audit.role_denied(self.owner, self.job.record.run.id, denial)
