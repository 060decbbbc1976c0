"""What the table is waiting for, and from whom."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.core import GMS, Viewpoint, waiting
from bot.rules.kitbash import builds
from bot.rules.model import Approval, Call, Peril, Request, Roll, Stage
from bot.rules.turns import order


class Wait(NamedTuple):
    stamp: int
    card: int
    users: tuple[int, ...]
    what: str


def of(view: Viewpoint) -> Iterator[Wait]:
    if (turns := view.encounter.turns) and (seat := order.current_seat(turns)):
        who = None if seat.npc else view.anyone(seat.id)
        user = who.player if who and who.sheet.takes_turns() else GMS
        yield Wait(turns.stamp, turns.id, (user,), f"it is {who or 'the GM'}'s turn")
    for item in view.game.pending:
        if isinstance(item, Call):
            users = tuple(view.anyone(one).player for one in item.waiting)
            yield Wait(item.id, item.id, users, "the GM has called for a roll")
            continue
        who = view.anyone(item.character)
        for_gm = f"{who}'s {waiting.describe(item)} needs the GM"
        match item:
            case Request(stage=Stage.REQUESTED | Stage.BOTCHED):
                yield Wait(item.stamp, item.id, (GMS,), for_gm)
            case Request(stage=Stage.OFFERED | Stage.CRAFTING):
                yield Wait(item.stamp, item.id, (who.player,), f"{item} is ready for its roll")
            case Request(roll=Roll(id=stamp)) if not turns and builds.needs_gm_to_finish(
                view, item
            ):
                yield Wait(stamp, item.id, (GMS,), f"{for_gm} to move the clock")
            case Peril(part=part) if part.CHOICE:
                yield Wait(item.id, item.id, (who.player,), f"{who} has a {part.NOUN} to settle")
            case Approval() | Peril():
                yield Wait(item.id, item.id, (GMS,), for_gm)
