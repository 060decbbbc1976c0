"""Shit & Kit: you are what you carry."""

from bot.rules.core.ruleset import Ruleset, Switch
from bot.rules.games.shit_and_kit import checks, gear, harm, npcs, packs, parts, turns

RULESET = Ruleset(
    key="shit-and-kit",
    title=parts.TITLE,
    parts=(parts.SlotSheet, parts.Item, parts.Hit),
    new_sheet=parts.SlotSheet,
    hit=harm.hit,
    checks=checks.RollUnder(),
    turns=turns.LightestFirst(),
    gear=gear.SlottedGear(),
    foes=npcs.Totals(),
    outfit=packs.outfit,
    switches={
        parts.TRUST_PLAYERS: Switch("Strong items and repairs need no approval"),
        parts.KIT_HELPS_SHIT: Switch(f"Kit items may help {parts.SHIT} rolls"),
        "polite": Switch("Messages call the second pool Stuff", {"Shit": "Stuff"}),
    },
)
