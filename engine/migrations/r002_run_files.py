"""Files that runs deliver."""

revision = "002"
down_revision = "001"


def upgrade() -> None:
    pass
