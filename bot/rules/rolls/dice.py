"""Free dice: sums such as `2d6 + 3`, `4d6kh3`, `2d20kl1`, `3d6!` and `d%`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, clean, mention, quote, read_note
from bot.rules.core import EVERYONE, Move, Topic

_TERM = re.compile(r" ?([+-]?) ?(?:([0-9]*) ?d ?([0-9]+|%)(!?)(?: ?k([hl]?) ?([0-9]*))?|([0-9]+))")
_MOST_SHOWN = 30


class Term(NamedTuple):
    sign: int
    number: int
    sides: int = 0  # 0 for a plain number
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False


def read(typed: str) -> list[Term]:
    limits.DICE_EXPRESSION.require(len(typed), "Shorten it.")
    text = clean(typed).lower().replace("−", "-").replace("–", "-")
    terms: list[Term] = []
    position = 0
    while (found := _TERM.match(text, position)) and (found[1] or not terms):
        terms.append(_term(found))
        position = found.end()
    if position < len(text) or not terms:
        raise Refusal(
            f"I can't read {quote(text[position:] or typed)} as dice. "
            "Try `2d6 + 3`, `4d6kh3`, `3d6!` or `d%`. Advantage is `2d20kh1`, disadvantage "
            "`2d20kl1`, and words go in `reason`."
        )
    limits.DICE.require(sum(term.number for term in terms if term.sides), "Roll fewer.")
    return terms


def roll(
    typed: str, user: int, die: Callable[[int], int], reason: str | None = None
) -> tuple[str, str]:
    """The result, and its small print."""
    terms, why = read(typed), because(read_note(reason))
    total, shown, thrown = 0, "", 0
    for term in terms:
        faces = [_throw(term, die) for _ in range(term.number)] if term.sides else []
        ranked = sorted(
            range(len(faces)), key=lambda i: sum(faces[i]), reverse=not term.keep_lowest
        )
        kept = set(ranked[: term.keep])
        total += term.sign * (sum(sum(faces[i]) for i in kept) if term.sides else term.number)
        thrown += sum(map(len, faces))
        if thrown <= _MOST_SHOWN:
            shown += f" {'+' if term.sign > 0 else '−'} {_show(term, faces, kept)}"
    detail = shown.removeprefix(" + ").strip() if thrown <= _MOST_SHOWN else f"{thrown:,} dice"
    return f"🎲 {mention(user)} rolls `{clean(typed)}`{why}: **{total}**", f"Rolled {detail}"


def roll_at_table(move: Move, typed: str, secret: bool, reason: str | None) -> None:
    text, faces = roll(typed, move.actor.id, lambda sides: move.roll(sides).face, reason)
    move.say(Topic.ROLLS, text, audience=move.actor.id if secret else EVERYONE, small_print=faces)
    if secret and not move.is_gm:
        move.say(Topic.ROLLS, f"{mention(move.actor.id)} rolls dice in secret.")


def _term(found: re.Match[str]) -> Term:
    minus, count, sides, explodes, end, keep, number = found.groups()
    sign = -1 if minus == "-" else 1
    if number:
        return Term(sign, int(number))
    dice = int(count or 1)
    size = limits.DIE_SIDES.require(100 if sides == "%" else int(sides))
    kept = None if keep is None else int(keep or 1)
    if dice == 0:
        raise Refusal("That is no dice at all. Roll at least one, as in `1d6`.")
    if explodes and size == 1:
        raise Refusal("A d1 would explode for ever. Use a larger die, or drop the `!`.")
    if kept is not None and not 1 <= kept <= dice:
        raise Refusal(f"Of {dice} dice you can keep 1 to {dice}, not {kept}.")
    return Term(sign, dice, size, bool(explodes), kept, end == "l")


def _throw(term: Term, die: Callable[[int], int]) -> list[int]:
    faces = [die(term.sides)]
    while term.explodes and faces[-1] == term.sides:
        faces.append(die(term.sides))
    return faces


def _show(term: Term, faces: list[list[int]], kept: set[int]) -> str:
    if not term.sides:
        return str(term.number)
    dice = ["!+".join(map(str, chain)) for chain in faces]
    return f"({', '.join(die if i in kept else f'~~{die}~~' for i, die in enumerate(dice))})"
