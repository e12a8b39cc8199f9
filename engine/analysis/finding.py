"""Finds the query for a question, or else the prose that answers it, or the question to ask back."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from engine.analysis.asking import question_back
from engine.analysis.conversation import follow
from engine.analysis.interpretation import Outcome, Table, calculates
from engine.analysis.likeness import with_suggestions
from engine.analysis.modelling import modelled
from engine.analysis.routing import is_meant, opened, today_for
from engine.analysis.running import Plan, Source, rows_matched
from engine.analysis.wording import Wording, option_text, phrases
from engine.draft import Section
from engine.evidence import Evidence
from engine.record import messages as m
from engine.requests import understand
from engine.step import Step
from knowledge.errors import BadInput
from knowledge.sheets.shelf import TableFile

_NAMES_LISTED = 20


async def find(step: Step, turns: Sequence[str], names: Sequence[str], *, insist: bool) -> dict[str, Any]:
    desk, language, ask = step.desk, step.language, step.job.requested.ask
    step.permissions.require_some_scope()
    shelf = desk.library.tables
    held = await desk.in_thread(shelf.files, step.rights)
    files = _named(held, names, language, insist) or [f for f in held if f.id in ask.attached and not names]
    if not files and not names:
        files = await desk.in_thread(shelf.likely, held, turns[-1][:1000], calculates=True)
    step.progress(phrases("opening", language, files=", ".join(file.name for file in files[:5])))
    tables = await desk.in_thread(opened, shelf, files, strict=insist and len(files) == 1)
    if insist and not tables:
        raise BadInput(phrases("no_tables", language))
    today = today_for(ask)
    revise = partial(with_suggestions, desk.library.encoders, today)
    outcome, length = await desk.in_thread(
        follow, turns, tables, today, insist=insist or is_meant(ask, files), revise=revise
    )
    if outcome is None:
        step.progress(phrases("passing", language))
        return {"pass": True}
    prose = None
    if not insist and not await _surely_for_table(step, outcome, replied=length > 1):
        prose = await _in_prose(step, understand(turns[-1], ask.history).question or turns[-1])
    if prose and prose.found:
        return _from_prose(step, prose)
    plan = None
    if outcome.verdict == "answer":
        option = outcome.options[0]
        source = Source.of(option.table, files)
        plan = Plan(sources=[source], query=option.query, notes=_notes(outcome, language))
        step.progress(option_text(option, language, named=True))
    elif outcome.verdict in ("unknown", "beyond") and step.profile.capable:
        plan = await modelled(step, outcome, turns, _nearest(outcome, tables), files)
        if not plan and prose and prose.plausible:  # a capable writer can judge a close call
            return _from_prose(step, prose)
    if plan:
        return {"plan": plan.model_dump(mode="json", exclude_defaults=True)}
    step.progress(phrases("asking", language))
    return {"section": Section(id="answer", notes=question_back(outcome, language))}


def _from_prose(step: Step, evidence: Evidence) -> dict[str, Any]:
    step.progress(phrases("passing", step.language))
    step.emit(m.SourcesFound(sources=evidence.passages), key="")
    return {"evidence": evidence.model_dump(mode="json")}


def _named(held: list[TableFile], names: Sequence[str], language: str, insist: bool) -> list[TableFile]:
    files = []
    for name in names:
        wanted = name.strip().casefold()
        found = [file for file in held if wanted in (file.id, file.name.casefold())]
        found = found or [file for file in held if wanted == PurePath(file.name).stem.casefold()]
        if insist and not found:
            known = ", ".join(file.name for file in held[:_NAMES_LISTED]) or "–"
            raise BadInput(phrases("no_such_table", language, name=name[:100], names=known))
        files += found
    return files


def _nearest(outcome: Outcome, tables: list[Table]) -> list[Table]:
    return sorted(tables, key=lambda t: (t is not outcome.table, t.file_id != outcome.table.file_id))


async def _surely_for_table(step: Step, outcome: Outcome, *, replied: bool) -> bool:
    """Every word fits the table, it asks for a figure or names a value, and there are rows to go on."""
    if outcome.verdict in ("unknown", "beyond"):
        return False
    named = any(piece.means("column", "value", "thing", "topic") for piece in outcome.pieces)
    specific = calculates(outcome.question) or any(piece.means("value", "by") for piece in outcome.pieces)
    if not (replied or (named and specific)):
        return False
    timed = [
        option for option in outcome.options[:1] if any(p.means("period", "number") for p in outcome.pieces)
    ]
    return not timed or bool(await step.desk.in_thread(rows_matched, timed[0].table, timed[0].query))


async def _in_prose(step: Step, question: str) -> Evidence | None:
    """Evidence from the other documents alone: a few rows of a table must not pass for its total."""
    desk, rights = step.desk, step.rights
    others = await desk.in_thread(desk.library.tables.others, rights)
    if not others:
        return None
    step.permissions.require_skill(desk.catalog.skill("knowledge_search"))
    hits = await desk.search(question, rights.model_copy(update={"documents": others}), k=8)
    return await desk.infer(desk.selector.answer, question, hits)


def _notes(outcome: Outcome, language: str) -> list[str]:
    """Words that were not taken at face value."""
    wording = Wording(outcome.table.sheet, language)
    return [wording.say("left_out", words=wording.quoted(outcome.left_out))] if outcome.left_out else []
