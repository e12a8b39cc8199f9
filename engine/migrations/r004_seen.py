"""What earlier runs have covered."""

revision = "004"
down_revision = "003"


def upgrade() -> None:
    pass
