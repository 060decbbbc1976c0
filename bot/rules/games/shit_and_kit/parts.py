"""What Shit & Kit stores of its own, and its words."""

from enum import StrEnum
from typing import Annotated, Final

from bot.rules.basics import limits, marks
from bot.rules.model import Record
from bot.rules.model.base import Note
from bot.rules.model.parts import PerilPart, Sheet, ThingPart

SHIT: Final = marks.term("Shit")
TITLE: Final = f"{SHIT} & Kit"
TRUST_PLAYERS: Final = "trust_players"
KIT_HELPS_SHIT: Final = "kit_helps_shit"


class Pool(StrEnum):
    KIT = "kit"
    SHIT = "shit"

    @property
    def word(self) -> str:
        return SHIT if self is Pool.SHIT else "Kit"


class Kind(StrEnum):
    ITEM = "item"
    SPELL = "spell"
    BOOK = "book"
    BADGE = "badge"
    SYMBOL = "symbol"
    CONTRACT = "contract"


class SlotSheet(Record, Sheet, frozen=True):
    kit_slots: Annotated[int, limits.POOL_SLOTS] = 6
    shit_slots: Annotated[int, limits.POOL_SLOTS] = 6

    def favour(self) -> str:
        return "" if self == SlotSheet() else "whose slots were changed"


class Item(Record, ThingPart, frozen=True):
    pool: Pool = Pool.KIT
    kind: Kind = Kind.ITEM
    slots: Annotated[int, limits.THING_SLOTS] = 1
    goes_first: bool = False


class Hit(Record, PerilPart, frozen=True):
    NOUN = "hit"
    CHOICE = "sacrifice something, or die"

    eligible: tuple[int, ...]
    reason: Note = ""
