"""Registering commands with Discord, which limits how often that may be done."""

import logging
from collections.abc import Iterator
from typing import Any

import discord
from discord.app_commands import AppInstallationType

from bot.ui.path.base_bot import BaseBot

log = logging.getLogger(__name__)

Json = dict[str, Any]

_SLASH_COMMAND = 1
_SUBCOMMANDS = (1, 2)
_OVERRIDDEN = "dm_permission"  # by `contexts`
_UNORDERED = ("contexts", "integration_types", "channel_types")


async def register_if_changed(bot: BaseBot) -> None:
    fit_to_application(bot)
    registered = await fetch(bot)
    if changed(bot, registered):
        try:
            await bot.tree.sync()
        except discord.HTTPException as error:
            # Its text names each command and field at fault, and holds nothing of a user's.
            outcome = ", so the old ones stay" if registered else ""
            log.warning("Could not register the commands%s: %s", outcome, str(error))
            if not registered:
                raise
        else:
            registered = await fetch(bot)
            log.info("Registered %d commands", len(registered))
    bot.command_mentions = {
        name: f"</{name}:{command['id']}>"
        for command in registered
        if command["type"] == _SLASH_COMMAND
        for name in _runnable(command)
    }


def fit_to_application(bot: BaseBot) -> None:
    """A command may not offer a user install if the host has turned those off."""
    if bot.application and bot.application.user_integration_config is None:
        for command in bot.tree.get_commands():
            command.allowed_installs = AppInstallationType(guild=True)


async def fetch(bot: BaseBot) -> list[Json]:
    """As Discord sends them: `tree.fetch_commands` misreads contexts and install types."""
    assert bot.application_id
    return [dict(one) for one in await bot.http.get_global_commands(bot.application_id)]


def changed(bot: BaseBot, registered: list[Json]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or should not have."""
    ours = _by_name([command.to_dict(bot.tree) for command in bot.tree.get_commands()])
    theirs = _by_name(registered)
    return sorted(key[0] for key in ours | theirs if not _is_same(ours.get(key), theirs.get(key)))


def _by_name(commands: list[Json]) -> dict[tuple[str, int], Json]:
    return {(command["name"], command["type"]): command for command in commands}


def _is_same(sent: Json | None, stored: Json | None) -> bool:
    """Discord adds fields of its own to a command, such as its id."""
    if sent is None or stored is None:
        return False
    return _essence(sent) == _essence({key: stored.get(key) for key in sent})


def _essence(definition: Json) -> Json:
    """Discord leaves out defaults, of which 0 isn't one, and gives permissions back as text."""
    essence = {
        key: str(value) if isinstance(value, int) else sorted(value) if key in _UNORDERED else value
        for key, value in definition.items()
        if key != _OVERRIDDEN and value is not False and value not in (None, "", [], {})
    }
    return essence | {"options": [_essence(option) for option in definition.get("options") or ()]}


def _runnable(command: Json, prefix: str = "") -> Iterator[str]:
    """Full names, leaving out groups, as a group's mention leads nowhere."""
    name = prefix + command["name"]
    children = [one for one in command.get("options") or () if one["type"] in _SUBCOMMANDS]
    if not children:
        yield name
    for child in children:
        yield from _runnable(child, f"{name} ")
