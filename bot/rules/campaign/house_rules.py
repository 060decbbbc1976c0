"""The choices that a table makes for itself."""

from msgspec.structs import asdict

from bot.rules.basics.text import listing
from bot.rules.core import Move, Topic
from bot.rules.model import HouseRules


def change(move: Move, **rules: int | bool) -> None:
    """Set numbers, and turn the game's switches on or off."""
    move.require_gm("change the house rules")
    house, switches = move.game.house, move.rules.switches
    before = asdict(house) | {name: name in house.switches for name in switches}
    after = before | rules
    on = tuple(name for name in switches if after[name])
    house = HouseRules(after["starting_points"], on, after["nudge_hours"])
    house.vet()
    move.update(house=house)
    changes = [
        f"`{rule}` is {('on' if value else 'off') if rule in switches else value}"
        for rule, value in rules.items()
        if value != before[rule]
    ]
    if changes:
        move.say(Topic.CAMPAIGN, f"House rules: {listing(changes)}.")
