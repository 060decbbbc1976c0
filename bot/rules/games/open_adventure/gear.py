"""Gear in Open Adventure: a plain list, of things that may have an Effect or Armor."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics.text import plural, signed
from bot.rules.core import Given, Viewpoint
from bot.rules.core.ruleset import Design, GearRules
from bot.rules.games.open_adventure import kinds, sheets
from bot.rules.games.open_adventure.parts import Aspect, Gear
from bot.rules.model import Thing


class GearDesign(Design, frozen=True):
    effect: int | None = None
    armor: int | None = None
    armor_type: str | None = None
    kind: str | None = None


class ArmsAndArmor(GearRules):
    LIST_EXAMPLE = "sword (effect 3)\nleather coat (armor 1)\nlockpicks +1\n3x torch\n25 gold"
    TRAITS_EXAMPLE = "effect 2, stabbing, +1"
    LIST_TAGS: Mapping[str, str] = {
        "effect": r"effect \+?([0-9]+)|\+?([0-9]+) effect",
        "armor": r"(?:body )?armou?r \+?([0-9]+)|\+?([0-9]+) armou?r",
        "mind_armor": r"mind armou?r \+?([0-9]+)",
        "spirit_armor": r"spirit armou?r \+?([0-9]+)",
        **{f"is_{word}": word for word in kinds.WORDS},
    }

    def design(self, view: Viewpoint, given: Given, base: Thing | None = None) -> Thing:
        said = GearDesign.read(view, _as_options(given))
        thing = said.applied(base or Thing(0, "", bonus=0), self.BONUS)
        was = Gear.of(thing)
        effect = was.effect if said.effect is None else said.effect
        armor = was.armor if said.armor is None else said.armor
        kind = was.kinds if said.kind is None else kinds.read(said.kind)
        gear = Gear(effect, armor, sheets.read_aspect(said.armor_type or was.armor_type), kind)
        gear.vet()
        return replace(thing, part=gear.stored())

    def split_entry(self, entry: str) -> tuple[str, Given]:
        if found := re.search(r",? effect \+?([0-9]+)$", entry, re.I):
            return entry[: found.start()], {"effect": int(found[1])}
        if found := re.search(r"( armou?r) \+?([0-9]+)$", entry, re.I):
            return entry[: found.end(1)], {"armor": int(found[2])}
        return entry, {}

    def usefulness(self, thing: Thing) -> int:
        return thing.bonus + Gear.of(thing).effect + bool(kinds.of_thing(thing))

    def traits(self, thing: Thing) -> list[str]:
        gear = Gear.of(thing)
        shown = {
            f"Effect {signed(gear.effect)}": gear.effect,
            f"{gear.armor_type.title()} Armor {gear.armor}": gear.armor,
            **dict.fromkeys(gear.kinds, 1),
            f"improvised: {plural(thing.drawbacks, 'Drawback')}": thing.drawbacks,
        }
        return [*super().traits(thing), *(trait for trait, applies in shown.items() if applies)]


def _as_options(given: Given) -> Given:
    """Some of a list's tags stand for two options, or several for one."""
    options = {name: value for name, value in given.items() if not name.startswith("is_")}
    if tagged := [name.removeprefix("is_") for name in given if name not in options]:
        options["kind"] = " ".join(tagged)
    for aspect in Aspect:
        if (amount := options.pop(f"{aspect}_armor", None)) is not None:
            options |= {"armor": amount, "armor_type": aspect}
    return options
