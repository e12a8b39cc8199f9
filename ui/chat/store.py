"""What the chat keeps beside the runs' records. Every call names its owner, and blocks."""

import time
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Executable, MetaData, RowMapping, Table, exists, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from engine.record.messages import Ask
from knowledge.database import connect, migrate
from knowledge.errors import Conflict, NotFound


class Thread(BaseModel):
    id: str
    owner: str
    name: str
    updated: float
    unread: bool = False


class Turn(BaseModel):
    """One message from a person, and what came of it."""

    id: str
    owner: str
    thread: str
    created: float = Field(default_factory=time.time)
    text: str  # as the chat shows it
    ask: Ask | None = None  # without its history; None when only files or links were sent
    repeats: bool = False  # an earlier question, asked again
    run_id: str | None = None
    error: str | None = None  # why no run started
    ratings: dict[str, int] = {}  # by passage id; "" is the whole answer
    saved: bool = False  # to the library


class Upload(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    owner: str
    turn: str | None = None  # None for one from the library panel
    created: float = Field(default_factory=time.time)
    name: str
    kind: Literal["file", "link", "draft"] = "file"  # a draft is a file that was sent to be checked
    # "taken" waits for the person to choose "replace" or "keep".
    state: Literal["new", "taken", "replace", "keep", "added", "refused"] = "new"
    document_id: str | None = None
    reason: str | None = None

    @property
    def due(self) -> bool:
        return self.state in ("new", "replace", "keep")


class Store:
    def __init__(self, url: str) -> None:
        self._database = connect(url)
        self._insert = sqlite.insert if self._database.dialect.name == "sqlite" else postgresql.insert
        migrate(self._database, Path(__file__).parent / "migrations", "chat")
        metadata = MetaData()
        metadata.reflect(self._database, only=["threads", "turns", "uploads", "choices"])
        self._threads, self._turns = metadata.tables["threads"], metadata.tables["turns"]
        self._uploads, self._choices = metadata.tables["uploads"], metadata.tables["choices"]

    def find_thread(self, thread_id: str) -> Thread | None:
        """The one call with no owner: Chainlit asks whose a thread is before it touches it."""
        with self._database.connect() as connection:
            row = connection.execute(self._threads.select().filter_by(id=thread_id)).mappings().first()
        return Thread(**row) if row else None

    def threads(self, owner: str, search: str, before: float | None, limit: int) -> list[Thread]:
        threads, turns = self._threads, self._turns
        query = threads.select().filter_by(owner=owner).order_by(threads.c.updated.desc()).limit(limit)
        if before is not None:
            query = query.where(threads.c.updated < before)
        for word in search.split()[:20]:
            words = turns.c.text + " " + turns.c.answer
            said = exists().where(turns.c.thread == threads.c.id, words.icontains(word, autoescape=True))
            query = query.where(threads.c.name.icontains(word, autoescape=True) | said)
        with self._database.connect() as connection:
            return [Thread(**row) for row in connection.execute(query).mappings()]

    def unsearchable(self, owner: str) -> list[tuple[str, str]]:
        """The id and run of each turn whose final answer has not been noted."""
        turns = self._turns
        query = select(turns.c.id, turns.c.run_id).filter_by(owner=owner, answer_final=False)
        with self._database.connect() as connection:
            return [(row.id, row.run_id) for row in connection.execute(query) if row.run_id]

    def note_answer(self, owner: str, turn_id: str, answer: str, final: bool) -> None:
        self._update(self._turns, owner, turn_id, {"answer": answer, "answer_final": final})

    def unread(self, owner: str) -> list[Thread]:
        query = self._threads.select().filter_by(owner=owner, unread=True)
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(self._threads.c.updated.desc())).mappings()
            return [Thread(**row) for row in rows]

    def mark_read(self, owner: str, thread_id: str) -> None:
        self._update(self._threads, owner, thread_id, {"unread": False})

    def rename(self, owner: str, thread_id: str, name: str) -> None:
        self._update(self._threads, owner, thread_id, {"name": name})

    def delete_thread(self, owner: str, thread_id: str) -> None:
        self._delete(self._threads, owner, self._threads.c.id == thread_id)

    def add_turn(self, turn: Turn, name: str, uploads: Sequence[Upload] = ()) -> bool:
        """Says whether it began a new thread, which then gets that name."""
        threads = self._threads
        with self._database.begin() as connection:
            thread = {"id": turn.thread, "owner": turn.owner, "name": name, "updated": turn.created}
            began = connection.scalar(self._new_thread(thread))
            touch = threads.update().filter_by(id=turn.thread, owner=turn.owner).values(updated=turn.created)
            if not connection.execute(touch).rowcount:
                raise NotFound("There is no such chat. Start a new one.")
            try:
                connection.execute(self._turns.insert(), turn.model_dump(mode="json"))
            except IntegrityError:  # the page chooses a turn's id
                raise Conflict("That message has been sent already. Reload the page.") from None
            for upload in uploads:
                connection.execute(self._uploads.insert(), upload.model_dump())
        return bool(began)

    def add_unread(self, turn: Turn, name: str) -> None:
        """A chat that nobody asked for just now. Adding it again changes nothing."""
        thread = {"id": turn.thread, "owner": turn.owner, "name": name, "updated": turn.created}
        with self._database.begin() as connection:
            if connection.scalar(self._new_thread(thread | {"unread": True})):
                connection.execute(self._turns.insert(), turn.model_dump(mode="json"))

    def turn(self, owner: str, turn_id: str) -> Turn:
        for row in self._rows(self._turns, owner, self._turns.c.id == turn_id):
            return Turn(**row)
        raise NotFound("This chat has been deleted. Start a new one.")

    def turns(self, owner: str, thread_id: str) -> list[Turn]:
        return [Turn(**row) for row in self._rows(self._turns, owner, self._turns.c.thread == thread_id)]

    def turn_of_run(self, owner: str, run_id: str) -> Turn | None:
        return next((Turn(**r) for r in self._rows(self._turns, owner, self._turns.c.run_id == run_id)), None)

    def update_turn(self, turn: Turn, *fields: str) -> None:
        self._update(self._turns, turn.owner, turn.id, turn.model_dump(mode="json", include=set(fields)))

    def put_upload(self, upload: Upload) -> None:
        with self._database.begin() as connection:
            row = upload.model_dump()
            connection.execute(
                self._insert(self._uploads).on_conflict_do_update(index_elements=["id"], set_=row), row
            )

    def upload(self, owner: str, upload_id: str) -> Upload:
        for row in self._rows(self._uploads, owner, self._uploads.c.id == upload_id):
            return Upload(**row)
        raise NotFound("This upload is gone. Attach the file again.")

    def uploads(self, owner: str, turn_id: str | None) -> list[Upload]:
        return [Upload(**row) for row in self._rows(self._uploads, owner, self._uploads.c.turn == turn_id)]

    def thread_uploads(self, owner: str, thread_id: str) -> list[Upload]:
        turns = self._turns.select().with_only_columns(self._turns.c.id).filter_by(thread=thread_id)
        return [Upload(**row) for row in self._rows(self._uploads, owner, self._uploads.c.turn.in_(turns))]

    def update_upload(self, upload: Upload) -> None:
        self._update(self._uploads, upload.owner, upload.id, upload.model_dump())

    def delete_upload(self, upload: Upload) -> None:
        self._delete(self._uploads, upload.owner, self._uploads.c.id == upload.id)

    def chosen(self, owner: str) -> list[str]:
        with self._database.connect() as connection:
            return [
                row.document_id for row in connection.execute(self._choices.select().filter_by(owner=owner))
            ]

    def choose(self, owner: str, document_id: str) -> None:
        with self._database.begin() as connection:
            row = {"owner": owner, "document_id": document_id}
            connection.execute(self._insert(self._choices).on_conflict_do_nothing(), row)

    def unchoose(self, owner: str, document_id: str | None = None) -> None:
        which = [self._choices.c.document_id == document_id] if document_id else []
        self._delete(self._choices, owner, *which)

    def _new_thread(self, row: dict[str, Any]) -> Executable:
        """Gives the id, unless the thread was there already."""
        return self._insert(self._threads).values(row).on_conflict_do_nothing().returning(self._threads.c.id)

    def _rows(self, table: Table, owner: str, condition: ColumnElement[bool]) -> Sequence[RowMapping]:
        query = table.select().filter_by(owner=owner).where(condition).order_by(table.c.created)
        with self._database.connect() as connection:
            return connection.execute(query).mappings().all()

    def _update(self, table: Table, owner: str, row_id: str, values: dict[str, Any]) -> None:
        with self._database.begin() as connection:
            connection.execute(table.update().filter_by(owner=owner, id=row_id).values(values))

    def _delete(self, table: Table, owner: str, *conditions: ColumnElement[bool]) -> None:
        with self._database.begin() as connection:
            connection.execute(table.delete().filter_by(owner=owner).where(*conditions))
