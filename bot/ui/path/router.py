"""Takes any button, menu or form by its `custom_id`, and runs the control that it names."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Concatenate, ParamSpec

import discord

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.core import Move, Viewpoint, waiting
from bot.ui.drawing.controls import CONTROLS, Control
from bot.ui.drawing.messages import Binding, Form
from bot.ui.path import inputs
from bot.ui.path.base_bot import Interaction
from bot.ui.path.exchange import Exchange
from bot.ui.path.play import answering, make, present
from bot.ui.screens.cards import draw

P = ParamSpec("P")
Errand = Callable[Concatenate[Exchange, P], Awaitable[None]]

_ERRANDS: dict[str, Errand[...]] = {}


def answers(control: Control[P]) -> Callable[[Errand[P]], Errand[P]]:
    """Name the errand for a control that takes more than one move or one look."""
    return lambda errand: _ERRANDS.setdefault(control.name, errand)


async def route(interaction: Interaction) -> None:
    async with answering(interaction) as exchange:
        binding = exchange.address.binding if exchange.address else Binding("")
        if binding.control in _ERRANDS:
            await _ERRANDS[binding.control](exchange, *binding.arguments)
        elif binding.control in CONTROLS:
            await _run(exchange, CONTROLS[binding.control], binding)
        else:
            raise Refusal("I no longer know that button. `/table` has all that can be done.")


async def _run(exchange: Exchange, control: Control[...], binding: Binding) -> None:
    interaction, view = exchange.interaction, await exchange.view()
    arguments, given = binding.arguments, list[object]()
    rule, then, fresh = control.rule, control.then, control.fresh
    if control.reads_menus:
        arguments = (inputs.picks(interaction), *arguments)
    if interaction.type is discord.InteractionType.modal_submit:
        rule, given = partial(_submit, control), [inputs.answers(interaction)]
    else:
        await _require_no_old_copy(exchange, view, binding)
        if control.screen:
            return await present(exchange, control.screen(view, *arguments))
        if (values := inputs.picked(interaction)) is not None:
            given = [values]
    assert rule
    exchange.fresh = fresh and (lambda view: fresh(view, *arguments))
    return await make(
        exchange,
        lambda move: rule(move, *given, *arguments),
        amends=int(str(binding.arguments[0])) if control.amends else 0,
        replaces=control.replaces,
        rewinds=control.rewinds,
        then=then and (lambda view: then(view, *arguments)),
    )


def _submit(control: Control[...], move: Move, changed: dict[str, str], *arguments: object) -> None:
    """A field that was left alone takes today's value, so an old form undoes nobody's edit."""
    assert control.rule and control.screen
    form = control.screen(move, *arguments)
    assert isinstance(form, Form)
    control.rule(move, {field.key: field.standing for field in form.fields} | changed, *arguments)


async def _require_no_old_copy(exchange: Exchange, view: Viewpoint, binding: Binding) -> None:
    """A crash, or a deletion that failed, leaves a copy of a card that nothing redraws."""
    card, place = exchange.pressed_card, exchange.pressed_place
    cards = await exchange.bot.cards.of(view.campaign.id)
    if not card or not place or exchange.from_private or cards.place_of(card) == place:
        return
    subject = waiting.cards(view.game).get(card)
    is_up_to_date = not subject or binding in draw(view, subject).bindings
    is_copy = cards.place_of(card) is not None
    cards.pressed(card, place, is_up_to_date)
    if is_copy and not is_up_to_date:
        raise TooLate(card, "That was an old copy of the card, so nothing was done.")
