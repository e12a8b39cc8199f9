"""The team's tables. Each change to them is a revision in ../migrations/."""

from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Float, Integer, Table, Text
from sqlalchemy.dialects import postgresql, sqlite

from engine.tables import metadata

logins = Table(
    "logins",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("password", Text),  # an argon2 hash
    Column("identity", Text, unique=True),  # "provider:subject", or "email:address" until its first use
    Column("removed", Float),
)
token_names = Table(
    "token_names",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
)
sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("token", Text),  # the digest of the token that opened it, if one did
    Column("expires", Float, nullable=False),
)
cookie_keys = Table(
    "cookie_keys",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)
tallies = Table(
    "tallies",
    metadata,
    Column("owner", Text, primary_key=True),  # empty for sign-ins, where nobody is known yet
    Column("kind", Text, primary_key=True),
    Column("used", BigInteger, nullable=False),
    Column("until", Float, nullable=False),
)
admissions = Table(
    "admissions",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("run_id", Text, primary_key=True),
    Column("created", Float, nullable=False),
)
audit = Table(
    "audit",
    metadata,
    Column("id", Text, primary_key=True),
    Column("time", Float, nullable=False),
    Column("owner", Text, nullable=False),  # who acted; empty for a stranger
    Column("event", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("times", Integer, nullable=False),
)


def upsert(connection: Connection, table: Table, **row: Any) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be told what to do on a conflict."""
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    insert: postgresql.Insert | sqlite.Insert = dialect.insert(table)
    return insert.values(row)
