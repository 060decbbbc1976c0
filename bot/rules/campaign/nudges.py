"""For play by post: a reminder to whoever the table waits for, and then a second to the GM.

`Setup.nudges` holds when each wait began. After the first reminder it holds the time of that,
negated, and after the second, 0.
"""

from bot.rules.basics.refusal import TooLate
from bot.rules.campaign import waits
from bot.rules.core import GMS, Move, NextStep, Viewpoint, waiting
from bot.rules.core.times import HOUR
from bot.rules.model import Approval, Call, Campaign, Request, Turns
from bot.rules.rolls import calls
from bot.rules.turns import flow


def watch(move: Move) -> None:
    """Note when each wait began. Runs after every move."""
    known = move.setup.nudges
    if move.game.house.nudge_hours:
        since = {wait.stamp: known.get(wait.stamp, move.now) for wait in waits.of(move)}
        move.update_setup(nudges=since)
    elif known:
        move.update_setup(nudges={})


def next_due(campaign: Campaign) -> int | None:
    began = [abs(since) for since in campaign.setup.nudges.values() if since]
    return min(began) + campaign.game.house.nudge_hours * HOUR if began else None


def nudge(move: Move) -> None:
    overdue = move.now - move.game.house.nudge_hours * HOUR
    for wait in waits.of(move):
        since = move.setup.nudges.get(wait.stamp, 0)
        if not since or abs(since) > overdue:
            continue
        move.update_setup(nudges=move.setup.nudges | {wait.stamp: -move.now if since > 0 else 0})
        if since > 0:
            move.say(
                None, f"⏰ The table is waiting: {wait.what}.", card=wait.card, ping=wait.users
            )
        else:
            text = f"⏰ The table is still waiting, after a reminder: {wait.what}."
            move.say(
                None, text, card=wait.card, ping=(GMS,), next_step=NextStep.SKIP, subject=wait.stamp
            )


def can_skip(view: Viewpoint, card: int) -> bool:
    """Harm, and work that is paid for, can't be passed over: a GM settles those on the card."""
    subject = waiting.cards(view.game).get(card)
    is_unpaid = isinstance(subject, Request) and subject.stage in waiting.UNPAID
    return is_unpaid or isinstance(subject, Turns | Call | Approval)


def skip(move: Move, stamp: int) -> None:
    move.require_gm("skip what the table waits for")
    wait = next((one for one in waits.of(move) if one.stamp == stamp), None)
    if wait is None or not can_skip(move, wait.card):
        raise TooLate(0, "The table has moved on since, so nothing was skipped.")
    match waiting.cards(move.game)[wait.card]:
        case Turns():
            flow.end_turn(move, stamp)
        case Call():
            calls.close(move, wait.card)
        case _:
            waiting.withdraw(move, wait.card)
