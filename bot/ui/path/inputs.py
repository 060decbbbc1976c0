"""What an interaction says: who sent it, from where, and what they pressed, picked or typed."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord

from bot.rules.basics.refusal import Refusal
from bot.rules.core import Actor
from bot.store.format_1 import field_key
from bot.ui.drawing.addresses import Address, field_id
from bot.ui.drawing.controls import Picks
from bot.ui.path.base_bot import Interaction


def actor_of(interaction: Interaction) -> Actor:
    user, channel = interaction.user, interaction.channel_id or 0
    if not isinstance(user, discord.Member):
        return Actor(user.id, channel)
    roles = frozenset(role.id for role in user.roles)
    manages_server = interaction.permissions.manage_guild
    return Actor(user.id, channel, roles, manages_server, parent_of(interaction))


def parent_of(interaction: Interaction) -> int:
    return interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else 0


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(
            "Campaigns live in a server's channels, not in direct messages. "
            "Use this in your campaign's channel; only `/dice`, `/help` and `/privacy` work here."
        )
    return interaction.guild_id


def address_of(interaction: Interaction) -> Address | None:
    return Address.decode(_data(interaction).get("custom_id", ""))


def picked(interaction: Interaction) -> list[str] | None:
    """None unless it came from a menu."""
    data = _data(interaction)
    is_menu = data.get("component_type") == discord.ComponentType.select.value
    return list(data.get("values", ())) if is_menu else None


def picks(interaction: Interaction) -> Picks:
    chosen: dict[str, list[str]] = {}
    used, changed = _data(interaction).get("custom_id"), ""
    for menu in _menus(interaction.message.components if interaction.message else ()):
        if address := Address.decode(menu.custom_id):
            values = [option.value for option in menu.options if option.default]
            if menu.custom_id == used:
                values, changed = picked(interaction) or [], address.binding.control
            chosen.setdefault(address.binding.control, []).extend(values)
    return Picks(chosen, changed)


def answers(interaction: Interaction) -> dict[str, str]:
    """Only the fields that were changed from what they opened with."""
    changed = {}
    for field in (label["component"] for label in _data(interaction).get("components", ())):
        key = field_key(field["custom_id"].partition(":")[0])
        text = field.get("value") or ",".join(field.get("values") or ())
        if field["custom_id"] != field_id(key, text):
            changed[key] = text
    return changed


def typed(interaction: Interaction) -> list[tuple[str, str]]:
    return [(key, text) for key, text in answers(interaction).items() if text]


def _menus(components: Iterable[discord.Component]) -> Iterator[discord.SelectMenu]:
    for component in components:
        if isinstance(component, discord.SelectMenu):
            yield component
        yield from _menus(getattr(component, "children", ()))


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})
