"""Files and links on their way into the library. A file waits on disk until it is in, or refused."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from engine.desk import Desk
from knowledge.entries import Document, Labels, Passage, Rights
from knowledge.errors import CopydeskError, NotFound
from ui.chat.store import Store, Upload


@dataclass
class File:
    upload: Upload
    document: Document | None = None  # None until it is in, and once it is deleted

    @property
    def reason(self) -> str | None:
        return self.upload.reason

    @property
    def indexing(self) -> bool:
        """With a reason, its vectors have failed for now, and keywords find it all the same."""
        return bool(self.document and self.document.status == "indexing" and not self.document.reason)


def keep(source: BinaryIO, path: Path) -> None:
    """Whole or not at all: a part would hold on to the last of a full disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("wb") as target:
            shutil.copyfileobj(source, target)
    except OSError:
        path.unlink(missing_ok=True)
        raise


class Uploads:
    """Only the coroutines keep off the event loop by themselves."""

    def __init__(self, desk: Desk, store: Store) -> None:
        self._desk, self._store = desk, store
        self._folder = desk.settings.home / "chat" / "uploads"
        self._folder.mkdir(parents=True, exist_ok=True)

    def stage(self, owner: str, turn_id: str | None, name: str, source: Path | BinaryIO) -> Upload:
        upload = Upload(owner=owner, turn=turn_id, name=name)
        if isinstance(source, Path):
            shutil.move(source, self._folder / upload.id)
        else:
            keep(source, self._folder / upload.id)
        return upload

    async def add(self, upload: Upload) -> None:
        desk = self._desk
        try:
            if upload.kind == "link":
                document: Document | None = await desk.add_link(upload.owner, upload.name)
            else:
                document = await desk.in_thread(self._add_file, upload)
        except CopydeskError as error:
            await self.leave_out(upload, str(error))
            return
        if document and document.status == "refused":
            await self.leave_out(upload, document.reason or "")
            return
        upload.state, upload.document_id = ("added", document.id) if document else ("taken", None)
        await desk.in_thread(self._record, upload)

    async def leave_out(self, upload: Upload, reason: str) -> None:
        upload.state, upload.reason = "refused", reason
        await self._desk.in_thread(self._record, upload)

    def discard(self, upload: Upload) -> None:
        self._store.delete_upload(upload)
        (self._folder / upload.id).unlink(missing_ok=True)

    def files(self, uploads: Sequence[Upload]) -> list[File]:
        return [File(u, self._document(u.owner, u.document_id) if u.document_id else None) for u in uploads]

    def documents(self, owner: str, ids: Sequence[str]) -> list[Document]:
        """Those that are still there."""
        return [document for key in ids if (document := self._document(owner, key))]

    def chosen(self, owner: str) -> list[Document]:
        return self.documents(owner, self._store.chosen(owner))

    def holds(self, owner: str, passage: Passage) -> bool:
        with suppress(NotFound):
            if passage.id.startswith(f"{passage.document_id}-query-"):  # a calculation on the whole table
                return bool(self._desk.library.readable_document(owner, passage.document_id))
            return bool(self._desk.library.passage(Rights(owner=owner), passage.id))
        return False

    def _document(self, owner: str, document_id: str) -> Document | None:
        with suppress(NotFound):
            return self._desk.library.readable_document(owner, document_id)
        return None

    def _add_file(self, upload: Upload) -> Document | None:
        """None when the person has to say whether it replaces another."""
        library, data = self._desk.library, (self._folder / upload.id).read_bytes()
        if upload.kind == "draft":
            # Archived, so that an unchecked draft never becomes the evidence for a later answer.
            labels = Labels(scope="draft", archived=True)
            return library.add(upload.owner, upload.name, data, path=f"drafts/{upload.name}", labels=labels)
        if upload.state == "new" and library.is_taken(upload.owner, upload.name, data):
            return None
        return library.add(upload.owner, upload.name, data, keep_both=upload.state != "replace")

    def _record(self, upload: Upload) -> None:
        if not upload.turn and upload.state != "taken":
            (self._folder / upload.id).unlink(missing_ok=True)  # nothing would try it again, or clear it away
        if upload.turn:
            self._store.update_upload(upload)
        elif upload.state == "added":
            self._store.delete_upload(upload)  # the library's own list shows it now
        else:
            self._store.put_upload(upload)
        if upload.state != "taken":
            (self._folder / upload.id).unlink(missing_ok=True)
