"""A run as a file to take away: the answer, its sources, and the record of checks and decisions."""

import contextlib
from collections.abc import Callable
from typing import Literal

from engine.record.view import Run
from knowledge.errors import NotFound

Kind = Literal["md", "docx", "xlsx"]

MEDIA_TYPES: dict[Kind, str] = {
    "md": "text/markdown; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def export(run: Run, kind: Kind, read: Callable[[str], bytes] | None = None) -> bytes:
    """`read` gives a file of the run by its id. Images go into the export, and other files are named."""
    contents = {}
    for file in run.files:
        if read and file.is_image:
            with contextlib.suppress(NotFound):
                contents[file.id] = read(file.id)
    # The Office libraries are slow to import, so they wait for the first download.
    match kind:
        case "md":
            from ui.export.markdown import report

            return report(run, contents).encode()
        case "docx":
            from ui.export.word import document

            return document(run, contents)
        case "xlsx":
            from ui.export.workbook import workbook

            return workbook(run, contents)
