from collections.abc import Hashable
from enum import StrEnum
from typing import Final

from msgspec.json import encode
from msgspec.structs import replace

from bot.rules.model.base import Named, Record

GROUND: Final = 0
"""Stands where a character's id would, as the holder of what nobody carries."""


class Pool(StrEnum):
    KIT = "kit"
    SHIT = "shit"


class Aspect(StrEnum):
    """A group of attributes, and so a type of points, Defense, Armor and Wound."""

    BODY = "body"
    MIND = "mind"
    SPIRIT = "spirit"


class Kind(StrEnum):
    ITEM = "item"
    SPELL = "spell"
    BOOK = "book"
    BADGE = "badge"
    SYMBOL = "symbol"
    CONTRACT = "contract"
    COINS = "coins"


class Rigged(Record, frozen=True):
    """What is left of a kitbashed item."""

    uses: int
    left: int
    used: bool = False


class Thing(Named, frozen=True):
    pool: Pool = Pool.KIT
    kind: Kind = Kind.ITEM
    bonus: int = 1
    slots: int = 1
    holds: int = 0
    inside: int | None = None
    goes_first: bool = False
    broken: bool = False
    effect: int = 0
    armor: int = 0
    armor_type: Aspect = Aspect.BODY
    drawbacks: int = 0
    note: str = ""
    coins: tuple[tuple[str, int], ...] = ()
    rigged: Rigged | None = None
    added_by: int = 0  # the character whose own player brought it into the game

    def likeness(self) -> Hashable:
        return self.id if self.holds else encode(replace(self, id=0, inside=None, added_by=0))
