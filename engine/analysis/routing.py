"""Whether a message is a question about the person's tables: the fact that `request.tables` states."""

import contextlib
import datetime
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from engine.analysis.asking import is_question_back
from engine.analysis.conversation import TURNS_READ, follow
from engine.analysis.interpretation import Table, calculates
from engine.record.messages import Ask
from engine.requests import Request
from knowledge.entries import Rights
from knowledge.errors import NotFound, Refused
from knowledge.sheets.shelf import Shelf, TableFile

MOST_SHEETS = 60


def today_for(ask: Ask) -> datetime.date:
    with contextlib.suppress(LookupError, ValueError, OSError):
        return datetime.datetime.now(ZoneInfo(ask.timezone) if ask.timezone else None).date()
    return datetime.date.today()


def opened(shelf: Shelf, files: Sequence[TableFile], *, strict: bool = False) -> list[Table]:
    """Unless `strict`, a file that cannot be typed is passed over, since the question may not concern it."""
    tables = []
    for file in {file.digest: file for file in reversed(files)}.values():  # a copy is no second table
        try:
            sheets = shelf.sheets(file)
        except (Refused, NotFound):
            if strict:
                raise
            continue
        tables += [Table(file.id, file.name, at, sheet, len(sheets) == 1) for at, sheet in enumerate(sheets)]
    return sorted(tables, key=lambda table: (table.file, table.file_id, table.place))[:MOST_SHEETS]


def is_meant(ask: Ask, files: Sequence[TableFile]) -> bool:
    """A calculation that is sent with a table is about it, whatever its words."""
    return bool(ask.attached) and {file.id for file in files} == set(ask.attached) and calculates(ask.message)


def tables_asked(shelf: Shelf, rights: Rights, ask: Ask, request: Request) -> tuple[list[str], list[str]]:
    """The ids of the files to look in, and the messages that make up the question. Empty if it is not one."""
    files = shelf.files(rights)
    if not files:
        return [], []
    turns = [*(turn.content for turn in ask.history if turn.role == "user"), ask.message][-TURNS_READ:]
    recent = [turn[:1000] for turn in turns[-3:]]
    asked_back = bool(ask.history) and is_question_back(ask.history[-1].content)
    attached = [file for file in files if file.id in ask.attached]
    found: tuple[list[str], list[str]] = [], []
    for choice in [attached, files] if 0 < len(attached) < len(files) else [files]:
        likely = shelf.likely(choice, " ".join(recent), calculates=any(map(calculates, recent)))
        outcome, length = follow(
            turns, opened(shelf, likely), today_for(ask), insist=is_meant(ask, likely), asked_back=asked_back
        )
        if outcome is None:
            continue
        ids = [file.id for file in likely]
        if outcome.verdict in ("answer", "choose", "unreadable"):
            return ids, turns[-length:]
        # A report or a summary is not held up by words that no table has.
        single = request.kind == "question" and (request.comparison or len(request.parts) < 3)
        if not found[0] and (single or length > 1):
            found = ids, turns[-length:]
    return found
