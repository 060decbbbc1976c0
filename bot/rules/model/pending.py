"""Whatever waits for a person. It is data, so it outlasts a restart, and each has a card."""

from enum import StrEnum

from bot.rules.model.base import Named, Record
from bot.rules.model.checks import Approach, Roll, Terms
from bot.rules.model.things import Pool, Thing


class Stage(StrEnum):
    REQUESTED = "requested"
    OFFERED = "offered"
    BUILDING = "building"
    CRAFTING = "crafting"  # a normal build, with checks still to make
    BOTCHED = "botched"  # a normal build that failed, until the GM rules on its materials


class Request(Named, frozen=True, tag="kitbash"):
    """A kitbash from the asking until the item exists. The item then takes over its id."""

    character: int
    materials: str
    approach: Approach
    difficulty: int
    base_step: int
    stage: Stage = Stage.REQUESTED
    stamp: int = 0
    purpose: str = ""
    magical: bool = False
    consumes: tuple[int, ...] = ()
    roll_when_approved: bool = False
    cost: int = 1
    uses: int = 3
    aids: tuple[str, ...] = ()
    benefits: int = 0
    drawbacks: int = 0
    pool: Pool = Pool.KIT
    bonus: int = 1
    pledges: tuple[int, ...] = ()  # a player's id for each point promised
    roll: Roll | None = None
    started: int = 0
    checks: int = 0
    checks_passed: int = 0
    item_drawbacks: int = 1


class Wish(StrEnum):
    ADD = "add"
    EDIT = "edit"
    REPAIR = "repair"


class Approval(Record, frozen=True, tag="approval"):
    id: int
    character: int
    wish: Wish
    things: tuple[Thing, ...]
    why: str = ""
    price: str = ""
    any_pool: bool = False


class Hit(Record, frozen=True, tag="hit"):
    id: int
    character: int
    eligible: tuple[int, ...]
    reason: str = ""


class Death(Record, frozen=True, tag="death"):
    """A Dying character whose fate is with the GM."""

    id: int
    character: int


class Call(Record, frozen=True, tag="call"):
    id: int
    waiting: tuple[int, ...]
    terms: Terms
    trait: str = ""
    reason: str = ""
    blind: bool = False
    answered: tuple[int, ...] = ()


Pending = Request | Approval | Hit | Death | Call
