from typing import Any

import discord

from bot.rules.basics.refusal import Refusal
from bot.ui.delivery import wire
from bot.ui.drawing.actions import HANDLERS, Address
from bot.ui.drawing.controls import CONTROLS
from bot.ui.path.host import Interaction
from bot.ui.path.play import answering, look, make, rewind


async def route(interaction: Interaction) -> None:
    address = Address.of(interaction)
    if address and address.target.action in HANDLERS:
        return await HANDLERS[address.target.action](interaction, *address.target.arguments)
    control = CONTROLS.get(address.target.action) if address else None
    args: Any = address.target.arguments if address else ()
    if interaction.type is discord.InteractionType.modal_submit:
        args = (wire.submitted(interaction), *args)
    elif control and control.screen:
        return await look(interaction, control.screen, *args)
    elif "values" in (interaction.data or {}):
        args = (wire.picked(interaction), *args)
    async with answering(interaction) as exchange:
        if not control or not (rule := control.rule):
            raise Refusal("I no longer know that button. `/pending` posts the cards again.")
        if control.rewinds:
            await rewind(exchange, lambda move: rule(move, *args))
        else:
            await make(exchange, lambda move: rule(move, *args), amend=control.amends)
    return None
