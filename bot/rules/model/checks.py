from typing import Annotated

from bot.rules.basics import limits
from bot.rules.model.base import Count, Drawbacks, Name, Note, Record
from bot.rules.model.parts import CheckPart, RollPart, TermsPart


class Approach(Record, frozen=True):
    """What a character rolls with: one of the game's traits, things, and any of its edges."""

    trait: str
    things: tuple[int, ...] = ()
    edges: tuple[str, ...] = ()
    detail: Name = ""  # the player's own name for an edge


class Terms(Record, frozen=True):
    """What a check is up against. With no difficulty, the target in `against` supplies it."""

    difficulty: int | None = None
    benefits: Annotated[int, limits.BENEFITS] = 0
    drawbacks: Drawbacks = 0
    modifier: Annotated[int, limits.MODIFIER] = 0
    time_steps: int = 0
    manner: str = ""  # one of the game's, for a check that is out of the ordinary
    against: int | None = None
    way: int = 0  # which of the target's named actions, counted from 1
    part: TermsPart | None = None

    @property
    def all_benefits(self) -> int:
        return self.benefits + max(self.modifier, 0)

    @property
    def all_drawbacks(self) -> int:
        return self.drawbacks + max(-self.modifier, 0)


class Addend(Record, frozen=True):
    """One line of a score's arithmetic."""

    label: Note
    amount: Annotated[int, limits.Limit("A part of a score", 10_000, least=-10_000)]
    thing: int | None = None


class Check(Record, frozen=True):
    parts: tuple[Addend, ...]
    difficulty: Count
    base_difficulty: int
    part: CheckPart | None = None

    @property
    def score(self) -> int:
        return sum(part.amount for part in self.parts)


class Die(Record, frozen=True, array_like=True):
    sides: int
    face: int


class Outcome(Record, frozen=True):
    margin: int
    critical: bool = False

    @property
    def success(self) -> bool:
        return self.margin >= 0


class Roll(Record, frozen=True):
    id: int
    trait: str
    terms: Terms
    check: Check
    dice: tuple[Die, ...]
    reason: Note = ""
    audience: int = 0
    points: Count = 0
    part: RollPart | None = None


class Deed(Record, frozen=True):
    """A check that can be asked for again."""

    approach: Approach
    terms: Terms
    reason: Note = ""
    is_attack: bool = False  # on an NPC, so that any other will do once that one is gone


class Panel(Record, frozen=True):
    """A roll as its private panel opened. What is picked afterwards stays in the panel's menus."""

    id: int
    user: int
    character: int
    approach: Approach
    terms: Terms
    reason: str = ""
    secret: bool = False
    call: int | None = None
