"""NPCs and obstacles: adding, revealing, hitting and removing them."""

from itertools import count as counting

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import read_name, read_note
from bot.rules.core import EVERYONE, GMS, Given, Move, Ref, Topic, Viewpoint, names
from bot.rules.core.viewpoint import whose
from bot.rules.model import Character, Foe, Named, replacing, without
from bot.rules.turns import effects, flow, order, seating

_NOBODY = "There is nobody"


def add(
    move: Move,
    name: str,
    score: int,
    count: int = 1,
    hidden: bool = False,
    given: Given | None = None,
) -> None:
    """Add an NPC, or a group that shares one turn. They can wait for the turns to start."""
    move.require_gm("add an NPC")
    if count < 1:
        raise Refusal("Give a `count` of 1 or more.")
    flow.require_room(move, count)
    part, group, name = move.rules.turns.read_npc(move, given or {}), move.new_id(), read_name(name)
    model = Foe(group, name, group, name, limits.AMOUNT.require(score), hidden, part=part)
    members = [replace(model, id=move.new_id(), name=one) for one in _numbered(move, model, count)]
    move.update_encounter(foes=(*move.encounter.foes, *members))
    running = move.encounter.turns is not None
    joins = (
        f"joins the turns{seating.insert(move, group)}" if running else "will join when turns start"
    )
    size = f" ×{count}" if count > 1 else ""
    secretly = ", hidden from the players," if hidden else ""
    order.tell(move, members, f"{order.name_of(members)}{size}{secretly} {joins}.")
    if running:
        seating.wake(move)


def remove(move: Move, who: Ref) -> None:
    named = names.pick(everyone(move), who, _NOBODY)
    if isinstance(named, Character):
        move.require_control(named)
        order.tell(move, [named], f"{named} leaves the turns.")
        seating.unseat(move, named.id)
        return
    move.require_gm("remove an NPC")
    members = members_of(move, named)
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
    return [named for named in everyone(view) if order.is_hidden(members_of(view, named))]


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


def _numbered(view: Viewpoint, model: Foe, count: int) -> list[str]:
    """Numbers go on from those in play, but never skip a hidden one's: that would give it away."""
    taken = {foe.name.casefold() for foe in view.foes if model.hidden or not foe.hidden}
    if count == 1 and model.name.casefold() not in taken:
        return [model.name]
    stem = model.name[: limits.NAME.most - 4].rstrip()
    numbered = (f"{stem} {number}" for number in counting(1 + (count == 1)))
    free = (name for name in numbered if name.casefold() not in taken)
    return [next(free) for _ in range(count)]
