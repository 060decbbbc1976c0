"""For play by post: one reminder to whoever the table has waited for too long."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from bot.rules import waiting
from bot.rules.events import GMS
from bot.rules.model import Approval, Call, Campaign, Character, Death, Hit, Request, Stage
from bot.rules.move import Move
from bot.rules.times import HOUR
from bot.rules.turns import order
from bot.rules.view import View

_NUDGED: Final = 0


class Wait(NamedTuple):
    stamp: int
    users: tuple[int, ...]
    what: str
    about: tuple[Character, ...] = ()


def watch(move: Move) -> None:
    """Note when each wait began. Runs after every move."""
    known = move.table.nudges
    if move.game.house.nudge_hours:
        since = {wait.stamp: known.get(wait.stamp, move.now) for wait in _waits(move)}
        move.update_table(nudges=since)
    elif known:
        move.update_table(nudges={})


def next_due(campaign: Campaign) -> int | None:
    began = [since for since in campaign.table.nudges.values() if since != _NUDGED]
    return min(began) + campaign.game.house.nudge_hours * HOUR if began else None


def nudge(move: Move) -> None:
    overdue = move.now - move.game.house.nudge_hours * HOUR
    for wait in _waits(move):
        if _NUDGED < move.table.nudges.get(wait.stamp, _NUDGED) <= overdue:
            move.update_table(nudges=move.table.nudges | {wait.stamp: _NUDGED})
            move.say(None, f"⏰ The table is waiting: {wait.what}.", *wait.about, ping=wait.users)


def _waits(view: View) -> Iterator[Wait]:
    if (turns := view.encounter.turns) and (seat := order.current_seat(turns)):
        if seat.npc:
            yield Wait(turns.stamp, (GMS,), "it is the GM's turn")
        else:
            who = view.anyone(seat.id)
            yield Wait(turns.stamp, (who.player,), f"it is {who}'s turn", (who,))
    for item in view.game.pending:
        if isinstance(item, Call):
            users = tuple({view.anyone(one).player: None for one in item.waiting})
            yield Wait(item.id, users, "the GM has called for a roll")
            continue
        who = view.anyone(item.character)
        what = f"{who}'s {waiting.describe(item)} needs an answer"
        match item:
            case Request(stage=Stage.REQUESTED | Stage.BOTCHED):
                yield Wait(item.stamp, (GMS,), what, (who,))
            case Request(stage=Stage.OFFERED | Stage.CRAFTING):
                yield Wait(item.stamp, (who.player,), what, (who,))
            case Approval() | Death():
                yield Wait(item.id, (GMS,), what, (who,))
            case Hit():
                yield Wait(item.id, (who.player,), what, (who,))
