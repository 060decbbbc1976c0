"""Gear in Open Adventure: a plain list, of things that may have an Effect or Armor."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics.text import plural, signed
from bot.rules.core import Given, Viewpoint
from bot.rules.core.ruleset import Design, GearRules
from bot.rules.games.open_adventure import sheets
from bot.rules.games.open_adventure.parts import Gear
from bot.rules.model import Thing


class GearDesign(Design, frozen=True):
    effect: int | None = None
    armor: int | None = None
    armor_type: str | None = None


class ArmsAndArmor(GearRules):
    LIST_EXAMPLE = "sword (effect 3)\nleather coat (armor 1)\nlockpicks +1\n3x torch\n25 gold"
    LIST_TAGS: Mapping[str, str] = {
        "effect": r"effect \+?([0-9]+)|\+?([0-9]+) effect",
        "armor": r"armou?r \+?([0-9]+)|\+?([0-9]+) armou?r",
    }

    def design(self, view: Viewpoint, given: Given, base: Thing | None = None) -> Thing:
        said = GearDesign.read(view, given)
        thing = said.applied(base or Thing(0, "", bonus=0), self.BONUS)
        was = Gear.of(thing)
        effect = was.effect if said.effect is None else said.effect
        armor = was.armor if said.armor is None else said.armor
        gear = Gear(effect, armor, sheets.read_aspect(said.armor_type or was.armor_type))
        gear.vet()
        return replace(thing, part=gear.stored())

    def split_entry(self, entry: str) -> tuple[str, Given]:
        if found := re.search(r",? effect \+?([0-9]+)$", entry, re.I):
            return entry[: found.start()], {"effect": int(found[1])}
        if found := re.search(r"( armou?r) \+?([0-9]+)$", entry, re.I):
            return entry[: found.end(1)], {"armor": int(found[2])}
        return entry, {}

    def traits(self, thing: Thing) -> list[str]:
        gear = Gear.of(thing)
        shown = {
            f"Effect {signed(gear.effect)}": gear.effect,
            f"{gear.armor_type.title()} Armor {gear.armor}": gear.armor,
            f"improvised: {plural(thing.drawbacks, 'Drawback')}": thing.drawbacks,
        }
        return [*super().traits(thing), *(trait for trait, applies in shown.items() if applies)]
