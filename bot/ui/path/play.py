"""The one path from an interaction to its reply: find the campaign, move, commit, then answer."""

import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import setup
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.engine import Result, view_of
from bot.rules.model import Campaign
from bot.ui.delivery import channels, wire
from bot.ui.delivery.card_sync import CardSync
from bot.ui.drawing.messages import PLAIN_BUDGET, Form, Message
from bot.ui.path import errors, replies
from bot.ui.path.exchange import DONE, Exchange, server_of
from bot.ui.path.host import Interaction

log = logging.getLogger(__name__)

P = ParamSpec("P")
Rule = Callable[Concatenate[Move, P], object]


async def play(interaction: Interaction, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
    """Make a move, and announce it once it is on disk."""
    async with answering(interaction) as exchange:
        await make(exchange, lambda move: rule(move, *args, **kwargs))


async def look(
    interaction: Interaction,
    draw: Callable[Concatenate[Viewpoint, P], Message | Form],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Show a message or open a form. This changes nothing, and never waits for the lock."""
    async with answering(interaction) as exchange:
        drawn = draw(await exchange.view(), *args, **kwargs)
        if isinstance(drawn, Message):
            await exchange.show(drawn)
        else:
            kept = wire.kept_text(exchange.source)
            fields = [replace(one, value=kept.get(one.label, one.value)) for one in drawn.fields]
            await exchange.open(replace(drawn, fields=fields))


async def admitted(interaction: Interaction) -> bool:
    """False if the user is past the rate limit, and has been told so."""
    try:
        interaction.client.rate_limit.admit(interaction.user.id)
    except Refusal:
        async with answering(interaction):
            raise
        return False
    return True


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Exchange]:
    """Around every command, press and form: the deadline, the reporter, and then the cards."""
    exchange = Exchange(interaction)
    try:
        yield exchange
    except Exception as error:
        await errors.report(exchange, error)
        if exchange.campaign:
            with suppress(Exception):  # the cards should show whichever move got there first
                exchange.campaign = await exchange.host.store.read(exchange.campaign.id)
    finally:
        await exchange.stop_clock()
    if exchange.campaign:
        try:
            (await CardSync.of(exchange.host, exchange.campaign.id)).show(
                exchange.campaign, exchange
            )
        except Exception:
            log.warning("Could not look over a campaign's cards", exc_info=True)


async def make(
    exchange: Exchange,
    rule: Callable[[Move], object],
    campaign: int | None = None,
    amend: bool = False,
) -> None:
    host, campaign = exchange.host, (await exchange.view(campaign)).campaign.id
    board = await CardSync.of(host, campaign)
    result = await host.make(campaign, exchange.actor, rule, exchange.interaction.id)
    await announce(exchange, board, result, amend)


async def rewind(exchange: Exchange, rule: Callable[[Move], object]) -> None:
    """Make a move that needs the state one undo step back."""
    host, campaign = exchange.host, (await exchange.view()).campaign.id
    board = await CardSync.of(host, campaign)

    def change(before: Campaign, earlier: Campaign | None) -> Result:
        return host.run_rule(before, exchange.actor, rule, earlier)

    result = await host.store.apply(campaign, exchange.interaction.id, change, rewinds=True)
    await announce(exchange, board, result)


async def start_campaign(
    exchange: Exchange, name: str, ruleset: str, rule: Callable[[Move], object]
) -> None:
    """Start a campaign in this channel, with `rule` as its first move."""
    host, server = exchange.host, server_of(exchange.interaction)
    # A random id is never used twice, so a deleted campaign's buttons can't reach a new one.
    blank = setup.blank(1 + secrets.randbits(52), server, exchange.actor, name, ruleset)
    result = host.run_rule(blank, exchange.actor, rule)
    await host.store.create(result, exchange.interaction.id)
    await announce(exchange, CardSync.new(host, blank.id), result)


async def announce(
    exchange: Exchange, board: CardSync, result: Result, amend: bool = False
) -> None:
    """With `amend`, what is said goes on the end of the pressed message, as with a roll's story."""
    exchange.campaign, exchange.saved = result.campaign, result.changed
    view = view_of(result.campaign, exchange.actor)
    messages = replies.compose(exchange.host.catalogue, view, result, exchange.pressed_card)
    if amend and exchange.source and messages[0].private == exchange.from_private:
        amended = replace(messages[0], parts=[exchange.source.content, *messages[0].parts])
        length = sum(len(part) + 1 for part in amended.parts if isinstance(part, str))
        if length <= PLAIN_BUDGET and await _redraw(exchange, amended):
            return await _send_all(exchange, board, messages[1:], may_replace=False)
    if exchange.from_private and not (messages and messages[0].private):
        messages.insert(0, DONE)
    return await _send_all(exchange, board, messages or [DONE], may_replace=True)


async def repost(exchange: Exchange, cards: Sequence[Message]) -> None:
    """Post cards again at the foot of the channel. Their old messages are then deleted."""
    assert exchange.campaign
    board = await CardSync.of(exchange.host, exchange.campaign.id)
    await _send_all(exchange, board, cards, may_replace=False)


async def _send_all(
    exchange: Exchange, board: CardSync, messages: Sequence[Message], may_replace: bool
) -> None:
    assert exchange.campaign
    revision = exchange.campaign.revision
    with ExitStack() as holds:
        # Every card is held before the first await, or the board might post it a second time.
        slots = {
            m.card: holds.enter_context(board.writing(m, revision)) for m in messages if m.card
        }
        for index, message in enumerate(messages):
            replaces = may_replace and index == 0
            if replaces and message.card and message.card == exchange.pressed_card:
                pressed, slot = exchange.pressed_place, slots[message.card]
                slot.place = slot.place or pressed
                # If this is a stray copy, or the edit fails, the board redraws the real card.
                slot.crossed |= not await _redraw(exchange, message) or slot.place != pressed
                continue
            over_a_panel = replaces and message.private and exchange.from_private
            if over_a_panel and (await _redraw(exchange, message) or message is DONE):
                continue
            try:
                place = await exchange.send(message)
            except channels.UNREACHABLE:
                with suppress(*channels.UNREACHABLE):  # the rest may still reach the table
                    await _send_all(exchange, board, _spoken(messages[index + 1 :]), False)
                raise
            if message.card:
                slots[message.card].place = place


def _spoken(messages: Sequence[Message]) -> list[Message]:
    """Those that aren't cards. The board posts any card that is missing."""
    return [message for message in messages if not message.card]


async def _redraw(exchange: Exchange, message: Message) -> bool:
    try:
        await exchange.update(message)
    except channels.UNREACHABLE as error:
        if channels.code_of(error) == channels.AUTOMOD:
            raise
        log.warning("Could not redraw a pressed message: %s", error)
        if channels.code_of(error) != channels.ALREADY_ANSWERED:
            await exchange.acknowledge()
        return False
    return True
