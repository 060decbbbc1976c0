from typing import Annotated, Final

from bot.rules.basics import limits
from bot.rules.model.base import Amount, Count, Name, Named, Note, Record
from bot.rules.model.parts import EncounterPart, FoePart

ON_CALL: Final = limits.AMOUNT.most
"""Stands for the Round of one who waits in reserve until the GM brings them in."""


class Foe(Named, frozen=True):
    """An NPC, or an obstacle that takes no turns (`group` is None)."""

    group: int | None = None
    group_name: Name = ""
    score: Amount = 0
    hidden: bool = False
    note: Note = ""
    part: FoePart | None = None
    arrives: Annotated[int, limits.AMOUNT] = 0  # the Round, while it is in reserve
    acted: Count = 0  # the id of its latest roll
    aim: int = 0  # whom it went for last
    prepared: bool = False

    @property
    def outlasts_turns(self) -> bool:
        return self.part is not None and self.part.outlasts_turns()

    @property
    def batch(self) -> int:
        """The id that it shares with whoever comes in with it."""
        return self.group or self.id

    @property
    def victim(self) -> int:
        return self.part.victim() if self.part and self.group is None else 0

    @property
    def has_card(self) -> bool:
        """An NPC has a line on the tracker instead, and what is hidden has neither."""
        return self.group is None and not self.hidden


class Effect(Named, frozen=True):
    bearer: int
    turns: Annotated[int | None, limits.EFFECT_TURNS] = None


class Seat(Record, frozen=True):
    """One turn in the order. Its id is a character's, or an NPC group's."""

    id: int
    joined: int
    rank: tuple[int, int]
    reason: Note
    npc: bool = False
    late: bool = False  # joined after its place in this Round had passed


class Turns(Record, frozen=True):
    id: int
    round_length: int
    seats: tuple[Seat, ...]
    current: int | None = None
    stamp: Count = 0
    round: Count = 1
    done: tuple[int, ...] = ()
    delayed: tuple[int, ...] = ()


class Opening(Record, frozen=True):
    """A roll after which the GM may land a hit: on its target, or after a mishap, on its maker."""

    id: int
    character: int
    victim: int
    cause: Name = ""
    missed_by: Count = 0

    @property
    def is_mishap(self) -> bool:
        return self.victim == self.character


class Encounter(Record, frozen=True):
    turns: Turns | None = None
    foes: tuple[Foe, ...] = ()
    effects: tuple[Effect, ...] = ()
    reserves: tuple[Foe, ...] = ()  # nobody but a GM knows of them until they arrive
    scenes: tuple[int, ...] = ()  # the prepared encounters that were started in it
    # These hold for the whole Encounter, even if its turns stop and start again.
    part: EncounterPart | None = None
    places: Annotated[dict[int, int], limits.AMOUNT] = {}  # noqa: RUF012 (msgspec copies it)
    defeated: tuple[int, ...] = ()  # as against foes who were only taken out
    begun: bool = False  # so that it still counts as an Encounter once its turns have stopped
