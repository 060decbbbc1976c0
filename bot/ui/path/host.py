"""What every interaction can reach through its client."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord.ext import commands

from bot.rules import engine
from bot.rules.core.events import Event, NextStep
from bot.rules.core.move import Dice, Move
from bot.rules.core.viewpoint import Actor, Viewpoint
from bot.rules.core.waiting import Subject
from bot.rules.engine import Result
from bot.rules.model import Campaign
from bot.store.cache import Cache
from bot.store.campaigns import Store
from bot.ui.drawing.messages import Message
from bot.ui.path.rate_limit import RateLimit


@dataclass(frozen=True)
class Catalogue:
    """How things look. It is handed in, because cards refer back to the moves that they offer."""

    card: Callable[[Viewpoint, Subject], Message]
    gone: Callable[[int, list[str]], Message]
    offers: Mapping[NextStep, Callable[[Viewpoint, Event], Message]]


class BaseBot(commands.AutoShardedBot):
    store: Store
    dice: Dice
    catalogue: Catalogue
    rate_limit: RateLimit
    boards: Cache[Any]
    painting: set[asyncio.Task[None]]
    edit_pause: float

    def serves(self, server: int) -> bool:
        """Whether Discord sends this server's interactions to this process."""
        return self.shard_ids is None or (server >> 22) % self.shard_count in self.shard_ids

    async def make(
        self, campaign: int, actor: Actor, rule: Callable[[Move], object], interaction: int = 0
    ) -> Result:
        return await self.store.apply(
            campaign, interaction, lambda before, _: self.run_rule(before, actor, rule)
        )

    def run_rule(
        self,
        before: Campaign,
        actor: Actor,
        rule: Callable[[Move], object],
        earlier: Campaign | None = None,
    ) -> Result:
        return engine.apply(
            before, actor, self.dice, discord.utils.utcnow().timestamp(), rule, earlier
        )


Interaction = discord.Interaction[BaseBot]


def now() -> int:
    return int(discord.utils.utcnow().timestamp())
