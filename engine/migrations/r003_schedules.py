"""Schedules."""

revision = "003"
down_revision = "002"


def upgrade() -> None:
    pass
