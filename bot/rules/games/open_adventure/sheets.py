"""Nine attributes and an MO, and everything that is derived from them."""

from typing import Annotated, Any, Final, Self

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import read_name
from bot.rules.core import Move, Viewpoint, names
from bot.rules.games.open_adventure.parts import ASPECT_OF, GROUPS, Aspect, Gear
from bot.rules.model import Character, Record
from bot.rules.model.base import Name
from bot.rules.model.parts import Gauge, Sheet

# ruff: noqa: RUF012 (msgspec copies a default)


STARTING_POINTS: Final = 20
BONUSES: Final = (
    *(f"{aspect}_{what}" for what in ("points", "defense") for aspect in Aspect),
    "reaction",
    "death_checks",
)


class AdventureSheet(Record, Sheet, frozen=True):
    attributes: Annotated[dict[str, int], limits.ATTRIBUTE]
    mo: Name
    mo_score: Annotated[int, limits.MO_SCORE] = 1
    mo_defense: Aspect = Aspect.BODY
    specializations: Annotated[tuple[str, ...], limits.NAME] = ()
    bonuses: Annotated[dict[str, int], limits.SHEET_BONUS] = {}
    lost: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    wounds: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    dying_rounds: Annotated[int | None, limits.AMOUNT] = None
    unconscious: bool = False

    def gauges(self) -> dict[str, Gauge]:
        left = {f"{a.title()} Points": Gauge(points(self, a), full_points(self, a)) for a in Aspect}
        return left | {
            f"{a.title()} Wounds": Gauge(self.wounds.get(a, 0), injury=f"{a.title()} Wound")
            for a in Aspect
        }

    def plight(self) -> str:
        if self.dying_rounds is not None:
            return "Dying"
        return "unconscious" if self.unconscious else "Incapacitated" if emptied(self) else ""

    def takes_turns(self) -> bool:
        return self.dying_rounds is None and not self.unconscious

    def revived(self) -> Self:
        """Back with their points, but still with their Wounds."""
        return replace(self, lost={}, dying_rounds=None, unconscious=False)

    def vet(self) -> None:
        if self.attributes.keys() != ASPECT_OF.keys():
            raise Refusal(f"the attributes must be {', '.join(ASPECT_OF)}.")
        if not self.bonuses.keys() <= set(BONUSES):
            raise Refusal(f"a bonus must be one of `{'`, `'.join(BONUSES)}`.")
        super().vet()
        limits.SPECIALIZATIONS.require(len(self.specializations), "Keep the rest in the notes.")
        for name in (self.mo, *self.specializations):
            read_name(name)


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
    return sum(gear.armor for gear in map(Gear.of, who.things) if gear.armor_type is aspect)
