from bot.rules.model.base import Named, Record
from bot.rules.model.things import Aspect


class Foe(Named, frozen=True):
    """An NPC, or a Challenge that takes no turns (`group` is None)."""

    group: int | None = None
    group_name: str = ""
    score: int = 0
    hidden: bool = False
    points: int = 0
    full_points: int = 0
    defenses: dict[Aspect, int] = {}  # noqa: RUF012 (msgspec copies the default)
    armor: dict[Aspect, int] = {}  # noqa: RUF012
    resists: tuple[Aspect, ...] = ()
    immune: tuple[Aspect, ...] = ()
    escalating: int = 0
    rounds_left: int | None = None
    note: str = ""

    @property
    def has_card(self) -> bool:
        """An NPC has a line on the tracker instead, and what is hidden has neither."""
        return self.group is None and not self.hidden


class Effect(Named, frozen=True):
    bearer: int
    turns: int | None = None


class Seat(Record, frozen=True):
    """One turn in the order. Its id is a character's, or an NPC group's."""

    id: int
    joined: int
    rank: tuple[int, int]
    reason: str
    npc: bool = False
    late: bool = False  # joined after its place in this Round had passed


class Turns(Record, frozen=True):
    id: int
    round_length: int
    seats: tuple[Seat, ...]
    current: int | None = None
    stamp: int = 0
    round: int = 1
    done: tuple[int, ...] = ()
    delayed: tuple[int, ...] = ()


class Encounter(Record, frozen=True):
    turns: Turns | None = None
    foes: tuple[Foe, ...] = ()
    effects: tuple[Effect, ...] = ()
    # These hold for the whole Encounter, even if its turns stop and start again.
    reactions: dict[int, int] = {}  # noqa: RUF012
    places: dict[int, int] = {}  # noqa: RUF012
    begun: bool = False  # so that it still counts as an Encounter once its turns have stopped
