"""The ways to ask for a check: all at once in a command, or step by step on a private panel."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import read_note
from bot.rules.core import EVERYONE, Move, NextStep, Ref, Viewpoint, names, waiting
from bot.rules.model import GROUND, Addend, Approach, Call, Character, Check, Foe, Panel, Terms
from bot.rules.rolls import calls, checks


class Intent(Struct, frozen=True):
    """A check as it was typed."""

    command: str
    trait: str | None
    difficulty: str | None
    using: tuple[Ref | None, ...] = ()
    terms: Terms = Terms()
    edges: tuple[str, ...] = ()
    detail: str = ""
    reason: str | None = None
    secret: bool = False
    against: Ref | None = None


def require_command(view: Viewpoint, intent: Intent) -> None:
    if intent.command != view.rules.checks.COMMAND:
        raise Refusal(
            f"This campaign plays {view.rules.title}. Use `/{view.rules.checks.COMMAND}`."
        )


def read_terms(view: Viewpoint, intent: Intent) -> Terms:
    rules = view.rules.checks
    difficulty = None if intent.difficulty is None else rules.read_difficulty(intent.difficulty)
    intent.terms.vet()
    if intent.against is None:
        return replace(intent.terms, difficulty=difficulty)
    target = names.pick(view.foes, intent.against, f"There is no {view.rules.turns.FOE}")
    return replace(intent.terms, difficulty=difficulty, against=target.id)


def roll(move: Move, intent: Intent, character: Ref | None = None) -> None:
    """Roll at once if enough was said, or else open the panel with what was."""
    require_command(move, intent)
    who, rules = move.character(character), move.rules.checks
    things = checks.read_things(move, who, intent.using)
    if intent.trait is not None:
        trait = rules.read_trait(intent.trait)
    else:
        trait = rules.trait_for(things[0]) if things else rules.USUAL_TRAIT
    ids = tuple(thing.id for thing in things)
    detail = read_note(intent.detail, limits.NAME)
    approach = Approach(trait or rules.usual_approach(who).trait, ids, intent.edges, detail)
    for thing in things:
        if why := rules.why_no_help(move, thing, approach.trait):
            raise Refusal(f"{thing} doesn't help a {rules.TRAITS[approach.trait]} roll: {why}")
    terms, reason = read_terms(move, intent), read_note(intent.reason)
    # A public reply would show the command as typed, with a hidden target's name in it.
    secret = intent.secret or move.is_hidden(terms.against)
    chosen = intent.trait is not None or rules.USUAL_TRAIT
    if chosen and (terms.difficulty is not None or intent.terms.against):
        checks.make(move, who, approach, terms, reason, audience(move, secret))
    else:
        open_panel(move, who, approach, terms, reason=reason, secret=secret)


def use_kitbash(move: Move, card: int) -> None:
    for holder, thing in waiting.kitbashes(move.game):
        if thing.id == card:
            return use(move, move.character(None if holder == GROUND else holder).id, card)
    raise TooLate(card, "That kitbash is gone.")


def use(move: Move, character: int, thing: int = 0) -> None:
    """Open the panel, with this thing picked if there is one."""
    rules = move.rules.checks
    roll(move, Intent(rules.COMMAND, None, None, (thing or None,)), character)


def take_on(move: Move, target: int, way: int = 0, character: int = 0) -> None:
    """Open the panel against an obstacle, by one of its named actions."""
    who, foe, rules = move.character(character or None), move.target(target), move.rules.checks
    if not isinstance(foe, Foe):
        raise TooLate(target, "That is over.")
    approach = Approach(rules.trait_against(foe, way) or rules.usual_approach(who).trait)
    terms = rules.aimed(move, Terms(against=target, way=way))
    open_panel(move, who, approach, terms, secret=foe.hidden)


def answer_call(move: Move, card: int, at_once: bool) -> None:
    call = move.pending(Call, card)
    who = calls.next_to_answer(move, call)
    trait = call.trait or move.rules.checks.USUAL_TRAIT
    # A GM sees the panel first, as it names whom they are about to roll for.
    if at_once and trait and who.player == move.actor.id:
        calls.answer(move, call, who, Approach(trait))
    else:
        approach = Approach(trait or next(iter(move.rules.checks.TRAITS)))
        open_panel(move, who, approach, call.terms, reason=call.reason, call=card)


def panel_of(view: Viewpoint, panel_id: int) -> Panel:
    for panel in view.setup.panels:
        if panel.id == panel_id and panel.user == view.actor.id:
            return panel
    raise Refusal("That panel has been rolled or replaced. Open a new one to roll again.")


def rethink(
    view: Viewpoint,
    who: Character,
    approach: Approach,
    trait: str | None = None,
    edges: Sequence[str] | None = None,
    things: Sequence[int] = (),
    among: range = range(0),
) -> Approach:
    """The approach after one menu changed. A menu of things speaks only for the ids `among`."""
    rules = view.rules.checks
    if trait is not None:
        approach = replace(approach, trait=rules.read_trait(trait))
    if edges is not None:
        approach = replace(approach, edges=tuple(edge for edge in rules.EDGES if edge in edges))
    wanted = (*(thing for thing in approach.things if thing not in among), *things)
    usable = checks.things_used(view, who, replace(approach, things=wanted))
    return replace(approach, things=tuple(thing.id for thing in usable))


def roll_panel(move: Move, panel: Panel, shown: int | None = None) -> None:
    """`panel` is the stored one with the choices that its menus showed, and `shown` its stamp."""
    who, approach = move.character(panel.character), panel.approach
    if len(checks.things_used(move, who, approach)) != len(approach.things):
        raise TooLate(0, "Something that you picked is gone or broken now.")
    if panel.call is None and panel.terms.against and not move.target(panel.terms.against):
        raise TooLate(0, "The target is gone, so nothing was rolled.")
    if shown not in (None, stamp_of(move.rules.checks.size_up(move, who, approach, panel.terms))):
        raise TooLate(0, "The odds have changed, so nothing was rolled.")
    _keep(move, None)
    if panel.call is not None:
        return calls.answer(move, move.pending(Call, panel.call), who, approach)
    return checks.make(move, who, approach, panel.terms, panel.reason, audience(move, panel.secret))


def stamp_of(check: Check) -> int:
    return names.digest(check.score, check.difficulty)


def odds(view: Viewpoint, score: int, difficulty: str) -> str:
    against = view.rules.checks.read_difficulty(difficulty)
    check = Check((Addend("Score", score),), against, against)
    return f"{view.rules.checks.describe_check(check)}: {checks.describe_odds(view, check)}"


def open_panel(move: Move, who: Character, approach: Approach, terms: Terms, **rest: Any) -> None:
    move.require_settled(who)
    move.rules.checks.before_roll(Move.trial(move), who)
    if terms.difficulty is None:
        terms = move.rules.checks.aimed(move, terms)
    # What can't be worked out can't be drawn, so refuse now, while nothing has changed.
    move.rules.checks.size_up(move, who, approach, terms)
    panel = Panel(move.new_id(), move.actor.id, who.id, approach, terms, **rest)
    _keep(move, panel)
    move.prompt(NextStep.COMPLETE_ROLL, panel.id)


def _keep(move: Move, panel: Panel | None) -> None:
    """Each user has one panel at most, so unused ones never pile up."""
    others = [other for other in move.setup.panels if other.user != move.actor.id]
    move.update_setup(panels=(*others, panel) if panel else tuple(others))


def audience(view: Viewpoint, secret: bool) -> int:
    return view.actor.id if secret else EVERYONE
