"""The choices that a table makes for itself."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import listing
from bot.rules.core.events import NextStep, Topic
from bot.rules.core.move import Move


def change(move: Move, **rules: int | bool) -> None:
    move.require_gm("change the house rules")
    before = move.game.house
    house = replace(before, **rules)
    limits.AMOUNT.require(house.starting_points)
    limits.NUDGE_HOURS.require(house.nudge_hours)
    move.update(house=house)
    move.prompt(NextStep.HOUSE_RULES)
    changes = [
        f"`{rule}` is {('on' if value else 'off') if isinstance(value, bool) else value}"
        for rule, value in rules.items()
        if value != getattr(before, rule)
    ]
    if changes:
        move.say(Topic.CAMPAIGN, f"House rules: {listing(changes)}.")
