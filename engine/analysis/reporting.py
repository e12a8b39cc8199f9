"""Words a result as a section: its figures, its table and its SQL, each cited to the result and checked."""

import re
from typing import Any

from engine.analysis.describing import lines_of
from engine.analysis.running import Calculation
from engine.analysis.wording import as_text, phrases
from engine.draft import Citation, Finding, Section, Sentence
from engine.record import messages as m
from engine.step import Step
from engine.writing.prose import Piece
from engine.writing.verdicts import FAILED, judge
from knowledge.entries import Passage


async def report(step: Step, given: dict[str, Any]) -> dict[str, Any]:
    result, language = Calculation.model_validate(given), step.language
    step.permissions.require_reading([result.scope])
    wording = "stated" if result.headline else "listed" if result.rows else "no_rows"
    lead = phrases(wording, language, query=result.says, figures=result.headline)
    shown = phrases(wording, language, query=as_text(result.says), figures=f"**{as_text(result.headline)}**")
    lines = lines_of(result.columns, result.rows)
    source = Passage.model_validate(
        result.model_dump(include={"id", "document_id", "document", "scope"})
        | {
            "heading": phrases("result", language),
            "text": "\n".join([lead, *lines, "", result.sql]),
            "score": 1,
        }
    )
    header = (
        _row(result.columns) + "\n|" + "".join(" ---: |" if n else " --- |" for n in result.numeric) + "\n"
    )
    pieces = [Piece("", shown, lead)]
    pieces += [
        Piece("\n" if at else "\n\n" + header, _row(row), line)
        for at, (row, line) in enumerate(zip(result.rows, lines, strict=True))
    ]
    section = Section(id="answer", sources=[source], notes=[phrases("space", language).join(result.notes)])
    if result.behind_chart:
        about = {
            "id": f"{source.id}-chart",
            "heading": phrases("chart_data", language),
            "text": result.behind_chart,
        }
        section.sources.append(source.model_copy(update=about))
    step.emit(m.SourcesFound(sources=section.sources), key="")
    doubts: list[Finding] = []
    start = 0
    for number, piece in enumerate(pieces, 1):
        # Against its own line alone, so that no other row can vouch for it.
        own = source.model_copy(update={"text": piece.claim})
        sentence, doubt = await judge(step.desk, piece, f"answer.{number}", [own], [own])
        sentence.citations = [Citation(passage_id=source.id, start=start, end=start + len(piece.claim))]
        section.sentences.append(sentence)
        doubts += [doubt] if doubt and sentence.verdict in FAILED else []
        start += len(piece.claim) + 1
    supported = sum(sentence.verdict == "supported" for sentence in section.sentences)
    step.progress(phrases("checked", language, count=len(pieces), supported=supported))
    section.sentences.append(_code(result.sql, source, len(pieces) + 1))
    step.emit(m.SectionWritten(section=section))
    return {"section": section.model_dump(mode="json"), "doubts": doubts}


def _row(cells: list[str]) -> str:
    return "| " + " | ".join(map(as_text, cells)) + " |"


def _code(sql: str, source: Passage, number: int) -> Sentence:
    fence = "`" * min(20, max([2, *map(len, re.findall("`+", sql))]) + 1)
    return Sentence(
        id=f"answer.{number}",
        before="\n\n",
        text=f"{fence}sql\n{re.sub('`{20,}', 'ˋ' * 20, sql)}\n{fence}",
        citations=[Citation(passage_id=source.id, start=len(source.text) - len(sql), end=len(source.text))],
        verdict="supported",
        quoted=True,
    )
