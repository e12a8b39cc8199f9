"""The notes and mail in a file or a folder, as passages."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from engine.fetching import as_page
from engine.gathering import phrases
from engine.gathering.folders import Folders
from knowledge.errors import CopydeskError, LimitReached
from knowledge.reading import MAX_FILE_BYTES, Reading, files_under

MAX_NOTES = 1_000
# A folder may hold code and data too, which report nothing. What must be converted first is named.
_WRITTEN = (
    ".md .markdown .txt .text .rst .adoc .org .eml .mbox .msg .doc .docx .odt .rtf .pdf .pptx .html .htm"
)


def notes_at(folders: Folders, typed: str, read: Callable[[str, bytes], Reading]) -> dict[str, Any]:
    place, suffixes = folders.find(typed), _WRITTEN.split()
    files = {place.name: place}
    if place.is_dir():
        written = (p for p in files_under(place) if p.suffix.lower() in suffixes and folders.holds(p, typed))
        files = {path.relative_to(place).as_posix(): path for path in islice(written, MAX_NOTES + 1)}
    if len(files) > MAX_NOTES:
        raise LimitReached(phrases("too_many_notes", folders.language, path=typed[:200], limit=MAX_NOTES))
    passages, skipped = [], []
    for name, path in files.items():
        name = name.encode(errors="replace").decode()
        try:
            reading = read(name, folders.read(path, typed, MAX_FILE_BYTES))
        except CopydeskError as error:
            skipped.append(str(error))
            continue
        passages += as_page(name, reading)["passages"]
        skipped += [f"{name}: {note}" for note in reading.notes]
    return {"passages": passages, "skipped": skipped}
