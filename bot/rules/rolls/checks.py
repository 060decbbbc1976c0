"""Making a check, in any game: the dice, the wear on kitbashes, and second thoughts."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, bold, escape, listing, percent, signed
from bot.rules.core import points
from bot.rules.core.events import EVERYONE, GMS, NextStep, Topic
from bot.rules.core.move import Move
from bot.rules.core.names import Ref
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Addend, Approach, Character, Check, Outcome, Roll, Terms, Thing
from bot.rules.things import carrying, rigged


def within_reach(view: Viewpoint, who: Character) -> list[Thing]:
    """What a character could roll with: their own things, and any kitbash on the ground."""
    return [*who.things, *(thing for thing in view.game.ground if thing.rigged)]


def helpful(view: Viewpoint, who: Character, trait: str) -> list[Thing]:
    helps = view.rules.checks.helps
    return [one for one in within_reach(view, who) if not one.broken and helps(view, one, trait)]


def things_used(view: Viewpoint, who: Character, approach: Approach) -> list[Thing]:
    """Those of the approach's things that can still be used."""
    if not approach.things:
        return []
    return [thing for thing in helpful(view, who, approach.trait) if thing.id in approach.things]


def read_things(view: Viewpoint, who: Character, refs: Sequence[Ref | None]) -> list[Thing]:
    named = [ref for ref in refs if ref is not None]
    things = carrying.several(within_reach(view, who), named, f"{who} carries nothing")
    for thing in things:
        if thing.broken:
            raise Refusal(f"{thing} is broken and no help. Roll without it, or `/item repair` it.")
    return things


def vet(terms: Terms) -> Terms:
    limits.BENEFITS.require(terms.benefits)
    limits.DRAWBACKS.require(terms.drawbacks)
    limits.MODIFIER.require(terms.modifier)
    limits.AMOUNT.require(terms.effect)
    return terms


def bare_check(score: int, difficulty: int) -> Check:
    return Check((Addend("Score", score),), difficulty, difficulty)


def throw(move: Move, check: Check, trait: str, terms: Terms, reason: str = "") -> Roll:
    if obstacle := move.rules.checks.obstacle(check):
        raise Refusal(obstacle)
    return Roll(move.new_id(), trait, terms, check, move.rules.checks.throw(move, check), reason)


def attempt(move: Move, who: Character, approach: Approach, terms: Terms, reason: str = "") -> Roll:
    """Work out the score and roll. The caller says what happened, then calls `rigged.wear`."""
    move.require_unhit(who)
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
) -> None:
    """An ordinary check, which stays open to strikes and Story Points as the latest roll."""
    roll = replace(attempt(move, who, approach, terms, reason), audience=audience)
    move.change(who, last_roll=roll)
    report(move, who, roll, f"{who} rolls{_purpose(move, roll)}")
    if audience == GMS or (audience != EVERYONE and not move.is_gm):
        manner = "blind: only a GM may look" if audience == GMS else "in secret"
        text = f"{who} rolls{because(reason if audience == GMS else '')} {manner}."
        move.say(Topic.ROLLS, text, who, next_step=NextStep.PEEK, subject=roll.id)
    rigged.wear(move, who, roll, outcome(move, roll).critical)
    move.rules.checks.after_roll(move, who, roll)


def report(move: Move, who: Character, roll: Roll, opening: str) -> None:
    move.say(
        Topic.ROLLS,
        f"🎲 {opening}: {result(move, roll)}",
        who,
        audience=roll.audience,
        next_step=NextStep.ROLL,
        subject=roll.id,
    )


def outcome(view: Viewpoint, roll: Roll) -> Outcome:
    if not roll.dice:
        return Outcome(view.rules.checks.waive(roll.check) or 0)
    judged = view.rules.checks.judge(roll.check, roll.dice)
    return judged if judged.critical else Outcome(judged.margin + roll.points)


def result(view: Viewpoint, roll: Roll, judged: Outcome | None = None) -> str:
    """The verdict, with the arithmetic in small print below it."""
    judged = judged or outcome(view, roll)
    verdict = "Critical Failure" if judged.critical else "Success" if judged.success else "Failure"
    return f"**{verdict}**, margin {signed(judged.margin)}\n-# {arithmetic(view, roll)}"


def arithmetic(view: Viewpoint, roll: Roll) -> str:
    rules = view.rules.checks
    spent = f", {signed(roll.points)} from Story Points" if roll.points else ""
    return (
        f"{rules.describe_check(roll.check)} · {rules.describe_dice(roll.check, roll.dice)}{spent}"
    )


def describe_score(check: Check) -> str:
    """Such as "Kit 4 + gun 2 = 6". A long sum is cut short, but its total is whole."""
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
    rules = view.rules.checks
    return rules.obstacle(check) or (
        f"**{percent(rules.chance(check, 0))}** to succeed, "
        f"{percent(rules.critical_chance(check))} Critical Failure"
    )


def latest(view: Viewpoint, roll_id: int) -> tuple[Character, Roll]:
    for character in view.game.characters:
        if character.last_roll and character.last_roll.id == roll_id:
            return character, character.last_roll
    raise Refusal("That is no longer the character's latest roll. `/log` has the older ones.")


def without_item(view: Viewpoint, roll: Roll, thing: int) -> tuple[Roll, str]:
    view.require_gm("strike an item from a roll")
    struck = next((part for part in roll.check.parts if part.thing == thing), None)
    if struck is None or not view.rules.checks.STRIKES_ITEMS:
        raise Refusal("That item no longer counts in this roll. Pick another, if any is left.")
    parts = tuple(part for part in roll.check.parts if part is not struck)
    return replace(roll, check=replace(roll.check, parts=parts)), bold(struck.label)


def disallow_item(move: Move, roll_id: int, thing: int) -> None:
    who, before = latest(move, roll_id)
    roll, struck = without_item(move, before, thing)
    move.change(who, last_roll=roll)
    report(move, who, roll, f"The GM strikes {struck} from {who}'s roll")
    if outcome(move, roll).critical and not outcome(move, before).critical:
        rigged.wear(move, who, roll, critical=True)


def boost(move: Move, roll_id: int, points_so_far: int) -> None:
    who, roll = latest(move, roll_id)
    if not open_to_points(move, roll) or not move.may_hear(roll.audience):
        raise Refusal("Story Points can no longer change that roll. Save them for the next.")
    if roll.points != points_so_far:
        raise Refusal("A point has just gone on that roll. Look at it again before you spend more.")
    paid = points.pay(move, payer(move, who), 1)
    roll = replace(roll, points=roll.points + 1)
    move.change(who, last_roll=roll)
    move.say(Topic.SPENT, f"{paid} on {who}'s roll.", who, audience=roll.audience)
    report(move, who, roll, f"{who}'s roll is now")
    move.rules.checks.after_roll(move, who, roll)


def accept(move: Move, roll_id: int) -> None:
    """Take a failed Stunt as it stands, and pay for it."""
    who, roll = latest(move, roll_id)
    move.require_control(who)
    if not owes(move, roll):
        raise Refusal("Nothing is owed for that roll any more.")
    move.rules.checks.close_roll(move, who)


def owes(view: Viewpoint, roll: Roll) -> bool:
    return roll.terms.stunt and not roll.paid and not outcome(view, roll).success


def open_to_points(view: Viewpoint, roll: Roll) -> bool:
    mendable = view.rules.checks.POINTS_MEND_ROLLS and not outcome(view, roll).critical
    return mendable and not roll.closed and roll.audience != GMS


def payer(view: Viewpoint, who: Character) -> int:
    """Whose points a press spends. A GM who doesn't play spends for the character's player."""
    return who.player if view.is_gm and not view.player(view.actor.id) else view.actor.id


def _purpose(view: Viewpoint, roll: Roll) -> str:
    stunt = " for a Stunt" if roll.terms.stunt else ""
    known = [*view.public().foes, *view.living] if roll.terms.against else []
    target = next((f" against {one}" for one in known if one.id == roll.terms.against), "")
    return f" {view.rules.checks.TRAITS[roll.trait]}{stunt}{target}{because(roll.reason)}"
