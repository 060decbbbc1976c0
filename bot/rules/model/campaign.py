from typing import Annotated

from msgspec import field

from bot.rules.basics import limits
from bot.rules.model.base import Amount, Count, Named, Note, Record
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter, Opening
from bot.rules.model.library import NO_LIBRARY, Library
from bot.rules.model.pending import Pending
from bot.rules.model.setup import Setup
from bot.rules.model.things import Thing


class HouseRules(Record, frozen=True):
    starting_points: Amount = 5
    switches: tuple[str, ...] = ()  # those of the game's own that are on
    nudge_hours: Annotated[int, limits.NUDGE_HOURS] = 0


class Player(Record, frozen=True):
    id: int
    points: Count
    active: int | None = None


class Spared(Record, frozen=True):
    """A kitbash that fell apart unused, which the GM may still keep."""

    thing: Thing
    holder: int


class Recipe(Named, frozen=True):
    """A kitbash as this table last agreed it. Its id is that kitbash's."""

    character: int
    materials: Note  # blank if they were only the things that it used up
    used_up: Annotated[tuple[str, ...], limits.NAME]
    difficulty: int
    cost: Annotated[int, limits.COST]
    uses: Annotated[int, limits.USES]
    purpose: Note = ""
    shape: str = ""


class Game(Record, frozen=True):
    """All that undo rewinds."""

    house: HouseRules = field(default_factory=HouseRules)
    players: tuple[Player, ...] = ()
    characters: tuple[Character, ...] = ()
    ground: tuple[Thing, ...] = ()
    pending: tuple[Pending, ...] = ()
    encounter: Encounter = field(default_factory=Encounter)
    clock: Count = 0
    session: Count = 0
    encounters_ended: Count = 0
    award_due: Amount = 0
    adventure_ended: Count = 0  # a stamp of the latest ending
    bans: Annotated[tuple[str, ...], limits.NAME] = ()
    spared: tuple[Spared, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    openings: tuple[Opening, ...] = ()
    loot_due: tuple[int, ...] = ()  # prepared encounters that were run, until it is handed out


class Step(Record, frozen=True):
    """The latest move that undo would take back."""

    depth: int
    revision: int
    actor: int
    rolled: bool = False
    turn: int | None = None
    at: int = 0  # a restored backup uses its revisions again, but not their times


class Campaign(Record, frozen=True):
    id: int
    setup: Setup
    game: Game
    revision: int = 0
    next_id: int = 1
    step: Step | None = None
    library: Library = NO_LIBRARY

    @property
    def depth(self) -> int:
        return self.step.depth if self.step else 0
