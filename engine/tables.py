"""The engine's tables. Each change to them is a revision in migrations/."""

from pathlib import Path

from sqlalchemy import BigInteger, Boolean, Column, Engine, Float, Integer, MetaData, Table, Text

from knowledge.database import connect, migrate

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("admin", Boolean, nullable=False),
)
tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("created", Float, nullable=False),
)
runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("thread", Text),
    Column("status", Text, nullable=False),
    Column("created", Float, nullable=False),
)
messages = Table(
    "messages",
    metadata,
    Column("run_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("json", Text, nullable=False),
)
live_messages = Table(
    "live_messages",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("run_id", Text, nullable=False),
    Column("follows", Integer, nullable=False),  # the number of the stored message before it
    Column("sender", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("json", Text, nullable=False),
)
members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("works", Boolean, nullable=False),
    Column("beat", Float, nullable=False),
    Column("vectors", Text, nullable=False),
    Column("files", Text, nullable=False),
)
tickets = Table(
    "tickets",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("id", Text, nullable=False),
    Column("server", Text, nullable=False),
    Column("member", Text, nullable=False),
)


def open_database(url: str) -> Engine:
    database = connect(url)
    migrate(database, Path(__file__).parent / "migrations", "engine")
    return database
