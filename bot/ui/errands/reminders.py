"""Bringing back what the table is waiting for."""

import logging

from msgspec.structs import replace

from bot.rules.campaign import nudges
from bot.rules.core.events import Event
from bot.rules.core.viewpoint import NOBODY
from bot.rules.engine import view_of
from bot.ui.delivery import channels
from bot.ui.drawing.messages import private
from bot.ui.path import replies
from bot.ui.path.exchange import Exchange
from bot.ui.path.host import BaseBot, now
from bot.ui.path.play import repost
from bot.ui.screens import tracker

log = logging.getLogger(__name__)


async def repost_waiting(exchange: Exchange) -> None:
    view = await exchange.view()
    cards = [replies.draw_card(exchange.host.catalogue, view, item) for item in view.game.pending]
    if (turns := view.encounter.turns) and turns.current:
        cards.append(
            replace(tracker.turn_step(view.public(), Event(None, "")), pings=(), role_pings=())
        )
    await repost(exchange, cards or [private("Nothing is waiting for anyone.")])


async def nudge_overdue(host: BaseBot) -> None:
    """Each nudge is saved before it is sent, so a restart can lose one but never repeat it."""
    try:
        due = await host.store.directory.due_for_nudge(now())
    except Exception:
        log.exception("Could not look for overdue nudges")
        return
    for campaign in [campaign for campaign, server in due.items() if host.serves(server)]:
        try:
            await _nudge(host, campaign)
        except Exception:
            log.warning("Could not nudge campaign %s", campaign, exc_info=True)


async def _nudge(host: BaseBot, campaign_id: int) -> None:
    """Each goes where its card is, with a link to it."""
    result = await host.make(campaign_id, NOBODY, nudges.nudge)
    view = view_of(result.campaign, NOBODY)
    for event in result.events:
        card = await host.store.cards.find(campaign_id, event.subject)
        channel = card.channel if card else view.setup.last_channel
        link = card and f"https://discord.com/channels/{view.setup.server}/{channel}/{card.message}"
        pointed = replace(event, text=f"{event.text}\n-# {link or '`/pending` has the card.'}")
        await channels.post(host, result.campaign, channel, replies.plain(view, pointed))
