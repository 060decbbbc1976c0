from enum import StrEnum

from bot.rules.basics import marks
from bot.rules.model.base import Named, Record
from bot.rules.model.checks import Roll
from bot.rules.model.things import Aspect, Thing


class SlotSheet(Record, frozen=True, tag="shit-and-kit", tag_field="game"):
    kit_slots: int = 6
    shit_slots: int = 6


class AdventureSheet(Record, frozen=True, tag="open-adventure", tag_field="game"):
    attributes: dict[str, int]
    mo: str
    mo_score: int = 1
    mo_defense: Aspect = Aspect.BODY
    specializations: tuple[str, ...] = ()
    bonuses: dict[str, int] = {}  # noqa: RUF012 (msgspec copies the default)
    lost: dict[Aspect, int] = {}  # noqa: RUF012
    wounds: dict[Aspect, int] = {}  # noqa: RUF012
    dying_rounds: int | None = None
    unconscious: bool = False


Sheet = SlotSheet | AdventureSheet


class Status(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    RETIRED = "retired"


class Character(Named, frozen=True):
    player: int
    sheet: Sheet
    things: tuple[Thing, ...] = ()
    status: Status = Status.ALIVE
    note: str = ""
    crafts_magic: bool = False
    last_roll: Roll | None = None
    dropped_at_death: tuple[int, ...] = ()

    def __str__(self) -> str:
        return marks.character(self.id, super().__str__())

    @property
    def alive(self) -> bool:
        return self.status is Status.ALIVE
