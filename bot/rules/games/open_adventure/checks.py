"""Action Checks: an attribute and its extras make the score, which picks the dice."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import percent, plural, quote
from bot.rules.core import GMS, Given, Move, Options, Viewpoint, names
from bot.rules.core.ruleset import CheckRules, Manner
from bot.rules.games.open_adventure import chart, kinds, results, sheets, wounds
from bot.rules.games.open_adventure.parts import (
    ASPECT_OF,
    KINDS,
    STUNT,
    Aftermath,
    Aspect,
    Attack,
    Challenge,
    Gear,
    Impact,
)
from bot.rules.model import (
    Addend,
    Approach,
    Call,
    Character,
    Check,
    Die,
    Foe,
    Outcome,
    Roll,
    Terms,
    Thing,
)
from bot.rules.rolls import checks

_NAMED = {
    3: "Very Easy",
    6: "Easy",
    9: "Moderate",
    12: "Hard",
    15: "Very Hard",
    20: "Nearly Impossible",
}


_CLAIMS = {
    "mo": "My MO applies",
    "specialization": "A Specialization applies",
    "familiar": "My MO is only familiar with it",
}


class CallOptions(Options, frozen=True):
    attribute: str | None = None
    stunt: bool = False
    against: str | None = None


class ActionChecks(CheckRules):
    COMMAND = "check"
    TRAITS: Mapping[str, str] = {attribute: attribute.title() for attribute in ASPECT_OF}
    EDGES: Mapping[str, str] = _CLAIMS | {kind: f"It is a {kind} attack" for kind in KINDS}
    MANNERS: Mapping[str, Manner] = {STUNT: Manner("Stunt", "It costs points, more if it fails")}
    MODIFIERS = "Benefits, Drawbacks, Stunt"
    IMPROVISING = STUNT
    DIFFICULTIES = tuple(_NAMED)
    USUAL_DIFFICULTY = 6
    BUILD_DIFFICULTY = 3
    BUILD_APPROACH = Approach("intellect", edges=("mo",))

    before_roll = staticmethod(results.before_roll)
    after_roll = staticmethod(results.after_roll)

    def read_difficulty(self, typed: str) -> int:
        if number := re.fullmatch(r"(?:[a-z ]+[ (]+)?([0-9]{1,12})\)?", names.fold(typed)):
            return limits.DIFFICULTY.require(int(number[1]))
        if re.match(r"[0-9]*d[0-9%]", names.fold(typed)):
            raise Refusal(f"Here a difficulty is no die like {quote(typed)}. Try `9` or `hard`.")
        return names.pick_word(
            {name: n for n, name in _NAMED.items()}, typed, "a number or a difficulty"
        )

    def name_difficulty(self, difficulty: int) -> str:
        name = _NAMED.get(difficulty)
        return f"{name} ({difficulty})" if name else super().name_difficulty(difficulty)

    def name_modifier(self, amount: int) -> str:
        return plural(abs(amount), "Benefit" if amount > 0 else "Drawback")

    def read_call(self, view: Viewpoint, call: Call, given: Given) -> Call:
        said = CallOptions.read(view, given)
        target = results.read_target(view, said.against)
        if call.blind and (said.stunt or (target and not view.is_hidden(target))):
            raise Refusal(
                "The points lost to a Stunt, or by a target that the table can see, would give a "
                "blind roll away. Call it without those, and apply the result with `/hit`."
            )
        terms = replace(call.terms, manner=STUNT if said.stunt else "", against=target)
        return replace(
            call, terms=terms, trait=self.read_trait(said.attribute) if said.attribute else ""
        )

    def call_options(self, trait: str, manner: str) -> Given:
        return {"attribute": trait or None, "stunt": manner == STUNT}

    def trait_for(self, thing: Thing) -> str:
        return "coordination"

    def usual_approach(self, who: Character) -> Approach:
        """With the best weapon, if there is one."""
        arms = [one for one in who.things if Gear.of(one).effect or kinds.of_thing(one)]
        best = sorted(arms, key=lambda one: -Gear.of(one).effect)[:1]
        assert isinstance(who.sheet, sheets.AdventureSheet)
        trait = max(("strength", "coordination"), key=who.sheet.attributes.__getitem__)
        return Approach(trait, tuple(one.id for one in best))

    def edges_for(self, view: Viewpoint, terms: Terms) -> Mapping[str, str]:
        foe = view.target(terms.against)
        telling = kinds.that_matter(Challenge.of(foe)) if isinstance(foe, Foe) else []
        return _CLAIMS | {kind: self.EDGES[kind] for kind in telling}

    def can_aim_at(self, foe: Foe) -> bool:
        return Challenge.of(foe).full_points > 0

    def aimed(self, view: Viewpoint, terms: Terms) -> Terms:
        """A target's Defense, or that of its named action, becomes the difficulty."""
        target = results.target_of(view, terms)
        it = Challenge.of(target) if isinstance(target, Foe) else Challenge()
        is_defended = all(aspect in it.defenses or aspect in it.immune for aspect in Aspect)
        if is_defended or it.way(terms.way) or isinstance(target, Character):
            return replace(terms, difficulty=None)
        return super().aimed(view, terms)

    def trait_against(self, foe: Foe, way: int) -> str:
        action = Challenge.of(foe).way(way)
        return action.attribute if action else ""

    def size_up(self, view: Viewpoint, who: Character, approach: Approach, terms: Terms) -> Check:
        sheet, things = sheets.of(view, who), checks.things_used(view, who, approach)
        familiar = "familiar" in approach.edges
        specialized = not familiar and "specialization" in approach.edges
        extras = [
            Addend(sheet.mo, sheet.mo_score if familiar or "mo" in approach.edges else 0),
            Addend(approach.detail or "Specialization", int(specialized)),
            Addend("Benefits", terms.all_benefits),
            Addend("extra time", max(terms.time_steps, 0)),
        ]
        parts = (
            Addend(self.TRAITS[approach.trait], sheet.attributes[approach.trait]),
            *(part for part in extras if part.amount),
            *(Addend(thing.name, thing.bonus, thing.id) for thing in things),
        )
        # Benefits raise the score and Drawbacks the difficulty. The two never cancel.
        drawbacks = terms.all_drawbacks + max(-terms.time_steps, 0) + familiar
        drawbacks += sum(thing.drawbacks for thing in things)
        base = results.base_difficulty(view, terms, approach.trait)
        effect = Attack.of(terms).effect + sum(Gear.of(thing).effect for thing in things)
        wielded = things if terms.against else ()
        claimed = {*approach.edges, *(kind for one in wielded for kind in kinds.of_thing(one))}
        impact = Impact(effect, tuple(kind for kind in KINDS if kind in claimed))
        return Check(parts, base + drawbacks, base, impact.stored())

    def obstacle(self, check: Check) -> str | None:
        if check.score < chart.LEAST_SCORE:
            return f"A score of {check.score} can't attempt it; that takes {chart.LEAST_SCORE}."
        if check.score > limits.SCORE.most:
            return f"A score of {check.score} is past the limit of {limits.SCORE.most}. Claim less."
        return None

    def throw(self, move: Move, check: Check) -> tuple[Die, ...]:
        return chart.throw(move, check.score)

    def judge(self, check: Check, dice: tuple[Die, ...]) -> Outcome:
        return chart.judge(dice, check.difficulty)

    def chance(self, check: Check, margin: int) -> float:
        return chart.chance(check.score, check.difficulty, margin)

    def waive(self, check: Check) -> int | None:
        return check.score - check.difficulty if check.score >= check.difficulty else None

    def open_to_points(self, view: Viewpoint, roll: Roll) -> bool:
        final = Aftermath.of(roll).closed or checks.outcome(view, roll).critical
        # Against a target that is gone, a point could only make a failed Stunt cheaper.
        is_gone = roll.terms.against and not results.target_of(view, roll.terms)
        in_vain = (is_gone and not wounds.owes(view, roll)) or results.has_done_all(view, roll)
        return not (final or in_vain) and roll.audience != GMS

    def describe_check(self, check: Check) -> str:
        dice = "" if self.obstacle(check) else f", so {chart.name_dice(check.score)}"
        drawbacks = check.difficulty - check.base_difficulty
        why = f" ({check.base_difficulty} + {plural(drawbacks, 'Drawback')})" if drawbacks else ""
        return f"{checks.describe_score(check)}{dice} against {check.difficulty}{why}"

    def describe_odds(self, check: Check) -> str:
        risk = percent(chart.critical_chance(check.score))
        return f"{super().describe_odds(check)}, {risk} Critical Failure"

    def describe_dice(self, dice: tuple[Die, ...]) -> str:
        return chart.show(dice)
