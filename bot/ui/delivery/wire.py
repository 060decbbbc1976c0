"""Drawings in the shape that Discord wants, and what users picked or typed in ours."""

import io
from collections.abc import Iterator
from typing import Any

import discord

from bot.rules.basics import marks
from bot.rules.basics.text import shorten
from bot.rules.model import Campaign
from bot.ui.drawing.actions import Address
from bot.ui.drawing.messages import (
    Binding,
    Block,
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    lines,
)

Json = dict[str, Any]

_ROW, _BUTTON, _MENU, _INPUT, _TEXT, _SEPARATOR, _CONTAINER, _LABEL = 1, 2, 3, 4, 10, 14, 17, 18
_FENCE = "```\n{}\n```"
# A backtick could close the fence, so one that looks the same stands in for it.
_BACKTICK, _LOOKALIKE = "`", "\u02cb"


class _Drawn(discord.ui.LayoutView):
    """A view that only draws. The router takes every press, so discord.py needn't keep it."""

    def __init__(self, components: list[Json], layout: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._layout = components, layout
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._layout


class _DrawnModal(discord.ui.Modal):
    def __init__(self, payload: Json) -> None:
        super().__init__(title=payload["title"], custom_id=payload["custom_id"])
        self._payload = payload
        self.stop()

    def to_dict(self) -> Json:
        return self._payload


class Wire:
    def __init__(self, campaign: Campaign | None, card: int = 0) -> None:
        self._campaign = campaign.id if campaign else 0
        self._polite = bool(campaign and campaign.game.house.polite)
        self._card = card

    def worded(self, text: str) -> str:
        text = marks.shown(text)
        return text.replace("Shit", "Stuff") if self._polite else text

    def message(self, message: Message, as_layout: bool = False) -> Json:
        """Arguments for any of discord.py's ways to send or edit.

        A message that was ever a layout must stay one, which is what `as_layout` is for.
        """
        parts = [
            part for part in message.parts if (part.options if isinstance(part, Menu) else part)
        ]
        layout = as_layout or message.accent is not None
        arguments: Json = {"allowed_mentions": _mentions(message)}
        if layout:
            components: list[Json] = []
            for previous, part in zip([None, *parts], parts, strict=False):
                if isinstance(previous, str) and isinstance(part, str):
                    components.append({"type": _SEPARATOR, "divider": False})
                components.append(self._part(part))
            if message.accent is not None:
                accent = int(message.accent)
                components = [
                    {"type": _CONTAINER, "accent_color": accent, "components": components}
                ]
        else:
            components = [self._part(part) for part in parts if not isinstance(part, str)]
            arguments["content"] = self.worded(lines(*(p for p in parts if isinstance(p, str))))
        if message.typed:
            arguments["embeds"] = [_kept(label, text) for label, text in message.typed]
        if message.file:
            arguments["file"] = discord.File(io.BytesIO(message.file.content), message.file.name)
        return arguments | {"view": _Drawn(components, layout)}

    def form(self, form: Form) -> discord.ui.Modal:
        return _DrawnModal(
            {
                "title": shorten(self.worded(form.title), 45),
                "custom_id": self._address(form.target),
                "components": [self._field(field) for field in form.fields],
            }
        )

    def _address(self, target: Binding) -> str:
        return Address(self._campaign, self._card, target).encode()

    def _part(self, part: Block) -> Json:
        if isinstance(part, str):
            return {"type": _TEXT, "content": self.worded(part)}
        if isinstance(part, Menu):
            return {"type": _ROW, "components": [self._menu(part)]}
        return {"type": _ROW, "components": [self._button(button) for button in part]}

    def _button(self, button: Button) -> Json:
        drawn = {
            "type": _BUTTON,
            "style": int(button.style),
            "label": shorten(self.worded(button.label), 80),
            "custom_id": self._address(button.target),
        }
        return drawn | {"emoji": {"name": button.emoji}} if button.emoji else drawn

    def _menu(self, menu: Menu) -> Json:
        return {
            "type": _MENU,
            "custom_id": self._address(menu.target),
            "placeholder": self.worded(menu.placeholder),
            "min_values": 0 if menu.several else 1,
            "max_values": len(menu.options) if menu.several else 1,
            "options": [self._option(option) for option in menu.options],
        }

    def _option(self, option: Option) -> Json:
        drawn: Json = {"label": shorten(self.worded(option.label), 100), "value": str(option.value)}
        if option.hint:
            drawn["description"] = shorten(self.worded(option.hint), 100)
        if option.chosen:
            drawn["default"] = True
        return drawn

    def _field(self, field: Field) -> Json:
        control: Json = {"custom_id": field.label, "required": field.required}
        if field.options:
            control |= {"type": _MENU, "options": [self._option(one) for one in field.options]}
        else:
            control |= {"type": _INPUT, "style": 1 + (field.longest > 100)}
            control |= {"max_length": field.longest}
            control |= {"value": field.value} if field.value else {}
            control |= {"placeholder": self.worded(field.example)} if field.example else {}
        hint = {"description": self.worded(field.hint)} if field.hint else {}
        return {"type": _LABEL, "label": field.label, **hint, "component": control}


def picked(interaction: discord.Interaction[Any]) -> list[str]:
    data: Any = interaction.data
    return list(data.get("values", ()))


def submitted(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """A form's answers, by their labels."""
    return {
        control["custom_id"]: control.get("value") or "".join(control.get("values") or ())
        for control in _controls(interaction)
    }


def typed_text(interaction: discord.Interaction[Any]) -> list[tuple[str, str]]:
    return [(one["custom_id"], one["value"]) for one in _controls(interaction) if one.get("value")]


def kept_text(message: discord.Message | None) -> dict[str, str]:
    """Read back what `Message.typed` drew."""
    opening, closing = _FENCE.split("{}")
    return {
        embed.title: embed.description[len(opening) : -len(closing)].replace(_LOOKALIKE, _BACKTICK)
        for embed in (message.embeds if message else ())
        if embed.title and embed.description
    }


def _kept(label: str, text: str) -> discord.Embed:
    return discord.Embed(
        title=label, description=_FENCE.format(text.replace(_BACKTICK, _LOOKALIKE))
    )


def _controls(interaction: discord.Interaction[Any]) -> Iterator[Json]:
    data: Any = interaction.data or {}
    for wrapper in data.get("components", ()):
        yield from (
            [wrapper["component"]] if "component" in wrapper else wrapper.get("components", ())
        )


def _mentions(message: Message) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user) for user in dict.fromkeys(message.pings)],
        roles=[discord.Object(role) for role in dict.fromkeys(message.role_pings)],
        replied_user=False,
    )
