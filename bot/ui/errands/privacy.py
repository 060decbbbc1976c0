"""What is stored of a person, and erasing it."""

from contextlib import suppress
from functools import partial

from bot.rules.basics.text import plural
from bot.rules.campaign import erasing
from bot.rules.core.events import NextStep
from bot.rules.core.viewpoint import NOBODY
from bot.rules.engine import Result, view_of
from bot.store import erasure
from bot.ui.delivery import channels
from bot.ui.delivery.card_sync import CardSync
from bot.ui.drawing.actions import action
from bot.ui.drawing.messages import Button, Message, Style, lines, panel, private
from bot.ui.path import replies
from bot.ui.path.host import BaseBot, Interaction
from bot.ui.path.play import answering


def notice() -> Message:
    return panel(
        "🔒 Privacy",
        "",
        lines(
            "**What is stored:** your Discord id, your characters and Story Points, what you type "
            "into my commands and forms, and a log of your moves and dice. I can't read your "
            "messages, and I keep no usernames.",
            "**Who sees it:** your table, its GMs, and whoever hosts this bot.",
            "**For how long:** until a GM deletes the campaign, or "
            f"{erasure.DAYS_KEPT_AFTER_REMOVAL} days after I am removed from its server. "
            "The host's backups can be older.",
        ),
        [Button("Erase me", _ask_erasure(), Style.DANGER)],
    )


@action("erase?")
async def _ask_erasure(interaction: Interaction) -> None:
    async with answering(interaction) as exchange:
        question = private(
            "Erase you from **every campaign in every server**? Your characters go with all they "
            "carry, and so do your Story Points, your GM seats and your lines in each log. This "
            "can't be undone; `/character export` saves a character first.",
            [Button("Erase everything", _erase(), Style.DANGER)],
        )
        await exchange.show(question)


@action("erase")
async def _erase(interaction: Interaction) -> None:
    async with answering(interaction) as exchange:
        host, rule = exchange.host, partial(erasing.erase, user=exchange.actor.id)
        results = await erasure.erase_person(
            host.store, exchange.actor.id, lambda before, _: host.run_rule(before, NOBODY, rule)
        )
        exchange.saved = bool(results)
        erased = f"You are erased from {plural(len(results), 'campaign')}."
        done = erased if results else "I had nothing of yours."
        await exchange.show(private(f"✅ {done} Old messages are the server's to delete."))
        for result in results:
            await _carry_on(host, result)


async def _carry_on(host: BaseBot, result: Result) -> None:
    """Take them off the cards, and if it was their turn, call the next."""
    campaign = result.campaign
    if host.serves(campaign.setup.server):
        (await CardSync.of(host, campaign.id)).show(campaign)
    if any(event.next_step is NextStep.TURN for event in result.events):
        for message in replies.compose(host.catalogue, view_of(campaign, NOBODY), result):
            with suppress(*channels.UNREACHABLE):
                await channels.post(host, campaign, campaign.setup.last_channel, message)
