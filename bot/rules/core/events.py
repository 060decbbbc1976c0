"""What a move tells the table, and what the journal keeps of it."""

from enum import Enum, StrEnum, auto
from typing import Final

from msgspec import Struct

from bot.rules.model import Die

EVERYONE: Final = 0
GMS: Final = 1
"""Audiences. Any other is a user's id: that user and the GMs."""


class Topic(StrEnum):
    ROLLS = "rolls"
    ITEMS = "items"
    KITBASH = "kitbash"
    BUILT = "built"
    LOST = "lost"
    SPENT = "spent"
    AWARDS = "awards"
    HARM = "harm"
    DEATHS = "deaths"
    TURNS = "turns"
    CHARACTERS = "characters"
    STORY = "story"
    SESSIONS = "sessions"
    CAMPAIGN = "campaign"
    UNDO = "undo"


class NextStep(Enum):
    """A next step that comes with an event. The interface decides what it looks like."""

    FIRST_CHARACTER = auto()
    EQUIP = auto()
    NEW_CHARACTER = auto()
    LOOT = auto()
    SECOND_THOUGHTS = auto()
    PEEK = auto()
    COMPLETE_ROLL = auto()
    TURN = auto()
    END_CHOICE = auto()
    KEEP = auto()
    AWARD = auto()
    GAMES_OWN = auto()


class Event(Struct, frozen=True):
    topic: Topic | None
    """None keeps it out of the log: a card's adjustment, or a private prompt."""
    text: str
    audience: int = EVERYONE
    character: int | None = None
    people: tuple[int, ...] = ()
    card: int | None = None
    """The card that shows this event. It is said aloud only where that card isn't the reply."""
    dice: tuple[Die, ...] = ()
    ping: tuple[int, ...] = ()
    """Users, or GMS, who must act next."""
    next_step: NextStep | None = None
    subject: int = 0
    small_print: str = ""
