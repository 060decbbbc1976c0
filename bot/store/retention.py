"""Deleting the campaigns of servers that have removed the bot."""

from collections.abc import Callable
from typing import Final

from sqlalchemy import select

from bot.rules.core.times import DAY
from bot.store.campaigns import Store
from bot.store.database import rows
from bot.store.tables import DELETED, campaigns, journal
from bot.store.writer import Write

DAYS_KEPT_AFTER_REMOVAL: Final = 30


async def note_removal(store: Store, server: int, at: int | None) -> None:
    """The bot was removed from a server at this time, or with None, is back in it."""
    changes = campaigns.c.removed_at.is_(None) if at else campaigns.c.removed_at.is_not(None)
    statement = (
        campaigns.update().where(campaigns.c.server == server, changes).values(removed_at=at)
    )
    await store.writer.commit(Write([statement]))


async def sweep(store: Store, now: int, is_member: Callable[[int], bool | None]) -> None:
    """Catch up on removals made while the bot was off, and delete what is past its time.

    `is_member` gives None for a server that this process can't speak for.
    """
    long_ago = now - DAYS_KEPT_AFTER_REMOVAL * DAY
    query = select(campaigns.c.id, campaigns.c.server, campaigns.c.removed_at)
    for campaign, server, removed_at in await rows(
        store.engine, query.where(campaigns.c.server != DELETED)
    ):
        member = is_member(server)
        if member and removed_at:
            await note_removal(store, server, None)
        elif member is False and not removed_at:
            await note_removal(store, server, now)
        elif (
            member is False
            and removed_at <= long_ago
            and not await _played_since(store, server, long_ago)
        ):
            await store.delete(campaign, lambda _: None)


async def _played_since(store: Store, server: int, since: int) -> bool:
    """Commands can work in a server that the bot isn't a member of, so any move is presence."""
    latest_move = (
        select(journal.c.at)
        .where(journal.c.campaign == campaigns.c.id, journal.c.actor != 0)
        .order_by(journal.c.revision.desc())
        .limit(1)
    )
    query = select(campaigns.c.id).where(
        campaigns.c.server == server, latest_move.scalar_subquery() > since
    )
    return bool(await rows(store.engine, query))
