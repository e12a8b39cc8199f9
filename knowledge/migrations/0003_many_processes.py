"""What Chroma has yet to be told, and why a worker could not finish an import."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("documents", sa.Column("failure", sa.Text))
    op.create_index("versions_by_digest", "versions", ["digest"])
    op.create_table(
        "unsettled",
        sa.Column("collection", sa.Text, primary_key=True),
        sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False),
    )
