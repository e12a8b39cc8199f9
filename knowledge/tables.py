"""The library's SQL tables: the source of truth, from which every index is rebuilt."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData()

TEAM = ""  # stands in an owner's place for what is shared


def _owner(*, key: bool = False) -> Column[str]:
    return Column("owner", Text, nullable=False, primary_key=key)


def _document(*, key: bool = False) -> Column[str]:
    return Column(
        "document_id", Text, ForeignKey("documents.id", ondelete="CASCADE"), nullable=False, primary_key=key
    )


documents = Table(
    "documents",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("name", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("sketch", LargeBinary, nullable=False),  # a sample of its terms, to tell a new edition
    Column("revision", Integer, nullable=False),
    Column("scope", Text, nullable=False),
    Column("roles", JSON, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("date", Date),
    Column("expires", Date),
    Column("archived", Boolean, nullable=False),
    Column("shared", Boolean, nullable=False),
    Column("stated", JSON, nullable=False),  # the labels that a person set
    Column("notes", JSON, nullable=False),
    Column("passage_count", Integer, nullable=False),
    Column("embedded", Integer, nullable=False),
    Column("failure", Text),  # why a worker could not make its vectors
    UniqueConstraint("owner", "path"),
)

# Every set of bytes that a document has had.
versions = Table(
    "versions",
    metadata,
    _document(key=True),
    Column("digest", Text, primary_key=True),
    _owner(),
    Index("versions_by_digest", "digest"),
)

passages = Table(
    "passages",
    metadata,
    Column("serial", Integer, primary_key=True),  # never reused, so a stale vector names no other passage
    Column("id", Text, nullable=False, unique=True),
    _document(),
    _owner(),
    Column("position", Integer, nullable=False),
    Column("section", Integer, nullable=False),
    Column("record_id", Text),
    Column("page", Integer),
    Column("date", Date),  # of its own message, feed item or record
    Column("kind", Text, nullable=False),
    Column("english", Boolean, nullable=False),
    Column("embedded", Boolean, nullable=False),
    Column("digest", Text, nullable=False),
    Column("length", Integer, nullable=False),
    Column("keys", LargeBinary, nullable=False),  # its terms and links, hashed
    Column("heading", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("passages_by_document", "document_id", "embedded", "english"),
    Index("passages_by_digest", "digest"),
    sqlite_autoincrement=True,
)

vectors = Table(
    "vectors",
    metadata,
    Column("serial", Integer, ForeignKey("passages.serial", ondelete="CASCADE"), primary_key=True),
    _owner(),
    Column("windows", Integer, nullable=False),
    Column("general", LargeBinary, nullable=False),  # float16, one vector a window
    Column("english", LargeBinary),
)

# Vectors that Chroma may hold wrongly or lack. Noted with the change, so that no crash or outage loses it.
unsettled = Table(
    "unsettled",
    metadata,
    Column("collection", Text, primary_key=True),
    Column("serial", Integer, primary_key=True, autoincrement=False),
)

ratings = Table(
    "ratings",
    metadata,
    _owner(key=True),
    Column("key", Text, primary_key=True),
    Column("passage_id", Text, primary_key=True),
    _document(),
    Column("value", Integer, nullable=False),
    Index("ratings_by_document", "document_id"),
)

uses = Table(
    "uses",
    metadata,
    _owner(key=True),
    Column("passage_id", Text, primary_key=True),
    _document(),
    Index("uses_by_document", "document_id"),
)

misses = Table(
    "misses",
    metadata,
    Column("serial", Integer, primary_key=True),
    _owner(),
    Column("question", Text, nullable=False),
    Index("misses_by_owner", "owner"),
    sqlite_autoincrement=True,
)

# `entries` and `ranking` only grow: any process can tell from them whether what it holds is current.
counters = Table(
    "counters",
    metadata,
    _owner(key=True),
    *(
        Column(name, Integer, nullable=False, server_default="0")
        for name in ("entries", "ranking", "asked", "found")
    ),
)

# What made the index: the embedding models, and the version of the terms.
makers = Table(
    "makers", metadata, Column("part", Text, primary_key=True), Column("maker", Text, nullable=False)
)


def upsert(connection: Connection, table: Table) -> Any:
    """An INSERT that takes ON CONFLICT, which both databases have."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)


def count(connection: Connection, owner: str, **steps: int) -> None:
    added = {name: counters.c[name] + step for name, step in steps.items()}
    insert = upsert(connection, counters).values(owner=owner, **steps)
    connection.execute(insert.on_conflict_do_update(index_elements=["owner"], set_=added))
