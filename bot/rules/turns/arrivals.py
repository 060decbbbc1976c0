"""Foes as they come into the Encounter, at once or from reserve."""

from collections.abc import Iterable, Sequence
from itertools import count as counting
from itertools import groupby

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.core import EVERYONE, GMS, Move, Topic, Viewpoint
from bot.rules.model import ON_CALL, Foe, without
from bot.rules.turns import order


def batches(foes: Iterable[Foe]) -> list[list[Foe]]:
    """Each group's members together, and each obstacle alone."""
    return [list(members) for _, members in groupby(foes, key=lambda foe: foe.batch)]


def bring_in(move: Move, batch: Sequence[Foe]) -> list[Foe]:
    """Name them, and put them among the foes. The caller finds them a seat."""
    names = _numbered(move, batch[0], len(batch))
    members = [replace(foe, name=name, arrives=0) for foe, name in zip(batch, names, strict=True)]
    reserves = without(move.encounter.reserves, *(foe.id for foe in members))
    move.update_encounter(foes=(*move.encounter.foes, *members), reserves=reserves)
    return members


def tell(move: Move, members: Sequence[Foe], deed: str) -> None:
    first = members[0]
    secretly = ", hidden from the players," if first.hidden else ""
    move.say(
        Topic.TURNS,
        f"{counted(members)}{secretly} {deed}.",
        audience=GMS if first.hidden else EVERYONE,
        card=first.id if first.has_card else None,
    )


def counted(members: Sequence[Foe]) -> str:
    return f"{order.name_of(members)}" + (f" ×{len(members)}" if members[1:] else "")


def due(foe: Foe) -> str:
    return (
        "waits until you reveal it" if foe.arrives == ON_CALL else f"arrives in Round {foe.arrives}"
    )


def arrive(move: Move, round: int) -> list[int]:
    """Bring in those who are due by this Round. Gives the groups that need a seat."""
    coming = batches(foe for foe in move.encounter.reserves if ON_CALL != foe.arrives <= round)
    for batch in coming:
        tell(move, bring_in(move, batch), "arrives" if batch[0].group else "stands in the way")
    return [batch[0].group for batch in coming if batch[0].group]


def _numbered(view: Viewpoint, model: Foe, count: int) -> list[str]:
    """Numbers go on from those in play, but never skip a hidden one's: that would give it away."""
    taken = {foe.name.casefold() for foe in view.foes if model.hidden or not foe.hidden}
    stem = model.name[: limits.NAME.most - 4].rstrip()
    is_first = all(name.rstrip("0123456789") != f"{stem.casefold()} " for name in taken)
    if count == 1 and is_first and model.name.casefold() not in taken:
        return [model.name]
    numbered = (f"{stem} {number}" for number in counting(1 + (count == 1)))
    free = (name for name in numbered if name.casefold() not in taken)
    return [next(free) for _ in range(count)]
