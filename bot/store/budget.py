"""A server's budget of bytes. At the budget, the campaigns that took the most are what give way.

Undo steps go first. Then new campaigns are refused, and growth in large ones. Play stops only in a
campaign whose log alone is more than its share.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from cachetools import LRUCache
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.basics.refusal import Refusal
from bot.rules.engine import Result
from bot.store import growth
from bot.store.database import rows
from bot.store.directory import STARTER
from bot.store.tables import campaigns, journal, libraries, states
from bot.store.writer import Write, Writer

MIB: Final = 1024 * 1024

_SERVERS_CACHED = 5_000
_SMALL_PARTS = 10
_ADVANCE_PARTS = 500
_OF_SERVER = campaigns.c.server == bindparam("server")
_LOG_BYTES = (
    select(journal.c.log_bytes)
    .where(journal.c.campaign == campaigns.c.id)
    .order_by(journal.c.revision.desc())
    .limit(1)
    .scalar_subquery()
)
_LIBRARY_BYTES = (
    select(func.length(libraries.c.document))
    .where(libraries.c.campaign == campaigns.c.id)
    .scalar_subquery()
)
_LOGS = select(
    campaigns.c.id,
    STARTER.label("starter"),
    func.coalesce(_LOG_BYTES, 0).label("size"),
    func.coalesce(_LIBRARY_BYTES, 0).label("library"),
).where(_OF_SERVER)
# Neither database reads a document to give its length.
_STATES = (
    select(states.c.campaign, states.c.revision, func.length(states.c.document).label("size"))
    .join(campaigns)
    .where(_OF_SERVER)
)


@dataclass(slots=True)
class _Account:
    room: int
    """At least this much is free. Only when it runs out is the database asked."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Budget:
    def __init__(self, engine: AsyncEngine, writer: Writer, most: int) -> None:
        self._engine = engine
        self._writer = writer
        self._most = most
        self._accounts: LRUCache[int, _Account] = LRUCache(_SERVERS_CACHED)

    async def admit(self, result: Result, size: int, logged: int, log_bytes: int) -> None:
        """Make room for a state of `size` and `logged` more bytes of log, or refuse the move.

        Hand the write to the writer straight afterwards, so that the next count takes it in.
        """
        server = result.campaign.setup.server
        if (account := self._accounts.get(server)) is None:
            # On trust, so that after a restart not every table's first move waits for a count.
            advance = self._most // _ADVANCE_PARTS - log_bytes
            account = self._accounts[server] = _Account(advance if result.before.revision else 0)
        async with account.lock:
            account.room -= size + logged
            if account.room < 0:
                account.room = await self._make_room(result, size, logged)

    async def _make_room(self, result: Result, size: int, logged: int) -> int:
        server = result.campaign.setup.server
        await self._writer.commit(Write())  # whatever was admitted before is now there to count
        logs = await rows(self._engine, _LOGS, server=server)
        kept = await rows(self._engine, _STATES, server=server)
        room = self._most - sum(row.size for row in (*logs, *kept)) - size - logged
        room -= sum(row.library for row in logs)
        small = self._most // max(len(logs), 1) // _SMALL_PARTS
        dropped = []
        for state in _spare_states(kept, small) if room < 0 else ():
            dropped.append(state)
            if (room := room + state.size) >= 0:
                break
        if room < 0 and not _always_goes_ahead(result):
            if not result.before.revision:
                raise self._refusal("it has no room for another campaign")
            if self._is_over_its_share(result.campaign.id, logs):
                raise self._refusal("this campaign's log has taken more than its share")
            if size > small and growth.grows(result):
                raise self._refusal("a campaign this large can be played, but can't grow")
        for state in dropped:  # singly, so that other servers' moves get in between
            one = (states.c.campaign == state.campaign) & (states.c.revision == state.revision)
            await self._writer.commit(Write([states.delete().where(one)]))
        return room

    def _is_over_its_share(self, campaign: int, logs: Sequence[Any]) -> bool:
        """Shares go by person first, so that starting campaigns can't shrink anybody else's."""
        own = next(log for log in logs if log.id == campaign)
        theirs = [log.size for log in logs if log.starter == own.starter]
        share = self._most // len({log.starter for log in logs})
        return bool(sum(theirs) > share and own.size > share // len(theirs))

    def _refusal(self, consequence: str) -> Refusal:
        return Refusal(
            f"This server has used its storage budget of {self._most / MIB:,g} MiB, and "
            f"{consequence}. A GM or server manager can make room with `/campaign delete`, after "
            "`/campaign export` to keep a copy. Whoever hosts the bot can raise "
            "`KITBASH_SERVER_BUDGET_MIB`."
        )


def _always_goes_ahead(result: Result) -> bool:
    """The bot's own moves, such as an erasure; leaving a channel; and taking a campaign over."""
    before, after = result.before.setup, result.campaign.setup
    return (
        not result.actor
        or len(after.channels) < len(before.channels)
        or result.actor in {*after.gms} - {*before.gms}
    )


def _spare_states(kept: Sequence[Any], small: int) -> list[Any]:
    """Undo steps in the order that they give way: the oldest of whichever campaign holds most."""
    held: defaultdict[int, int] = defaultdict(int)
    spare = []
    for state in sorted(kept, key=lambda state: -state.revision):
        is_current = state.campaign not in held
        held[state.campaign] += state.size
        if not is_current and held[state.campaign] > small:
            spare.append((held[state.campaign], state))
    return [state for _, state in sorted(spare, key=lambda pair: -pair[0])]
