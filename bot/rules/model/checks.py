from bot.rules.model.base import Record
from bot.rules.model.things import Aspect


class Approach(Record, frozen=True):
    """What a character rolls with: a pool or attribute, things, and the game's own extras."""

    trait: str
    things: tuple[int, ...] = ()
    edges: tuple[str, ...] = ()
    specialization: str = ""


class Terms(Record, frozen=True):
    """What a check is up against. With no difficulty, the target in `against` supplies it."""

    difficulty: int | None = None
    benefits: int = 0
    drawbacks: int = 0
    modifier: int = 0
    time_steps: int = 0
    stunt: bool = False
    against: int | None = None
    aspect: Aspect | None = None
    effect: int = 0

    @property
    def all_benefits(self) -> int:
        return self.benefits + max(self.modifier, 0)

    @property
    def all_drawbacks(self) -> int:
        return self.drawbacks + max(-self.modifier, 0)


class Addend(Record, frozen=True):
    """One line of a score's arithmetic."""

    label: str
    amount: int
    thing: int | None = None


class Check(Record, frozen=True):
    parts: tuple[Addend, ...]
    difficulty: int
    base_difficulty: int
    effect: int = 0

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
    reason: str = ""
    audience: int = 0
    points: int = 0
    dealt: int = 0  # how much of its Effect has been applied
    paid: bool = False
    closed: bool = False
    purpose: str = ""  # for a roll that the rules themselves ask for


class Panel(Record, frozen=True):
    """A roll that a user is still putting together in private."""

    id: int
    user: int
    character: int
    approach: Approach
    terms: Terms
    reason: str = ""
    secret: bool = False
    call: int | None = None
