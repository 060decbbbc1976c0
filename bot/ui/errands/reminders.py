"""Bringing back what the table is waiting for."""

import logging

from msgspec.structs import replace

from bot.rules.campaign import nudges, waits
from bot.rules.core import GMS, NOBODY, Event, waiting
from bot.rules.engine import view_of
from bot.rules.model import without
from bot.ui.delivery import channels
from bot.ui.drawing.messages import panel, private
from bot.ui.path import replies
from bot.ui.path.announcing import send_all
from bot.ui.path.base_bot import BaseBot, now
from bot.ui.path.exchange import Exchange
from bot.ui.screens import cards, tracker
from bot.ui.screens.navigation import TABLE
from bot.ui.screens.table import waiting_list

log = logging.getLogger(__name__)


async def repost_waiting(exchange: Exchange) -> None:
    """A player reposts only the cards that wait for them alone, and sees the rest in private."""
    view = await exchange.view()
    theirs = {who.id for who in view.living if view.controls(who)}
    with_gm = {wait.card for wait in waits.of(view) if GMS in wait.users and not view.is_gm}
    own = [
        item
        for item in view.game.pending
        if theirs.issuperset(waiting.characters_of(item)) and item.id not in with_gm
    ]
    messages = [cards.draw(view, item) for item in own]
    turns = view.encounter.turns
    whose_turn = tracker.title(view, turns) if turns and turns.current else None
    if turns and whose_turn and (view.is_gm or turns.current in theirs):
        turn = tracker.turn_step(view.public(), Event(None, ""))
        messages, whose_turn = [*messages, replace(turn, pings=(), role_pings=())], None
    others = without(view.game.pending, *(one.id for one in own))
    if others or whose_turn:
        listed = waiting_list.of_items(view, others)
        messages.append(panel("Waiting", "", whose_turn or "", listed, [TABLE]))
    sync = await exchange.bot.cards.of(view.campaign.id)
    await send_all(exchange, sync, messages or [private("Nothing is waiting for anyone.")])


async def nudge_overdue(bot: BaseBot) -> None:
    """Each nudge is saved before it is sent, so a restart can lose one but never repeat it."""
    try:
        due = await bot.store.directory.due_for_nudge(now())
    except Exception:
        log.exception("Could not look for overdue nudges")
        return
    for campaign in [campaign for campaign, server in due.items() if bot.serves(server)]:
        try:
            await _nudge(bot, campaign)
        except Exception:
            log.warning("Could not nudge campaign %s", campaign, exc_info=True)


async def _nudge(bot: BaseBot, campaign_id: int) -> None:
    """Each goes where its card is, with a link to it."""
    result = await bot.store.make_move(campaign_id, NOBODY, nudges.nudge)
    campaign = result.campaign
    for event in result.events:
        card = await bot.store.cards.find(campaign_id, event.card or 0)
        nudge = replies.of_event(view_of(campaign, NOBODY), event)
        if card:
            await bot.channels.post(
                campaign, nudge.linked(channels.link_to(campaign, card)), card.channel
            )
        else:
            await bot.channels.post(campaign, nudge.with_row(TABLE))
