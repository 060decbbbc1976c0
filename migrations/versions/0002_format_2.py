"""Ids of 64 bits, a campaign's GMs, library and log size, and a way to tell another process."""

import sqlalchemy as sa
from alembic import op

from bot.store import documents, format_1

revision = "0002"
down_revision = "0001"

_CAMPAIGNS = sa.table("campaigns", sa.column("id", sa.BigInteger), sa.column("gms", sa.JSON))
_LATEST_STATE = sa.text(
    "SELECT format, document FROM states WHERE campaign = :id ORDER BY revision DESC LIMIT 1"
).bindparams(sa.bindparam("id", type_=sa.BigInteger))


def upgrade() -> None:
    with op.batch_alter_table("journal") as journal:
        journal.alter_column("character", type_=sa.BigInteger)
        journal.alter_column("card", type_=sa.BigInteger)
        journal.add_column(sa.Column("small_print", sa.Text, nullable=False, server_default=""))
        journal.add_column(sa.Column("what", sa.Text))
        journal.add_column(sa.Column("amount", sa.BigInteger))
    with op.batch_alter_table("cards") as cards:
        cards.alter_column("id", type_=sa.BigInteger)
    op.add_column("campaigns", sa.Column("gms", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("campaigns", sa.Column("changed_elsewhere", sa.Boolean))
    op.create_index("ix_campaigns_changed_elsewhere", "campaigns", ["changed_elsewhere"])
    op.add_column("journal", sa.Column("log_bytes", sa.BigInteger))
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "libraries",
        sa.Column("campaign", sa.BigInteger, owner, primary_key=True, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    connection = op.get_bind()
    for id in connection.scalars(sa.select(_CAMPAIGNS.c.id)).all():
        campaign = documents.decode(*connection.execute(_LATEST_STATE, {"id": id}).one())
        gms = [*campaign.setup.gms, *campaign.setup.gm_roles]
        connection.execute(_CAMPAIGNS.update().where(_CAMPAIGNS.c.id == id).values(gms=gms))
        format_1.convert_journal(connection, campaign)
    words = "text || small_print || people || coalesce(dice, '')"
    on_sqlite = connection.dialect.name == "sqlite"
    size = f"length(CAST({words} AS BLOB))" if on_sqlite else f"octet_length({words})"
    op.execute(
        f"UPDATE journal SET log_bytes = (SELECT sum(256 + {size}) FROM journal AS earlier "
        "WHERE earlier.campaign = journal.campaign) WHERE (campaign, revision) IN "
        "(SELECT campaign, max(revision) FROM journal GROUP BY campaign)"
    )
