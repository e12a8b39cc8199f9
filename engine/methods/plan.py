"""The planner. Each part is handed on as its line arrives, so that its researcher starts at once."""

import re
from collections import Counter
from typing import Any

from pydantic import BaseModel

from engine.draft import Section
from engine.evidence import stretches, themes
from engine.evidence.sides import telling_apart
from engine.record import messages as m
from engine.requests import Part
from engine.requests.cues import capitalised, cues_for
from engine.requests.parts import heading_of
from engine.step import Step
from engine.writing.sources import as_data
from knowledge.entries import Passage
from knowledge.errors import ModelUnavailable

MAX_PARTS = 8
TRIES = 3  # for a reply with no line of a plan in it
_NUMBER = re.compile(r"^\W*(?:\d{1,2}[.)、:]\s*)?")


class Brief(BaseModel):
    question: str
    subject: str = ""
    parts: list[Part] = []  # from the shape of the request
    comparison: bool = False
    summarise: list[str] = []  # document ids
    redo: list[dict[str, Any]] = []  # the reviewer's gaps, in a later round


class Outline:
    """The planner's graph. A part may draw only on earlier parts, so there can be no cycle."""

    def __init__(self, step: Step) -> None:
        self._step = step

    def add(self, heading: str, question: str, after: list[int] | None = None, **more: Any) -> None:
        step, parts = self._step, self._step.items
        heading, question = heading.strip("#*_` ")[:120], question.strip()[:500]
        if len(parts) >= MAX_PARTS or any(
            (p["heading"], p["question"]) == (heading, question) for p in parts
        ):
            return
        part = {
            "id": f"{step.id}:{len(parts) + 1}",
            "heading": heading,
            "question": question or heading,
            "after": sorted({n for n in after or [] if 0 < n <= len(parts)}),
        } | more
        step.hand_on(part)
        step.emit(m.SectionWritten(section=Section(id=str(part["id"]), heading=heading)))
        step.progress("\n".join(f"{n}. {p['heading']}" for n, p in enumerate(parts, 1)))


async def plan(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    brief, outline = Brief.model_validate(inputs), Outline(step)
    if brief.redo:
        for gap in brief.redo:
            outline.add(**gap)
    elif brief.summarise:
        await _along_documents(step, brief, outline)
    else:
        for _ in range(TRIES if step.profile.capable else 0):
            errors = step.outcome.format_errors
            await _by_model(step, brief, outline)
            if step.outcome.format_errors == errors:
                break
        if not step.items or not step.outcome.model:
            await _by_shape(step, brief, outline)
            if step.profile.capable:
                step.progress(f"{step.outcome.summary}\n\n{step.say('planned_by_code')}")
    return {"parts": step.items}


async def _by_model(step: Step, brief: Brief, outline: Outline) -> None:
    buffer, seen = "", 0

    def take(text: str) -> None:
        nonlocal buffer, seen
        *lines, buffer = (buffer + text).split("\n")
        for line in lines:
            heading, question, after, *_ = [*_NUMBER.sub("", line).split("|"), "", ""]
            if heading.strip() and question.strip(" -:"):
                seen += 1
                # After a retry or a restart, the first lines are already being worked on.
                if seen > len(step.items):
                    outline.add(heading, question, [int(n) for n in re.findall(r"\d{1,2}", after)])

    def restart() -> None:
        nonlocal buffer, seen
        buffer, seen = "", 0

    text = step.role.prompt("plan", request=as_data(brief.question[:8000]))
    if step.items:
        lines = "\n".join(f"{part['heading']} | {part['question']}" for part in step.items)
        text += "\n" + step.role.prompt("resume", lines=lines)
    try:
        reply = await step.ask(step.briefed(text), on_text=take, on_restart=restart)
    except ModelUnavailable:
        return
    if not reply.cut_off:
        take("\n")
    step.outcome.format_errors += not seen


async def _by_shape(step: Step, brief: Brief, outline: Outline) -> None:
    if brief.comparison and await _by_definitions(step, brief, outline):
        return
    if len(brief.parts) > 1:
        for part in brief.parts:
            # A part that is headed by its own question asks for one fact; the others are topics.
            narrow = heading_of(part.question) == part.heading
            compared = brief.comparison and not part.after and not narrow
            rivals = [
                other.heading for other in brief.parts if compared and other != part and not other.after
            ]
            outline.add(capitalised(part.heading), part.question, part.after, narrow=narrow, rivals=rivals)
        if brief.comparison and not any(part.after for part in brief.parts):
            outline.add(step.say("side_by_side"), brief.question, list(range(1, len(step.items) + 1)))
        return
    topic = brief.subject or brief.question
    found = await step.passages("knowledge_search", query=topic, k=30)
    if document_id := await _document_on(step, topic, found):
        await _along_documents(step, brief.model_copy(update={"summarise": [document_id]}), outline)
        return
    for theme in await step.desk.infer(themes, topic, found):
        outline.add(theme.heading, topic, only=theme.passage_ids)
    if not step.items:
        outline.add(brief.parts[0].heading if brief.parts else topic, topic)


async def _by_definitions(step: Step, brief: Brief, outline: Outline) -> bool:
    """For "how do A and B differ?", when one section says what each is."""
    cues, sides = cues_for(brief.question), [capitalised(part.heading) for part in brief.parts]
    plain = all(part.question == cues.say("tell_about", topic=part.heading) for part in brief.parts)
    if len(sides) < 2 or not plain or not cues.fits("asking", brief.question):
        return False
    hits = await step.passages("knowledge_search", query=brief.question, k=8)
    only = [passage.id for passage in await step.desk.infer(telling_apart, sides, hits)]
    for side in sides if only else []:
        outline.add(side, brief.question, only=only, rivals=[other for other in sides if other != side])
    return bool(only)


async def _document_on(step: Step, topic: str, found: list[Passage]) -> str | None:
    """The one document that is all about the topic, if there is one: its own order is the best plan."""
    relevant = {
        key for theme in await step.desk.infer(themes, topic, found, len(found)) for key in theme.passage_ids
    }
    counts = Counter(passage.document_id for passage in found if passage.id in relevant)
    for document_id, count in counts.most_common(1):
        if count >= max(3, 0.8 * len(relevant)):
            whole = await step.passages("knowledge_read", document_id=document_id)
            return document_id if count >= len(whole) / 2 else None
    return None


async def _along_documents(step: Step, brief: Brief, outline: Outline) -> None:
    for document_id in brief.summarise:
        passages = await step.passages("knowledge_read", document_id=document_id)
        limit = max(1, min(5, MAX_PARTS // len(brief.summarise), len(passages) // 3))
        for theme in await step.desk.infer(stretches, passages, limit) if passages else []:
            stretch = {
                "document_id": document_id,
                "first": theme.passage_ids[0],
                "last": theme.passage_ids[-1],
            }
            heading = (
                theme.heading if len(brief.summarise) == 1 else f"{passages[0].document}: {theme.heading}"
            )
            question = step.say("summary_of", part=len(step.items) + 1, document=passages[0].document)
            outline.add(heading, question, stretch=stretch)
    if not step.items:
        outline.add(brief.subject or brief.question, brief.question)
