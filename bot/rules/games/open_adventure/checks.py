"""Action Checks: an attribute and its extras make the score, which picks the dice."""

import re
from collections.abc import Mapping, Sequence

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural, quote
from bot.rules.core import names
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.open_adventure import chart, results, sheets, wounds
from bot.rules.model import Addend, Approach, Character, Check, Die, Outcome, Terms, Thing
from bot.rules.rolls import checks

_NAMED = {
    3: "Very Easy",
    6: "Easy",
    9: "Moderate",
    12: "Hard",
    15: "Very Hard",
    20: "Nearly Impossible",
}

COMMAND = "check"
TRAITS: Mapping[str, str] = {attribute: attribute.title() for attribute in sheets.ASPECT_OF}
USUAL_TRAIT = ""
EDGES: Mapping[str, str] = {
    "mo": "My MO applies",
    "specialization": "A Specialization applies",
    "familiar": "My MO is only familiar with it",
}
DIFFICULTIES: Sequence[int] = tuple(_NAMED)
USUAL_DIFFICULTY = 6
BUILD_DIFFICULTY = 3
BUILD_APPROACH = Approach("intellect", edges=("mo",))
HAS_STUNTS = True
POINTS_MEND_ROLLS = True
STRIKES_ITEMS = False

read_terms = results.read_terms
before_roll = results.before_roll
after_roll = results.after_roll
close_roll = wounds.close_roll


def read_trait(typed: str) -> str:
    return names.pick_word({name: trait for trait, name in TRAITS.items()}, typed, "an attribute")


def read_difficulty(typed: str) -> int:
    if number := re.fullmatch(r"(?:[a-z ]+[ (]+)?([0-9]{1,12})\)?", names.fold(typed)):
        return limits.DIFFICULTY.require(int(number[1]))
    if re.match(r"[0-9]*d[0-9%]", names.fold(typed)):
        raise Refusal(f"Here a difficulty is no die like {quote(typed)}. Try `9` or `hard`.")
    return names.pick_word(
        {name: n for n, name in _NAMED.items()}, typed, "a number or a difficulty"
    )


def name_difficulty(difficulty: int) -> str:
    return (
        f"{_NAMED[difficulty]} ({difficulty})"
        if difficulty in _NAMED
        else f"difficulty {difficulty}"
    )


def trait_for(thing: Thing) -> str:
    return "coordination"


def helps(view: Viewpoint, thing: Thing, trait: str) -> bool:
    return not thing.coins


def size_up(view: Viewpoint, who: Character, approach: Approach, terms: Terms) -> Check:
    sheet, things = sheets.of(view, who), checks.things_used(view, who, approach)
    familiar = "familiar" in approach.edges
    specialized = not familiar and "specialization" in approach.edges
    extras = [
        Addend(sheet.mo, sheet.mo_score if familiar or "mo" in approach.edges else 0),
        Addend(approach.specialization or "Specialization", int(specialized)),
        Addend("Benefits", terms.all_benefits),
        Addend("extra time", max(terms.time_steps, 0)),
    ]
    parts = (
        Addend(TRAITS[approach.trait], sheet.attributes[approach.trait]),
        *(part for part in extras if part.amount),
        *(Addend(thing.name, thing.bonus, thing.id) for thing in things),
    )
    # Benefits raise the score and Drawbacks the difficulty. The two never cancel.
    drawbacks = terms.all_drawbacks + max(-terms.time_steps, 0) + familiar
    drawbacks += sum(thing.drawbacks for thing in things)
    base = results.base_difficulty(view, terms, approach.trait)
    return Check(parts, base + drawbacks, base, terms.effect + sum(one.effect for one in things))


def obstacle(check: Check) -> str | None:
    if check.score < chart.LEAST_SCORE:
        return f"A score of {check.score} can't attempt it; that takes {chart.LEAST_SCORE}."
    if check.score > limits.SCORE.most:
        return f"A score of {check.score} is past the limit of {limits.SCORE.most}. Claim less."
    return None


def throw(move: Move, check: Check) -> tuple[Die, ...]:
    return chart.throw(move, check.score)


def judge(check: Check, dice: tuple[Die, ...]) -> Outcome:
    return chart.judge(dice, check.difficulty)


def chance(check: Check, margin: int) -> float:
    return chart.chance(check.score, check.difficulty, margin)


def critical_chance(check: Check) -> float:
    return chart.critical_chance(check.score)


def waive(check: Check) -> int | None:
    return check.score - check.difficulty if check.score >= check.difficulty else None


def describe_check(check: Check) -> str:
    dice = "" if obstacle(check) else f", so {chart.name_dice(check.score)}"
    drawbacks = check.difficulty - check.base_difficulty
    why = f" ({check.base_difficulty} + {plural(drawbacks, 'Drawback')})" if drawbacks else ""
    return f"{checks.describe_score(check)}{dice} against {check.difficulty}{why}"


def describe_dice(check: Check, dice: tuple[Die, ...]) -> str:
    return f"rolled {chart.show(dice)}"
