"""Nine attributes and an MO, and everything that is derived from them."""

from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import read_name
from bot.rules.core import names
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import AdventureSheet, Aspect, Character, Sheet


class Group(NamedTuple):
    power: str
    defends: str
    endures: str


GROUPS: Final = {
    Aspect.BODY: Group("strength", "coordination", "toughness"),
    Aspect.MIND: Group("intellect", "deduction", "willpower"),
    Aspect.SPIRIT: Group("presence", "intuition", "resilience"),
}
ASPECT_OF: Final = {attribute: aspect for aspect, group in GROUPS.items() for attribute in group}
STARTING_POINTS: Final = 20
BONUSES: Final = (
    *(f"{aspect}_{what}" for what in ("points", "defense") for aspect in Aspect),
    "reaction",
    "death_checks",
)


def new_sheet() -> AdventureSheet:
    """An even spread, so that a new character can roll anything at once."""
    attributes = dict.fromkeys(ASPECT_OF, 2) | {"strength": 3, "coordination": 3}
    return AdventureSheet(attributes, "Adventurer")


def require_game(view: Viewpoint, instead: str) -> None:
    if not isinstance(view.rules.new_sheet(), AdventureSheet):
        raise Refusal(
            f"That is for Open Adventure, and this campaign plays {view.rules.title}. {instead}"
        )


def of(view: Viewpoint, who: Character) -> AdventureSheet:
    """The character's sheet as it is now."""
    sheet = view.anyone(who.id).sheet
    if not isinstance(sheet, AdventureSheet):
        raise Refusal(f"{who} has no attributes in {view.rules.title}. See `/character show`.")
    return sheet


def change(move: Move, who: Character, **fields: Any) -> AdventureSheet:
    sheet = replace(of(move, who), **fields)
    move.change(who, sheet=sheet)
    return sheet


def read_aspect(typed: str | None) -> Aspect:
    words = {aspect.title(): aspect for aspect in Aspect}
    return Aspect.BODY if typed is None else names.pick_word(words, typed, "a type")


def full_points(sheet: AdventureSheet, aspect: Aspect) -> int:
    total = sum(sheet.attributes[attribute] for attribute in GROUPS[aspect])
    return max(1, total + sheet.bonuses.get(f"{aspect}_points", 0))


def points(sheet: AdventureSheet, aspect: Aspect) -> int:
    return max(0, full_points(sheet, aspect) - sheet.lost.get(aspect, 0))


def emptied(sheet: AdventureSheet) -> list[Aspect]:
    """The types of points that are at 0. Any one of them leaves a character Incapacitated."""
    return [aspect for aspect in sheet.lost if points(sheet, aspect) == 0]


def defense(sheet: AdventureSheet, aspect: Aspect) -> int:
    if emptied(sheet):
        return 0
    mo = sheet.mo_score if aspect is sheet.mo_defense else 0
    bonus = sheet.bonuses.get(f"{aspect}_defense", 0)
    return max(0, sheet.attributes[GROUPS[aspect].defends] + mo + bonus)


def reaction(sheet: AdventureSheet) -> int:
    best = max(sheet.attributes[group.defends] for group in GROUPS.values())
    return best + sheet.mo_score + sheet.bonuses.get("reaction", 0)


def armor(who: Character, aspect: Aspect) -> int:
    return sum(thing.armor for thing in who.things if thing.armor_type is aspect)


def check_sheet(sheet: Sheet) -> None:
    assert isinstance(sheet, AdventureSheet)
    if sheet.attributes.keys() != ASPECT_OF.keys():
        raise Refusal(f"the attributes must be {', '.join(ASPECT_OF)}.")
    if not sheet.bonuses.keys() <= set(BONUSES):
        raise Refusal(f"a bonus must be one of `{'`, `'.join(BONUSES)}`.")
    for value in sheet.attributes.values():
        limits.ATTRIBUTE.require(value)
    for value in sheet.bonuses.values():
        limits.SHEET_BONUS.require(value)
    for value in (*sheet.lost.values(), *sheet.wounds.values(), sheet.dying_rounds or 0):
        limits.AMOUNT.require(value)
    limits.MO_SCORE.require(sheet.mo_score)
    limits.SPECIALIZATIONS.require(len(sheet.specializations), "Keep the rest in the notes.")
    if any(name != read_name(name) for name in (sheet.mo, *sheet.specializations)):
        raise Refusal("an MO or Specialization has stray spaces or unprintable characters.")
