"""Where a game meets everything that the games share. Each game fills in these four parts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from bot.rules.basics.limits import Limit
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import (
    Approach,
    Character,
    Check,
    Die,
    Foe,
    Outcome,
    Pool,
    Roll,
    Sheet,
    Terms,
    Thing,
)


class Design(Struct, frozen=True):
    """What somebody says a thing is, before a game reads it. None means "didn't say"."""

    name: str | None = None
    pool: str | None = None
    kind: str | None = None
    bonus: int | None = None
    slots: int | None = None
    holds: int | None = None
    goes_first: bool | None = None
    effect: int | None = None
    armor: int | None = None
    armor_type: str | None = None
    note: str | None = None


class Blow(Struct, frozen=True):
    amount: int | None = None
    type: str | None = None
    nonlethal: bool = False
    reason: str = ""


class Standing(Struct, frozen=True):
    """A place in the turn order: the lowest rank goes first."""

    rank: tuple[int, int]
    reason: str


class CheckRules(Protocol):
    COMMAND: str
    """The command that makes a check in this game."""
    TRAITS: Mapping[str, str]
    """What a check can be made with, and the name of each."""
    USUAL_TRAIT: str
    """The trait of a called roll that names none. Empty if the player has to choose."""
    EDGES: Mapping[str, str]
    DIFFICULTIES: Sequence[int]
    USUAL_DIFFICULTY: int
    BUILD_DIFFICULTY: int
    BUILD_APPROACH: Approach
    HAS_STUNTS: bool
    POINTS_MEND_ROLLS: bool
    """Whether Story Points go on any roll, or on a kitbash alone."""
    STRIKES_ITEMS: bool
    """Whether a roll can be judged again on the same dice, without one of its items."""

    def read_trait(self, typed: str) -> str: ...
    def read_difficulty(self, typed: str) -> int: ...
    def name_difficulty(self, difficulty: int) -> str: ...

    def read_terms(self, view: Viewpoint, terms: Terms, against: str | None) -> Terms:
        """Refuse terms that the game doesn't have, and find the target."""

    def trait_for(self, thing: Thing) -> str:
        """The trait that a roll with this thing starts out with."""

    def helps(self, view: Viewpoint, thing: Thing, trait: str) -> bool: ...
    def size_up(
        self, view: Viewpoint, who: Character, approach: Approach, terms: Terms
    ) -> Check: ...

    def obstacle(self, check: Check) -> str | None:
        """Why this check can't be attempted, if it can't."""

    def throw(self, move: Move, check: Check) -> tuple[Die, ...]: ...
    def judge(self, check: Check, dice: tuple[Die, ...]) -> Outcome: ...

    def chance(self, check: Check, margin: int) -> float:
        """The exact chance of at least this margin."""

    def critical_chance(self, check: Check) -> float: ...

    def waive(self, check: Check) -> int | None:
        """The margin when the GM skips the dice, or None if they must be rolled."""

    def describe_check(self, check: Check) -> str: ...
    def describe_dice(self, check: Check, dice: tuple[Die, ...]) -> str: ...

    def close_roll(self, move: Move, who: Character) -> None:
        """End the time in which Story Points can change the latest roll, and pay what it owes."""

    def before_roll(self, move: Move, who: Character) -> None:
        """Close the previous roll, and refuse if the character is in no state for another."""

    def after_roll(self, move: Move, who: Character, roll: Roll) -> None:
        """Apply what a roll brings about. Runs again whenever Story Points improve it."""


class GearRules(Protocol):
    LIST_EXAMPLE: str
    BONUS: Limit
    COINS_PER_SLOT: int
    POOLS: Sequence[Pool]
    BUILD_SHAPES: Sequence[tuple[Pool, int]]
    """The pools and bonuses that a GM may give a built item. The first is the usual one."""

    def design(self, design: Design, base: Thing | None = None) -> Thing:
        """A new thing with no id yet, or `base` as edited."""

    def fit(
        self, sheet: Sheet, things: tuple[Thing, ...], bundle: tuple[Thing, ...], inside: int | None
    ) -> tuple[Thing, ...] | None:
        """`things` with a thing and its contents added, or None if there is no room."""

    def overfull(self, sheet: Sheet, things: tuple[Thing, ...]) -> str | None:
        """What holds more than it can, if anything does."""

    def why_ask(self, view: Viewpoint, thing: Thing, before: Thing | None) -> str | None:
        """Why a player needs the GM's approval to add this thing, or to edit it so."""

    def traits(self, thing: Thing) -> list[str]: ...

    def load(self, who: Character) -> str:
        """A few words on how much the character carries, to follow a change."""


class TurnRules(Protocol):
    ORDER: str
    """The reason for the turn order, in a few words."""
    NPC_SCORE: str

    def standing(self, move: Move, who: Character) -> Standing: ...
    def npc_standing(self, npc: Foe) -> Standing: ...
    def condition(self, view: Viewpoint, who: Character) -> list[str]: ...
    def turn_begins(self, move: Move, who: Character) -> None: ...
    def round_ends(self, move: Move) -> None: ...
    def turns_stop(self, move: Move) -> None: ...
    def encounter_ends(self, move: Move) -> None: ...


class HarmRules(Protocol):
    HAS_CHALLENGE_POINTS: bool

    def hit_character(self, move: Move, who: Character, blow: Blow) -> None: ...
    def hit_foe(self, move: Move, foe: Foe, blow: Blow) -> None: ...
    def revived(self, sheet: Sheet) -> Sheet: ...


class Ruleset(Struct, frozen=True):
    key: str
    title: str
    new_sheet: Callable[[], Sheet]
    check_sheet: Callable[[Sheet], None]
    players_edit_sheets: bool
    checks: CheckRules
    gear: GearRules
    turns: TurnRules
    harm: HarmRules

    @property
    def has_pools(self) -> bool:
        return len(self.gear.POOLS) > 1
