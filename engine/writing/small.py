"""Writing with a small model, or none. Code cites, abstains and checks; the model only words a sentence."""

import re

from engine.draft import Finding, Section
from engine.evidence import Excerpt
from engine.evidence.commands import commands_in
from engine.models import estimate_tokens
from engine.step import Step
from engine.writing.brief import Brief
from engine.writing.currency import covers
from engine.writing.page import written
from engine.writing.quotes import quote, table, words_of
from knowledge.language import language_of

# A small model keeps about this much straight, and a CPU reads it in a second or two.
MOST_EXCERPTS = 3
MOST_TOKENS = 200
SECTION_SENTENCES = 3
LEAD_TOKENS = 70  # for the sentence that opens a report's section
_ROW = re.compile(r"[:：].*[;；].*[:：]| \| ")


async def by_small_model(step: Step, brief: Brief, section: Section) -> list[Finding]:
    chosen = _chosen(brief)
    given = [excerpt for excerpt in chosen if not excerpt.superseded]
    if (why := _why_not(step, given)) is not None:
        return by_quoting(step, brief, section, step.say(why) if why else "")
    asks = not brief.broad
    given = given if asks else _opening(given)
    text = " ".join(words_of(excerpt.text) for excerpt in given)
    laid_out = (
        brief.comparison or {"table", "bullets"} & set(brief.style) or (brief.broad and not brief.heading)
    )
    too_much = len(given) > MOST_EXCERPTS or estimate_tokens(text) > MOST_TOKENS
    to_type = any(commands_in(excerpt.text) for excerpt in given)  # a reworded command does not run
    if laid_out or too_much or to_type or not given or not brief.evidence.found:
        return by_quoting(step, brief, section, "")

    question = brief.question if asks else step.role.prompt("small_topic")
    task = {"role": "user", "content": step.role.prompt("small_answer", text=text, question=question)}
    limit = min(estimate_tokens(text) + 40, 140)
    page = await written(
        step, section, [*step.role.small_preamble, task], cites=False, max_tokens=limit, stop=["\n"]
    )

    said = [
        c for sentence in section.sentences if sentence.verdict == "supported" for c in sentence.citations
    ]
    unsaid = [excerpt for excerpt in chosen if not any(covers(citation, excerpt) for citation in said)]
    for doubt in page.doubts:
        # Where code cannot mend the sentence, the fix is the source's own.
        if not doubt.proposal and (source := next((e for e in unsaid if e in given), None)):
            doubt.proposal, doubt.evidence = words_of(source.text), source.text
            doubt.source = next(passage for passage in section.sources if passage.id == source.passage_id)
            doubt.evidence_from = doubt.source.document
            unsaid.remove(source)
    # A report covers what was found, whatever the model left out.
    if brief.broad or not section.sentences or "longer" in brief.style:
        quoted = quote(step, section.id, unsaid, section.sources, [])
        if quoted and section.sentences:
            quoted[0].before = "\n\n" + quoted[0].before
        section.sentences = [*section.sentences, *quoted]
    return page.doubts


def by_quoting(step: Step, brief: Brief, section: Section, note: str) -> list[Finding]:
    step.outcome.model = "extractive"
    if brief.comparison:
        rows = [
            ([words_of(excerpt.text) if excerpt else "–" for excerpt in row], [e for e in row if e])
            for row in brief.comparison.rows
        ]
        section.sentences = table(step, section.id, brief.comparison.headings, rows)
    elif brief.evidence.found:
        section.sentences = quote(step, section.id, _chosen(brief), section.sources, brief.style)
    notes = [step.say("shortened")] * brief.evidence.shortened + [note] * bool(note)
    section.notes = notes if section.sentences else []
    return []


def _why_not(step: Step, excerpts: list[Excerpt]) -> str | None:
    """None if the model can word these; else the note that says why they are quoted, or "" for none."""
    profile = step.profile
    languages = {step.language, *(language_of(excerpt.text) for excerpt in excerpts)}
    if profile.kind != "extractive":
        return (
            "quoted_other_language" if profile.languages and not languages <= set(profile.languages) else None
        )
    if stages := {state.stage for state in step.desk.models.states}:
        return "quoted_model_failed" if "failed" in stages else "quoted_model_loading"
    return "quoted_untranslated" if len(languages) > 1 else ""


def _chosen(brief: Brief) -> list[Excerpt]:
    excerpts = brief.evidence.excerpts
    best = [excerpt for excerpt in excerpts if excerpt.best] or excerpts[:1]
    if "shorter" in brief.style and not brief.broad:
        return [max(best, key=lambda excerpt: (not excerpt.superseded, excerpt.score))]
    if "shorter" in brief.style and len(best) > SECTION_SENTENCES:
        return [best[len(best) * n // SECTION_SENTENCES] for n in range(SECTION_SENTENCES)]
    if "longer" in brief.style:
        return excerpts
    # A section of one sentence is thin, so the rest of its passage comes along.
    room = SECTION_SENTENCES - len(best) if brief.broad else 0
    near = [e for e in excerpts if e not in best and not e.superseded and e.passage_id == best[0].passage_id]
    return [excerpt for excerpt in excerpts if excerpt in best or excerpt in near[: max(room, 0)]]


def _opening(excerpts: list[Excerpt]) -> list[Excerpt]:
    """The first sentence, if it is prose and short enough to be worded quickly."""
    first = excerpts[:1]
    return [e for e in first if not _ROW.search(e.text) and estimate_tokens(e.text) <= LEAD_TOKENS]
