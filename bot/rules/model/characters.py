from enum import StrEnum

from bot.rules.basics import marks
from bot.rules.model.base import Named, Note
from bot.rules.model.checks import Roll
from bot.rules.model.parts import Sheet
from bot.rules.model.things import Thing


class Status(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    RETIRED = "retired"


class Character(Named, frozen=True):
    player: int
    sheet: Sheet
    things: tuple[Thing, ...] = ()
    status: Status = Status.ALIVE
    note: Note = ""
    crafts_magic: bool = False
    last_roll: Roll | None = None
    dropped_at_death: tuple[int, ...] = ()

    def __str__(self) -> str:
        return marks.character(self.id, super().__str__())

    @property
    def alive(self) -> bool:
        return self.status is Status.ALIVE
