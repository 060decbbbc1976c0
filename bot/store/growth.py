"""A campaign's size limit, which stops it from growing and lets play go on."""

from collections.abc import Iterator

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.engine import Result
from bot.rules.model import Approval, Game, Request, Thing

_ADVICE = (
    "To make room, `/item use-up` things, shorten their notes with `/item edit`, or have a GM "
    "clear the ground in `/item ground` or `/character delete` somebody who has left play."
)


def require_fit(result: Result, size_before: int, size: int) -> None:
    if not result.before.revision:
        limits.IMPORTED_CAMPAIGN_BYTES.require(size, "Take something out of the file.")
    elif size > size_before and result.actor and not result.undoes:
        if size > limits.CAMPAIGN_BYTES.most and grows(result):
            raise _full(limits.CAMPAIGN_BYTES, "Play goes on, but nothing can be added to it.")
        if size > limits.PLAYED_CAMPAIGN_BYTES.most:
            raise _full(limits.PLAYED_CAMPAIGN_BYTES, "Only what makes it smaller can be done.")


def _full(limit: limits.Limit, consequence: str) -> Refusal:
    size = f"{limit.most / 2**20:g} MiB"
    return Refusal(
        f"That would take this campaign past its limit of {size}. {consequence} {_ADVICE}"
    )


def grows(result: Result) -> bool:
    """Whether a thing is new or longer. Coins aren't, nor is what a kitbash request turns into."""
    if result.undoes:
        return False
    before = result.before.game
    building = {item.id for item in before.pending if isinstance(item, Request)}
    lengths: dict[int, int] = {}
    for thing in _things(before):  # one that waits for an edit is there twice
        lengths[thing.id] = max(_length(thing), lengths.get(thing.id, 0))
    return any(
        _length(thing) > lengths.get(thing.id, 0)
        for thing in _things(result.campaign.game)
        if not thing.coins and thing.id not in building
    )


def _things(game: Game) -> Iterator[Thing]:
    yield from game.ground
    yield from (spared.thing for spared in game.spared)
    yield from (thing for who in game.characters for thing in who.things)
    for item in game.pending:
        yield from item.things if isinstance(item, Approval) else ()


def _length(thing: Thing) -> int:
    return len((thing.name + thing.note).encode())
