"""Each turn's answer, to be searched, and the chats that a schedule began and nobody has opened."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.add_column("turns", Column("answer", Text, nullable=False, server_default=""))
    op.add_column("turns", Column("answer_final", Boolean, nullable=False, server_default=false()))
    op.add_column("threads", Column("unread", Boolean, nullable=False, server_default=false()))
