"""A roll's message tells its whole story, so second thoughts and their undoing rewrite it."""

from contextlib import suppress

from bot.rules.core import NOBODY, waiting
from bot.rules.engine import Result, view_of
from bot.rules.model import Campaign
from bot.ui.delivery import failures
from bot.ui.drawing.messages import PLAIN_BUDGET, Message, packed
from bot.ui.path.base_bot import BaseBot
from bot.ui.screens import accounts, rolls
from bot.ui.screens.kitbash import asking


async def story_of(bot: BaseBot, campaign: Campaign, roll: int) -> Message | None:
    """None if the table never saw the roll, or if it has outgrown one message."""
    view = view_of(campaign, NOBODY)
    entries = await bot.store.history.story_of(view, roll)
    live = waiting.cards(view.game)
    broken = {entry.card for entry in entries if entry.card and entry.card not in live}
    rows = [
        *rolls.second_thoughts(view, roll, retold=True),
        *(asking.rig_again(view, one) for one in sorted(broken)),
    ]
    told = Message([*accounts.of_entries(entries), *packed(rows)])
    return told if entries and told.length <= PLAIN_BUDGET else None


async def after_undo(bot: BaseBot, result: Result) -> None:
    before = {who.id: who.last_roll for who in result.before.game.characters}
    campaign = result.campaign
    for who in campaign.game.characters:
        if not (roll := who.last_roll) or roll == before.get(who.id):
            continue
        place = await bot.store.cards.find(campaign.id, roll.id)
        with suppress(*failures.UNREACHABLE):
            inside = place and await bot.channels.is_inside(campaign, place.channel)
            if place and inside and (story := await story_of(bot, campaign, roll.id)):
                await bot.channels.edit(campaign, place, story)
