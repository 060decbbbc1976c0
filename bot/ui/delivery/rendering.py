"""Drawings as discord.py's components."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui
from msgspec.structs import replace

from bot.rules.basics import marks
from bot.rules.basics.text import shorten
from bot.rules.games import glossary
from bot.rules.model import Campaign
from bot.ui.delivery import typed_text
from bot.ui.drawing.addresses import Address, field_id
from bot.ui.drawing.fitting import fitted
from bot.ui.drawing.messages import (
    Binding,
    Block,
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    Row,
    lines,
)


class Renderer:
    """Views are stopped before they are sent: the router takes every press, so none is kept."""

    def __init__(self, campaign: Campaign | None, card: int = 0) -> None:
        self._campaign = campaign.id if campaign else 0
        self._glossary = glossary(campaign)
        self._card = card

    def worded(self, text: str) -> str:
        return marks.shown(text, self._glossary)

    def message(self, message: Message, as_layout: bool = False) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send or edit.

        A message that was ever a layout must stay one, which is what `as_layout` is for.
        """
        blocks = [one for one in message.parts if (one.options if isinstance(one, Menu) else one)]
        arguments: dict[str, Any] = {"allowed_mentions": _mentions(message)}
        if as_layout or message.accent is not None:
            arguments["view"] = self._layout(fitted(blocks), message.accent, message.picture)
        else:
            arguments["content"] = self.worded(lines(*(b for b in blocks if isinstance(b, str))))
            arguments["view"] = self._rows([one for one in blocks if not isinstance(one, str)])
        arguments["view"].stop()
        if message.typed:
            arguments["embeds"] = typed_text.as_embeds(message.typed)
        if message.file:
            arguments["file"] = discord.File(io.BytesIO(message.file.content), message.file.name)
        return arguments

    def form(self, form: Form) -> ui.Modal:
        title = shorten(self.worded(form.title), 45)
        modal = ui.Modal(title=title, custom_id=self._address(form.binding))
        for field in form.fields:
            hint = self.worded(field.hint) or None
            modal.add_item(
                ui.Label(
                    text=self.worded(field.label), description=hint, component=self._input(field)
                )
            )
        modal.stop()
        return modal

    def _layout(self, blocks: Sequence[Block], accent: int | None, picture: str) -> ui.LayoutView:
        items: list[ui.Item[Any]] = []
        for block in blocks:
            if not isinstance(block, str):
                items.append(ui.ActionRow(*self._controls(block)))
                continue
            if items and isinstance(items[-1], ui.TextDisplay):
                items.append(ui.Separator(visible=False))
            items.append(ui.TextDisplay(self.worded(block)))
        if picture:  # Discord fetches it; the bot never does
            items[0] = ui.Section(items[0], accessory=ui.Thumbnail(picture))
        view = ui.LayoutView(timeout=None)
        for item in items if accent is None else [ui.Container(*items, accent_colour=int(accent))]:
            view.add_item(item)
        return view

    def _rows(self, rows: list[Row]) -> ui.View:
        view = ui.View(timeout=None)
        for number, row in enumerate(rows):
            for control in self._controls(row):
                control.row = number
                view.add_item(control)
        return view

    def _controls(self, row: Row) -> list[ui.Item[Any]]:
        return [self._menu(row)] if isinstance(row, Menu) else [*map(self._button, row)]

    def _button(self, button: Button) -> ui.Item[Any]:
        return ui.Button(
            style=discord.ButtonStyle(button.style),
            label=shorten(self.worded(button.label), 80),
            custom_id=self._address(button.binding),
            emoji=button.emoji or None,
        )

    def _menu(self, menu: Menu) -> ui.Item[Any]:
        return ui.Select(
            custom_id=self._address(menu.binding),
            placeholder=self.worded(menu.placeholder),
            min_values=0 if menu.several else 1,
            max_values=len(menu.options) if menu.several else 1,
            options=[*map(self._option, menu.options)],
        )

    def _option(self, option: Option) -> discord.SelectOption:
        return discord.SelectOption(
            label=shorten(self.worded(option.label), 100),
            value=str(option.value),
            description=shorten(self.worded(option.hint), 100) or None,
            default=option.chosen,
        )

    def _input(self, field: Field) -> ui.Item[Any]:
        id = field_id(field.key, field.standing)
        if field.options:
            picked = (field.standing if field.draft is None else field.draft).split(",")
            options = [
                self._option(replace(one, chosen=str(one.value) in picked)) for one in field.options
            ]
            most = len(options) if field.several else 1
            return ui.Select(
                custom_id=id,
                required=field.required,
                options=options,
                min_values=int(field.required),
                max_values=most,
            )
        return ui.TextInput(
            custom_id=id,
            required=field.required,
            style=discord.TextStyle.long if field.longest > 100 else discord.TextStyle.short,
            max_length=field.longest,
            default=self.worded(field.value if field.draft is None else field.draft) or None,
            placeholder=self.worded(field.example) or None,
        )

    def _address(self, binding: Binding) -> str:
        return Address(self._campaign, self._card, binding).encode()


def _mentions(message: Message) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user) for user in dict.fromkeys(message.pings)],
        roles=[discord.Object(role) for role in dict.fromkeys(message.role_pings)],
        replied_user=False,
    )
