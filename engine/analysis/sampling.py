"""Keeps a few retrieved rows of a table from passing for its total, its count or its extreme."""

import datetime
import re
from collections.abc import Sequence

from engine.analysis.interpretation import Table, calculates
from engine.analysis.routing import opened
from engine.analysis.scanning import scan
from engine.analysis.wording import in_note, phrases
from engine.evidence import Evidence, Excerpt
from engine.step import Step
from knowledge.sheets.sheet import Sheet
from knowledge.terms import terms

# "How many" and "how much" may ask for one cell. These never do, unless the row itself has the word.
_OVER_ROWS = ("op", "rank", "top", "most", "common", "share", "periodic", "test")
_NAMING = 0.8  # the share of different values in a column that names its rows
_SENTENCE = 30  # bytes


async def without_samples(
    step: Step, questions: Sequence[str], picks: Sequence[Evidence]
) -> tuple[list[Evidence], list[str]]:
    """Each question's evidence without such rows, and what to tell the person if nothing else answers."""
    kept, names = list(picks), []
    for at, (question, pick) in enumerate(zip(questions, picks, strict=False)):
        if pick.excerpts and calculates(question):
            kept[at], dropped = await step.desk.in_thread(_screened, step, question, pick)
            names += dropped
    tables = phrases("comma", step.language).join(map(in_note, dict.fromkeys(names)))
    return kept, [phrases("only_a_sample", step.language, tables=tables)] if names else []


def _screened(step: Step, question: str, pick: Evidence) -> tuple[Evidence, list[str]]:
    shelf = step.desk.library.tables
    documents = {passage.id: passage.document_id for passage in pick.passages}
    samples: list[Excerpt] = []
    names: list[str] = []
    for file in shelf.files(step.rights):
        if quoted := [each for each in pick.excerpts if documents.get(each.passage_id) == file.id]:
            tables = opened(shelf, [file])
            found = [each for each in quoted if not _answers_alone(each.text, question, tables)]
            samples, names = samples + found, names + [file.name] * bool(found)
    if not samples:
        return pick, []
    others = [each for each in pick.excerpts if each not in samples]
    if not others or (pick.found and not any(each.best for each in others)):
        return Evidence(passages=pick.passages), names
    return pick.model_copy(update={"excerpts": others}), names


def _answers_alone(row: str, question: str, tables: Sequence[Table]) -> bool:
    """Whether the question is about this very row, as "how much is the blue chair?" is."""
    cells = dict(re.findall(r"(?:^|; )([^:;]{1,120}): ([^;]*)", row))
    holders = [table for table in tables if any(column.name in cells for column in table.sheet.columns)]
    if not holders:  # a title or a footnote, unless the file could not be typed
        return bool(tables)
    table = max(holders, key=lambda table: sum(column.name in cells for column in table.sheet.columns))
    sheet = table.sheet
    if sheet.rows == 1 or _is_prose(sheet):
        return True
    pieces = scan(question, table.lexicon, datetime.date.today())
    if not any(piece.means(*_OVER_ROWS, "many", "much") for piece in pieces):
        return True
    naming = {c.name for c in sheet.columns if c.kind == "text" and len(c.values) >= _NAMING * sheet.rows}
    values = [m for piece in pieces if piece.means("value") for m in piece.meanings if m.kind == "value"]
    if any(m.column in naming and cells.get(m.column) in m.value for m in values):
        return True
    own = set(terms(" ".join(cells.get(name, "") for name in naming)))
    cues = [piece.text for piece in pieces if piece.means(*_OVER_ROWS)]
    # "Tickets" is what every row is, so it singles out none.
    asked = set(terms(" ".join(piece.text for piece in pieces if not piece.means("thing", "link"))))
    return bool(own & asked) and all(cue.lower() in row.lower() for cue in cues)


def _is_prose(sheet: Sheet) -> bool:
    """Such as a list of questions and answers."""
    texts = [column.values[:50] for column in sheet.columns if column.kind == "text"]
    worded = any(len("".join(values).encode()) > _SENTENCE * len(values) for values in texts)
    return worded and len(texts) == len(sheet.columns)
