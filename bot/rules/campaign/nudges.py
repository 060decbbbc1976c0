"""For play by post: one reminder to whoever the table has waited for too long."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from bot.rules.core import GMS, Move, Viewpoint, waiting
from bot.rules.core.times import HOUR
from bot.rules.kitbash import builds
from bot.rules.model import Approval, Call, Campaign, Peril, Request, Roll, Stage
from bot.rules.turns import order

_NUDGED: Final = 0


class Wait(NamedTuple):
    stamp: int
    card: int
    users: tuple[int, ...]
    what: str


def watch(move: Move) -> None:
    """Note when each wait began. Runs after every move."""
    known = move.setup.nudges
    if move.game.house.nudge_hours:
        since = {wait.stamp: known.get(wait.stamp, move.now) for wait in _waits(move)}
        move.update_setup(nudges=since)
    elif known:
        move.update_setup(nudges={})


def next_due(campaign: Campaign) -> int | None:
    began = [since for since in campaign.setup.nudges.values() if since != _NUDGED]
    return min(began) + campaign.game.house.nudge_hours * HOUR if began else None


def nudge(move: Move) -> None:
    overdue = move.now - move.game.house.nudge_hours * HOUR
    for wait in _waits(move):
        if _NUDGED < move.setup.nudges.get(wait.stamp, _NUDGED) <= overdue:
            move.update_setup(nudges=move.setup.nudges | {wait.stamp: _NUDGED})
            text = f"⏰ The table is waiting: {wait.what}."
            move.say(None, text, ping=wait.users, subject=wait.card)


def _waits(view: Viewpoint) -> Iterator[Wait]:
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
