"""What buttons, menus and forms do, by name. A `custom_id` holds all that a press needs."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec

import discord

from bot.ui.drawing.messages import Binding

P = ParamSpec("P")

Handler = Callable[Concatenate[discord.Interaction[Any], P], Awaitable[None]]

HANDLERS: dict[str, Handler[...]] = {}


class Action(Generic[P]):
    """Call it to get a target for a button. Old messages hold its name, so don't change that."""

    def __init__(self, name: str, handler: Handler[P]) -> None:
        assert name not in HANDLERS, name
        HANDLERS[name] = handler
        self._name = name

    def __call__(self, *arguments: P.args, **unsupported: P.kwargs) -> Binding:
        assert not unsupported
        return Binding(self._name, arguments)


def action(name: str) -> Callable[[Handler[P]], Action[P]]:
    return lambda handler: Action(name, handler)


class Address(NamedTuple):
    campaign: int
    card: int
    """The card that the control is on, or 0 on any other message."""
    target: Binding

    def encode(self) -> str:
        arguments = [int(one) if isinstance(one, bool) else one for one in self.target.arguments]
        return ":".join(map(str, (self.target.action, self.campaign, self.card, *arguments)))

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "Address | None":
        data: Any = interaction.data or {}
        action, *rest = data.get("custom_id", "").split(":")
        match [int(one) if one.removeprefix("-").isdecimal() else one for one in rest]:
            case [int(campaign), int(card), *arguments]:
                return cls(campaign, card, Binding(action, tuple(arguments)))
            case _:
                return None
