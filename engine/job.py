"""The work of one run: performs each step that the scheduler starts, and records how it went."""

import asyncio
import time
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import structlog
from pydantic_core import to_jsonable_python
from sqlalchemy.exc import OperationalError
from yarl import URL

from engine.addresses import typed_in
from engine.catalog.files import schema_problem
from engine.catalog.fitness import unfit
from engine.catalog.plan import Plan
from engine.decisions import wait_for_person
from engine.methods import METHODS
from engine.record import messages as m
from engine.record.record import Record
from engine.scheduling.frontier import Frontier, Task
from engine.step import Step, Unable
from engine.writing.plain import as_sections
from knowledge.disks import disk_trouble
from knowledge.errors import BadInput, CopydeskError, Denied, LimitReached, Misconfigured, StoreUnavailable

if TYPE_CHECKING:
    from engine.desk import Desk

log = structlog.get_logger()
_parsed = lru_cache(maxsize=64)(Plan.model_validate_json)
_FINAL = (BadInput, Denied, LimitReached, Misconfigured, Unable)
# A step waits this long for a shared store that is restarting.
OUTAGE_SECONDS = 120


class Job:
    rehearsal = False  # a replay, which must change nothing

    def __init__(self, desk: "Desk", record: Record, order: dict[str, Any]) -> None:
        self.desk, self.record = desk, record
        self.requested = m.Requested.model_validate(order["requested"])
        self.documents: list[str] | None = order["request"]["documents"]
        self._order = order
        self._steps: dict[str, Step] = {}
        # The role of each step begun so far, in that order.
        self._called = {step.id: step.role for step in record.run.steps if step.status != "waiting"}
        self._persons_turn = asyncio.Lock()
        record.add(self.requested, "person", key="")

    def begin(self) -> Frontier:
        desk, language = self.desk, self.requested.language
        if not self._called and (refusal := unfit(self._plan, desk.catalog, desk.models, language)):
            raise Misconfigured(refusal)
        request = self._order["request"] | {"message": self.requested.ask.message}
        return Frontier(self._plan, {"request": request, "inputs": self._order["inputs"]})

    @cached_property
    def _plan(self) -> Plan:
        return _parsed(self._order["plan"])

    @cached_property
    def wants_reasoning(self) -> bool:
        roles = (self.desk.catalog.roles.get(node.role or "") for node in self._plan.root.walk())
        return any(role and role.upstream_reasoning for role in roles)

    @cached_property
    def typed_addresses(self) -> set[URL]:
        ask = self.requested.ask
        return typed_in([ask.message, ask.inputs])

    async def save(self) -> None:
        await self.desk.runs.store.insist(self.record)

    async def close(self, output: Any, error: str | None) -> None:
        if error:
            end_early(self.record, m.Finished(status="failed", error=error))
        else:
            sections = as_sections(output)
            if sections != self.record.run.sections:
                draft = m.Drafted(sections=sections, findings=self.record.run.findings)
                self.record.add(draft, "scheduler", key="")
            self.record.add(m.Finished(status="done"), "scheduler", key="")
        await self.save()
        self.desk.spans.run_ended(self.record.run)
        await self.desk.runs.closed(self.record.run)

    def require_budget(self) -> None:
        spent, budget = self._spent(), self._plan.budget
        for unit, used, allowed in (
            ("model calls", sum(o.calls for o in spent), budget.calls),
            ("tokens", sum(o.input_tokens + o.output_tokens for o in spent), budget.tokens),
            ("seconds", sum(o.seconds for o in spent), budget.seconds),
        ):
            if used >= allowed:
                raise LimitReached(
                    f"The run has used its {allowed:,g} {unit}. Ask for less, or raise the workflow's budget."
                )

    def _spent(self) -> list[m.Outcome]:
        outcomes = self.record.outcomes | {step.id: step.outcome for step in self._steps.values()}
        people = {step.id for step in self.record.run.steps if step.role == "person"}
        return [outcome for step_id, outcome in outcomes.items() if step_id not in people]

    async def perform(self, task: Task) -> m.Outcome:
        step = self._steps[task.name.id] = Step(self, task)
        outcome, began = step.outcome, time.monotonic()
        # Each step is a task with a context of its own, so this labels its log lines alone.
        structlog.contextvars.bind_contextvars(trace_id=self.record.run.id, step=step.id)
        try:
            with step.span("invoke_agent", step.task.name.role) as span:
                span.note(step=step.id)
                outcome.output = await self._with_retries(step)
        except CopydeskError as error:
            outcome.status, outcome.error = "failed", str(error)
        except (Exception, asyncio.CancelledError) as error:
            if (current := asyncio.current_task()) and current.cancelling():
                raise  # we were stopped, rather than something that we awaited
            log.exception("step_crashed")
            outcome.status = "failed"
            outcome.error = disk_trouble(error) or (
                f"Step {step.id} failed unexpectedly ({type(error).__name__}). See the server's log."
            )
        outcome.seconds = round(time.monotonic() - began - step.queued_seconds, 3)
        log.info("step_finished", role=step.task.name.role, status=outcome.status, seconds=outcome.seconds)
        return outcome

    async def _with_retries(self, step: Step) -> Any:
        """Waiting out a store's restart uses none of the node's own retries."""
        failures, outage_ends = 0, None
        while True:
            try:
                return await self._attempt(step)
            except Exception as error:
                if self.desk.cluster and _is_outage(error):
                    outage_ends = outage_ends or time.monotonic() + OUTAGE_SECONDS
                    if time.monotonic() < outage_ends:
                        await asyncio.sleep(1)
                        continue
                if isinstance(error, _FINAL) or failures == step.task.node.retries:
                    raise
            step.outcome.retries += 1
            await asyncio.sleep(min(0.5 * 2**failures, 10))
            failures += 1

    async def _attempt(self, step: Step) -> Any:
        task, node = step.task, step.task.node
        step.emit(m.StepStarted(step=task.name, input=task.input))
        if node.person:
            async with self._persons_turn:  # a run has one draft and one card
                return await _ask_person(step, **task.input)
        self._called[step.id] = task.name.role
        callers = [step_id for step_id, role in self._called.items() if role == node.role]
        step.permissions.require_call(callers.index(step.id) + 1)
        allowed = self._plan.budget.seconds
        seconds = min(node.timeout, allowed - sum(o.seconds for o in self._spent()))
        try:
            async with asyncio.timeout(max(seconds, 0)) as step.clock:
                output = await (
                    step.skill(node.skill, **step.permissions.readable(task.input))
                    if node.skill
                    else act(step)
                )
        except TimeoutError:
            if seconds < node.timeout:
                raise LimitReached(
                    f"The run has used its {allowed:g} seconds. Raise the workflow's budget."
                ) from None
            raise CopydeskError(
                f"Step {step.id} took over {seconds:g} s. Raise its node's timeout."
            ) from None
        finally:
            step.clock = None
        if node.streams and isinstance(output, dict):
            for item in (output.get(node.streams) or [])[len(step.items) :]:
                step.hand_on(item)
            output[node.streams] = step.items
        return output


def _is_outage(error: BaseException | None) -> bool:
    return bool(
        error and (isinstance(error, StoreUnavailable | OperationalError) or _is_outage(error.__cause__))
    )


async def _ask_person(step: Step, show: Any = None, **given: Any) -> Any:
    """Adds `answer`: what the person wrote in reply to a `question`."""
    if show is not None:
        given["sections"] = as_sections(show)
    output = to_jsonable_python(await wait_for_person(step, **given))
    return output | {"answer": output["findings"][-1]["decided_text"] if given.get("question") else None}


async def act(step: Step) -> Any:
    """Runs the role's method on the inputs that its schema names."""
    role = step.role
    fields = role.input_schema.get("properties", {})
    inputs = {name: field["default"] for name, field in fields.items() if "default" in field}
    inputs |= {name: value for name, value in step.task.input.items() if name in fields}
    if problem := schema_problem(role.input_schema, inputs):
        raise BadInput(f"Role {role.role_id} cannot take this input: {problem}")
    output = to_jsonable_python(
        await step.desk.repeats.deliver(step, lambda: METHODS[role.method](step, inputs))
    )
    if problem := schema_problem(role.output_schema, output):
        raise CopydeskError(f"Role {role.role_id} broke its output_schema: {problem}")
    return output


def end_early(record: Record, finished: m.Finished) -> None:
    """Keeps the whole sentences written so far. The status says that they are not the whole answer."""
    sections = [section.model_copy(deep=True, update={"tail": ""}) for section in record.run.sections]
    for section in sections:
        for sentence in section.sentences:
            sentence.checking = False
    record.add(m.Drafted(sections=sections, findings=record.run.findings), "scheduler", key="")
    record.add(finished, "scheduler", key="")
