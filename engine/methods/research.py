"""The researcher: searches, keeps the sentences that matter, and says so when there are none."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from engine.draft import Section
from engine.evidence import Evidence
from engine.record import messages as m
from engine.requests import Part
from engine.step import Step
from knowledge.entries import Passage, Rights
from knowledge.terms import terms

# By whether the writer's model is capable: it condenses what it gets, while quotes are shown whole.
OVERVIEW_TOKENS = {True: 500, False: 200}
_ASKING_WORDS = set(terms("What is known about it? 是怎样的"))


class Stretch(BaseModel):
    document_id: str
    first: str = ""
    last: str = ""


class Brief(BaseModel):
    question: str
    section_id: str = "answer"
    heading: str = ""
    broad: bool = False  # a section of a report, rather than one question
    parts: list[Part] = []  # each must be covered
    stretch: Stretch | None = None  # read this, rather than search
    only: list[str] = []  # the planner's own choice of passages among the results
    rivals: list[str] = []  # the other sides of a comparison, which have sections of their own
    history: list[dict[str, str]] = []
    may_hand_over: bool = False

    @property
    def questions(self) -> list[str]:
        """One for each part that has a search of its own."""
        questions = [part.question for part in self.parts if not part.after]
        return questions if questions[1:] else [self.question]


async def research(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    brief = Brief.model_validate(inputs)
    step.progress(step.say("searching", query=brief.question[:200]))
    picks = [_own_side(pick, brief) for pick in await _picks(step, brief)]
    notes: list[str] = []
    if not (brief.broad or brief.stretch) and step.desk.library.tables.may_hold(step.owner):
        from engine.analysis.sampling import without_samples

        picks, notes = await without_samples(step, brief.questions, picks)

    # A capable writer can judge a close call and decline; a small one would make an answer up.
    usable = [pick for pick in picks if pick.found or (pick.plausible and step.profile.capable)]
    asked = zip(brief.questions, picks, strict=False)
    missing = [question for question, pick in asked if picks[1:] and pick not in usable]
    evidence = merged(usable) if usable else Evidence(passages=picks[0].passages[:3])
    hand_over = (
        brief.may_hand_over and bool(usable) and not all(pick.found for pick in picks) and len(picks) > 1
    )
    step.emit(m.SourcesFound(sources=evidence.passages), key="")
    if hand_over:
        step.emit(m.Rerouted(route="team", reason=step.say("handed_over")), key="")
    if usable:
        documents = ", ".join(dict.fromkeys(passage.document for passage in evidence.passages))
        step.progress(step.say("found", count=len(evidence.excerpts), documents=documents))
        return {
            "heading": brief.heading,
            "evidence": evidence,
            "empty": False,
            "missing": missing,
            "hand_over": hand_over,
        }
    step.progress(step.say("found_nothing"))
    section = await not_found(
        step, Section(id=brief.section_id, heading=brief.heading), brief.question, evidence, notes
    )
    return {"evidence": evidence, "empty": True, "missing": [], "hand_over": False, "section": section}


async def _picks(step: Step, brief: Brief) -> list[Evidence]:
    """The evidence for each part of the question."""
    desk, capable = step.desk, step.profile.capable
    room = OVERVIEW_TOKENS[capable]
    if brief.stretch:
        passages = await step.passages("knowledge_read", **brief.stretch.model_dump())
        return [await desk.infer(desk.selector.overview, passages, tokens=room)]
    k = 30 if brief.only else 8
    passages = await step.passages("knowledge_search", query=brief.question, k=k, history=brief.history)
    step.emit(m.SourcesFound(sources=passages[:3]), key="first")
    if brief.only and brief.rivals:
        chosen = [passage for passage in passages if passage.id in brief.only]
        return [await desk.infer(desk.selector.side, brief.heading, brief.rivals, chosen)]
    if whole := await _meant_whole(step, brief, passages):
        return [await desk.infer(desk.selector.overview, whole, tokens=room)]
    select = desk.selector.topic if brief.broad else desk.selector.answer
    quick = capable and not brief.questions[1:]
    return [await desk.infer(select, question, passages[:8], quick=quick) for question in brief.questions]


async def _meant_whole(step: Step, brief: Brief, hits: list[Passage]) -> list[Passage]:
    """The passages to sum up, when the planner chose them or the topic is just a document's title."""
    if brief.only:
        chosen = [hit for hit in hits if hit.id in brief.only]
        return [hit for hit in chosen if not hit.outdated] or chosen
    topic = set(terms(brief.heading))
    if not brief.broad or not topic or set(terms(brief.question)) - topic - _ASKING_WORDS:
        return []
    for hit in hits[:5]:
        titles = (hit.heading.partition(" > ")[0], re.sub(r"[-_]|\.\w+$", " ", hit.document))
        if not hit.record_id and any(set(terms(title)) == topic for title in titles):
            return await step.passages("knowledge_read", document_id=hit.document_id)
    return []


def _own_side(evidence: Evidence, brief: Brief) -> Evidence:
    """Drops the sentences that name a rival and not this side."""
    if not brief.rivals or brief.only:
        return evidence
    own, rivals = set(terms(brief.heading)), set(terms(" ".join(brief.rivals)))
    words = [set(terms(excerpt.text)) for excerpt in evidence.excerpts]
    kept = [
        e
        for e, w in zip(evidence.excerpts, words, strict=True)
        if w & (own - rivals) or not w & (rivals - own)
    ]
    if evidence.excerpts and not kept:
        return Evidence(passages=evidence.passages)
    return evidence.model_copy(update={"excerpts": kept})


def merged(picks: Sequence[Evidence]) -> Evidence:
    """Each sentence once; it is `best` or `superseded` if any pick found it so."""
    excerpts: dict[tuple[str, int], Any] = {}
    for excerpt in (excerpt for pick in picks for excerpt in pick.excerpts):
        kept = excerpts.setdefault((excerpt.passage_id, excerpt.start), excerpt.model_copy())
        kept.best, kept.superseded = kept.best or excerpt.best, kept.superseded or excerpt.superseded
    return Evidence(
        found=any(pick.found for pick in picks),
        sure=all(pick.sure for pick in picks),
        plausible=any(pick.plausible for pick in picks),
        excerpts=list(excerpts.values()),
        passages=list({passage.id: passage for pick in picks for passage in pick.passages}.values()),
    )


async def not_found(
    step: Step, section: Section, question: str, evidence: Evidence, why: Sequence[str] = ()
) -> Section:
    """Says why there is no answer: no documents, documents that the role may not read, or none that tell."""
    desk, rights = step.desk, step.rights
    section = Section(id=section.id, heading=section.heading, sources=evidence.passages[:3], abstained=True)
    documents = [d for d in await desk.in_thread(desk.library.readable, step.owner) if d.status != "refused"]
    closed = {
        d.id: d
        for d in documents
        if (d.scope not in rights.scopes or (d.roles and rights.role not in d.roles))
        and (rights.documents is None or d.id in rights.documents)
    }
    matches: list[Passage] = []
    if closed:
        # Under the person's own rights, and only the files' names leave this function.
        hits = await desk.search(question, Rights(owner=step.owner, documents=frozenset(closed)), k=4)
        barred = await desk.infer(desk.selector.topic, question, hits)
        matches = barred.passages if barred.found else []
    if matches:
        section.barred = list(dict.fromkeys(passage.document_id for passage in matches))
        names = ", ".join(f"{closed[key].name} ({closed[key].scope})" for key in section.barred)
        section.notes = [step.say("barred", documents=names)]
    elif not documents:
        section.notes = [step.say("no_documents")]
    else:
        section.notes = list(why) or [step.say("not_found_part" if section.heading else "not_found")]
    step.emit(m.SectionWritten(section=section))
    return section
