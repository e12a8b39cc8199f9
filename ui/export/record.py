"""What every format says about a run besides its answer: sources, checks and decisions."""

import datetime
import re
from pathlib import Path

from engine.draft import Citation, Finding, RunFile
from engine.record.view import Run
from knowledge.entries import Passage
from knowledge.phrases import Phrases
from ui.export.tables import Table

say = Phrases(Path(__file__).with_name("phrases.yaml"))

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Office files are XML, which cannot hold control characters."""
    return _NOT_XML.sub(" ", text)


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def title(run: Run) -> str:
    return shorten(run.message, 120) or "Copydesk"


def place(passage: Passage, language: str) -> str:
    """The file, the page or else the heading, and the document's date."""
    where = say("page", language, page=passage.page) if passage.page else shorten(passage.heading, 80)
    outdated = passage.outdated and say("outdated", language)
    return " · ".join(str(part) for part in (passage.document, where, passage.date, outdated) if part)


def footnote(passage: Passage, citations: list[Citation], language: str) -> str:
    spans = dict.fromkeys(passage.text[c.start : c.end] for c in citations if c.passage_id == passage.id)
    quotes = " ".join(f"“{shorten(span, 600)}”" for span in spans if span)
    return f"{place(passage, language)}{': ' if quotes else ''}{quotes}"


def left_out(file: RunFile, run: Run) -> str:
    return say("file.left_out", run.language, name=file.name, id=run.id)


def verified(run: Run, language: str) -> str:
    verdicts = [s.verdict for section in run.sections for s in section.sentences if s.verdict != "opinion"]
    if not verdicts:
        return ""
    return say("verified", language, supported=verdicts.count("supported"), total=len(verdicts))


def summary(run: Run) -> str:
    day = datetime.datetime.fromtimestamp(run.created).date()
    model = run.model if any(step.model for step in run.steps) else ""
    facts = [str(day), say(f"status.{run.status}", run.language), model, verified(run, run.language)]
    return " · ".join(fact for fact in facts if fact)


def decision(finding: Finding, language: str) -> str:
    return say(f"decision.{finding.decision or 'open'}", language)


def checks(run: Run) -> Table:
    rows = [
        [s.text, say(f"verdict.{s.verdict}", run.language), ", ".join(map(str, s.sources)), s.reason]
        for s in run.sentences
    ]
    return _table("checks", run, rows)


def decisions(run: Run) -> Table:
    rows = []
    for finding in run.findings:
        result = finding.decided_text if finding.decision == "edit" else finding.proposal
        decided = [decision(finding, run.language), finding.decided_by or ""]
        rows.append([finding.sentence, finding.problem, finding.evidence, result or "", *decided])
    return _table("decisions", run, rows)


def sources(run: Run) -> Table:
    rows = [[str(s.n), place(s, run.language), s.text] for s in run.sources if s.cited]
    return _table("sources", run, rows)


def _table(name: str, run: Run, rows: list[list[str]]) -> Table:
    return Table(say(name, run.language), say(f"{name}.columns", run.language).split("|"), rows)
