"""Bringing back what the table is waiting for."""

import logging

from msgspec.structs import replace

from bot.rules.campaign import nudges
from bot.rules.core import NOBODY, Event
from bot.rules.engine import view_of
from bot.ui.delivery import channels
from bot.ui.drawing.messages import private
from bot.ui.path.announcing import send_all
from bot.ui.path.base_bot import BaseBot, now
from bot.ui.path.exchange import Exchange
from bot.ui.screens import cards, pings, tracker

log = logging.getLogger(__name__)


async def repost_waiting(exchange: Exchange) -> None:
    view = await exchange.view()
    waiting = [cards.draw(view, item) for item in view.game.pending]
    if (turns := view.encounter.turns) and turns.current:
        waiting.append(
            replace(tracker.turn_step(view.public(), Event(None, "")), pings=(), role_pings=())
        )
    sync = await exchange.bot.cards.of(view.campaign.id)
    await send_all(exchange, sync, waiting or [private("Nothing is waiting for anyone.")])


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
        card = await bot.store.cards.find(campaign_id, event.subject)
        link = channels.link_to(campaign, card) if card else "`/pending` has the card."
        nudge = pings.addressed(view_of(campaign, NOBODY), event)
        await bot.channels.post(campaign, nudge.linked(link), card.channel if card else 0)
