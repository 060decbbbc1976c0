"""A roll's message tells its whole story, so second thoughts and their undoing rewrite it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.rules.basics.text import plural
from bot.rules.core import NOBODY, Entry, waiting
from bot.rules.engine import Result, view_of
from bot.rules.model import Campaign, Game
from bot.ui.delivery import failures
from bot.ui.drawing.messages import PLAIN_BUDGET, Message, packed
from bot.ui.path.base_bot import BaseBot
from bot.ui.screens import accounts, rolls
from bot.ui.screens.kitbash import asking

_LATEST_MOVES = 2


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
    told = Message([*_abridged(entries), *packed(rows)])
    return told if entries and told.length <= PLAIN_BUDGET else None


def _abridged(entries: Sequence[Entry]) -> list[str]:
    """How it began, and how it stands."""
    moves = [accounts.of_entries(move) for move in accounts.moves_in(entries)]
    if skipped := moves[1:-_LATEST_MOVES]:
        moves[1:-_LATEST_MOVES] = [[f"-# …{plural(len(skipped), 'earlier step')}, in `/log`"]]
    return [line for move in moves for line in move]


async def after_undo(bot: BaseBot, result: Result) -> None:
    campaign = result.campaign
    for roll in sorted(_changed_rolls(result.before.game, campaign.game)):
        place = await bot.store.cards.find(campaign.id, roll)
        with suppress(*failures.UNREACHABLE):
            inside = place and await bot.channels.is_inside(campaign, place.channel)
            if place and inside and (story := await story_of(bot, campaign, roll)):
                await bot.channels.edit(campaign, place, story)


def _changed_rolls(before: Game, after: Game) -> set[int]:
    earlier = {who.id: who.last_roll for who in before.characters}
    rolls = {
        who.last_roll.id
        for who in after.characters
        if who.last_roll and who.last_roll != earlier.get(who.id)
    }
    return rolls | {one.id for one in after.openings if one not in before.openings}
