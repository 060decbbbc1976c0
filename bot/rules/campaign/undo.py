"""Undo is a move of its own that brings back an earlier game, so undone dice stay in the log."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import listing, mention
from bot.rules.core import GMS, Event, Move, NextStep, Topic, Viewpoint, waiting
from bot.rules.model import Campaign, Encounter, Foe, Pending, Request, Step


def undoable_step(view: Viewpoint) -> Step:
    step = view.campaign.step
    if step is None:
        raise Refusal("There is nothing to undo.")
    if step.actor != view.actor.id:
        view.require_gm("undo somebody else's move")
    if step.rolled:
        view.require_gm("undo a move that rolled dice")
    return step


def require_earlier(earlier: Campaign | None) -> Campaign:
    if earlier is None:
        raise Refusal(
            f"That move is too far back: the last {limits.UNDO.most} can be undone, or fewer while "
            "this server is at its storage budget. Put it right with a new move."
        )
    return earlier


def undo(move: Move, revision: int, at: int, told: Event | None) -> None:
    """`revision` and `at` name the move that the actor was shown. `told` is what was said of it."""
    step = undoable_step(move)
    if (step.revision, step.at) != (revision, at):
        raise TooLate(0, "That is no longer the latest move, so nothing was undone.")
    opening = f"↩️ {mention(move.actor.id)} undoes"
    if told:
        move.events.append(Event(Topic.UNDO, f"{opening} this: {told.text}", people=told.people))
    else:
        move.say(Topic.UNDO, f"{opening} a move that the table didn't see.", audience=GMS)
    _restore(move, require_earlier(move.earlier), revision)


def back(move: Move, stamp: int) -> None:
    move.require_gm("go back a turn")
    step = move.campaign.step
    if step is None or step.turn != stamp:
        raise Refusal(
            "Something has happened since that turn began. "
            "Use `/undo` a move at a time, or `/initiative goto`."
        )
    move.say(Topic.UNDO, "↩️ The GM goes back a turn.")
    _restore(move, require_earlier(move.earlier), step.revision)


def _restore(move: Move, earlier: Campaign, revision: int) -> None:
    for card in waiting.cards(move.game).keys() - waiting.cards(earlier.game).keys():
        move.say(None, "This was undone.", card=card)
    now, then = move.encounter.turns, earlier.game.encounter.turns
    if then and then.current and (now is None or now.stamp != then.stamp):
        move.say(None, "", next_step=NextStep.TURN)
    if not move.is_gm and (hidden := _hidden_changes(earlier.game.encounter, move.encounter)):
        move.say(Topic.UNDO, f"That puts {listing(hidden)} back as before.", audience=GMS)
    pending = tuple(_as_last_adjusted(move, item) for item in earlier.game.pending)
    game = replace(earlier.game, pending=pending)
    move.campaign = replace(move.campaign, game=game, step=earlier.step)
    move.takes_step = False
    move.undoes = revision


def _hidden_changes(then: Encounter, now: Encounter) -> list[Foe]:
    hidden = (foe for foe in (*then.foes, *now.foes) if foe.hidden)
    changed = {foe.id: foe for foe in hidden if (foe in then.foes) != (foe in now.foes)}
    return list(changed.values())


def _as_last_adjusted(view: Viewpoint, item: Pending) -> Pending:
    """Terms and pledges aren't part of the undone move, unless it took the request a stage on."""
    for now in view.waiting(Request):
        if isinstance(item, Request) and (now.id, now.stage, now.roll) == (
            item.id,
            item.stage,
            item.roll,
        ):
            return now
    return item
