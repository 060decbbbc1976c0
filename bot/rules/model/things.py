from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Annotated, Final

from msgspec.json import encode
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.model.base import Drawbacks, Named, Note, Record
from bot.rules.model.parts import ThingPart

GROUND: Final = 0
"""Stands where a character's id would, as the holder of what nobody carries."""


class Rigged(Record, frozen=True):
    """What is left of a kitbashed item."""

    uses: Annotated[int, limits.USES]
    left: int
    used: bool = False


class Thing(Named, frozen=True):
    part: ThingPart | None = None
    bonus: int = 1
    holds: Annotated[int, limits.CONTAINER_SLOTS] = 0
    inside: int | None = None
    broken: bool = False
    drawbacks: Drawbacks = 0
    note: Note = ""
    coins: tuple[tuple[str, int], ...] = ()
    rigged: Rigged | None = None
    added_by: int = 0  # the character whose own player brought it in, until either changes hands

    def likeness(self) -> Hashable:
        return self.id if self.holds else encode(replace(self, id=0, inside=None, added_by=0))


def coins_in(things: Iterable[Thing]) -> Counter[str]:
    coins: Counter[str] = Counter()
    for thing in things:
        if thing.coins:
            coins.update(dict(thing.coins))
    return coins
