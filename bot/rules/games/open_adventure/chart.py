"""The Action Chart: a score picks the dice, and a die that shows its highest face explodes."""

from functools import lru_cache
from math import prod
from typing import Final

from bot.rules.core import Move
from bot.rules.model import Die, Outcome

LEAST_SCORE: Final = 2


def dice_for(score: int) -> tuple[int, ...]:
    sixes, step = divmod(score - LEAST_SCORE, 4)
    return (*[6] * sixes, 6 + 2 * step)


def name_dice(score: int) -> str:
    dice = dice_for(score)
    counts = {sides: dice.count(sides) for sides in dice}
    return "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in counts.items())


def throw(move: Move, score: int) -> tuple[Die, ...]:
    """The chart's dice, and then one more for each that exploded."""
    dice = [move.roll(sides) for sides in dice_for(score)]
    for die in dice:  # the list grows as it is read
        if die.face == die.sides:
            dice.append(move.roll(die.sides))
    return tuple(dice)


def total(dice: tuple[Die, ...]) -> int:
    return sum(die.face for die in dice)


def show(dice: tuple[Die, ...]) -> str:
    faces = " + ".join(f"{die.face}!" if die.face == die.sides else str(die.face) for die in dice)
    return f"{faces} = **{total(dice)}**" if dice[1:] else f"**{faces}**"


def judge(dice: tuple[Die, ...], difficulty: int) -> Outcome:
    margin = total(dice) - difficulty
    if all(die.face == 1 for die in dice):
        return Outcome(min(margin, -1), critical=True)
    return Outcome(margin)


def critical_chance(score: int) -> float:
    return 1 / prod(dice_for(score))


def chance(score: int, difficulty: int, margin: int) -> float:
    """The chance of at least this margin. All ones never reach 0, whatever they add up to."""
    needed, dice = difficulty + margin, dice_for(score)
    if needed <= len(dice):
        return 1 - critical_chance(score) if margin >= 0 else 1
    return _reaching(dice, needed | 31)[needed]  # rounded up, so that nearby totals share a table


@lru_cache(maxsize=512)
def _reaching(dice: tuple[int, ...], most: int) -> tuple[float, ...]:
    """The chance that these dice total at least n, for each n up to `most`.

    The last die shows a low face and leaves the rest to the others, or shows its highest and is
    thrown again. So no explosion is cut short.
    """
    if not dice:
        return (1.0, *[0.0] * most)
    others, sides = _reaching(dice[:-1], most), dice[-1]
    table = [1.0]
    for n in range(1, most + 1):
        low_faces = sum(others[max(0, n - face)] for face in range(1, sides))
        table.append((low_faces + table[max(0, n - sides)]) / sides)
    return tuple(table)
