"""The third tier: a capable model looks again at the sentences that the local checks failed or doubted."""

import re
from typing import Any

from pydantic import BaseModel

from engine.draft import Citation, Finding, Section, Sentence
from engine.record import messages as m
from engine.reviewing.opinion import opinion
from engine.step import Step
from engine.writing.prose import Piece, pieces_of
from engine.writing.sources import as_data
from engine.writing.verdicts import FAILED, judge, topic_of
from knowledge.entries import Passage
from knowledge.language import language_of
from knowledge.terms import terms

SENTENCES_A_CALL = 12


class Brief(BaseModel):
    section: Section
    doubts: list[Finding] = []
    question: str = ""  # with it, the scopes that only the reviewer reads are searched too


class Ruling(BaseModel):
    n: int
    ok: bool
    quote: str | None = None
    problem: str | None = None
    fix: str | None = None


class Rulings(BaseModel):
    sentences: list[Ruling]


async def review_sentences(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    brief = Brief.model_validate(inputs)
    findings = await second_look(step, brief.section, brief.doubts)
    if brief.question:
        findings += await _against_closed_scopes(step, brief, {finding.sentence_id for finding in findings})
    if brief.doubts or findings:
        step.emit(m.SectionWritten(section=brief.section))
    return {"section": brief.section, "findings": findings}


async def second_look(step: Step, section: Section, doubts: list[Finding]) -> list[Finding]:
    """Updates the verdicts in `section`, and returns the findings that remain."""
    sentences = {sentence.id: sentence for sentence in section.sentences}
    disputable = [doubt for doubt in doubts if not doubt.settled and doubt.evidence]
    for start in range(0, len(disputable) if step.profile.capable else 0, SENTENCES_A_CALL):
        batch = disputable[start : start + SENTENCES_A_CALL]
        cases = "\n".join(
            f"{n}. {as_data(doubt.sentence)}\nEvidence ({_origin(doubt)}): {as_data(doubt.evidence)}"
            for n, doubt in enumerate(batch, 1)
        )
        rulings = await opinion(step, step.role.prompt("sentences", cases=cases), Rulings)
        if rulings is None and (note := step.say("no_second_look")) not in section.notes:
            section.notes.append(note)
        for ruling in rulings.sentences if rulings else []:
            if 0 < ruling.n <= len(batch):
                doubt = batch[ruling.n - 1]
                await (_clear if ruling.ok else _uphold)(step, section, sentences[doubt.id], doubt, ruling)
    return [doubt for doubt in doubts if sentences[doubt.id].verdict in FAILED]


async def _clear(step: Step, section: Section, sentence: Sentence, doubt: Finding, ruling: Ruling) -> None:
    """The model's word is not enough: it must quote the source, and the exact checks must not object."""
    if sentence.verdict == "supported":
        sentence.doubtful = False
        return
    quotes = [q for q in re.split(r"\s*(?:\.\.\.|…+)\s*", (ruling.quote or "").strip()) if q]
    spans = [_located(quote, section.sources) for quote in quotes]
    citations = [span for span in spans if span]
    if not citations or len(citations) < len(spans) or sum(c.end - c.start for c in citations) < 8:
        return
    passages = [p for p in section.sources if any(c.passage_id == p.id for c in citations)]
    if all(p.outdated for p in passages) and not all(p.outdated for p in section.sources):
        return
    if not _bears_on(_claim(section, sentence), " ".join(quotes)):
        return
    texts, topics = [p.text for p in passages], [topic_of(p) for p in passages]
    exact = await step.desk.infer(step.desk.checker.exact, _claim(section, sentence), texts, topics=topics)
    if exact is None or exact.verdict not in FAILED or not exact.certain:
        sentence.verdict, sentence.citations, sentence.doubtful = "supported", citations, False
        sentence.reason = step.say("cleared_by_reviewer")


async def _uphold(step: Step, section: Section, sentence: Sentence, doubt: Finding, ruling: Ruling) -> None:
    if sentence.verdict not in FAILED:
        sentence.verdict = "unsupported"
        sentence.citations = [Citation(passage_id=citation.passage_id) for citation in sentence.citations]
    sentence.doubtful = False
    sentence.reason = doubt.problem = (ruling.problem or doubt.problem)[:400]
    if not ruling.fix or sentence.text.startswith("|") != ruling.fix.startswith("|"):
        return
    # The person is offered only a fix that passes the same checks.
    pieces = pieces_of(section.header_above(sentence) + ruling.fix)
    passages = (
        [doubt.source, *(p for p in section.sources if p != doubt.source)]
        if doubt.source
        else section.sources
    )
    fixed = [(await judge(step.desk, piece, "", passages[:8]))[0] for piece in pieces]
    if not fixed or any(new.verdict in FAILED for new in fixed):
        return
    doubt.proposal = pieces[0].text + "".join(piece.before + piece.text for piece in pieces[1:])
    # What supports the fix says more than what came nearest to the mistake.
    if spans := [citation for new in fixed for citation in new.citations]:
        by_id = {passage.id: passage for passage in passages}
        doubt.evidence = " ".join(by_id[c.passage_id].text[c.start : c.end] for c in spans)
        doubt.source = by_id[spans[0].passage_id]
        doubt.evidence_from = doubt.source.document


async def _against_closed_scopes(step: Step, brief: Brief, flagged: set[str | None]) -> list[Finding]:
    """Internal notes and drafts may know better. They go on the person's card, and never to the writer."""
    desk = step.desk
    closed = step.rights.model_copy(update={"scopes": step.rights.scopes & {"internal_knowledge", "draft"}})
    step.permissions.require_skill(desk.catalog.skill("knowledge_search"))
    documents = await desk.in_thread(desk.library.readable, step.owner)
    if not any(document.scope in closed.scopes for document in documents):
        return []
    hits = await desk.search(brief.question, closed, k=4)
    words = {hit.id: set(terms(f"{hit.heading} {hit.text}")) for hit in hits}
    findings = []
    for sentence in brief.section.sentences:
        claim = _claim(brief.section, sentence)
        said = set(terms(claim))
        alike = [hit for hit in hits if not hit.outdated and len(said & words[hit.id]) > len(said) / 2]
        if alike and sentence.verdict == "supported" and sentence.id not in flagged:
            other, finding = await judge(desk, Piece("", sentence.text, claim), sentence.id, alike)
            if finding and other.verdict == "contradicted" and finding.proposal:
                finding.problem = step.say("closed_scope_differs", reason=finding.problem)
                findings.append(finding)
    return findings


def _located(quote: str, passages: list[Passage]) -> Citation | None:
    pattern = re.compile(r"\s+".join(map(re.escape, quote.strip('"“”').split())), re.IGNORECASE)
    for passage in passages:
        if match := pattern.search(passage.text):
            return Citation(passage_id=passage.id, start=match.start(), end=match.end())
    return None


def _bears_on(claim: str, quote: str) -> bool:
    """Any words of the source would otherwise do. Across languages there is no telling by words."""
    said, quoted = set(terms(claim)), set(terms(quote))
    enough = max(1, min(len(said), len(quoted)) // 4)
    return language_of(claim) != language_of(quote) or len(said & quoted) >= enough


def _origin(doubt: Finding) -> str:
    return as_data(topic_of(doubt.source))[-160:] if doubt.source else ""


def _claim(section: Section, sentence: Sentence) -> str:
    return " ".join(
        piece.claim for piece in pieces_of(section.header_above(sentence) + sentence.text, markers=False)
    )
