"""What Open Adventure stores of its own, the sheet aside."""

from enum import StrEnum
from typing import Annotated, Final, NamedTuple

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural, quote, read_name
from bot.rules.model import Record, parts
from bot.rules.model.base import COUNT, Amount, Count, Name

# ruff: noqa: RUF012 (msgspec copies a default)

STUNT: Final = "stunt"
FLAT_EFFECT: Final = "flat_npc_effect"
SECRET_POINTS: Final = "secret_npc_points"

MAGIC: Final = "magic"
NON_MAGIC: Final = "non-magic"
KINDS: Final = ("stabbing", "slashing", "crushing", "fire", "cold", "lightning", "poison", MAGIC)
"""Kinds of attack. A Challenge can be protected from these, from a type, or from `NON_MAGIC`."""


class Aspect(StrEnum):
    """A group of attributes, and so a type of points, Defense, Armor and Wound."""

    BODY = "body"
    MIND = "mind"
    SPIRIT = "spirit"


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

Line = Annotated[str, limits.LINE]


class Gear(Record, parts.ThingPart, frozen=True):
    effect: Amount = 0
    armor: Amount = 0
    armor_type: Aspect = Aspect.BODY
    kinds: Annotated[tuple[str, ...], limits.NAME] = ()


class Attack(Record, parts.TermsPart, frozen=True):
    aspect: Aspect | None = None
    effect: Amount = 0
    kind: Name = ""


class Impact(Record, parts.CheckPart, frozen=True):
    effect: Count = 0  # the attack's and all of its gear's
    kinds: Annotated[tuple[str, ...], limits.NAME] = ()


class Aftermath(Record, parts.RollPart, frozen=True):
    dealt: Count = 0  # how much of its Effect has been applied
    paid: bool = False
    closed: bool = False
    purpose: str = ""  # for a roll that the rules themselves ask for


class Reactions(Record, parts.EncounterPart, frozen=True):
    reactions: Annotated[dict[int, int], limits.Limit("A Reaction", 10_000, least=-10_000)] = {}


class Action(Record, frozen=True):
    """What an NPC can do, with its `score`; or a way to take a Challenge on."""

    name: Name
    score: Annotated[int, limits.SCORE] = 0
    difficulty: Annotated[int | None, limits.DIFFICULTY] = None  # on top of any Defense
    attacks: Aspect | None = None
    against: Aspect | None = None  # a Defense, for an action that does no damage
    effect: Amount = 0
    piercing: bool = False
    heals: bool = False
    eases: bool = False  # it holds back the next escalation
    aside: bool = False  # it takes no points off
    attribute: Name = ""  # that a character rolls: to take it on, or to withstand it
    note: Line = ""


class When(StrEnum):
    ROUND = "round"
    EVERY_ROUND = "every"
    POINTS = "points"
    LIMIT = "limit"  # points, at which it is failed
    FAILURE = "failure"
    CRITICAL = "critical"
    OVERCOME = "overcome"
    LOST = "lost"


class Trigger(Record, frozen=True):
    when: When
    text: Line
    at: Amount = 0


class Trait(StrEnum):
    RACE = "race"
    OPPOSED = "opposed"
    SOLO = "solo"
    ONE_SHOT = "one-shot"
    LINKED = "linked"


class Challenge(Record, parts.FoePart, frozen=True):
    points: Count = 0
    full_points: Count = 0
    pools: Annotated[dict[Aspect, int], limits.AMOUNT] = {}  # an Epic NPC's Mind and Spirit Points
    attributes: Annotated[dict[Aspect, int], limits.ATTRIBUTE] = {}
    defenses: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    armor: Annotated[dict[Aspect, int], limits.AMOUNT] = {}
    resists: Annotated[tuple[str, ...], limits.NAME] = ()
    immune: Annotated[tuple[str, ...], limits.NAME] = ()
    actions: tuple[Action, ...] = ()
    powers: Annotated[tuple[str, ...], limits.LINE] = ()
    triggers: tuple[Trigger, ...] = ()
    traits: tuple[Trait, ...] = ()
    escalating: Amount = 0
    rounds_left: Annotated[int | None, COUNT] = None
    round_length: Count = 0  # in seconds. Without one, it follows the Rounds of the turns
    elapsed: Count = 0  # in seconds, or without a Round length, in Rounds
    eased: Count = 0
    progress: Annotated[dict[int, int], COUNT] = {}  # each character's, if it is Solo
    rival: Count = 0  # the other side's progress in a Race
    linked_to: int = 0

    def gauges(self) -> dict[str, parts.Gauge]:
        pools = {f"{aspect.title()} Points": parts.Gauge(n) for aspect, n in self.pools.items()}
        return {"Challenge Points": parts.Gauge(self.points)} | pools

    def ways(self) -> list[str]:
        return [action.name for action in self.actions if not action.score]

    def way(self, number: int) -> Action | None:
        ways = [action for action in self.actions if not action.score]
        return ways[number - 1] if 0 < number <= len(ways) else None

    def victim(self) -> int:
        return self.linked_to

    def outlasts_turns(self) -> bool:
        return self.full_points > 0

    def notes(self, with_gauges: bool) -> list[str]:
        left = f"{self.points}/{self.full_points} Challenge Points"
        points = f"{self.points} Challenge Points each" if Trait.SOLO in self.traits else left
        shown = {
            points: with_gauges and self.full_points,
            **{f"{n} {aspect.title()} Points": with_gauges for aspect, n in self.pools.items()},
            f"Escalating ({self.escalating})": self.escalating,
            f"{plural(self.rounds_left or 0, 'Round')} left": self.rounds_left,
        }
        return [note for note, applies in shown.items() if applies]

    def vet(self) -> None:
        limits.ACTIONS.require(len(self.actions), "Keep the rest in the notes.")
        limits.POWERS.require(max(len(self.powers), len(self.triggers)), "Join some together.")
        super().vet()
        for trigger in self.triggers:
            trigger.vet()
        for action in self.actions:
            action.vet()
            read_name(action.name)
            if action.attribute and action.attribute not in ASPECT_OF:
                raise Refusal(f"{quote(action.attribute)} isn't an attribute.")


class Death(Record, parts.PerilPart, frozen=True):
    """A Dying character's fate, which is with the GM."""

    NOUN = "death"

    outlasted_encounter: bool = False


PARTS: Final = (Gear, Attack, Impact, Aftermath, Reactions, Challenge, Death)
