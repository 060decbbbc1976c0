"""The usual kinds of action, each a line or two to declare, and the router that runs them."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import discord

from bot.rules.basics.refusal import Refusal
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.ui.delivery import wire
from bot.ui.drawing.actions import HANDLERS, Action, Address
from bot.ui.drawing.messages import Form, Message
from bot.ui.path.host import Interaction
from bot.ui.path.play import Rule, answering, look, play

P = ParamSpec("P")
MenuRule = Callable[Concatenate[Move, list[str], P], object]
FormRule = Callable[Concatenate[Move, dict[str, str], P], object]


async def route(interaction: Interaction) -> None:
    """Take any button, menu or form by its `custom_id`, so that all of them outlive a restart."""
    address = Address.of(interaction)
    if address and address.target.action in HANDLERS:
        await HANDLERS[address.target.action](interaction, *address.target.arguments)
        return
    async with answering(interaction):
        raise Refusal("I no longer know that button. `/pending` posts the cards again.")


def button(name: str, rule: Rule[P]) -> Action[P]:
    """A button that makes a move."""

    async def pressed(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await play(interaction, rule, *args, **kwargs)

    return Action(name, pressed)


def page(name: str, draw: Callable[Concatenate[Viewpoint, P], Message]) -> Action[P]:
    """A button that only shows something."""

    async def pressed(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await look(interaction, draw, *args, **kwargs)

    return Action(name, pressed)


def menu(name: str) -> Callable[[MenuRule[P]], Action[P]]:
    """A menu that makes a move with the values picked."""

    def register(rule: MenuRule[P]) -> Action[P]:
        async def chosen(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            values = wire.picked(interaction)
            await play(interaction, lambda move: rule(move, values, *args, **kwargs))

        return Action(name, chosen)

    return register


def form(
    name: str, draw: Callable[Concatenate[Viewpoint, P], Form]
) -> Callable[[FormRule[P]], Action[P]]:
    """A button that opens a form, and the move that its answers make."""

    def register(rule: FormRule[P]) -> Action[P]:
        async def used(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            if interaction.type is discord.InteractionType.modal_submit:
                answers = wire.submitted(interaction)
                await play(interaction, lambda move: rule(move, answers, *args, **kwargs))
            else:
                await look(interaction, draw, *args, **kwargs)

        return Action(name, used)

    return register
