"""NPCs and obstacles in play: revealing, hitting and removing them."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import read_note
from bot.rules.core import EVERYONE, GMS, Given, Move, Ref, Topic, Viewpoint, names
from bot.rules.core.viewpoint import whose
from bot.rules.model import Character, Foe, Named, replacing, without
from bot.rules.turns import adding, arrivals, effects, order, seating

_NOBODY = "There is nobody"


def remove(move: Move, who: Ref) -> None:
    named = names.pick(everyone(move), who, _NOBODY)
    if isinstance(named, Character):
        move.require_control(named)
        order.tell(move, [named], f"{named} leaves the turns.")
        seating.unseat(move, named.id)
        return
    remove_foe(move, named.id)


def remove_foe(move: Move, who: Ref) -> None:
    move.require_gm("remove an NPC")
    members = members_of(move, find_foes(move, who))
    order.tell(move, members, f"{order.name_of(members)} is out of the Encounter.")
    for foe in members:
        if foe.has_card:
            move.say(None, f"{foe} is out of the Encounter.", card=foe.id)
    dismiss(move, *members)


def set_score(move: Move, who: Ref, score: int) -> None:
    move.require_gm("change an NPC")
    members = members_of(move, find_foes(move, who))
    for foe in members:
        put(move, replace(foe, score=limits.AMOUNT.require(score)))
    what = move.rules.turns.NPC_SCORE
    order.tell(
        move, members, f"{order.name_of(members)}'s {what} is now {score}, from the next Round."
    )


def reveal(move: Move, who: Ref) -> None:
    """A group is revealed together, since it shares a turn."""
    move.require_gm("reveal an NPC")
    named = names.pick(hidden(move), who, "There is nothing hidden")
    if named in _reserves(move):
        adding.hasten(move, named.id)
        if not order.is_hidden(members_of(move, named)):
            return
    group = named.group if isinstance(named, Foe) else named.id
    members = [foe for foe in move.foes if foe.id == named.id or (group and foe.group == group)]
    for foe in members:
        put(move, replace(foe, hidden=False))
    move.say(
        Topic.TURNS, f"{order.name_of(members)} is revealed!", card=None if group else named.id
    )


def hit(move: Move, target: Ref, given: Given, reason: str | None = None) -> None:
    move.require_gm("land a hit")
    move.rules.hit(move, find_target(move, target), given, read_note(reason))


def find_target(view: Viewpoint, ref: Ref) -> Character | Foe:
    return names.pick(view.targets, ref, _NOBODY, whose=whose)


def everyone(view: Viewpoint) -> list[Named]:
    """Those in the turn order, and the NPCs and obstacles outside it."""
    if view.encounter.turns:
        return [*order.nameable(view), *(foe for foe in view.foes if foe.group is None)]
    groups = [order.name_of(members) for members in order.occupants(view).values() if members[1:]]
    return [*groups, *view.foes]


def foes_and_groups(view: Viewpoint) -> list[Named]:
    return [named for named in everyone(view) if not isinstance(named, Character)]


def hidden(view: Viewpoint) -> list[Named]:
    lurking = [named for named in everyone(view) if order.is_hidden(members_of(view, named))]
    return [*lurking, *_reserves(view)]


def _reserves(view: Viewpoint) -> list[Named]:
    batches = arrivals.batches(view.encounter.reserves if view.is_gm else ())
    return [Named(first.batch, first.name) for first, *_ in batches]


def find_foes(view: Viewpoint, ref: Ref) -> Named:
    return names.pick(foes_and_groups(view), ref, f"There is no {view.rules.turns.FOE}")


def members_of(view: Viewpoint, named: Named) -> list[Foe]:
    return [foe for foe in view.foes if named.id in (foe.id, foe.group)]


def put(move: Move, foe: Foe) -> None:
    move.update_encounter(foes=replacing(move.encounter.foes, foe))


def tell_of(move: Move, foe: Foe, text: str) -> None:
    card = foe.id if foe.has_card else None
    move.say(Topic.HARM, text, audience=GMS if foe.hidden else EVERYONE, card=card)


def defeat(move: Move, foe: Foe, text: str) -> None:
    tell_of(move, foe, text)
    move.update_encounter(defeated=(*move.encounter.defeated, foe.id))
    dismiss(move, foe)


def dismiss(move: Move, *foes: Foe) -> None:
    """Take foes out of the Encounter. A group's seat goes with its last member."""
    move.update_encounter(foes=without(move.encounter.foes, *(foe.id for foe in foes)))
    for foe in foes:
        effects.clear(move, foe.id)
    remaining = {foe.group for foe in move.encounter.foes}
    for group in {foe.group for foe in foes if foe.group} - remaining:
        seating.unseat(move, group)
