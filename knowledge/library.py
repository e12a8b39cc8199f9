"""The library: documents in, passages out. Every call blocks, and any thread may make it."""

import datetime
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import bindparam, select
from sqlalchemy.exc import OperationalError

from knowledge import feedback
from knowledge.candidates import Candidates
from knowledge.catalogue import Catalogue, allows
from knowledge.chroma import EmbeddedIndex, ServedIndex
from knowledge.database import unavailable
from knowledge.encoders import Encoders
from knowledge.entries import Document, Labels, Passage, Rights, Turn
from knowledge.errors import BadInput, NotFound, Refused, StoreUnavailable
from knowledge.handover import Dispatch
from knowledge.health import Health, report
from knowledge.indexer import Indexer
from knowledge.places import own_folder
from knowledge.question import understand
from knowledge.ranking import rank
from knowledge.raw import digest
from knowledge.reading import Reader
from knowledge.rekeying import remake_keys
from knowledge.rows import as_document, as_passage, storable
from knowledge.settings import LibrarySettings
from knowledge.sheets.shelf import Shelf
from knowledge.spaces import partition
from knowledge.store import Store
from knowledge.tables import TEAM, counters, documents, passages

MAX_RESULTS = 200
MAX_PATH = 1000
CANDIDATES = 40  # from keywords, and as many from each kind of vector

_CHANGES = select(counters.c.ranking).where(
    (counters.c.owner == bindparam("owner")) | (counters.c.owner == TEAM)
)


class Library:
    def __init__(self, home: Path, settings: LibrarySettings, encoders: Encoders | None = None) -> None:
        self.encoders = encoders or Encoders(settings)
        self._settings = settings
        self._reader = Reader()
        self._store = Store(home, settings)
        self._catalogue = Catalogue(self._store)
        self.tables = Shelf(self._store, self._catalogue, self._reader)
        self._index = (
            ServedIndex(settings.chroma_url, self._store.id)
            if settings.chroma_url
            else EmbeddedIndex(own_folder(home, settings, self._store.id) / "index")
        )
        self._indexer = Indexer(self._store, self._index, self.encoders, settings, self._prepare)

    def start(self) -> None:
        """In the background: loads the models, resumes imports, and reindexes if a model has changed."""
        self._indexer.start()

    def hand_imports_to(self, dispatch: Dispatch | None) -> None:
        """From now on, a document gets its vectors in whichever process `dispatch` has call `process`."""
        self._indexer.handover.dispatch = dispatch

    def process(self, document_id: str) -> None:
        """Makes the vectors that a document lacks. Safe to repeat. A failure becomes its `reason`."""
        self._indexer.process(document_id)

    def _prepare(self) -> None:
        self._catalogue.view(Rights(owner=TEAM))
        self._reader.warm()

    def close(self) -> None:
        self._indexer.close()
        self._reader.close()
        self._store.database.dispose()

    @property
    def ready(self) -> bool:
        return self.encoders.ready and self._indexer.usable

    @property
    def index_down(self) -> bool:
        """Searches then go on by keywords and links."""
        return self._index.down

    def add(
        self,
        owner: str,
        name: str,
        data: bytes,
        *,
        path: str | None = None,
        labels: Labels | None = None,
        keep_both: bool = False,
    ) -> Document:
        """Returns once keywords find it; its vectors follow. A refusal stores nothing and harms nothing."""
        if owner == TEAM:
            raise BadInput("A document needs an owner.")
        name, path = storable(name), storable(path or name)
        stated = labels.model_dump(exclude_unset=True) if labels else {}
        try:
            if max(len(name), len(path)) > MAX_PATH:
                raise Refused(f"A file's name and path can have {MAX_PATH} characters at most. Rename it.")
            content = digest(data)
            held = self._store.at(owner, self._store.free_path(owner, path, content) if keep_both else path)
            if held and held.digest == content:
                self._store.mend(content, data)
                return self.relabel(owner, held.id, stated) if stated else self._document(held)
            reading = self._reader.read(name, data)
            if not reading.pieces:
                raise Refused(f"{name} holds no text. Check that it is the right file.")
            try:
                stored = self._store.put(owner, name, path, data, reading, stated, keep_both)
            except OperationalError as error:
                raise Refused(
                    f"{name} could not be stored. {unavailable(self._store.database, error)}"
                ) from error
        except (Refused, StoreUnavailable) as refusal:
            id = uuid.uuid4().hex[:16]
            return Document(id=id, owner=owner, name=name, path=path, status="refused", reason=str(refusal))
        self.tables.changed()
        if held and partition(held, "general") != partition(stored, "general"):
            self._indexer.settle()
        self._indexer.handover.send(stored)
        self._indexer.wake()
        return self._document(stored)

    def is_taken(self, owner: str, path: str, data: bytes) -> bool:
        held = self._store.at(owner, storable(path))
        return held is not None and held.digest != digest(data)

    def wait(self, owner: str, ids: Sequence[str], timeout: float | None = None) -> list[Document]:
        """Until they have their vectors, time is up, or indexing fails, which their `reason` then says.

        Ids that are not in the library, such as those of refused files, are left out.
        """
        self.start()
        self._indexer.wait_for(lambda: self._store.unfinished(owner).isdisjoint(ids), timeout)
        held = {row.id: row for row in self._store.documents(owner)}
        return [self._document(held[id]) for id in ids if id in held]

    def documents(self, owner: str) -> list[Document]:
        return [self._document(row) for row in self._store.documents(owner)]

    def document(self, owner: str, id: str) -> Document:
        return self._document(self._store.document(owner, id))

    def readable(self, owner: str) -> list[Document]:
        """Their own documents, then those that others have shared."""
        theirs = documents.c.owner == owner
        query = select(documents).where(theirs | documents.c.shared).order_by(~theirs, documents.c.path)
        return [self._shown(owner, row) for row in self._store.read(query)]

    def readable_document(self, owner: str, id: str) -> Document:
        return self._shown(owner, self._readable(owner, id))

    def passages(self, rights: Rights, document_id: str) -> list[Passage]:
        return self._passages(rights, passages.c.document_id == storable(document_id), "document")

    def passage(self, rights: Rights, id: str) -> Passage:
        return self._passages(rights, passages.c.id == storable(id), "passage")[0]

    def raw(self, owner: str, id: str) -> bytes:
        """Of their own document, or one that is shared with them."""
        return self._store.raw.get(self._readable(owner, id).digest)

    def relabel(self, owner: str, id: str, changes: Mapping[str, Any]) -> Document:
        try:
            stated = Labels.model_validate(changes).model_dump(exclude_unset=True)
        except ValidationError as error:
            problems = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise BadInput(f"{problems}. The labels are {', '.join(Labels.model_fields)}.") from None
        self._store.relabel(owner, id, stated)
        self.tables.changed()
        self._indexer.settle()
        return self.document(owner, id)

    def delete(self, owner: str, id: str) -> None:
        """Every version of it, from search and from the disk."""
        self._clear_up(self._store.delete(owner, id))

    def delete_owner(self, owner: str) -> None:
        self._clear_up(self._store.delete_owner(owner))

    def search(
        self, query: str, rights: Rights, *, k: int = 8, history: Sequence[Turn] = ()
    ) -> list[Passage]:
        """Best first. Until the models are there, keywords and links work alone."""
        if not 1 <= k <= MAX_RESULTS:
            raise BadInput(f"A search returns 1 to {MAX_RESULTS} passages, not {k}.")
        candidates = self.candidates(query, rights, count=max(CANDIDATES, k), history=history)
        nudges = feedback.nudges(self._store, rights.owner)
        return rank(candidates, self.encoders, nudges, k=k, rerank=self._settings.rerank_candidates)

    def candidates(
        self, query: str, rights: Rights, *, count: int = CANDIDATES, history: Sequence[Turn] = ()
    ) -> Candidates:
        """The first half of a search: what keywords, vectors and names find, not yet in order."""
        view, question = self._catalogue.view(rights), understand(query, history)
        searchable = self._indexer.usable and view.size and question.text
        found = Candidates(self._store, view, question, self.encoders if searchable else None)
        found.gather(self._index, count)
        if self._index.down:
            self._indexer.wake()
        return found

    def version(self, owner: str) -> str:
        """Changes whenever this person's search results could."""
        changes = sum(row.ranking for row in self._store.read(_CHANGES, owner=owner))
        models = sum(state.stage == "ready" for state in self.encoders.states)
        models += self._indexer.usable + (not self._index.down)
        return f"{changes}.{models}.{datetime.date.today()}"

    def rate(self, owner: str, key: str, passage_ids: Sequence[str], value: int) -> None:
        """Replaces what was rated under `key`; a value of 0 takes it back."""
        feedback.rate(self._store, owner, key, passage_ids, value)

    def note_uses(self, uses: Sequence[feedback.Use]) -> None:
        """No passages means that the question found nothing."""
        feedback.note_uses(self._store, uses)

    def health(self, owner: str) -> Health:
        return report(self._store, self._catalogue.view(Rights(owner=owner)))

    def reindex(self) -> None:
        """Makes keywords and links again from the entries. Vectors follow, as after an import: see `wait`."""
        self.encoders.warm()  # vectors that could not be made again are not thrown away
        remake_keys(self._store)
        self._indexer.forget_vectors()
        self.start()

    def _clear_up(self, files: set[str]) -> None:
        self.tables.changed()
        self._indexer.settle()
        self._indexer.sweep(files)

    def _document(self, row: Any) -> Document:
        document = as_document(row)
        document.reason = row.failure or self._indexer.error if document.status == "indexing" else None
        return document

    def _readable(self, owner: str, id: str) -> Any:
        for row in self._store.read(select(documents).where(documents.c.id == storable(id))):
            if allows(Rights(owner=owner), row):
                return row
        raise _missing("document")

    def _shown(self, owner: str, row: Any) -> Document:
        """A path names its owner's folders, or a link with its query, so others get only the name."""
        document = self._document(row)
        return document if row.owner == owner else document.model_copy(update={"path": document.name})

    def _passages(self, rights: Rights, which: Any, kind: str) -> list[Passage]:
        rows = self._store.read(select(passages).where(which).order_by(passages.c.position))
        view = self._catalogue.view(rights)  # taken second, so that its labels are never older than the text
        if not rows or (document := view.documents.get(rows[0].document_id)) is None:
            raise _missing(kind)
        return [as_passage(row, document, outdated=document.id in view.outdated) for row in rows]


def _missing(kind: str) -> NotFound:
    return NotFound(f"There is no such {kind} in your library. It may have been deleted or replaced.")
