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
    GAINED = "gained"
    LOST = "lost"
    RESTORED = "restored"
    SPENT = "spent"
    AWARDS = "awards"
    HARM = "harm"
    INJURIES = "injuries"
    DEATHS = "deaths"
    TURNS = "turns"
    CHARACTERS = "characters"
    STORY = "story"
    SESSIONS = "sessions"
    CAMPAIGN = "campaign"
    IMPORT = "import"
    UNDO = "undo"


class NextStep(Enum):
    """A next step that comes with an event. The interface decides what it looks like."""

    FIRST_CHARACTER = auto()
    EQUIP = auto()
    NEW_CHARACTER = auto()
    LOOT = auto()
    SECOND_THOUGHTS = auto()
    COMPLETE_ROLL = auto()
    TURN = auto()
    END_CHOICE = auto()
    KEEP = auto()
    AWARD = auto()
    GAMES_OWN = auto()
    RULING = auto()
    RIG_AGAIN = auto()
    OWN_PAGE = auto()
    NPC_PANEL = auto()
    NPC_ROLL = auto()
    ENTRY = auto()
    PREPARED = auto()
    PREPARED_LOOT = auto()
    SKIP = auto()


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


class Receipt(Struct, frozen=True):
    """A change that the ledger found. An event tells the story, and this gives the numbers."""

    topic: Topic
    subject: str
    change: str
    """Empty if it is only for the log's filters and the recap."""
    what: str = ""
    """What a recap lists: a line for each thing, with a tab and its id, or an `amount`'s unit."""
    amount: int | None = None
    character: int | None = None
    player: int | None = None
    audience: int = EVERYONE


class Entry(Struct, frozen=True):
    """An event or a receipt, as the journal keeps it."""

    revision: int
    at: int
    topic: str | None
    audience: int
    text: str
    small_print: str
    card: int | None
    people: str
    undone: bool
    what: str | None
    amount: int | None

    @property
    def is_receipt(self) -> bool:
        """If so, `text` is its subject and `small_print` its change."""
        return self.what is not None
