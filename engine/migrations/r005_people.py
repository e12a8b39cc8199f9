"""Passwords, limits and the audit log."""

revision = "005"
down_revision = "004"


def upgrade() -> None:
    pass
