"""Things are stored flat, each naming its container. These functions read the tree."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from bot.rules.basics.text import listing
from bot.rules.model import Thing


def walk(things: Sequence[Thing], under: int | None = None) -> Iterator[tuple[int, Thing]]:
    """Each thing with its depth, containers before their contents."""
    contents: defaultdict[int | None, list[Thing]] = defaultdict(list)
    for thing in reversed(things):
        contents[thing.inside].append(thing)
    stack = [(0, thing) for thing in contents[under]]
    while stack:
        depth, thing = stack.pop()
        yield depth, thing
        if thing.id in contents:
            stack += [(depth + 1, inner) for inner in contents[thing.id]]


def bundle(things: Sequence[Thing], thing: Thing) -> tuple[Thing, ...]:
    """A thing, lifted out of its container, followed by all that travels with it."""
    contents = [inner for _, inner in walk(things, thing.id)] if thing.holds else []
    return (replace(thing, inside=None), *contents)


def outermost(things: Sequence[Thing]) -> list[Thing]:
    """Those that aren't inside another of them."""
    ids = {thing.id for thing in things}
    return [thing for thing in things if thing.inside not in ids]


def height(things: Sequence[Thing]) -> int:
    """How many containers deep these things go."""
    return max((depth + bool(thing.holds) for depth, thing in walk(things)), default=0)


def whereabouts(things: Sequence[Thing]) -> Callable[[Thing], str]:
    """Says which of these things another is in, and what it has in it, as plain text."""
    containers = {thing.id: thing.name for thing in things if thing.holds}
    contents: defaultdict[int | None, list[str]] = defaultdict(list)
    for thing in things if containers else ():
        contents[thing.inside].append(thing.name)

    def where(thing: Thing) -> str:
        place = f"in {containers[thing.inside]}" if thing.inside in containers else ""
        held = f"with {listing(contents[thing.id], room=30)}" if contents[thing.id] else "empty"
        return ", ".join(filter(None, [place, held * bool(thing.holds)]))

    return where
