"""What earlier runs have covered."""

from alembic import op
from sqlalchemy import Column, Float, Text

revision = "004"
down_revision = "003"


def upgrade() -> None:
    op.create_table(
        "covered",
        Column("owner", Text, primary_key=True),
        Column("digest", Text, primary_key=True),
        Column("run_id", Text, primary_key=True),
        Column("created", Float, nullable=False),
    )
