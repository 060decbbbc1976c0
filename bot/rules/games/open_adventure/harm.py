"""The GM's hand on a character's health: hits, healing, and the last word on a death."""

from msgspec import Struct

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing
from bot.rules.campaign import characters
from bot.rules.core import Given, Move, Options, Ref, Topic
from bot.rules.core.times import HOUR
from bot.rules.games.open_adventure import kinds, sheets, wearing, wounds
from bot.rules.games.open_adventure.parts import Aspect, Challenge, Death
from bot.rules.kitbash import builds
from bot.rules.model import Character, Foe
from bot.rules.turns import foes


class Blow(Options, frozen=True):
    amount: int | None = None
    type: str | None = None
    nonlethal: bool = False


class Cure(Struct, frozen=True):
    points: int = 0
    wounds: int = 0
    type: str | None = None
    stabilise: bool = False
    rest: bool = False


def hit(move: Move, victim: Character | Foe, given: Given, reason: str) -> None:
    blow = Blow.read(move, given)
    if isinstance(victim, Foe) and not Challenge.of(victim).full_points:
        raise Refusal(
            f"{victim} has no Challenge Points. Give it some with `/challenge edit`, "
            "or take it out with `/initiative remove`."
        )
    if blow.amount is None:
        raise Refusal("In Open Adventure a hit does so much damage. Give the `amount`.")
    amount, (named, kind) = limits.AMOUNT.require(blow.amount), kinds.read_type(blow.type)
    aspect = named or Aspect.BODY
    if isinstance(victim, Foe):
        manner = ", ".join(filter(None, [reason, "non-lethal" * blow.nonlethal]))
        wearing.damage(move, victim, wearing.Blow(amount, aspect, [kind], manner))
    else:
        wounds.damage(move, victim, amount, aspect, not blow.nonlethal, reason)


def heal(move: Move, target: Ref | None, cure: Cure) -> None:
    """With no target, the whole party."""
    sheets.require_game(move, "There, broken things are mended with `/item repair`.")
    move.require_gm("heal")
    if cure == Cure(type=cure.type):
        raise Refusal("Say what is healed: `points`, `wounds`, `stabilise` or `rest`.")
    if cure.type and not (cure.points or cure.wounds):
        raise Refusal("`type` goes with `points` or `wounds`. A rest restores every type.")
    limits.AMOUNT.require(cure.points)
    patient = None if target is None else foes.find_target(move, target)
    if isinstance(patient, Foe):
        return _heal_foe(move, patient, cure)
    patients = [patient] if patient else move.party
    if not patients:
        raise Refusal("There is nobody to heal yet. Players join with `/character create`.")
    if cure.stabilise and all(sheets.of(move, who).dying_rounds is None for who in patients):
        raise Refusal("Only a Dying character can be stabilised. See `/character show`.")
    before = move.game
    if cure.rest:
        for who in patients:
            wounds.close_roll(move, who)
        rest = f"{listing(patients)} {'rest' if patients[1:] else 'rests'} for an hour."
        move.say(Topic.HARM, f"{rest} That restores points, but heals no Wound.", *patients)
        builds.advance_clock(move, HOUR)
    for who in patients:
        _heal(move, who, cure, sheets.read_aspect(cure.type))
    if move.game == before:
        raise Refusal(f"That leaves {listing(patients)} as before. Check the `type` on the sheet.")
    return None


def rule_on_death(move: Move, card: int, dies: bool) -> None:
    move.require_gm("confirm a death, or avert it")
    who = move.anyone(move.peril(Death, card).character)
    if dies:
        characters.die(move, who)
    else:
        _stabilise(move, who)


def _heal_foe(move: Move, foe: Foe, cure: Cure) -> None:
    it = Challenge.of(foe)
    if cure != Cure(cure.points):
        raise Refusal(f"{foe} has only Challenge Points. Give `points`, and nothing else.")
    if it.points >= it.full_points:
        raise Refusal(f"{foe} has lost no Challenge Points. `/challenge edit` gives it more.")
    wearing.heal(move, foe, cure.points)


def _heal(move: Move, who: Character, cure: Cure, aspect: Aspect) -> None:
    sheet = sheets.of(move, who)
    if cure.stabilise and sheet.dying_rounds is not None:
        _stabilise(move, who)
    had = sheet.wounds.get(aspect, 0)
    if (count := limits.AMOUNT.require(max(0, had - cure.wounds))) != had:
        sheets.change(move, who, wounds=sheet.wounds | {aspect: count})
        move.say(Topic.HARM, f"{who} {'is treated' if count < had else 'is wounded'}.", who)
    if cure.points and sheet.lost.get(aspect):
        wounds.restore(move, who, cure.points, aspect)
    if cure.rest:
        sheets.change(move, who, lost={})
        wounds.wake(move, who)
    if sheets.of(move, who).dying_rounds is not None:
        move.say(Topic.HARM, f"{who} goes on Dying until a GM stabilises them.", who)


def _stabilise(move: Move, who: Character) -> None:
    if any(Death.of(peril).outlasted_encounter for peril in move.perils(who)):
        wounds.stop_dying(move, who, f"{who} is stable, and with the Encounter over, comes round.")
    else:
        text = f"{who} is stable, and unconscious until the Encounter ends."
        wounds.stop_dying(move, who, text, unconscious=True)
