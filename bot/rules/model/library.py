"""What a table keeps for later. Undo never rewinds it, and a move in play doesn't rewrite it."""

from enum import StrEnum
from typing import Annotated

from bot.rules.basics import limits
from bot.rules.model.base import Amount, Named, Note, Record
from bot.rules.model.checks import Deed
from bot.rules.model.parts import FoePart
from bot.rules.model.things import Thing


class Sort(StrEnum):
    NPC = "npc"
    OBSTACLE = "obstacle"
    ITEM = "item"


class Template(Named, frozen=True):
    """An entry of a game's book or a GM's own. It is copied into play when it is used."""

    sort: Sort = Sort.NPC
    note: Note = ""
    score: Amount = 0
    part: FoePart | None = None
    thing: Thing | None = None


class Placing(Record, frozen=True):
    """So many of an NPC or obstacle, and how they come in."""

    id: int
    template: Template
    count: Annotated[int, limits.COMBATANTS] = 1
    hidden: bool = False
    arrives: Annotated[int, limits.ARRIVAL] = 1


class Scene(Named, frozen=True):
    """A prepared encounter. Its loot and scraps are the lines of lists, as the GM wrote them."""

    opening: Annotated[str, limits.OPENING] = ""
    placings: tuple[Placing, ...] = ()
    loot: Annotated[tuple[str, ...], limits.NOTE] = ()
    scraps: Annotated[tuple[str, ...], limits.NOTE] = ()


class Favourite(Named, frozen=True):
    character: int
    deed: Deed


class Library(Record, frozen=True):
    templates: tuple[Template, ...] = ()
    scenes: tuple[Scene, ...] = ()
    favourites: tuple[Favourite, ...] = ()


NO_LIBRARY = Library()
"""As a default it is left out of a document, which an equal copy would not be."""
