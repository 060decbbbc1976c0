"""Deleting for good: one person's data, and the campaigns of servers that removed the bot."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from sqlalchemy import Executable, or_, select

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import mention
from bot.rules.core.times import DAY
from bot.rules.engine import Result
from bot.store import database
from bot.store.campaigns import Change, Store
from bot.store.tables import campaigns, journal, people, states
from bot.store.writer import Write

DAYS_KEPT_AFTER_REMOVAL: Final = 30


async def erase_person(store: Store, user: int, erase: Change) -> list[Result]:
    """Make the `erase` move in every campaign that knows the user."""
    results = []
    for campaign in await store.directory.with_person(user):
        with suppress(Refusal):  # it was deleted meanwhile
            results.append(await store.apply(campaign, 0, erase, also=partial(_traces, user)))
    await database.scrub(store.engine)
    return results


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
    query = select(campaigns.c.id, campaigns.c.server, campaigns.c.removed_at)
    for campaign, server, removed_at in await database.rows(store.engine, query):
        member = is_member(server)
        if member and removed_at:
            await note_removal(store, server, None)
        elif member is False and not removed_at:
            await note_removal(store, server, now)
        elif member is False and now - removed_at >= DAYS_KEPT_AFTER_REMOVAL * DAY:
            await store.delete(campaign, lambda _: None)


def _traces(user: int, result: Result) -> list[Executable]:
    campaign = result.campaign.id
    named = [
        mention(user),
        *(marks.shown(str(who)) for who in result.before.game.characters if who.player == user),
    ]
    theirs = or_(
        journal.c.actor == user,
        journal.c.audience == user,
        journal.c.people.contains(mention(user)),
        *(journal.c.text.contains(name, autoescape=True) for name in named),
    )
    # The rows stay, blank, because their keys are what stops a second writer.
    blank: dict[str, object] = {
        "actor": 0,
        "interaction": 0,
        "audience": 0,
        "people": "",
        "text": "",
    }
    blank |= dict.fromkeys(("topic", "character", "card", "dice"))
    return [
        journal.update().where(journal.c.campaign == campaign, theirs).values(blank),
        states.delete().where(states.c.campaign == campaign),
        people.delete().where(people.c.campaign == campaign, people.c.person == user),
    ]
