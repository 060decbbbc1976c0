"""The bot: its cogs, its store, and the router for everything that isn't a command."""

import asyncio
import importlib
import logging
import pkgutil
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

import cogs
from bot.hosting import registration
from bot.rules.basics.refusal import Refusal
from bot.rules.core.move import Dice
from bot.settings import Settings
from bot.store import database
from bot.store.campaigns import fair_die
from bot.ui.path import router
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import admitted, answering

log = logging.getLogger(__name__)

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_LAST_REPLIES_SECONDS = 8


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        # Typing sends many autocompletes, and they read only the cache.
        is_typing = interaction.type is discord.InteractionType.autocomplete
        return is_typing or await admitted(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what goes wrong before a command's body gets here."""
        if interaction.type is discord.InteractionType.autocomplete:
            return
        async with answering(interaction):
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Refusal("That command has changed. Restart your Discord app, and try again.")
            raise error.__cause__ if isinstance(error.__cause__, Refusal) else error


class Kitbash(BaseBot):
    def __init__(self, settings: Settings, dice: Dice = fair_die) -> None:
        super().__init__(settings, dice, tree_cls=_Tree)

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.add_cogs()
        await registration.register_if_changed(self)

    async def add_cogs(self) -> None:
        for module in pkgutil.iter_modules(cogs.__path__):
            await importlib.import_module(f"cogs.{module.name}").setup(self)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _ROUTED and await admitted(interaction):
            await router.route(interaction)

    async def on_ready(self) -> None:
        log.info("Ready, with shards %s of %s", sorted(self.shards), self.shard_count)

    async def can_serve(self) -> bool:
        try:
            await database.ping(self.store.engine)
        except Exception:
            return False
        return not any(shard.is_closed() for shard in self.shards.values())

    async def close(self) -> None:
        """Take no more interactions, and let those under way answer and draw their cards."""
        hanging_up = [asyncio.create_task(shard.disconnect()) for shard in self.shards.values()]
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_REPLIES_SECONDS):
                await asyncio.gather(*hanging_up, return_exceptions=True)
                while unfinished := self._unfinished():
                    await asyncio.wait(unfinished)
        if abandoned := self._unfinished():
            log.warning("Gave up waiting for %d replies and cards", len(abandoned))
            for task in abandoned:
                task.cancel()
            await asyncio.wait(abandoned, timeout=1)
        try:
            await super().close()
        finally:
            await self.store.close()

    def _unfinished(self) -> set[asyncio.Task[Any]]:
        return {task for task in (*self.answering, *self.cards.tasks) if task and not task.done()}
