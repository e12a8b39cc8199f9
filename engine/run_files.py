"""Files that runs deliver, such as a chart or an archive. Each is deleted with its run, by the database."""

import contextlib
import hashlib

from pydantic import ValidationError
from sqlalchemy import Column, Engine, ForeignKey, Integer, LargeBinary, Table, Text, select
from sqlalchemy.exc import IntegrityError

from engine.draft import RunFile
from engine.tables import metadata
from knowledge.errors import BadInput, LimitReached, NotFound

MAX_FILE_BYTES = 20_000_000
MAX_RUN_BYTES = 50_000_000
MAX_RUN_FILES = 50

run_files = Table(
    "run_files",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("media_type", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)


def describe(run_id: str, name: str, data: bytes, media_type: str) -> RunFile:
    """The id comes from the content, so a step that runs twice keeps one copy."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitReached(f"A run's file may have {MAX_FILE_BYTES // 10**6} MB. Deliver less, or split it.")
    digest = hashlib.sha256(repr((run_id, name, media_type)).encode() + data).hexdigest()
    try:
        return RunFile(id=digest[:32], name=name, media_type=media_type, size=len(data))
    except ValidationError as error:
        raise BadInput(
            f"{name!r:.80} of type {media_type!r:.80} cannot be attached. "
            "Give a name with no folder, such as chart.png, and a type such as image/png."
        ) from error


def keep(database: Engine, owner: str, run_id: str, file: RunFile, data: bytes) -> None:
    others = select(run_files.c.size).where(run_files.c.run_id == run_id, run_files.c.id != file.id)
    # The insert fails if the file is there already, or if its run has been deleted meanwhile.
    with contextlib.suppress(IntegrityError), database.begin() as connection:
        connection.execute(run_files.insert().values(owner=owner, run_id=run_id, data=data, **dict(file)))
        sizes = [file.size, *connection.scalars(others)]
        if len(sizes) > MAX_RUN_FILES or sum(sizes) > MAX_RUN_BYTES:
            raise LimitReached(
                f"A run may deliver {MAX_RUN_FILES} files, of {MAX_RUN_BYTES // 10**6} MB in all. "
                "Deliver fewer, or pack them in an archive."
            )


def load(database: Engine, owner: str, run_id: str, file_id: str) -> tuple[RunFile, bytes]:
    with database.connect() as connection:
        row = connection.execute(select(run_files).filter_by(owner=owner, run_id=run_id, id=file_id)).first()
    if row is None:
        raise NotFound("There is no such file. It may have been deleted with its run.")
    return RunFile.model_validate(row, from_attributes=True), row.data
