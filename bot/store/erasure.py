"""Erasing one person from every campaign, and making sure that no process still serves them."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final

from sqlalchemy import bindparam, or_, select

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import mention
from bot.rules.campaign import erasing
from bot.rules.core import GMS, NOBODY
from bot.rules.engine import Result
from bot.store.campaigns import Store
from bot.store.database import rows
from bot.store.tables import campaigns, journal, people, states
from bot.store.writer import Row, Statement, Write

LOOK_SECONDS: Final = 0.5
"""How often a process that shares the database looks for what others have changed."""

_CHANGED_ELSEWHERE = select(campaigns.c.id, campaigns.c.server).where(
    campaigns.c.changed_elsewhere == True  # noqa: E712 (SQLite's index needs the `=`)
)
# A blank row stays, because its key is what stops a second writer.
_KEPT = ("topic", "card", "dice", "what", "amount")
_BLANK: Row = {"people": "", "text": "", "small_print": ""} | dict.fromkeys(_KEPT)


async def erase_person(store: Store, user: int, serves: Callable[[int], bool]) -> list[Result]:
    """`serves` says whether a server is this process's. Others are told, and given time to hear."""
    results = []
    rule, also = partial(erasing.erase, user=user), partial(_traces, store, user, serves)
    for listing in await store.directory.with_person(user):
        with suppress(Refusal):  # it was deleted meanwhile
            results.append(await store.make_move(listing.id, NOBODY, rule, also=also))
    await store.scrub()
    told = {one.campaign.id for one in results if not serves(one.campaign.setup.server)}
    for _ in range(30):  # and no longer, as a process that is down remembers nothing
        if not told or told.isdisjoint(
            id for id, _ in await rows(store.engine, _CHANGED_ELSEWHERE)
        ):
            break
        await asyncio.sleep(LOOK_SECONDS / 5)
    return results


async def catch_up(store: Store, serves: Callable[[int], bool]) -> list[int]:
    """Forget this process's campaigns that another has changed, and give their ids."""
    found = await rows(store.engine, _CHANGED_ELSEWHERE)
    changed = {id: server for id, server in found if serves(server)}
    if changed:
        heard = campaigns.update().where(campaigns.c.id.in_(changed)).values(changed_elsewhere=None)
        # Again afterwards, in case a second change came before the flag was cleared.
        await _forget(store, changed)
        await store.writer.commit(Write([heard]))
        await _forget(store, changed)
    return list(changed)


async def _forget(store: Store, servers: dict[int, int]) -> None:
    for campaign, server in servers.items():
        await store.forget_in_turn(campaign)
        store.directory.forget(server)


async def _traces(
    store: Store, user: int, serves: Callable[[int], bool], result: Result
) -> list[Statement]:
    campaign = result.campaign.id
    of_campaign = journal.c.campaign == campaign
    characters = await _characters_of(store, user, result)
    concerned = or_(
        journal.c.actor == user,
        journal.c.audience == user,
        journal.c.people.contains(mention(user)),
        journal.c.character.in_(characters),
        *(journal.c.text.contains(tag) for tag in (mention(user), *map(marks.opening, characters))),
    )
    found = await rows(store.engine, select(journal).where(of_campaign, concerned))
    lines = await asyncio.to_thread(lambda: [_without(user, characters, row) for row in found])
    one_line = journal.update().where(
        of_campaign,
        journal.c.revision == bindparam("of_revision"),
        journal.c.position == bindparam("at_position"),
    )
    elsewhere = None if serves(result.campaign.setup.server) else True
    return [
        *([(one_line, lines)] if lines else []),
        states.delete().where(states.c.campaign == campaign),
        people.delete().where(people.c.campaign == campaign, people.c.person == user),
        campaigns.update().where(campaigns.c.id == campaign).values(changed_elsewhere=elsewhere),
    ]


async def _characters_of(store: Store, user: int, result: Result) -> set[int]:
    """Those that they play, and any gone from the roster that they were the last to play."""
    about = select(journal.c.character, journal.c.people).where(
        journal.c.campaign == result.campaign.id, journal.c.character.is_not(None)
    )
    players_first = journal.c.people.startswith(mention(user))
    ever = about.with_only_columns(journal.c.character).where(players_first).distinct()
    roster = {who.id: who.player for who in result.before.game.characters}
    theirs = {id for id, player in roster.items() if player == user}
    for id in {row.character for row in await rows(store.engine, ever)} - roster.keys():
        latest = about.where(journal.c.character == id).order_by(
            journal.c.revision.desc(), journal.c.position.desc()
        )
        last: Sequence[Any] = await rows(store.engine, latest.limit(1))
        if last[0].people.startswith(mention(user)):
            theirs.add(id)
    return theirs


def _without(user: int, characters: Collection[int], row: Any) -> Row:
    own_move, is_about_them = row.actor == user, row.character in characters
    line = {
        "of_revision": row.revision,
        "at_position": row.position,
        "actor": 0 if own_move else row.actor,
        "interaction": 0 if own_move else row.interaction,
        "audience": GMS if row.audience == user else row.audience,
        "character": None if is_about_them else row.character,
        "people": row.people.replace(mention(user), ""),
        "text": erasing.anonymous(row.text, user, characters),
        "small_print": erasing.anonymous(row.small_print, user, characters),
        **{column: getattr(row, column) for column in _KEPT},
    }
    names_them = is_about_them or line["text"] != row.text
    is_receipt = row.what is not None
    names_others = marks.names_anyone(line["text"]) or (line["character"] and not is_receipt)
    is_theirs = own_move or is_receipt  # a receipt is its subject's, whoever moved
    return line | _BLANK if is_theirs and names_them and not names_others else line
