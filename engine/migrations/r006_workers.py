"""What processes on one database share: their heartbeats, their turns at a model, and words in flight."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Float, Integer, Text

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.create_table(
        "members",
        Column("id", Text, primary_key=True),
        Column("works", Boolean, nullable=False),
        Column("beat", Float, nullable=False),
        Column("vectors", Text, nullable=False),
        Column("files", Text, nullable=False),
    )
    op.create_table(
        "tickets",
        Column("number", BigInteger, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("server", Text, nullable=False),
        Column("member", Text, nullable=False),
    )
    op.create_table(
        "live_messages",
        Column("id", BigInteger, primary_key=True),
        Column("run_id", Text, nullable=False, index=True),
        Column("follows", Integer, nullable=False),
        Column("sender", Text, nullable=False),
        Column("owner", Text, nullable=False),
        Column("json", Text, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # So that a worker cannot add to a run that another process has just deleted.
        for table in ("messages", "live_messages"):
            op.create_foreign_key(
                f"{table}_run", table, "runs", ["run_id"], ["id"], deferrable=True, initially="DEFERRED"
            )
