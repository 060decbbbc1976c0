"""Losing points, and what follows: Wounds, Death Checks, Dying, and catching your breath."""

from typing import Any, Final

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import because, plural
from bot.rules.core import EVERYONE, GMS, Move, NextStep, Topic, Viewpoint
from bot.rules.games.open_adventure import chart, sheets
from bot.rules.games.open_adventure.parts import ASPECT_OF, GROUPS, STUNT, Aftermath, Aspect, Death
from bot.rules.model import Addend, Character, Check, Peril, Request, Roll, Stage, Terms
from bot.rules.rolls import checks

_DEATH_CHECK: Final = "death check"
_FATAL_CHECK: Final = "fatal death check"  # the one that began the Dying
_BREATH: Final = "breath"


def damage(
    move: Move,
    who: Character,
    amount: int,
    aspect: Aspect,
    lethal: bool = True,
    reason: str = "",
    dealt: int = 0,
    piercing: bool = False,
) -> int:
    """Damage less Armor, and less what the same blow has `dealt` already. Gives its total."""
    armor = max(0, sheets.armor(move.anyone(who.id), aspect) - piercing)
    total = max(dealt, amount - armor)
    why = f"{amount} damage" + (f" less {armor} Armor" if armor else "") + because(reason)
    if dealt and sheets.points(sheets.of(move, who), aspect) == 0:
        move.say(Topic.HARM, f"{who} is down already, and takes no more from that blow.", who)
        return total
    lose(move, who, total - dealt, aspect, f"takes {why}", lethal)
    return total


def lose(
    move: Move,
    who: Character,
    amount: int,
    aspect: Aspect,
    deed: str,
    lethal: bool = True,
    roll: int | None = None,
) -> None:
    sheet = sheets.of(move, who)
    full, left = sheets.full_points(sheet, aspect), max(0, sheets.points(sheet, aspect) - amount)
    if amount:
        sheets.change(move, who, lost=sheet.lost | {aspect: full - left})
    text = f"{who} {deed}{'' if amount else ', and is unharmed'}."
    move.say(Topic.HARM, text, who, card=roll)
    if left or not amount:
        return
    count = min(sheet.wounds.get(aspect, 0) + 1, limits.AMOUNT.most)
    sheets.change(move, who, wounds=sheet.wounds | {aspect: count})
    _offer_breath(move, who, Topic.HARM, f"{who} is Incapacitated, and takes a Wound.", who.player)
    if lethal:
        _death_check(move, who, aspect)


def amend_roll(move: Move, who: Character, roll_id: int, **aftermath: Any) -> None:
    """Only a character's latest roll is kept, so any other needs no change."""
    roll = move.anyone(who.id).last_roll
    if roll and roll.id == roll_id:
        move.change(who, last_roll=Aftermath.change(roll, **aftermath))


def is_unpaid_stunt(roll: Roll) -> bool:
    return roll.terms.manner == STUNT and not Aftermath.of(roll).paid


def owes(view: Viewpoint, roll: Roll) -> bool:
    return is_unpaid_stunt(roll) and not checks.outcome(view, roll).success


def close_roll(move: Move, who: Character) -> None:
    """End the time in which Story Points can change the latest roll, and pay what it owes."""
    for build in move.waiting(Request):
        if build.character == who.id and build.roll and build.stage is Stage.BOTCHED:
            move.put(replace(build, roll=Aftermath.change(build.roll, closed=True)))
    roll = move.anyone(who.id).last_roll
    if roll is None or Aftermath.of(roll).closed:
        return
    amend_roll(move, who, roll.id, closed=True, paid=roll.terms.manner == STUNT)
    if owes(move, roll):
        pay_for_stunt(move, who, roll, -checks.outcome(move, roll).margin)


def pay_for_stunt(move: Move, who: Character, roll: Roll, cost: int) -> None:
    """Armor doesn't help."""
    aspect = ASPECT_OF[roll.trait]
    story = roll.id if roll.audience == EVERYONE else None
    lose(move, who, cost, aspect, f"pays {cost} for the Stunt", roll=story)


def can_catch_breath(sheet: sheets.AdventureSheet) -> bool:
    return bool(sheets.emptied(sheet)) and not sheet.unconscious and sheet.dying_rounds is None


def latest_roll(who: Character) -> int:
    return who.last_roll.id if who.last_roll else 0


def catch_breath(move: Move, character: int, after_roll: int) -> None:
    """`after_roll` names the character's latest roll, so that one press is one try."""
    who = move.character(character)
    if latest_roll(who) != after_roll:
        raise TooLate(0, f"{who} has rolled since that button was shown.")
    close_roll(move, who)
    sheet = sheets.of(move, who)
    if not can_catch_breath(sheet):
        raise Refusal("That is for the Incapacitated, unless they are Dying or unconscious.")
    aspect = min(sheets.emptied(sheet), key=list(Aspect).index)
    count = sheet.wounds.get(aspect, 0)
    roll_id, margin = _endure(move, who, aspect, count, _BREATH, "catches their breath")
    if margin >= 0:
        amend_roll(move, who, roll_id, dealt=margin)
        restore(move, who, margin, aspect)
    if sheets.emptied(sheets.of(move, who)):
        _offer_breath(move, who, None, f"{who} is still Incapacitated.")


def restore(move: Move, who: Character, amount: int, aspect: Aspect) -> None:
    sheet = sheets.of(move, who)
    full = sheets.full_points(sheet, aspect)
    now = min(full, sheets.points(sheet, aspect) + amount)
    sheets.change(move, who, lost=sheet.lost | {aspect: full - now})
    if now > sheets.points(sheet, aspect):
        move.say(Topic.HARM, f"{who} regains {aspect.title()} Points.", who)


def recover(move: Move, who: Character, roll: Roll, margin: int) -> None:
    """Story Points have made a Death Check or a caught breath a success, or a better one."""
    so_far = Aftermath.of(roll)
    if so_far.purpose == _BREATH:
        amend_roll(move, who, roll.id, dealt=margin)
        restore(move, who, margin - so_far.dealt, ASPECT_OF[roll.trait])
        return
    amend_roll(move, who, roll.id, closed=True)
    if so_far.purpose == _FATAL_CHECK:
        stop_dying(move, who, f"{who} is not Dying after all.")


def wake(move: Move, who: Character) -> None:
    if sheets.of(move, who).unconscious:
        sheet = sheets.change(move, who, unconscious=False)
        if sheet.dying_rounds is None:
            move.say(Topic.HARM, f"{who} comes round.", who)


def stop_dying(move: Move, who: Character, text: str, unconscious: bool = False) -> None:
    sheets.change(move, who, dying_rounds=None, unconscious=unconscious)
    card = next(iter(move.perils(who)), None)
    if card:
        move.settle(card)
    move.say(Topic.HARM, text, who, card=card.id if card else None)


def count_down(move: Move, who: Character, rounds: int) -> None:
    """Set the Rounds that a Dying character has left. Only the GM turns none into a death."""
    sheets.change(move, who, dying_rounds=rounds)
    if rounds:
        move.say(Topic.HARM, f"🩸 {who} is Dying, with {plural(rounds, 'Round')} left.", who)
    if not rounds or move.encounter.turns is None:
        leave_to_gm(move, who)


def leave_to_gm(move: Move, who: Character) -> None:
    """The Rounds have run out, or none are being counted."""
    card = next(iter(move.perils(who)), None) or Peril(move.new_id(), who.id, Death())
    move.put(card)
    move.say(Topic.HARM, f"{who} dies unless stabilised.", who, card=card.id, ping=(GMS,))


def _death_check(move: Move, who: Character, aspect: Aspect) -> None:
    close_roll(move, who)
    sheet = sheets.of(move, who)
    count = sum(sheet.wounds.values())
    roll_id, margin = _endure(move, who, aspect, count, _DEATH_CHECK, "makes a Death Check")
    if margin < 0 and sheet.dying_rounds is None:
        amend_roll(move, who, roll_id, purpose=_FATAL_CHECK)
        count_down(move, who, sheet.attributes[GROUPS[aspect].endures])


def _endure(
    move: Move, who: Character, aspect: Aspect, wounds: int, purpose: str, deed: str
) -> tuple[int, int]:
    """A check of Toughness, Willpower or Resilience alone. Gives the roll's id, and its margin."""
    sheet, trait = sheets.of(move, who), GROUPS[aspect].endures
    bonus = sheet.bonuses.get("death_checks", 0) if purpose == _DEATH_CHECK else 0
    parts = (
        Addend(trait.title(), sheet.attributes[trait]),
        *([Addend("bonus", bonus)] if bonus else []),
    )
    check = Check(parts, wounds, wounds)
    if check.score < chart.LEAST_SCORE:
        move.change(who, last_roll=None)
        verdict = "Success" if check.score >= wounds else "Failure"
        sums = f"{checks.describe_score(check)} is too low to roll, so it stands against {wounds}"
        move.say(Topic.ROLLS, f"{who} {deed}: **{verdict}**", who, small_print=sums)
        return 0, check.score - wounds
    roll = checks.throw(move, check, trait, Terms())
    outcome = checks.outcome(move, roll)
    survived = outcome.success and purpose == _DEATH_CHECK  # and points could add nothing to that
    move.change(who, last_roll=Aftermath.change(roll, purpose=purpose, closed=survived))
    checks.report(move, who, roll, f"{who} {deed}")
    return roll.id, outcome.margin


def _offer_breath(move: Move, who: Character, topic: Topic | None, text: str, *ping: int) -> None:
    move.say(topic, text, who, ping=ping, next_step=NextStep.GAMES_OWN, subject=who.id)
