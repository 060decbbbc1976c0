"""A finished kitbash: its uses, and the ways that it falls apart."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import because, listing, read_note
from bot.rules.core import EVERYONE, GMS, Move, NextStep, Ref, Topic, Viewpoint, names, waiting
from bot.rules.model import GROUND, Character, Opening, Roll, Spared, Thing
from bot.rules.things import carrying, openings


def wear(move: Move, who: Character, roll: Roll, critical: bool) -> None:
    """Take one use from each kitbash in a check, whatever its result."""
    used = {part.thing for part in roll.check.parts if part.thing}
    for holder in (who.id, GROUND) if used else ():
        for thing in move.things(holder):
            if thing.id not in used or thing.rigged is None:
                continue
            left = thing.rigged.left - 1
            if critical and roll.audience == EVERYONE:
                fall_apart(move, holder, thing, "breaks beyond repair on a Critical Failure")
                _leave_to_gm(move, who, roll, thing)
            elif critical or left == 0:
                # The table sees it go, but isn't told how a hidden roll went.
                why = (
                    "falls apart after its last use" if roll.audience == EVERYONE else "falls apart"
                )
                fall_apart(move, holder, thing, why)
            else:
                carrying.alter(
                    move, holder, replace(thing, rigged=replace(thing.rigged, left=left, used=True))
                )


def fall_apart(move: Move, holder: int, thing: Thing, why: str, alone: bool = True) -> None:
    spill = carrying.destroy(move, holder, thing)
    text, about = f"{thing} {why}.{spill}", _holders(move, holder)
    move.say(
        Topic.LOST,
        text,
        *about,
        card=thing.id,
        next_step=NextStep.RIG_AGAIN if alone else None,
        subject=thing.id,
    )


def end_encounter(move: Move) -> None:
    unused = []
    for holder, thing in list(waiting.kitbashes(move.game)):
        fall_apart(move, *find(move, thing.id), "falls apart as the Encounter ends", alone=False)
        if thing.rigged and not thing.rigged.used:
            unused.append(Spared(replace(thing, inside=None), holder))
    move.update(spared=tuple(unused))
    if unused:
        never_used = listing(spared.thing for spared in unused)
        text = f"Never used: {never_used}. A kitbash is owed one check, so the GM may keep it."
        move.say(None, text, next_step=NextStep.KEEP)


def keep(move: Move, ids: Sequence[int]) -> None:
    """Bring back kitbashes that fell apart unused."""
    move.require_gm("keep a kitbash")
    kept = [one for one in move.game.spared if one.thing.id in ids]
    if not kept or len(kept) != len(ids):
        raise TooLate(0, "That is no longer there to keep. `/kitbash list` shows what is ready.")
    move.update(spared=tuple(one for one in move.game.spared if one not in kept))
    for spared in kept:
        where = (
            "" if carrying.stow_or_drop(move, spared.holder, (spared.thing,)) else ", on the ground"
        )
        text = f"{spared.thing} holds together for one more Encounter{where}."
        move.say(Topic.KITBASH, text, *_holders(move, spared.holder))


def keep_all(move: Move, listed: int | None = None) -> None:
    spared = [one.thing for one in move.game.spared]
    if spared and listed not in (None, names.fingerprint(spared)):
        move.require_gm("keep a kitbash")
        raise TooLate(0, "What there is to keep has changed, so nothing was kept.")
    keep(move, [one.id for one in spared])


def edit_uses(move: Move, ref: Ref, left: int) -> None:
    move.require_gm("change a kitbash's uses")
    holder, thing = find(move, ref)
    assert thing.rigged
    uses = max(thing.rigged.uses, limits.USES.require(left))
    carrying.alter(move, holder, replace(thing, rigged=replace(thing.rigged, uses=uses, left=left)))
    move.say(Topic.KITBASH, f"The GM sets the uses of {thing}.", *_holders(move, holder))


def smash(move: Move, ref: Ref, reason: str | None = None) -> None:
    move.require_gm("break a kitbash")
    fall_apart(move, *find(move, ref), f"breaks beyond repair{because(read_note(reason))}")


def find(view: Viewpoint, ref: Ref) -> tuple[int, Thing]:
    holders = {thing: holder for holder, thing in waiting.kitbashes(view.game)}

    def whose(thing: Thing) -> str:
        return next((f"{who}'s" for who in _holders(view, holders[thing])), "on the ground")

    thing = names.pick(list(holders), ref, "There is no finished kitbash", whose=whose)
    return holders[thing], thing


def _holders(view: Viewpoint, holder: int) -> list[Character]:
    return [] if holder == GROUND else [view.anyone(holder)]


def _leave_to_gm(move: Move, who: Character, roll: Roll, thing: Thing) -> None:
    if not openings.after(move, roll.id):
        missed_by = -move.rules.checks.judge(roll.check, roll.dice).margin
        openings.add(move, Opening(roll.id, who.id, who.id, thing.name, missed_by))
        text = "The GM may name a side effect, or land a hit."
        move.say(
            None,
            text,
            who,
            ping=(GMS,),
            next_step=NextStep.RULING,
            subject=roll.id,
        )
