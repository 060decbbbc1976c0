"""What Open Adventure stores of its own, the sheet aside."""

from enum import StrEnum
from typing import Annotated, Final

from bot.rules.basics import limits
from bot.rules.basics.text import plural
from bot.rules.model import Record, parts
from bot.rules.model.base import COUNT, Amount, Count

# ruff: noqa: RUF012 (msgspec copies a default)

STUNT: Final = "stunt"


class Aspect(StrEnum):
    """A group of attributes, and so a type of points, Defense, Armor and Wound."""

    BODY = "body"
    MIND = "mind"
    SPIRIT = "spirit"


class Gear(Record, parts.ThingPart, frozen=True):
    effect: Amount = 0
    armor: Amount = 0
    armor_type: Aspect = Aspect.BODY


class Attack(Record, parts.TermsPart, frozen=True):
    aspect: Aspect | None = None
    effect: Amount = 0


class Impact(Record, parts.CheckPart, frozen=True):
    effect: Count = 0  # the attack's and all of its gear's


class Aftermath(Record, parts.RollPart, frozen=True):
    dealt: Count = 0  # how much of its Effect has been applied
    paid: bool = False
    closed: bool = False
    purpose: str = ""  # for a roll that the rules themselves ask for


class Reactions(Record, parts.EncounterPart, frozen=True):
    reactions: Annotated[dict[int, int], limits.Limit("A Reaction", 10_000, least=-10_000)] = {}


class Challenge(Record, parts.FoePart, frozen=True):
    points: Count = 0
    full_points: Count = 0
    defenses: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    armor: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    resists: tuple[Aspect, ...] = ()
    immune: tuple[Aspect, ...] = ()
    escalating: Amount = 0
    rounds_left: Annotated[int | None, COUNT] = None

    def gauges(self) -> dict[str, parts.Gauge]:
        return {"Challenge Points": parts.Gauge(self.points)}

    def outlasts_turns(self) -> bool:
        return self.full_points > 0

    def notes(self) -> list[str]:
        shown = {
            f"{self.points}/{self.full_points} Challenge Points": self.full_points,
            f"Escalating ({self.escalating})": self.escalating,
            f"{plural(self.rounds_left or 0, 'Round')} left": self.rounds_left,
        }
        return [note for note, applies in shown.items() if applies]


class Death(Record, parts.PerilPart, frozen=True):
    """A Dying character's fate, which is with the GM."""

    NOUN = "death"

    outlasted_encounter: bool = False


PARTS: Final = (Gear, Attack, Impact, Aftermath, Reactions, Challenge, Death)
