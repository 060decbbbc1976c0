"""Sending what a move has to say: over the pressed message, and then as new ones."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.rules.core import NOBODY
from bot.rules.engine import Result, view_of
from bot.rules.model import Campaign
from bot.ui.delivery import channels, failures
from bot.ui.delivery.card_sync import CardSync
from bot.ui.drawing.messages import Message
from bot.ui.path import panels, replies, retelling
from bot.ui.path.base_bot import BaseBot
from bot.ui.path.exchange import DONE, Drawing, Exchange

log = logging.getLogger(__name__)


async def announce(
    exchange: Exchange,
    cards: CardSync,
    result: Result,
    amends: int = 0,
    replaces: bool = False,
    then: Drawing | None = None,
) -> None:
    """`amends` is a roll whose message was pressed, and `then` a private panel to end on."""
    exchange.campaign, exchange.saved = result.campaign, result.changed
    exchange.outside &= exchange.actor.channel not in result.campaign.setup.channels
    view = view_of(result.campaign, exchange.actor)
    if amends and not exchange.from_private and await _retell(exchange, result, amends):
        return await send_all(exchange, cards, replies.compose(view, result, retold=True))
    messages = replies.compose(view, result, exchange.pressed_card, on_panel=exchange.from_private)
    if exchange.from_private:
        messages = panels.leading(view, messages, exchange.pressed_card, then)
    elif replaces and await _redraw(exchange, messages[0]):
        return await send_all(exchange, cards, messages[1:])
    await send_all(exchange, cards, messages or [DONE], over_pressed=True)
    return await retelling.after_undo(exchange.bot, result) if result.undoes else None


async def announce_unasked(bot: BaseBot, result: Result) -> None:
    """Tell the table of a move that came from no interaction in its channels."""
    campaign = result.campaign
    if bot.serves(campaign.setup.server):
        await bot.cards.show(campaign)
    for message in _spoken(replies.compose(view_of(campaign, NOBODY), result)):
        with suppress(*failures.UNREACHABLE):
            await bot.channels.post(campaign, message)


async def send_all(
    exchange: Exchange, cards: CardSync, messages: Sequence[Message], over_pressed: bool = False
) -> None:
    """A card that is sent again moves here, and its old message is deleted."""
    assert exchange.campaign
    public = [message for message in messages if not message.private]
    with cards.replying_with(public, exchange.campaign.revision):
        for index, message in enumerate(messages):
            if over_pressed and index == 0 and await _replaces_pressed(exchange, cards, message):
                continue
            try:
                place = await exchange.send(_linked(exchange.campaign, cards, message))
            except failures.UNREACHABLE:
                with suppress(*failures.UNREACHABLE):  # the rest may still reach the table
                    await send_all(exchange, cards, _spoken(messages[index + 1 :]))
                raise
            if message.card and not message.private:
                cards.posted(message.card, place)


async def _replaces_pressed(exchange: Exchange, cards: CardSync, message: Message) -> bool:
    if message.card and message.card == exchange.pressed_card and not message.private:
        redrawn = await _redraw(exchange, message)
        if not redrawn or cards.place_of(message.card) != exchange.pressed_place:
            cards.not_redrawn(message.card)
        return True
    is_over_a_panel = message.private and exchange.from_private
    return is_over_a_panel and (await _redraw(exchange, message) or message is panels.FINISHED)


async def _retell(exchange: Exchange, result: Result, roll: int) -> bool:
    bot, place = exchange.bot, exchange.pressed_place
    story = await retelling.story_of(bot, result.campaign, roll)
    if not story or not place or not await _redraw(exchange, story):
        return False
    await bot.store.cards.record(result.campaign.id, roll, place, live=False)  # for an undo
    return True


def _linked(campaign: Campaign, cards: CardSync, message: Message) -> Message:
    place = cards.place_of(message.points_to)
    return message.linked(channels.link_to(campaign, place)) if place else message


def _spoken(messages: Sequence[Message]) -> list[Message]:
    """Those that aren't cards. `CardSync` posts any card that is missing."""
    return [message for message in messages if not message.card]


async def _redraw(exchange: Exchange, message: Message) -> bool:
    try:
        await exchange.update(message)
    except failures.UNREACHABLE as error:
        if failures.code_of(error) == failures.AUTOMOD:
            raise
        log.warning("Could not redraw a pressed message: %s", error)
        if failures.code_of(error) != failures.ALREADY_ANSWERED:
            await exchange.acknowledge()
        return False
    return True
