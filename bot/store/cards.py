"""Which message shows each card."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.database import rows
from bot.store.tables import cards
from bot.store.writer import Write, Writer

_OF_CAMPAIGN = select(cards).where(cards.c.campaign == bindparam("campaign"))
_LIVE = _OF_CAMPAIGN.where(cards.c.live == True)  # noqa: E712 (SQLite's index needs the `=`)
_ONE = _OF_CAMPAIGN.where(cards.c.id == bindparam("card"))
_RECORD = text(
    "INSERT INTO cards (campaign, id, channel, message, live) "
    "VALUES (:campaign, :card, :channel, :message, :live) "
    "ON CONFLICT (campaign, id) DO UPDATE SET channel = excluded.channel, "
    "message = excluded.message, live = excluded.live"
).bindparams(
    *(
        bindparam(name, type_=cards.c.campaign.type)
        for name in ("campaign", "card", "channel", "message")
    )
)


class Place(NamedTuple):
    channel: int
    message: int


class CardTable:
    def __init__(self, engine: AsyncEngine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def live(self, campaign: int) -> dict[int, Place]:
        found = await rows(self._engine, _LIVE, campaign=campaign)
        return {row.id: Place(row.channel, row.message) for row in found}

    async def find(self, campaign: int, card: int) -> Place | None:
        """Where a card was last drawn. Finished ones are kept, as undo can bring them back."""
        found = await rows(self._engine, _ONE, campaign=campaign, card=card)
        return Place(found[0].channel, found[0].message) if found else None

    async def record(self, campaign: int, card: int, place: Place, live: bool = True) -> None:
        statement = _RECORD.bindparams(campaign=campaign, card=card, live=live, **place._asdict())
        await self._writer.commit(Write([statement]))
