"""Gear in Open Adventure: a plain list, with no slots and nothing to approve."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural, read_name, read_note, signed
from bot.rules.core.ruleset import Design
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.open_adventure import sheets
from bot.rules.model import Character, Pool, Sheet, Thing

LIST_EXAMPLE = "sword (effect 3)\nleather coat (armor 1)\nlockpicks +1\n3x torch\n25 gold"
BONUS = limits.GEAR_BONUS
COINS_PER_SLOT = 2**53
POOLS: Sequence[Pool] = (Pool.KIT,)
BUILD_SHAPES: Sequence[tuple[Pool, int]] = ((Pool.KIT, 0),)


def design(design: Design, base: Thing | None = None) -> Thing:
    if design.pool or design.kind or design.slots or design.holds or design.goes_first:
        raise Refusal(
            "Gear in Open Adventure has no pools, kinds, slots or containers. "
            "It can have a `bonus`, an `effect` or `armor`."
        )
    thing = base or Thing(0, "", bonus=0)
    return replace(
        thing,
        name=read_name(thing.name if design.name is None else design.name),
        note=read_note(thing.note if design.note is None else design.note),
        bonus=BONUS.require(thing.bonus if design.bonus is None else design.bonus),
        effect=limits.AMOUNT.require(thing.effect if design.effect is None else design.effect),
        armor=limits.AMOUNT.require(thing.armor if design.armor is None else design.armor),
        armor_type=sheets.read_aspect(design.armor_type or thing.armor_type),
    )


def fit(
    sheet: Sheet, things: tuple[Thing, ...], bundle: tuple[Thing, ...], inside: int | None
) -> tuple[Thing, ...] | None:
    return (*things, *bundle)


def overfull(sheet: Sheet, things: tuple[Thing, ...]) -> str | None:
    return None


def why_ask(view: Viewpoint, thing: Thing, before: Thing | None) -> str | None:
    return None


def traits(thing: Thing) -> list[str]:
    shown = {
        signed(thing.bonus): thing.bonus and not thing.coins,
        f"Effect {signed(thing.effect)}": thing.effect,
        f"{thing.armor_type.title()} Armor {thing.armor}": thing.armor,
        f"improvised: {plural(thing.drawbacks, 'Drawback')}": thing.drawbacks,
    }
    return [trait for trait, applies in shown.items() if applies]


def load(who: Character) -> str:
    return ""
