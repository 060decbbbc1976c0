"""Rolls that leave the GM something to rule on: a hit to land, or a side effect to name."""

from bot.rules.basics import limits
from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import bold, escape, read_name
from bot.rules.core import EVERYONE, GMS, Move, Topic, Viewpoint
from bot.rules.model import Opening, without


def add(move: Move, opening: Opening) -> None:
    kept = without(move.game.openings, opening.id)[1 - limits.OPENINGS.most :]
    move.update(openings=(*kept, opening))


def close(move: Move, roll: int) -> None:
    move.update(openings=without(move.game.openings, roll))


def standing(view: Viewpoint) -> list[Opening]:
    """Those whose maker and victim are still there, as far as the viewer may know."""
    there = {one.id for one in view.targets} if view.game.openings else set()
    return [one for one in view.game.openings if {one.character, one.victim} <= there]


def after(view: Viewpoint, roll: int) -> Opening | None:
    return next((one for one in standing(view) if one.id == roll), None)


def awaiting_gm(view: Viewpoint, roll: int) -> Opening:
    view.require_gm("rule on a roll")
    if opening := after(view, roll):
        return opening
    raise TooLate(0, "That is already settled, or whoever it was for is gone.")


def land_hit(move: Move, roll: int) -> None:
    """In a game whose hits have an amount, a mishap does what the roll missed by."""
    opening = awaiting_gm(move, roll)
    who, victim = move.anyone(opening.character), move.target(opening.victim)
    assert victim
    close(move, roll)
    text = (
        f"{bold(opening.cause)} takes it out on {who}."
        if opening.is_mishap
        else f"{who} lands the hit."
    )
    audience = GMS if move.is_hidden(victim.id) else EVERYONE
    move.say(Topic.HARM, text, who, card=roll, audience=audience)
    amount = min(opening.missed_by, limits.AMOUNT.most)
    move.rules.hit(
        move, victim, {"amount": amount} if move.rules.foes.HIT_AMOUNTS else {}, opening.cause
    )


def name_side_effect(move: Move, roll: int, typed: str) -> None:
    opening, effect = awaiting_gm(move, roll), read_name(typed, limits.NOTE)
    close(move, roll)
    text = f"As {bold(opening.cause)} fails: {escape(effect)}"
    move.say(Topic.KITBASH, text, move.anyone(opening.character), card=roll)


def let_pass(move: Move, roll: int) -> None:
    awaiting_gm(move, roll)
    close(move, roll)
    move.confide("Nothing more comes of that roll.")
