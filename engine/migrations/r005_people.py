"""Passwords, sessions, limits and the audit log."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, Integer, Text

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.create_table(
        "logins",
        Column("owner", Text, primary_key=True),
        Column("password", Text),
        Column("identity", Text, unique=True),
        Column("removed", Float),
    )
    op.create_table(
        "token_names",
        Column("digest", Text, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("name", Text, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("digest", Text, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("token", Text),
        Column("expires", Float, nullable=False),
    )
    op.create_table(
        "cookie_keys", Column("owner", Text, primary_key=True), Column("secret", Text, nullable=False)
    )
    op.create_table(
        "tallies",
        Column("owner", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("used", BigInteger, nullable=False),
        Column("until", Float, nullable=False),
    )
    op.create_table(
        "admissions",
        Column("owner", Text, primary_key=True),
        Column("run_id", Text, primary_key=True),
        Column("created", Float, nullable=False),
    )
    op.create_table(
        "audit",
        Column("id", Text, primary_key=True),
        Column("time", Float, nullable=False),
        Column("owner", Text, nullable=False),
        Column("event", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("detail", Text, nullable=False),
        Column("address", Text, nullable=False),
        Column("times", Integer, nullable=False),
    )
    op.create_index("audit_by_time", "audit", ["time"])
