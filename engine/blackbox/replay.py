"""Runs one recorded step again, alone. Its messages go to a record that is never stored."""

import copy
import difflib
import re
from typing import TYPE_CHECKING, Any

import yaml
from pydantic import BaseModel

from engine.blackbox.spans import Spans
from engine.catalog.files import suggestion
from engine.catalog.plan import Node, Plan
from engine.catalog.role import Role
from engine.job import Job
from engine.models import Models
from engine.models.loading import settled
from engine.record import messages as m
from engine.record.record import Record
from engine.scheduling.frontier import Task
from knowledge.errors import BadInput, NotFound

if TYPE_CHECKING:
    from engine.desk import Desk


class Replayed(BaseModel):
    step: str
    before: m.Outcome | None  # None if the step never ended
    after: m.Outcome
    denials: list[m.Denial]
    diff: str  # of the two outputs; empty when they are the same


class Rehearsal(Job):
    rehearsal = True


async def replay(
    desk: "Desk", owner: str, run_id: str, step_id: str, *, role: Role | None = None, model: str | None = None
) -> Replayed:
    """Uses the role as its file now stands, unless given another."""
    messages = await desk.runs.messages(owner, run_id)
    requested = messages[0].body
    assert isinstance(requested, m.Requested)
    starts = {x.producer: x for x in messages if isinstance(x.body, m.StepStarted)}
    outcomes = {x.producer: x.body.outcome for x in messages if isinstance(x.body, m.StepFinished)}
    if step_id not in starts:
        raise NotFound(f"This run has no step '{step_id[:80]}'. {suggestion(step_id[:80], starts)}")
    started = starts[step_id].body
    assert isinstance(started, m.StepStarted)
    name = started.step
    if name.role == "person":
        raise BadInput("That step is a person's decision, so it cannot be replayed.")

    await desk.limits.admit_run(owner, None, requested.language)
    desk.catalog.refresh()
    node = _node(desk.catalog.workflow(requested.workflow), name)
    stage = copy.copy(desk)
    stage.catalog = copy.copy(desk.catalog)
    stage.spans = Spans(desk.settings.model_copy(update={"otel_endpoint": ""}))
    if role:
        stage.catalog.roles = desk.catalog.roles | {name.role: role}
    if model and model != desk.settings.model_for(stage.catalog.role(name.role).tier):
        stage.models = Models(desk.settings.model_copy(update={"model": model, "tiers": {}}))
        stage.models.start()
    earlier = [x.model_copy(deep=True) for x in messages[: messages.index(starts[step_id])]]
    record = Record(run_id, earlier, keep=lambda *_: None)
    record.items.clear()
    order = {
        "requested": requested,
        "request": {"documents": requested.ask.documents},
        "inputs": {},
        "plan": Plan(workflow_id=requested.workflow, nodes=[node]).as_json,
    }
    reasoning = [outcomes[p].reasoning for p in name.parent_ids if p in outcomes and outcomes[p].reasoning]
    job = Rehearsal(stage, record, order)
    try:
        desk.warm()
        await settled(lambda: stage.models.states)
        after = await job.perform(Task(name, node, copy.deepcopy(started.input), reasoning))
    finally:
        if stage.models is not desk.models:
            await stage.models.close()
    before = outcomes.get(step_id)
    denials = [x.body for x in record.messages[len(earlier) :] if isinstance(x.body, m.Denial)]
    lines = difflib.unified_diff(_lines(before), _lines(after), "recorded", "replayed", lineterm="")
    return Replayed(step=step_id, before=before, after=after, denials=denials, diff="\n".join(lines))


def _node(plan: Plan, name: m.StepName) -> Node:
    """The step's node, without what joins it to others."""
    node: Node | None = plan.root
    for part in re.sub(r"\[\d+\]|\(\d+\)", "", name.id).split("."):
        inner = [*node.nodes, node.fallback] if node else []
        node = next((child for child in inner if child and child.id == part), None)
    if node is None or node.role != name.role:
        raise BadInput(
            f"Workflow {plan.workflow_id} no longer has the step {name.id}. Put it back to replay it."
        )
    return Node(id=node.id, role=node.role, skill=node.skill, timeout=node.timeout)


def _lines(outcome: m.Outcome | None) -> list[str]:
    shown: Any = outcome and ({"error": outcome.error} if outcome.error else outcome.output)
    return yaml.safe_dump(shown, allow_unicode=True, width=100).splitlines()
