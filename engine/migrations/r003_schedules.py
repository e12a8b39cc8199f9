"""Schedules."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, Text

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.create_table(
        "schedules",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("created", Float, nullable=False),
        Column("words", Text, nullable=False),
        Column("cron", Text, nullable=False),
        Column("timezone", Text, nullable=False),
        Column("ask", JSON, nullable=False),
        Column("due", Float),
        Column("last", JSON),
    )
    op.create_table(
        "firings",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("schedule_id", Text, nullable=False),
        Column("created", Float, nullable=False),
        Column("ask", JSON, nullable=False),
        Column("settled", Boolean, nullable=False),
        Column("error", Text),
    )
