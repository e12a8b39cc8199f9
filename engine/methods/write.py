"""The writer. A capable model writes and cites, a small one words a few sentences, and none means quotes."""

from typing import Any

from engine.draft import Finding, Section
from engine.methods.research import not_found
from engine.models import ContextOverflow
from engine.record import messages as m
from engine.step import Step
from engine.writing.brief import LANGUAGES, Brief
from engine.writing.currency import mind_dates
from engine.writing.outline import by_outline
from engine.writing.page import written
from engine.writing.small import by_quoting, by_small_model
from engine.writing.sources import listing
from engine.writing.verdicts import FAILED
from knowledge.errors import ModelUnavailable


async def write(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    brief = Brief.model_validate(inputs)
    evidence, capable = brief.evidence, step.profile.capable
    evidence.passages = [p for p in evidence.passages if step.permissions.may_read(p.scope)]
    readable = {passage.id for passage in evidence.passages}
    evidence.excerpts = [excerpt for excerpt in evidence.excerpts if excerpt.passage_id in readable]
    section = Section(id=brief.section_id, heading=brief.heading, sources=evidence.passages)
    if brief.outline:
        return _handed_in(step, section, await by_outline(step, brief, section))
    step.progress(step.say("writing", count=len(evidence.excerpts)))
    doubts: list[Finding] = []
    try:
        if evidence.excerpts:
            doubts = await (_by_capable_model if capable else by_small_model)(step, brief, section)
    except ModelUnavailable as error:
        if not brief.heading and not brief.broad:
            # The evidence was chosen loosely, for a model that could have declined. Quotes cannot.
            evidence = brief.evidence = await step.desk.infer(
                step.desk.selector.answer, brief.question, evidence.passages
            )
        by_quoting(step, brief, section, step.say("quoted_model_down", cause=str(error)))
    if not section.sentences:
        step.stumbled = True
        step.progress(step.say("found_nothing"))
        if brief.comparison:  # the sections before it have said what there is
            return {"section": Section(id=section.id), "doubts": []}
        return {"section": await not_found(step, section, brief.question, evidence), "doubts": []}
    if not brief.comparison:  # which sets old beside new on purpose
        doubts = mind_dates(step, section, evidence, doubts)
    section.notes[:0] = [step.say("missing_part", part=part) for part in brief.missing]
    return _handed_in(step, section, doubts)


def _handed_in(step: Step, section: Section, doubts: list[Finding]) -> dict[str, Any]:
    step.emit(m.SectionWritten(section=section))
    supported = sum(sentence.verdict == "supported" for sentence in section.sentences)
    step.progress(step.say("wrote", count=len(section.sentences), supported=supported))
    failed = {sentence.id for sentence in section.sentences if sentence.verdict in FAILED}
    step.stumbled |= bool(failed)
    return {
        "section": section,
        "doubts": [doubt for doubt in doubts if step.profile.capable or doubt.id in failed],
    }


async def _by_capable_model(step: Step, brief: Brief, section: Section) -> list[Finding]:
    role, excerpts = step.role, brief.evidence.excerpts
    wishes = [role.prompt(style) for style in brief.style]
    if brief.request and brief.request != brief.question:
        wishes.insert(0, role.prompt("context", request=brief.request[:2000]))
    while True:
        text = role.prompt(
            "comparison" if brief.comparison else "section" if brief.heading else "answer",
            sources=listing(section.sources, excerpts),
            question=brief.question,
            heading=brief.heading,
            language=LANGUAGES[step.language],
            wishes=" ".join(wishes),
        )
        try:
            page = await written(step, section, step.briefed(text), cites=True)
        except ContextOverflow:
            if len(excerpts) == 1:
                raise
            keep = sorted(excerpts, key=lambda e: (not e.best, -e.score))[: len(excerpts) // 2]
            excerpts = [excerpt for excerpt in excerpts if excerpt in keep]
            continue
        if not (section.sentences or page.declined or page.missing):
            raise ModelUnavailable(step.say("no_whole_sentence"))
        brief.missing += page.missing
        section.notes = [step.say("cut_off")] if page.cut_off else []
        return page.doubts
