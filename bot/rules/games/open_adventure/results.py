"""What an Action Check is aimed at, what it brings about, and second thoughts on it."""

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.core import EVERYONE, GMS, Move, Topic, Viewpoint
from bot.rules.games.open_adventure import sheets, wearing, wounds
from bot.rules.games.open_adventure.parts import (
    ASPECT_OF,
    STUNT,
    Aftermath,
    Aspect,
    Attack,
    Challenge,
    Impact,
    When,
)
from bot.rules.model import Character, Foe, Roll, Terms
from bot.rules.rolls import checks
from bot.rules.turns import foes


def read_target(view: Viewpoint, against: str | None) -> int | None:
    if against is None:
        return None
    target = foes.find_target(view, against)
    if isinstance(target, Character):
        view.require_gm("aim a check at a character")
    return target.id


def base_difficulty(view: Viewpoint, terms: Terms, trait: str) -> int:
    """The one that was given, or else the target's Defense."""
    if terms.difficulty is not None:
        return terms.difficulty
    target, aspect = target_of(view, terms), _aspect(terms, trait)
    if isinstance(target, Character):
        return sheets.defense(sheets.of(view, target), aspect)
    if target is None:
        raise Refusal("The target is gone. Start the check again, with another or a `difficulty`.")
    it = Challenge.of(target)
    if way := it.way(terms.way):
        return way.difficulty or 0
    if aspect not in it.defenses and aspect not in it.immune:
        advice = (
            "Press one of its actions, on its card"
            if it.ways()
            else "Ask the GM for a `difficulty`"
        )
        raise Refusal(f"{target} has no {aspect.title()} Defense set. {advice}.")
    return it.defenses.get(aspect, 0)


def before_roll(move: Move, who: Character) -> None:
    able = not sheets.emptied(sheets.of(move, who))
    wounds.close_roll(move, who)
    sheet = sheets.of(move, who)
    if sheets.emptied(sheet) and able:
        raise Refusal(
            f"{who}'s failed Stunt will leave them at 0 points. Spend Story Points on it or "
            "**Accept** it first; `/table` has the buttons too."
        )
    if sheet.dying_rounds is not None:
        raise Refusal(f"{who} is Dying, and can't roll. A GM stabilises them, from their sheet.")
    if sheet.unconscious:
        raise Refusal(
            f"{who} is unconscious until the Encounter ends, and can't roll. "
            "An hour's rest wakes them too."
        )
    if sheets.emptied(sheet):
        raise Refusal(f"{who} is Incapacitated, and can only **Catch breath**: see `/table`.")


def after_roll(move: Move, who: Character, roll: Roll) -> None:
    outcome = checks.outcome(move, roll)
    if not outcome.success:
        if isinstance(target := target_of(move, roll.terms), Foe) and not roll.points:
            wearing.fire(move, target, When.CRITICAL if outcome.critical else When.FAILURE)
        if roll.audience not in (EVERYONE, who.player):  # they can't see it, so can't mend it
            wounds.close_roll(move, who)
        return
    if Aftermath.of(roll).purpose:
        wounds.recover(move, who, roll, outcome.margin)
        return
    dealt = apply_effect(move, roll, outcome.margin + Impact.of(roll.check).effect, who)
    # One blow gives one Wound, so points could add nothing to it.
    closed = bool(dealt and _is_target_down(move, roll))
    paid = roll.terms.manner == STUNT
    wounds.amend_roll(move, who, roll.id, dealt=dealt, closed=closed, paid=paid)
    if wounds.is_unpaid_stunt(roll):
        wounds.pay_for_stunt(move, who, roll, 1)


def boost(move: Move, roll_id: int, points_so_far: int) -> None:
    who, roll = checks.latest(move, roll_id)
    if not move.rules.checks.open_to_points(move, roll) or not move.may_hear(roll.audience):
        raise Refusal("Story Points can no longer change that roll. Save them for the next.")
    if roll.points != points_so_far:
        raise TooLate(0, "That roll has changed since you saw it, so nothing was spent.")
    roll, paid = checks.spend_point(move, who, roll)
    move.change(who, last_roll=roll)
    move.say(Topic.SPENT, f"{paid} on {who}'s roll.", who, audience=roll.audience)
    checks.report(move, who, roll, f"{who}'s roll is now")
    if roll.audience != EVERYONE:  # the table sees the point go
        move.say(Topic.SPENT, f"{paid} on a secret roll.", who)
    after_roll(move, who, roll)


def accept(move: Move, roll_id: int, points_so_far: int | None = None) -> None:
    """Take a failed Stunt as it stands, and pay for it."""
    who, roll = checks.latest(move, roll_id)
    move.require_control(who)
    if not wounds.owes(move, roll):
        raise Refusal("Nothing is owed for that roll any more.")
    if points_so_far not in (None, roll.points):
        raise TooLate(0, "That roll has changed since you saw it, so nothing was paid.")
    wounds.close_roll(move, who)


def apply_effect(move: Move, roll: Roll, effect: int, by: Character | None = None) -> int:
    """Apply a success to its target, less what it has dealt already. Gives the total dealt."""
    target, aspect = target_of(move, roll.terms), _aspect(roll.terms, roll.trait)
    dealt = Aftermath.of(roll).dealt
    if isinstance(target, Character):
        return wounds.damage(move, target, effect, aspect, dealt=dealt)
    way = target and Challenge.of(target).way(roll.terms.way)
    if target and way and way.aside:
        if not roll.points:
            foes.tell_of(
                move, target, f"That takes no points off {target}: the GM says what it wins."
            )
        return dealt
    if target and way and way.eases:
        return wearing.ease(move, target, effect, dealt)
    if target and Challenge.of(target).full_points:
        claimed = [*Impact.of(roll.check).kinds, Attack.of(roll.terms).kind]
        return wearing.damage(
            move, target, wearing.Blow(effect, aspect, claimed, by=by, dealt=dealt)
        )
    if target:
        text = f"{target} has no Challenge Points to lose, so the GM says what that does."
        advice = "`/challenge edit` gives it some."
        move.say(
            Topic.HARM, text, audience=GMS if target.hidden else roll.audience, small_print=advice
        )
    return dealt


def has_done_all(view: Viewpoint, roll: Roll) -> bool:
    """Whether it is a success against a Challenge to which more Effect would add nothing."""
    target = target_of(view, roll.terms)
    if not isinstance(target, Foe) or not checks.outcome(view, roll).success:
        return False
    it = Challenge.of(target)
    way, maker = it.way(roll.terms.way), (who for who in view.living if who.last_roll == roll)
    is_held = way and way.eases and it.eased >= it.escalating
    return bool(is_held or (way and way.aside) or any(wearing.is_through(it, who) for who in maker))


def target_of(view: Viewpoint, terms: Terms) -> Character | Foe | None:
    known: list[Character | Foe] = [*view.encounter.foes, *view.living] if terms.against else []
    return next((one for one in known if one.id == terms.against), None)


def _is_target_down(view: Viewpoint, roll: Roll) -> bool:
    target, aspect = target_of(view, roll.terms), _aspect(roll.terms, roll.trait)
    return isinstance(target, Character) and not sheets.points(sheets.of(view, target), aspect)


def _aspect(terms: Terms, trait: str) -> Aspect:
    """Unless it says otherwise, an attack is of the same type as its attribute."""
    return Attack.of(terms).aspect or ASPECT_OF[trait]
