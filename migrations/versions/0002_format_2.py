"""Ids that keep up with the clock, and so need 64 bits."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("journal") as journal:
        journal.alter_column("character", type_=sa.BigInteger)
        journal.alter_column("card", type_=sa.BigInteger)
    with op.batch_alter_table("cards") as cards:
        cards.alter_column("id", type_=sa.BigInteger)
