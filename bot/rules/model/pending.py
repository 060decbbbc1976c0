"""Whatever waits for a person. It is data, so it outlasts a restart, and each has a card."""

from enum import StrEnum
from typing import Annotated

from bot.rules.basics import limits
from bot.rules.model.base import Count, Drawbacks, Named, Note, Record
from bot.rules.model.checks import Approach, Roll, Terms
from bot.rules.model.parts import PerilPart
from bot.rules.model.things import Thing


class Stage(StrEnum):
    REQUESTED = "requested"
    OFFERED = "offered"
    BUILDING = "building"
    CRAFTING = "crafting"  # a normal build, with checks still to make
    BOTCHED = "botched"  # a normal build that failed, until the GM rules on its materials


class Request(Named, frozen=True, tag="kitbash"):
    """A kitbash from the asking until the item exists. The item then takes over its id."""

    character: int
    materials: Note
    approach: Approach
    difficulty: int
    base_step: int
    stage: Stage = Stage.REQUESTED
    stamp: Count = 0
    purpose: Note = ""
    magical: bool = False
    consumes: tuple[int, ...] = ()
    roll_when_approved: bool = False
    cost: Annotated[int, limits.COST] = 1
    uses: Annotated[int, limits.USES] = 3
    aids: tuple[str, ...] = ()
    benefits: Annotated[int, limits.BENEFITS] = 0
    drawbacks: Drawbacks = 0
    shape: str = ""  # one of the game's, if the GM chose another than the usual
    pledges: tuple[int, ...] = ()  # a player's id for each point promised
    roll: Roll | None = None
    started: int = 0
    checks: int = 0
    checks_passed: int = 0
    item_drawbacks: Drawbacks = 1


class Wish(StrEnum):
    ADD = "add"
    EDIT = "edit"
    REPAIR = "repair"


class Approval(Record, frozen=True, tag="approval"):
    id: int
    character: int
    wish: Wish
    things: tuple[Thing, ...]
    why: Note = ""
    price: Note = ""
    any_purse: bool = False


class Peril(Record, frozen=True, tag="peril"):
    """Harm to a character that somebody has yet to settle."""

    id: int
    character: int
    part: PerilPart


class Call(Record, frozen=True, tag="call"):
    id: int
    waiting: tuple[int, ...]
    terms: Terms
    trait: str = ""
    reason: Note = ""
    blind: bool = False
    answered: tuple[int, ...] = ()


Pending = Request | Approval | Peril | Call
