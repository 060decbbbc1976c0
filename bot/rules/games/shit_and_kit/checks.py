"""Shit and Kit rolls: strictly under your score, on a die that grows with the difficulty."""

from collections.abc import Mapping, Sequence

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing, quote
from bot.rules.core import names
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.shit_and_kit import slots
from bot.rules.model import (
    Addend,
    Approach,
    Character,
    Check,
    Die,
    Outcome,
    Pool,
    Roll,
    Terms,
    Thing,
)
from bot.rules.rolls import checks

COMMAND = "roll"
TRAITS: Mapping[str, str] = {pool.value: pool.title() for pool in Pool}
USUAL_TRAIT = Pool.KIT.value
EDGES: Mapping[str, str] = {}
DIFFICULTIES: Sequence[int] = (4, 6, 8, 10, 12, 20, 100)
USUAL_DIFFICULTY = BUILD_DIFFICULTY = 6
BUILD_APPROACH = Approach(USUAL_TRAIT)
HAS_STUNTS = False
POINTS_MEND_ROLLS = False
STRIKES_ITEMS = True

_NICKNAMES = {4: "easy", 6: "moderate", 8: "likely to fail"}
_DIE_WORDS = (
    {f"{prefix}{sides}": sides for prefix in ("d", "", "1d") for sides in DIFFICULTIES}
    | {word: sides for sides, word in _NICKNAMES.items()}
    | {"d%": 100}
)


def read_trait(typed: str) -> str:
    return slots.read_pool(typed).value


def read_difficulty(typed: str) -> int:
    sides = _DIE_WORDS.get(names.fold(typed).partition(" (")[0].replace("d ", "d"))
    if sides is None:
        dice = listing((f"d{sides}" for sides in DIFFICULTIES), "or")
        raise Refusal(f"In Shit & Kit a difficulty is a die, not {quote(typed)}. Choose {dice}.")
    return sides


def name_difficulty(difficulty: int) -> str:
    nickname = _NICKNAMES.get(difficulty)
    return f"d{difficulty} ({nickname})" if nickname else f"d{difficulty}"


def read_terms(view: Viewpoint, terms: Terms, against: str | None) -> Terms:
    if terms.stunt or against is not None:
        raise Refusal("`stunt` and `against` belong to Open Adventure. Here, leave them out.")
    return terms


def trait_for(thing: Thing) -> str:
    return thing.pool.value


def helps(view: Viewpoint, thing: Thing, trait: str) -> bool:
    return thing.pool == trait or (thing.pool is Pool.KIT and view.game.house.kit_helps_shit)


def size_up(view: Viewpoint, who: Character, approach: Approach, terms: Terms) -> Check:
    assert terms.difficulty
    # Time changes the die, not the score: a flat 1 would cancel each step of the time chart.
    wanted = DIFFICULTIES.index(terms.difficulty) - terms.time_steps
    size = min(max(wanted, 0), len(DIFFICULTIES) - 1)
    extras = {
        "Benefits": terms.benefits,
        "Drawbacks": -terms.drawbacks,
        "modifier": terms.modifier,
        "time": size - wanted,
    }
    parts = (
        Addend(TRAITS[approach.trait], slots.amount(who.things, Pool(approach.trait))),
        *(
            Addend(thing.name, thing.bonus - thing.drawbacks, thing.id)
            for thing in checks.things_used(view, who, approach)
        ),
        *(Addend(label, amount) for label, amount in extras.items() if amount),
    )
    return Check(parts, DIFFICULTIES[size], terms.difficulty)


def obstacle(check: Check) -> str | None:
    return None


def throw(move: Move, check: Check) -> tuple[Die, ...]:
    return (move.roll(check.difficulty),)


def judge(check: Check, dice: tuple[Die, ...]) -> Outcome:
    margin = check.score - 1 - dice[0].face
    return Outcome(margin, critical=dice[0].face == check.difficulty and margin <= -2)


def chance(check: Check, margin: int) -> float:
    return min(max(check.score - 1 - margin, 0), check.difficulty) / check.difficulty


def critical_chance(check: Check) -> float:
    return judge(check, (Die(check.difficulty, check.difficulty),)).critical / check.difficulty


def waive(check: Check) -> int | None:
    return 0


def describe_check(check: Check) -> str:
    shifted = check.difficulty != check.base_difficulty
    was = f" (d{check.base_difficulty} before the base time)" if shifted else ""
    return f"{checks.describe_score(check)}, to roll under on a d{check.difficulty}{was}"


def describe_dice(check: Check, dice: tuple[Die, ...]) -> str:
    return f"rolled **{dice[0].face}**"


def close_roll(move: Move, who: Character) -> None:
    """A roll owes nothing, and can be struck from until the next."""


def before_roll(move: Move, who: Character) -> None:
    """Nothing carries over from one roll to the next."""


def after_roll(move: Move, who: Character, roll: Roll) -> None:
    """What a result means is the GM's to narrate."""
