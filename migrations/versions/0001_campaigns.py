"""Campaigns, their states, their journal and their cards."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        _key("id", sa.BigInteger()),
        sa.Column("server", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("nudge_due", sa.BigInteger, index=True),
        sa.Column("removed_at", sa.BigInteger),
    )
    op.create_table("channels", _key("id", sa.BigInteger()), _campaign(key=False))
    op.create_index("channels_by_campaign", "channels", ["campaign"])
    op.create_table("people", _campaign(), _key("person", sa.BigInteger()))
    op.create_index("ix_people_person", "people", ["person"])
    op.create_table(
        "states",
        _campaign(),
        _key("slot", sa.Integer()),
        sa.Column("depth", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "journal",
        _campaign(),
        _key("revision", sa.BigInteger()),
        _key("position", sa.Integer()),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("actor", sa.BigInteger, nullable=False),
        sa.Column("interaction", sa.BigInteger, nullable=False),
        sa.Column("topic", sa.Text),
        sa.Column("audience", sa.BigInteger, nullable=False),
        sa.Column("character", sa.Integer),
        sa.Column("card", sa.Integer),
        sa.Column("people", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("dice", sa.Text),
        sa.Column("undone", sa.Boolean, nullable=False),
    )
    for columns in (["topic"], ["character"], ["character", "topic"], ["card"]):
        known = sa.text(f'"{columns[0]}" IS NOT NULL')
        op.create_index(
            f"journal_by_{'_'.join(columns)}",
            "journal",
            ["campaign", *columns, "revision", "position"],
            sqlite_where=known,
            postgresql_where=known,
        )
    op.create_table(
        "cards",
        _campaign(),
        _key("id", sa.Integer()),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("message", sa.BigInteger, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
    )
    op.create_index("live_cards", "cards", ["campaign", "live"])


def _key(name: str, kind: sa.Integer) -> sa.Column[int]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _campaign(*, key: bool = True) -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.BigInteger, owner, primary_key=key, nullable=False)
