"""A section laid out by the workflow. A capable model words each of its points; otherwise they are quoted."""

import re
from collections import defaultdict

from engine.draft import Finding, Section, Sentence
from engine.models import ContextOverflow
from engine.record import messages as m
from engine.step import Step
from engine.writing.brief import LANGUAGES, Brief, Point
from engine.writing.comment import commented
from engine.writing.page import written
from engine.writing.quotes import quote
from engine.writing.sources import as_data, listing
from engine.writing.verdicts import FAILED
from knowledge.errors import ModelUnavailable
from knowledge.language import language_of

_NUMBERED = re.compile(r"(\d{1,3})[.)、]\s*$")
_SMALL_START = re.compile(r"[a-z]+ ")
_ENDED = re.compile(r"[.!?。！？…:：;；][\"'”’)）]*$")


async def by_outline(step: Step, brief: Brief, section: Section) -> list[Finding]:
    texts = {passage.id: passage.text for passage in section.sources}
    for point in brief.outline:  # a quote is supported only if it is really there
        point.excerpts = [e for e in point.excerpts if texts.get(e.passage_id, "")[e.start : e.end] == e.text]
    points = [point for point in brief.outline if point.excerpts]
    worded: dict[int, list[Sentence]] = {}
    doubts: list[Finding] = []
    notes = []
    step.progress(step.say("writing", count=sum(len(point.excerpts) for point in points)))
    if step.profile.capable and any(point.ask for point in points):
        try:
            worded, doubts = await _worded(step, brief, section, points)
        except (ModelUnavailable, ContextOverflow) as error:
            notes.append(step.say("quoted_model_down", cause=str(error)))
    section.sentences = []
    for number, point in enumerate(points):
        sentences = worded.get(number) or _quoted(step, f"{section.id}.{number}", point, section)
        for index, sentence in enumerate(sentences):
            between = "" if language_of(sentences[index - 1].text) == "zh" else " "
            sentence.before = between if index else point.lead
        section.sentences += sentences
    if section.sentences:
        section.sentences[0].before = section.sentences[0].before.lstrip("\n")
    section.notes = [*brief.notes, *notes]
    if brief.comment and section.sentences:
        step.emit(m.SectionWritten(section=section.model_copy()))
        comment = await commented(step, brief.comment, section, may_ask=not notes)
        section.sentences = [*section.sentences, comment]
    step.outcome.model = step.outcome.model or "extractive"
    kept = {sentence.id: sentence for sentence in section.sentences}
    doubts = [doubt for doubt in doubts if doubt.id in kept]
    used = {citation.passage_id for sentence in kept.values() for citation in sentence.citations}
    if not any(sentence.verdict in FAILED for sentence in kept.values()) and not doubts:
        section.sources = [passage for passage in section.sources if passage.id in used]
    return doubts


async def _worded(
    step: Step, brief: Brief, section: Section, points: list[Point]
) -> tuple[dict[int, list[Sentence]], list[Finding]]:
    """The model's sentences, by their point's place in `points`."""
    asked = [number for number, point in enumerate(points) if point.ask]
    places = {passage.id: n for n, passage in enumerate(section.sources, 1)}
    lines = []
    for line, number in enumerate(asked, 1):
        own = sorted({places[excerpt.passage_id] for excerpt in points[number].excerpts})
        lines.append(f"{line}. {as_data(points[number].ask)} {''.join(f'[{n}]' for n in own)}")
    excerpts = {(places[e.passage_id], e.start): e for number in asked for e in points[number].excerpts}
    text = step.role.prompt(
        "outline",
        sources=listing(section.sources, [excerpts[key] for key in sorted(excerpts)]),
        language=LANGUAGES[step.language],
        points="\n".join(lines),
    )
    page = await written(step, section, step.briefed(text), cites=True)
    worded, line = defaultdict[int, list[Sentence]](list), 1
    for sentence in section.sentences:
        line = int(begun[1]) if (begun := _NUMBERED.search(sentence.before)) else line
        if 0 < line <= len(asked):
            worded[asked[line - 1]].append(sentence)
    return worded, page.doubts


def _quoted(step: Step, prefix: str, point: Point, section: Section) -> list[Sentence]:
    sentences = quote(step, prefix, [e for e in point.excerpts if e.best], section.sources, [])
    for sentence in sentences:  # a commit's subject or a list's item is not written as a sentence
        if _SMALL_START.match(sentence.text):
            sentence.text = sentence.text[0].upper() + sentence.text[1:]
        if not _ENDED.search(sentence.text):
            sentence.text += "。" if language_of(sentence.text) == "zh" else "."
    return sentences
