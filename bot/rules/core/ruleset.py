"""Where a game meets what the games share. It supplies whatever has no default here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import listing, percent, read_name, read_note, read_number, signed
from bot.rules.core import names
from bot.rules.core.foe_rules import FoeRules
from bot.rules.core.move import Move
from bot.rules.core.options import Given, Options
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Approach, Call, Character, Check, Die, Foe, Outcome, Roll, Terms, Thing
from bot.rules.model.parts import Part, Sheet, ThingPart

# ruff: noqa: B027 (a hook does nothing until a game overrides it)


class Manner(NamedTuple):
    name: str
    hint: str


class _CallOptions(Options, frozen=True):
    attribute: str = ""


class CheckRules(ABC):
    TRAITS: Mapping[str, str]
    """What a check can be made with, and the name of each."""
    DIFFICULTIES: Sequence[int]
    USUAL_DIFFICULTY: int
    BUILD_DIFFICULTY: int
    BUILD_APPROACH: Approach

    COMMAND = "roll"
    USUAL_TRAIT = ""
    """The trait of a roll that names none. Empty if the player has to choose."""
    EDGES: Mapping[str, str] = {}
    """What a player can claim for a roll, besides things."""
    MANNERS: Mapping[str, Manner] = {}
    MODIFIERS = "Modifiers"
    """What a menu of them is called."""
    IMPROVISING = ""
    """The manner of the one check that a GM asks for in place of a kitbash."""

    @abstractmethod
    def size_up(self, view: Viewpoint, who: Character, approach: Approach, terms: Terms) -> Check:
        """It must count the things used, and the terms' Benefits, Drawbacks and `time_steps`."""

    @abstractmethod
    def throw(self, move: Move, check: Check) -> tuple[Die, ...]: ...

    @abstractmethod
    def judge(self, check: Check, dice: tuple[Die, ...]) -> Outcome: ...

    @abstractmethod
    def chance(self, check: Check, margin: int) -> float:
        """The exact chance of at least this margin."""

    @abstractmethod
    def describe_check(self, check: Check) -> str: ...

    def describe_dice(self, dice: tuple[Die, ...]) -> str:
        return f"**{sum(die.face for die in dice)}**"

    def describe_odds(self, check: Check) -> str:
        return f"**{percent(self.chance(check, 0))}** to succeed"

    def verdict(self, outcome: Outcome) -> str:
        failure = "Critical Failure" if outcome.critical else "Failure"
        return f"**{'Success' if outcome.success else failure}**, margin {signed(outcome.margin)}"

    def name_difficulty(self, difficulty: int) -> str:
        return f"difficulty {difficulty}"

    def read_difficulty(self, typed: str) -> int:
        """It must take whatever `name_difficulty` writes, as suggestions and forms hold that."""
        return read_number(typed.lower().strip().removeprefix("difficulty"), limits.DIFFICULTY)

    def name_modifier(self, amount: int) -> str:
        return f"{signed(amount)} to the score"

    def read_trait(self, typed: str) -> str:
        traits = {name: trait for trait, name in self.TRAITS.items()}
        return names.pick_word(traits, typed, "an attribute")

    def read_call(self, view: Viewpoint, call: Call, given: Given) -> Call:
        """The call as the game's own options to `/call` change it."""
        trait = _CallOptions.read(view, given).attribute
        return replace(call, trait=self.read_trait(trait)) if trait else call

    def call_options(self, trait: str, manner: str) -> Given:
        """The options to `/call` that ask for these."""
        return {"attribute": trait or None}

    def trait_for(self, thing: Thing) -> str:
        """The trait that a roll with this thing starts out with."""
        return next(iter(self.TRAITS))

    def usual_approach(self, who: Character) -> Approach:
        """What a turn's panel opens with, until the character has acted once."""
        return Approach(self.USUAL_TRAIT or next(iter(self.TRAITS)))

    def edges_for(self, view: Viewpoint, terms: Terms) -> Mapping[str, str]:
        """Those of the `EDGES` that are worth offering for this check."""
        return self.EDGES

    def can_aim_at(self, foe: Foe) -> bool:
        return False

    def aimed(self, view: Viewpoint, terms: Terms) -> Terms:
        """A roll panel's terms, once their target has been picked or dropped."""
        return replace(terms, difficulty=terms.difficulty or self.USUAL_DIFFICULTY)

    def trait_against(self, foe: Foe, way: int) -> str:
        """The trait that suits one of a foe's named actions, if it has one."""
        return ""

    def why_no_help(self, view: Viewpoint, thing: Thing, trait: str) -> str | None:
        return "coins are only for spending. Leave them out." if thing.coins else None

    def obstacle(self, check: Check) -> str | None:
        """Why this check can't be attempted, if it can't."""
        return None

    def waive(self, check: Check) -> int | None:
        """The margin when the GM skips the dice, or None if they must be rolled."""
        return 0

    def open_to_points(self, view: Viewpoint, roll: Roll) -> bool:
        """Whether Story Points can still change its result. They can always hurry a build."""
        return False

    def before_roll(self, move: Move, who: Character) -> None:
        """Settle the previous roll, and refuse if the character is in no state for another."""

    def after_roll(self, move: Move, who: Character, roll: Roll) -> None:
        """Apply what a roll brings about."""


class Design(Options, frozen=True):
    """What somebody says a thing is. A game extends it with options of its own."""

    name: str | None = None
    bonus: int | None = None
    note: str | None = None

    def applied(self, thing: Thing, bonus: limits.Limit) -> Thing:
        return replace(
            thing,
            name=read_name(thing.name if self.name is None else self.name),
            note=read_note(thing.note if self.note is None else self.note),
            bonus=bonus.require(thing.bonus if self.bonus is None else self.bonus),
        )


class Shape(NamedTuple):
    """What a GM may make of a built item."""

    label: str
    phrase: str
    bonus: int
    part: ThingPart | None = None


class GearRules:
    """As it stands: a plain list of things, with room for all and nothing to approve."""

    BONUS = limits.GEAR_BONUS
    BUILD_SHAPES: Mapping[str, Shape] = {"": Shape("", "", 0)}
    """The first is the usual one."""
    CONTAINER_ADVICE = "This game has none, as there is room for everything."
    COINS_PER_SLOT = 2**53
    PURSES: Mapping[ThingPart | None, str] = {None: ""}
    """The part of each purse that coins are kept apart in, and its name. The first is the usual."""
    LIST_EXAMPLE = "rope\nlockpicks +1\n3x torch\n25 gold"
    TRAITS_EXAMPLE = "+1"
    LIST_TAGS: Mapping[str, str] = {}
    """The pattern of each option that a pasted list can give in brackets."""
    LIST_HEADINGS: Mapping[str, Given] = {}
    """The options that a heading gives to the things and coins below it."""

    def design(self, view: Viewpoint, given: Given, base: Thing | None = None) -> Thing:
        """A new thing with no id yet, or `base` as edited."""
        return Design.read(view, given).applied(base or Thing(0, "", bonus=0), self.BONUS)

    def read_purses(self, view: Viewpoint, given: Given) -> list[ThingPart | None]:
        """The purses that the options of a `/coins` command leave open."""
        Options.read(view, given)
        return list(self.PURSES)

    def split_entry(self, entry: str) -> tuple[str, Given]:
        """A pasted entry, and any options that were written on the end of it."""
        return entry, {}

    def implied(self, name: str, heading: str, said: Given) -> Given:
        """The options that a pasted thing's name or heading suggests."""
        return {}

    def size(self, thing: Thing) -> int:
        return 1

    def fit(
        self, sheet: Sheet, things: tuple[Thing, ...], bundle: tuple[Thing, ...], inside: int | None
    ) -> tuple[Thing, ...] | None:
        """`things` with a thing and its contents added, or None if there is no room."""
        return (*things, *bundle)

    def overfull(self, sheet: Sheet, things: tuple[Thing, ...]) -> str | None:
        """What holds more than it can, if anything does."""
        return None

    def why_ask(self, view: Viewpoint, thing: Thing, before: Thing | None) -> str | None:
        """Why a player needs the GM's approval to add this thing, or to change it so."""
        return None

    def usefulness(self, thing: Thing) -> int:
        """Menus list the likeliest things first."""
        return thing.bonus

    def traits(self, thing: Thing) -> list[str]:
        return [signed(thing.bonus)] if thing.bonus and not thing.coins else []

    def list_gains(self, things: Sequence[Thing]) -> str:
        return listing(things)

    def load(self, who: Character) -> str:
        """A few words on how much the character carries, for the receipt of a change."""
        return ""


class Standing(NamedTuple):
    """A place in the turn order: the lowest rank goes first."""

    rank: tuple[int, int]
    reason: str

    @staticmethod
    def highest_first(score: int) -> "Standing":
        return Standing((0, -score), str(score))


class TurnRules(ABC):
    ORDER: str
    """The reason for the turn order, in a few words."""

    NPC_SCORE = "score"
    FOE = "NPC"

    @abstractmethod
    def standing(self, move: Move, who: Character) -> Standing: ...

    def npc_standing(self, npc: Foe) -> Standing:
        return Standing.highest_first(npc.score)

    def condition(self, view: Viewpoint, who: Character) -> list[str]:
        return [peril.part.NOUN for peril in view.perils(who)[:1]]

    def arrives(self, move: Move, who: Character) -> None:
        """From a file, in whatever state they were saved."""

    def turn_begins(self, move: Move, who: Character) -> None: ...
    def round_ends(self, move: Move) -> None: ...
    def time_passes(self, move: Move, seconds: int) -> None: ...

    def turns_stop(self, move: Move) -> None: ...
    def encounter_ends(self, move: Move) -> None: ...


class Outfit(NamedTuple):
    """What Quick start gives a new character."""

    sheet: Sheet
    things: Sequence[Thing]
    calling: str = ""


class Switch(NamedTuple):
    """A house rule that is on or off."""

    description: str
    glossary: Mapping[str, str] = {}
    """The words that replace the game's terms while it is on."""


class Ruleset(Struct, frozen=True):
    key: str
    title: str
    parts: Sequence[type[Part]]
    """The records that the game stores, at most one for each marker."""
    new_sheet: Callable[[], Sheet]
    hit: Callable[[Move, Character | Foe, Given, str], None]
    """Lands a `/hit`, given the game's own options and the reason."""
    checks: CheckRules
    turns: TurnRules
    gear: GearRules = GearRules()
    foes: FoeRules = FoeRules()
    outfit: Callable[[Move, Character], Outfit] | None = None
    switches: Mapping[str, Switch] = {}
