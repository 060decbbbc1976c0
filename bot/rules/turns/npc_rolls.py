"""An NPC acts: one member of a group, or all of them at once."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.core import Move, NextStep, Topic, Viewpoint, names
from bot.rules.model import Character, Foe, Roll
from bot.rules.rolls import checks
from bot.rules.turns import foes


def members(view: Viewpoint, group: int) -> list[Foe]:
    view.require_gm("act for an NPC")
    if found := [foe for foe in view.foes if foe.group == group]:
        return found
    raise TooLate(0, "That NPC is out of the Encounter.")


def yet_to_act(view: Viewpoint, group: int) -> list[Foe]:
    """On the group's turn. Ids and stamps come from one counter, so they can be compared."""
    turns = view.encounter.turns
    began = turns.stamp if turns and view.has_turn(group) else 2**53
    return [foe for foe in members(view, group) if foe.acted < began]


def stamp_of(view: Viewpoint, group: int) -> int:
    """One press is one roll."""
    acts = view.rules.foes.acts
    return names.digest(*((foe.id, foe.acted, acts(view, foe)) for foe in members(view, group)))


def act(
    move: Move, group: int, actors: Collection[int], index: int, targets: Sequence[int], shown: int
) -> None:
    """Several who act at once share the targets out in order."""
    if shown != stamp_of(move, group):
        raise TooLate(0, "That has changed since you saw it, so nothing was rolled.")
    if not {*targets} <= {one.id for one in move.rules.foes.prey(move)}:
        raise TooLate(0, "A target is gone, so nothing was rolled.")
    acting = [foe for foe in members(move, group) if foe.id in actors]
    for place, npc in enumerate(acting):
        standing = [one for id in targets if (one := move.target(id))]
        if targets and not standing:
            break
        first = place % max(1, len(standing))
        aims = [*standing[first:], *standing[:first]]
        npc = replace(npc, acted=move.new_id(), aim=aims[0].id if aims else npc.aim)
        foes.put(move, npc)
        move.rules.foes.act(move, npc, index, aims)


def require_target(targets: Sequence[Character | Foe]) -> Character | Foe:
    if not targets:
        raise Refusal("That action needs a target. Pick one, then press it again.")
    return targets[0]


def report(
    move: Move, npc: Foe, roll: Roll, deed: str, target: Character | Foe | None = None
) -> None:
    """The table sees a hidden NPC's dice, but not its name or what it does."""
    aim = f" {target}" if target else ""
    opening = (
        f"Something hidden {'goes for' if target else 'acts'}" if npc.hidden else f"{npc} {deed}"
    )
    when = "" if npc.hidden else checks.out_of_turn(move, npc.group)
    move.say(
        Topic.ROLLS,
        f"🎲 {opening}{aim}{when}: {checks.verdict(move, roll)}",
        *([target] if isinstance(target, Character) else []),
        small_print=checks.arithmetic(move, roll),
        next_step=NextStep.NPC_ROLL,
        subject=npc.group or 0,
    )
