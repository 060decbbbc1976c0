from enum import StrEnum
from typing import Annotated

from bot.rules.basics import limits, marks
from bot.rules.model.base import Count, Named, Note
from bot.rules.model.checks import Deed, Roll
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
    last_deed: Deed | None = None
    dropped_at_death: tuple[int, ...] = ()
    portrait: Annotated[str, limits.LINK] = ""
    pack: Count = 0  # a fingerprint of what Quick start gave them

    def __str__(self) -> str:
        return marks.character(self.id, super().__str__())

    @property
    def alive(self) -> bool:
        return self.status is Status.ALIVE
