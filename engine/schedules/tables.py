"""Schedules, and each time that one came due until its owner's chat has taken it over."""

from sqlalchemy import JSON, Boolean, Column, Float, Table, Text

from engine.tables import metadata

schedules = Table(
    "schedules",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("created", Float, nullable=False),
    Column("words", Text, nullable=False),  # the times, as the person wrote them
    Column("cron", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("ask", JSON, nullable=False),
    Column("due", Float),  # null while it is paused
    Column("last", JSON),
)
firings = Table(
    "firings",
    metadata,
    Column("id", Text, primary_key=True),  # its run's too
    Column("owner", Text, nullable=False),
    Column("schedule_id", Text, nullable=False),
    Column("created", Float, nullable=False),
    Column("ask", JSON, nullable=False),
    Column("settled", Boolean, nullable=False),  # its run has started, or `error` says why not
    Column("error", Text),
)
