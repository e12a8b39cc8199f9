"""The formatter: puts the sections together before the person sees them, saying each thing once."""

from typing import Any

from pydantic import BaseModel

from engine.draft import Finding, Section, replace_sentence
from engine.step import Step


class Written(BaseModel):
    section: Section | None = None
    findings: list[Finding] = []


class Brief(BaseModel):
    parts: list[Written]
    sections: list[Section] = []  # of the round before
    findings: list[Finding] = []
    opening: list[Section] = []  # these and the closing ones stand as they are
    closing: list[Section] = []


async def assemble(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    brief = Brief.model_validate(inputs)
    by_id = {section.id: section for section in brief.sections}
    by_heading = {section.heading.casefold(): section for section in brief.sections}
    findings = [finding for finding in brief.findings if finding.sentence_id]
    for part in brief.parts:
        if part.section is None:
            continue
        findings += part.findings
        old = by_heading.get(part.section.heading.casefold())
        if old and old.sentences:
            _extend(old, part.section)
        else:
            by_id[old.id if old else part.section.id] = part.section
    sections = _without_repeats(list(by_id.values()), {finding.sentence_id for finding in findings})
    step.progress(step.say("assembled", count=len(sections)))
    return {"sections": [*brief.opening, *sections, *brief.closing], "findings": findings}


def _extend(section: Section, more: Section) -> None:
    """Searching again adds to a thin section, and takes nothing from it."""
    if more.sentences:
        more.sentences[0].before = "\n\n" + more.sentences[0].before.lstrip("\n")
        section.notes = list(dict.fromkeys([*section.notes, *more.notes]))
        replace_sentence([section], None, more.sentences, more.sources)


def _without_repeats(sections: list[Section], flagged: set[str | None]) -> list[Section]:
    """The same words from another source may be about something else, as "It has a canteen." is."""
    said: set[tuple[str, ...]] = set()
    for section in sections:
        for sentence in list(section.sentences):
            if sentence.id in flagged or sentence.text.startswith("|"):
                continue
            key = sentence.text, *sorted({citation.passage_id for citation in sentence.citations})
            if key in said:
                replace_sentence([section], sentence.id, [], [])
            said.add(key)
    sections = [section for section in sections if section.sentences or section.abstained]
    noted: set[str] = set()
    for section in reversed(sections):
        if not section.abstained:
            section.notes = [note for note in section.notes if note not in noted]
            noted.update(section.notes)
    return sections
