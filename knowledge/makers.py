"""What made the stored keys and vectors, and which library this is."""

import uuid

from sqlalchemy import Connection, select

from knowledge.tables import makers, upsert

IDENTITY = "library"


def maker_of(connection: Connection, part: str) -> str | None:
    maker: str | None = connection.scalar(select(makers.c.maker).where(makers.c.part == part))
    return maker


def record(connection: Connection, part: str, maker: str) -> None:
    new = upsert(connection, makers).values(part=part, maker=maker)
    connection.execute(new.on_conflict_do_update(index_elements=["part"], set_={"maker": maker}))


def identity(connection: Connection) -> str:
    """Names its vectors and files, so that an empty database never clears away those of another."""
    new = upsert(connection, makers).values(part=IDENTITY, maker=uuid.uuid4().hex[:12])
    connection.execute(new.on_conflict_do_nothing())
    return str(maker_of(connection, IDENTITY))
