"""What a character does often: their last action, and the favourites that their player saves."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import clean, read_name
from bot.rules.core import Move, NextStep, Viewpoint, names
from bot.rules.model import Character, Deed, Favourite, Foe, Panel, Terms
from bot.rules.rolls import checks, rolling


def act(move: Move) -> None:
    """For whoever has the turn, if the actor may act for them; or else for their own character."""
    turns = move.encounter.turns
    seat = next((one for one in turns.seats if one.id == turns.current), None) if turns else None
    if seat and seat.npc and move.is_gm:
        return move.prompt(NextStep.NPC_PANEL, seat.id)
    if seat is None and move.is_gm and not move.active_character():
        raise TooLate(0, "It is nobody's turn now.")
    is_theirs = seat and not seat.npc and move.controls(move.anyone(seat.id))
    who = move.character(seat.id if seat and is_theirs else None)
    if move.perils(who) or not move.allows(move.rules.checks.before_roll, who):
        return move.prompt(NextStep.OWN_PAGE, who.id)
    usual = move.rules.checks.usual_approach(who)
    deed = who.last_deed or Deed(usual, Terms())
    approach = rolling.rethink(move, who, deed.approach)
    if len(approach.things) < len(deed.approach.things):  # it is no longer the action of that name
        deed = replace(deed, reason="")
        approach = approach if approach.things or not usual.things else usual
    terms = _with_likely_target(move, deed, is_first=who.last_deed is None)
    return rolling.open_panel(move, who, approach, terms, reason=deed.reason)


def targets(view: Viewpoint) -> list[Foe]:
    return [foe for foe in view.public().foes if view.rules.checks.can_aim_at(foe)]


def favourites(view: Viewpoint, who: Character) -> list[Favourite]:
    return [one for one in view.library.favourites if one.character == who.id]


def as_repeated(view: Viewpoint, panel: Panel, deed: Deed) -> Panel | None:
    """The panel set to do this, if it can be done. An attack goes at the panel's target."""
    things = checks.things_used(view, view.anyone(panel.character), deed.approach)
    terms, picked = _with_likely_target(view, deed), panel.terms
    if deed.is_attack and view.target(picked.against) and picked.against != terms.against:
        terms = view.rules.checks.aimed(
            view, replace(terms, against=picked.against, way=picked.way)
        )
    if len(things) < len(deed.approach.things) or (deed.terms.against and not terms.against):
        return None
    return replace(panel, approach=deed.approach, terms=terms, reason=deed.reason)


def is_last_deed(view: Viewpoint, panel: Panel) -> bool:
    """Whether the panel is set to do the same again, if need be to the next in line."""
    last, now = view.anyone(panel.character).last_deed, panel.approach
    return (
        last is not None
        and bool(last.terms.against) == bool(panel.terms.against)
        and (last.approach.trait, last.reason) == (now.trait, panel.reason)
        and {*last.approach.things, *last.approach.edges} == {*now.things, *now.edges}
        and _with_likely_target(view, last) == panel.terms
    )


def repeat(move: Move, panel: Panel, mark: int) -> None:
    """Make the last action or a favourite: whichever the button's `mark` still describes."""
    who = move.character(panel.character)
    for deed in filter(None, [who.last_deed, *(one.deed for one in favourites(move, who))]):
        if (repeated := as_repeated(move, panel, deed)) and mark_of(repeated) == mark:
            return rolling.roll_panel(move, repeated)
    raise TooLate(
        0, "That action or its target has changed since you saw it, so nothing was rolled."
    )


def mark_of(repeated: Panel) -> int:
    return names.digest(repeated.approach, repeated.terms, repeated.reason)


def keep_favourites(move: Move, panel: Panel, name: str, forgotten: Collection[int]) -> None:
    """Save what the panel is set to under this name, if there is one, and forget some others."""
    who = move.character(panel.character)
    if not clean(name) and not forgotten:
        raise Refusal("Nothing was saved. Give the action a name.")
    present = {one.id for one in move.game.characters}
    others = [one for one in move.library.favourites if one.character in present - {who.id}]
    own = [
        one
        for one in favourites(move, who)
        if one.id not in forgotten and names.fold(one.name) != names.fold(name)
    ]
    if clean(name):
        limits.FAVOURITES.require(len(own) + 1, "Pick one to forget.")
        deed = checks.as_deed(move, panel.approach, panel.terms, read_name(name))
        own.append(Favourite(move.new_id(), deed.reason, who.id, deed))
    move.update_library(favourites=(*others, *own))


def _with_likely_target(view: Viewpoint, deed: Deed, is_first: bool = False) -> Terms:
    """The same target while it stands, and then the next NPC. A lone one needs no picking."""
    standing, terms = targets(view), deed.terms
    if any(foe.id == terms.against for foe in standing):
        return terms
    npcs = [foe for foe in standing if foe.group]
    against = npcs[0].id if npcs and (deed.is_attack or (is_first and not npcs[1:])) else None
    if against == terms.against:
        return terms
    return view.rules.checks.aimed(view, replace(terms, against=against, way=0))
