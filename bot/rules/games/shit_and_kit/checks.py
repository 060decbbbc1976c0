"""Shit and Kit rolls: strictly under your score, on a die that grows with the difficulty."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing, percent, quote
from bot.rules.core import EVERYONE, GMS, Given, Move, NextStep, Topic, Viewpoint, names
from bot.rules.core.ruleset import CheckRules
from bot.rules.games.shit_and_kit import slots
from bot.rules.games.shit_and_kit.gear import PoolOption
from bot.rules.games.shit_and_kit.parts import KIT_HELPS_SHIT, TITLE, Item, Pool
from bot.rules.model import (
    Addend,
    Approach,
    Call,
    Character,
    Check,
    Die,
    Foe,
    Opening,
    Outcome,
    Roll,
    Terms,
    Thing,
)
from bot.rules.rolls import checks
from bot.rules.things import openings

_DICE = (4, 6, 8, 10, 12, 20, 100)

_NICKNAMES = {4: "easy", 6: "moderate", 8: "likely to fail"}
_DIE_WORDS = (
    {f"{prefix}{sides}": sides for prefix in ("d", "", "1d") for sides in _DICE}
    | {word: sides for sides, word in _NICKNAMES.items()}
    | {"d%": 100}
)


class RollUnder(CheckRules):
    TRAITS: Mapping[str, str] = {pool.value: pool.word for pool in Pool}
    USUAL_TRAIT = Pool.KIT.value
    DIFFICULTIES = _DICE
    USUAL_DIFFICULTY = BUILD_DIFFICULTY = 6
    BUILD_APPROACH = Approach(USUAL_TRAIT)

    def read_trait(self, typed: str) -> str:
        return slots.read_pool(typed).value

    def read_difficulty(self, typed: str) -> int:
        sides = _DIE_WORDS.get(names.fold(typed).partition(" (")[0].replace("d ", "d"))
        if sides is None:
            dice = listing((f"d{sides}" for sides in _DICE), "or")
            raise Refusal(f"In {TITLE} a difficulty is a die, not {quote(typed)}. Choose {dice}.")
        return sides

    def name_difficulty(self, difficulty: int) -> str:
        nickname = _NICKNAMES.get(difficulty)
        return f"d{difficulty} ({nickname})" if nickname else f"d{difficulty}"

    def read_call(self, view: Viewpoint, call: Call, given: Given) -> Call:
        pool = PoolOption.read(view, given).pool
        return call if pool is None else replace(call, trait=self.read_trait(pool))

    def call_options(self, trait: str, manner: str) -> Given:
        return {"pool": trait or None}

    def trait_for(self, thing: Thing) -> str:
        return Item.of(thing).pool.value

    def can_aim_at(self, foe: Foe) -> bool:
        return True

    def after_roll(self, move: Move, who: Character, roll: Roll) -> None:
        """Whether a success is a hit is for the GM to say."""
        if not (move.target(roll.terms.against) and checks.outcome(move, roll).success):
            return
        openings.add(move, Opening(roll.id, who.id, roll.terms.against or 0))
        is_public = roll.audience == EVERYONE
        move.say(
            None if is_public else Topic.HARM,
            "The GM may land the hit.",
            who,
            audience=EVERYONE if is_public else GMS,
            ping=(GMS,) * is_public,
            next_step=NextStep.RULING,
            subject=roll.id,
        )

    def why_no_help(self, view: Viewpoint, thing: Thing, trait: str) -> str | None:
        pool = Item.of(thing).pool
        if pool == trait or (pool is Pool.KIT and KIT_HELPS_SHIT in view.game.house.switches):
            return None
        return "a roll uses one pool. Leave it out, or change the `pool`."

    def size_up(self, view: Viewpoint, who: Character, approach: Approach, terms: Terms) -> Check:
        assert terms.difficulty
        # Time changes the die, not the score: a flat 1 would cancel each step of the time chart.
        wanted = _DICE.index(terms.difficulty) - terms.time_steps
        size = min(max(wanted, 0), len(_DICE) - 1)
        extras = {
            "Benefits": terms.benefits,
            "Drawbacks": -terms.drawbacks,
            "modifier": terms.modifier,
            "time": size - wanted,
        }
        parts = (
            Addend(approach.trait.title(), slots.amount(who.things, Pool(approach.trait))),
            *(
                Addend(thing.name, thing.bonus - thing.drawbacks, thing.id)
                for thing in checks.things_used(view, who, approach)
            ),
            *(Addend(label, amount) for label, amount in extras.items() if amount),
        )
        return Check(parts, _DICE[size], terms.difficulty)

    def throw(self, move: Move, check: Check) -> tuple[Die, ...]:
        return (move.roll(check.difficulty),)

    def judge(self, check: Check, dice: tuple[Die, ...]) -> Outcome:
        margin = check.score - 1 - dice[0].face
        return Outcome(margin, critical=dice[0].face == check.difficulty and margin <= -2)

    def chance(self, check: Check, margin: int) -> float:
        return min(max(check.score - 1 - margin, 0), check.difficulty) / check.difficulty

    def describe_odds(self, check: Check) -> str:
        critical = self.judge(check, (Die(check.difficulty, check.difficulty),)).critical
        risk = percent(critical / check.difficulty)
        return f"{super().describe_odds(check)}, {risk} Critical Failure"

    def describe_check(self, check: Check) -> str:
        shifted = check.difficulty != check.base_difficulty
        was = f" (d{check.base_difficulty} before the base time)" if shifted else ""
        pool, *others = check.parts  # its label is stored, so it is marked only now
        worded = replace(check, parts=(replace(pool, label=marks.term(pool.label)), *others))
        return f"{checks.describe_score(worded)}, to roll under on a d{check.difficulty}{was}"
