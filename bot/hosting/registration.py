"""Registering slash commands with Discord, which limits how often that may be done."""

import logging
from typing import Any

import discord

from bot.ui.path.base_bot import BaseBot

log = logging.getLogger(__name__)

_COMPARED = ("name", "description", "type", "required", "autocomplete", "choices", "channel_types")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


async def register_if_changed(bot: BaseBot) -> None:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = [command.to_dict() for command in await bot.tree.fetch_commands()]
    if _by_name(ours) == _by_name(theirs):
        return
    try:
        await bot.tree.sync()
    except discord.HTTPException as error:
        if not theirs:
            raise
        log.warning("Could not register changed commands, so the old ones stay: %s", error)
    else:
        log.info("Registered %d commands", len(ours))


def _by_name(commands: list[Any]) -> dict[str, Any]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(command: dict[str, Any]) -> list[Any]:
    """What matters of a command. Discord adds ids to what it was sent, and leaves out defaults."""
    return [
        [command.get(key) or None for key in _COMPARED],
        [command.get(key) for key in _BOUNDS],
        [_essence(option) for option in command.get("options") or ()],
    ]
