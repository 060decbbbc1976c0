"""Making a check, in any game: the dice, the wear on kitbashes, and the telling."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import above, because, escape, listing, mention, signed
from bot.rules.core import EVERYONE, GMS, Move, NextStep, Ref, Topic, Viewpoint, points
from bot.rules.model import (
    Addend,
    Approach,
    Character,
    Check,
    Deed,
    Foe,
    Outcome,
    Roll,
    Terms,
    Thing,
)
from bot.rules.things import carrying, rigged


def within_reach(view: Viewpoint, who: Character) -> list[Thing]:
    """What a character could roll with: their own things, and any kitbash on the ground."""
    return [*who.things, *(thing for thing in view.game.ground if thing.rigged)]


def helpful(view: Viewpoint, who: Character, trait: str) -> list[Thing]:
    no_help = view.rules.checks.why_no_help
    return [one for one in within_reach(view, who) if not (one.broken or no_help(view, one, trait))]


def things_used(view: Viewpoint, who: Character, approach: Approach) -> list[Thing]:
    """Those of the approach's things that can still be used."""
    if not approach.things:
        return []
    return [thing for thing in helpful(view, who, approach.trait) if thing.id in approach.things]


def read_things(view: Viewpoint, who: Character, refs: Sequence[Ref | None]) -> list[Thing]:
    if not (named := [ref for ref in refs if ref is not None]):
        return []
    things = carrying.several(within_reach(view, who), named, f"{who} carries nothing")
    for thing in things:
        if thing.broken:
            raise Refusal(f"{thing} is broken and no help. Roll without it, or `/item repair` it.")
    return things


def manner_of(view: Viewpoint, terms: Terms) -> str:
    return terms.manner and view.rules.checks.MANNERS[terms.manner].name


def throw(move: Move, check: Check, trait: str, terms: Terms, reason: str = "") -> Roll:
    if obstacle := move.rules.checks.obstacle(check):
        raise Refusal(obstacle)
    if not (dice := move.rules.checks.throw(move, check)):  # no dice is how a waiver is stored
        raise Refusal("That leaves no dice to roll. Find some help, or ask for an easier check.")
    return Roll(move.new_id(), trait, terms, check, dice, reason)


def attempt(move: Move, who: Character, approach: Approach, terms: Terms, reason: str = "") -> Roll:
    """Work out the score and roll. The caller says what happened, then calls `rigged.wear`."""
    move.require_settled(who)
    move.rules.checks.before_roll(move, who)
    who = move.anyone(who.id)
    check = move.rules.checks.size_up(move, who, approach, terms)
    return throw(move, check, approach.trait, terms, reason)


def make(
    move: Move,
    who: Character,
    approach: Approach,
    terms: Terms,
    reason: str,
    audience: int = EVERYONE,
    called: bool = False,
) -> None:
    """An ordinary check, which the game may still change while it is the latest roll."""
    roll = replace(attempt(move, who, approach, terms, reason), audience=audience)
    move.change(who, last_roll=roll)
    if not called and audience == EVERYONE:
        move.change(who, last_deed=as_deed(move, approach, terms, reason))
    when = "" if called else out_of_turn(move, who.id)
    report(move, who, roll, f"{who} rolls{_purpose(move, roll)}{when}")
    if audience == GMS or (audience != EVERYONE and not move.is_gm):
        manner = "blind: only a GM may look" if audience == GMS else "in secret"
        text = f"{who} rolls{because(reason if audience == GMS else '')} {manner}."
        move.say(Topic.ROLLS, text, who)
    rigged.wear(move, who, roll, outcome(move, roll).critical)
    move.rules.checks.after_roll(move, who, roll)


def as_deed(view: Viewpoint, approach: Approach, terms: Terms, reason: str) -> Deed:
    target = view.target(terms.against)
    return Deed(approach, terms, reason, isinstance(target, Foe) and target.group is not None)


def out_of_turn(view: Viewpoint, seat: int | None) -> str:
    return ", out of turn" if view.is_out_of_turn(seat) else ""


def report(move: Move, who: Character, roll: Roll, opening: str) -> None:
    move.say(
        Topic.ROLLS,
        f"🎲 {opening}: {verdict(move, roll)}",
        who,
        audience=roll.audience,
        card=roll.id,
        next_step=NextStep.SECOND_THOUGHTS,
        subject=roll.id,
        small_print=arithmetic(move, roll),
    )


def outcome(view: Viewpoint, roll: Roll) -> Outcome:
    if not roll.dice:
        return Outcome(view.rules.checks.waive(roll.check) or 0)
    judged = view.rules.checks.judge(roll.check, roll.dice)
    return judged if judged.critical else Outcome(judged.margin + roll.points)


def verdict(view: Viewpoint, roll: Roll) -> str:
    return view.rules.checks.verdict(outcome(view, roll))


def result(view: Viewpoint, roll: Roll) -> str:
    return above(verdict(view, roll), arithmetic(view, roll))


def arithmetic(view: Viewpoint, roll: Roll) -> str:
    rules = view.rules.checks
    spent = f", {signed(roll.points)} from Story Points" if roll.points else ""
    return f"{rules.describe_check(roll.check)} · rolled {rules.describe_dice(roll.dice)}{spent}"


def describe_score(check: Check) -> str:
    """Such as "Wits 4 + gun 2 = 6". A long sum is cut short, but its total is whole."""
    first, *others = check.parts
    rest = [part for part in others if part.amount]
    if len(rest) > 6:
        rest[5:] = [Addend(f"{len(rest) - 5} more", sum(part.amount for part in rest[5:]))]
    terms = [f"{'−' if p.amount < 0 else '+'} {escape(p.label)} {abs(p.amount)}" for p in rest]
    total = [f"= {check.score}"] if rest else []
    idle = listing((escape(part.label) for part in others if not part.amount), room=250)
    using = [f"(with {idle})"] if idle else []
    return " ".join([f"{escape(first.label)} {first.amount}", *terms, *total, *using])


def describe_odds(view: Viewpoint, check: Check) -> str:
    return view.rules.checks.obstacle(check) or view.rules.checks.describe_odds(check)


def latest(view: Viewpoint, roll_id: int) -> tuple[Character, Roll]:
    for character in view.game.characters:
        if character.last_roll and character.last_roll.id == roll_id:
            return character, character.last_roll
    raise TooLate(0, "That roll was undone, or is no longer the character's latest. See `/log`.")


def spend_point(move: Move, who: Character, roll: Roll) -> tuple[Roll, str]:
    """The better roll, and who paid. A GM who doesn't play spends for the character's player."""
    payer = who.player if move.is_gm and not move.player(move.actor.id) else move.actor.id
    points.pay(move, payer, 1)
    own = f"{mention(payer)} spends a Story Point"
    paid = (
        own if payer == move.actor.id else f"The GM spends one of {mention(payer)}'s Story Points"
    )
    return replace(roll, points=roll.points + 1), paid


def describe_aim(target: Character | Foe, terms: Terms) -> str:
    ways = target.part.ways() if isinstance(target, Foe) and target.part else []
    return f"{target}{because(ways[terms.way - 1] if 0 < terms.way <= len(ways) else '')}"


def _purpose(view: Viewpoint, roll: Roll) -> str:
    manner = f" for a {manner_of(view, roll.terms)}" if roll.terms.manner else ""
    target = view.public().target(roll.terms.against)
    aim = f" against {describe_aim(target, roll.terms)}" if target else ""
    return f" {view.rules.checks.TRAITS[roll.trait]}{manner}{aim}{because(roll.reason)}"
