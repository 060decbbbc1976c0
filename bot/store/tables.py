"""The tables. Alembic owns their history, and a test holds the two together."""

from typing import Final

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

DELETED: Final = 0
"""The server of a deleted campaign, until the last of its rows has gone."""


def _campaign(*, key: bool = True) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign", BigInteger, owner, primary_key=key, nullable=False)


def _journal_index(*columns: str) -> Index:
    """Lets the log be read backwards through one filter, whatever else the campaign holds."""
    known = text(f'"{columns[0]}" IS NOT NULL')
    name, keys = f"journal_by_{'_'.join(columns)}", ("campaign", *columns, "revision", "position")
    return Index(name, *keys, sqlite_where=known, postgresql_where=known)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("server", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("nudge_due", BigInteger, index=True),
    Column("removed_at", BigInteger),  # when the bot was removed from the server
    Column("gms", JSON, nullable=False, server_default="[]"),  # the ids of users and of roles
    Column("changed_elsewhere", Boolean, index=True),  # by a process that doesn't serve its server
)

# These two repeat what the document says, so that a campaign can be found without reading it.
channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _campaign(key=False),
    Index("channels_by_campaign", "campaign"),
)
people = Table(
    "people",
    metadata,
    _campaign(),
    Column("person", BigInteger, primary_key=True, autoincrement=False, index=True),
)

# A ring of documents, one for each undo depth. The one with the highest revision is current.
states = Table(
    "states",
    metadata,
    _campaign(),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("depth", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("format", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
)

# Apart from the states, as undo leaves it alone and few moves change it.
libraries = Table(
    "libraries",
    metadata,
    _campaign(),
    Column("format", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
)

# Every revision has a row at position 0, so a second writer of that revision fails on the key.
journal = Table(
    "journal",
    metadata,
    _campaign(),
    Column("revision", BigInteger, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("actor", BigInteger, nullable=False),
    Column("interaction", BigInteger, nullable=False),
    Column("topic", Text),
    Column("audience", BigInteger, nullable=False),
    Column("character", BigInteger),
    Column("card", BigInteger),
    Column("people", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("dice", Text),
    Column("undone", Boolean, nullable=False),
    Column("small_print", Text, nullable=False, server_default=""),
    Column("what", Text),  # only a receipt has it
    Column("amount", BigInteger),
    Column("log_bytes", BigInteger),  # the size of the campaign's log, with this revision in it
    _journal_index("topic"),
    _journal_index("character"),
    _journal_index("character", "topic"),
    _journal_index("card"),
)

cards = Table(
    "cards",
    metadata,
    _campaign(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel", BigInteger, nullable=False),
    Column("message", BigInteger, nullable=False),
    Column("live", Boolean, nullable=False),
    Index("live_cards", "campaign", "live"),
)
