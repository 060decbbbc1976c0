"""Telling a GM at once, in private, what in their server's settings will get in the way."""

import discord

from bot.rules.basics.text import mention_role
from bot.ui.drawing.messages import lines, private
from bot.ui.path.exchange import Exchange


async def on_channel(exchange: Exchange, channel: int | None = None) -> None:
    """By default, the channel of the interaction."""
    if obstacles := await exchange.bot.channels.obstacles(channel or exchange.actor.channel):
        opening = "⚠️ You can play, but I can't keep every card posted, current and pinned yet."
        await exchange.send(private(lines(opening, *obstacles)))


async def on_gm_role(exchange: Exchange, role: discord.Role) -> None:
    if not role.mentionable and not exchange.interaction.app_permissions.mention_everyone:
        advice = (
            f"⚠️ My pings won't notify {mention_role(role.id)}, as it can't be mentioned. In "
            "**Server Settings › Roles**, turn on its **Allow anyone to @mention this role**. "
            "Or name each GM with `/campaign gm user:`."
        )
        await exchange.send(private(advice))
