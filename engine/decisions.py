"""The person's step: findings wait on a card, and each decision changes its one sentence."""

import contextlib
from typing import TYPE_CHECKING, Any

from engine.draft import Action, Finding, Section
from engine.record import messages as m
from engine.record.record import Record
from engine.step import Step, phrases
from engine.writing.prose import pieces_of
from engine.writing.verdicts import judge
from knowledge.errors import BadInput, Conflict, NotFound

if TYPE_CHECKING:
    from engine.desk import Desk

MAX_EDIT_CHARACTERS = 5_000


async def wait_for_person(
    step: Step, sections: list[Any] | None = None, findings: list[Any] | None = None, question: str = ""
) -> dict[str, Any]:
    """No time-out ends this. After a restart it reads the decisions back from the record."""
    record = step.job.record
    asked = [Finding.model_validate(finding) for finding in findings or []]
    if question:
        asked.append(Finding(id="", problem=question, question=True))
    for number, finding in enumerate(asked, len(record.run.findings) + 1):
        finding.id = f"f{number}"
    unattended = step.job.requested.ask.policy == "apply"
    draft = m.Drafted(
        sections=[Section.model_validate(section) for section in sections or []],
        findings=[*record.run.findings, *asked],
        awaits=bool(asked) and not unattended,
    )
    written = {section.id for section in draft.sections if section.sentences}
    step.emit(draft, key="")
    if unattended:
        for finding in record.run.open_findings:
            with contextlib.suppress(Conflict):  # a person was quicker
                await decide(step.desk, record, finding.id, "accept", by="policy:apply")
    await record.until(lambda run: not run.open_findings)
    if step.desk.cluster:
        await step.job.save()  # which may show that a person decided first, in another process
    mine = record.run.findings[len(record.run.findings) - len(asked) :]
    step.outcome.summary = step.say("decided", count=len(mine))
    return {
        "sections": [_or_not_found(step, section, written) for section in record.run.sections],
        "findings": mine,
        "approved": all(finding.decision != "dismiss" for finding in mine),
    }


def _or_not_found(step: Step, section: Section, written: set[str]) -> Section:
    """A section that has lost its every sentence says so."""
    if section.sentences or section.id not in written:
        return section
    return section.model_copy(update={"abstained": True, "notes": [step.say("not_found_part")]})


async def decide(
    desk: "Desk", record: Record, finding_id: str, action: Action, text: str | None = None, *, by: str
) -> None:
    run = record.run
    text = (text or "").strip() if action == "edit" else None
    if action == "edit" and not 0 < len(text or "") <= MAX_EDIT_CHARACTERS:
        raise BadInput(
            f"An edit needs the new wording in 'text', of at most {MAX_EDIT_CHARACTERS:,} characters."
        )
    async with record.deciding:
        finding = next((finding for finding in run.findings if finding.id == finding_id), None)
        if finding is None:
            raise NotFound(f"This run has no finding '{finding_id[:40]}'.")
        if (finding.decision, finding.decided_text) == (action, text):
            return
        decision = m.Decided(finding_id=finding_id, action=action, by=by, text=text)
        rewords = text or (action == "accept" and (finding.sentence_id or finding.proposal))
        if rewords and not finding.decision and not finding.question:
            await _patch(desk, record, finding, decision)
        if finding.decision or run.ended:
            refusal = phrases("already_decided" if finding.decision else "run_ended", run.language)
            raise Conflict(refusal + (phrases("edit_not_applied", run.language, text=text) if text else ""))
        record.add(decision, "person", key=finding_id)


async def _patch(desk: "Desk", record: Record, finding: Finding, decision: m.Decided) -> None:
    """The new wording is checked like any other sentence."""
    run = record.run
    sentences = [(section, sentence) for section in run.sections for sentence in section.sentences]
    section, old = next((pair for pair in sentences if pair[1].id == finding.sentence_id), (None, None))
    if old and finding.cosmetic and finding.proposal and not decision.text:  # a spelling fix says nothing new
        decision.replacement = [old.model_copy(update={"text": finding.proposal, "quoted": False})]
        return
    if not run.sections:
        return
    section = section or run.sections[-1]
    cited = {citation.passage_id for citation in old.citations} if old else set()
    nearby = sorted(section.sources, key=lambda passage: passage.id not in cited)
    passages = list({p.id: p for p in [*([finding.source] if finding.source else []), *nearby]}.values())[:8]
    wording = decision.text or finding.proposal
    header = section.header_above(old) if old and wording.startswith("|") else ""
    # In a proposal, or a person's own draft, a number in brackets is part of the text.
    markers = bool(decision.text) and not section.own
    decision.replacement = []
    for index, piece in enumerate(pieces_of(header + wording, markers=markers)):
        sentence, _ = await judge(desk, piece, f"{finding.id}.{index}", passages)
        if index == 0:
            sentence.before = _in_place_of(old.before if old else "\n\n", piece.before.removeprefix(header))
        if decision.text:
            key = "edited_supported" if sentence.verdict == "supported" else "edited_unsupported"
            sentence.verdict, sentence.reason = "edited", phrases(key, run.language, reason=sentence.reason)
        decision.replacement.append(sentence)
    used = {citation.passage_id for sentence in decision.replacement for citation in sentence.citations}
    decision.sources = [passage for passage in passages if passage.id in used]


def _in_place_of(old: str, typed: str) -> str:
    """A bullet, heading or table header that the person typed replaces the old bullet, and starts a line."""
    if not typed:
        return old
    above, newline, _ = old.rpartition("\n")
    return (above + newline or "\n\n") + typed
