"""Effects last a number of their bearer's turns, or until the Encounter ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, escape, listing, plural, read_name
from bot.rules.core import Move, Ref, Viewpoint, names
from bot.rules.core.viewpoint import whose
from bot.rules.model import Character, Effect, Foe, Named, without
from bot.rules.turns import order


def borne_by(view: Viewpoint, bearer: int) -> list[Effect]:
    return [effect for effect in view.encounter.effects if effect.bearer == bearer]


def possible_bearers(view: Viewpoint) -> list[Named]:
    groups = [order.name_of(members) for members in order.occupants(view).values() if members[1:]]
    return [*view.targets, *groups]


def described(view: Viewpoint, bearer: int) -> list[str]:
    """Their effects, and the foes that afflict them."""
    borne = [
        escape(effect.name) + (f" ({plural(effect.turns, 'turn')})" if effect.turns else "")
        for effect in borne_by(view, bearer)
    ]
    return [
        *borne,
        *(
            escape(foe.name)
            for foe in view.encounter.foes
            if foe.victim == bearer and not foe.hidden
        ),
    ]


def add(move: Move, who: Ref | None, typed: str, turns: int | None = None) -> None:
    """Naming an effect that the bearer already has sets how long it now lasts."""
    bearers, name = bearers_named(move, who), read_name(typed)
    if turns is not None:
        limits.EFFECT_TURNS.require(turns)
    for bearer in bearers:
        borne = borne_by(move, bearer.id)
        same = [effect.id for effect in borne if names.fold(effect.name) == names.fold(name)]
        limits.EFFECTS.require(len(borne) - len(same) + 1, "End one first, with `remove:True`.")
        effect = Effect(move.new_id(), name, bearer.id, turns)
        move.update_encounter(effects=(*without(move.encounter.effects, *same), effect))
    lasting = f"for {plural(turns, 'turn')}" if turns else "until the Encounter ends"
    order.tell(move, bearers, f"{bold(name)} is on {listing(bearers)} {lasting}.")


def remove(move: Move, who: Ref | None, typed: Ref, turns: int | None = None) -> None:
    if turns is not None:
        raise Refusal("Give `turns` to set how long it lasts, or `remove` to end it now; not both.")
    bearers = bearers_named(move, who)
    borne = [effect for bearer in bearers for effect in borne_by(move, bearer.id)]
    distinct = {names.fold(effect.name): effect for effect in borne}
    named = names.pick(list(distinct.values()), typed, f"On {listing(bearers)} there is no effect")
    ended = [effect.id for effect in borne if names.fold(effect.name) == names.fold(named.name)]
    move.update_encounter(effects=without(move.encounter.effects, *ended))
    order.tell(move, bearers, f"{named} ends on {listing(bearers)}.")


def count_down(move: Move, members: Sequence[Character | Foe]) -> None:
    bearers = {member.id: member for member in members}
    kept = []
    ended: dict[str, list[Character | Foe]] = {}
    for effect in move.encounter.effects:
        if effect.bearer not in bearers or effect.turns is None:
            kept.append(effect)
        elif effect.turns > 1:
            kept.append(replace(effect, turns=effect.turns - 1))
        else:
            ended.setdefault(effect.name, []).append(bearers[effect.bearer])
    move.update_encounter(effects=tuple(kept))
    for name, relieved in ended.items():
        order.tell(move, relieved, f"{bold(name)} ends on {listing(relieved)}.")


def clear(move: Move, bearer: int) -> None:
    others = tuple(effect for effect in move.encounter.effects if effect.bearer != bearer)
    move.update_encounter(effects=others)


def bearers_named(view: Viewpoint, who: Ref | None) -> list[Character | Foe]:
    ref = view.character(None).id if who is None else who
    named = names.pick(possible_bearers(view), ref, "There is nobody", whose=whose)
    members = [named] if isinstance(named, Character | Foe) else order.occupants(view)[named.id]
    for member in members:
        if isinstance(member, Character):
            view.require_control(member)
        else:
            view.require_gm("change the effects on an NPC")
    return members
