"""What one move writes."""

from collections.abc import Iterator, Sequence
from typing import Final

from sqlalchemy import Executable

from bot.rules.basics import limits
from bot.rules.campaign import nudges
from bot.rules.engine import Result
from bot.rules.model import Campaign
from bot.store import documents, entries
from bot.store.tables import campaigns, channels, journal, libraries, people
from bot.store.writer import Row, Write

RING: Final = limits.UNDO.most + 1
_ROW_BYTES = 256  # a journal row's numbers, and its entries in the indexes


def write_of(
    result: Result, interaction: int, document: bytes, log_bytes: int, past: Sequence[Row] = ()
) -> tuple[Write, int]:
    """The write, and what it adds to a log that was of `log_bytes`. An import has a `past`."""
    after = result.campaign
    events = [*past, *entries.rows_of(result, interaction)]
    logged = sum(map(_size, events))
    for row in events:
        row["log_bytes"] = log_bytes + logged
    state = {
        "campaign": after.id,
        "slot": after.depth % RING,
        "depth": after.depth,
        "revision": after.revision,
        "format": documents.FORMAT,
        "document": document,
    }
    return Write(list(_bookkeeping(result)), events, [state]), logged


def shelving(campaign: int, library: bytes) -> list[Executable]:
    """Nothing, unless the move changed the library."""
    if not library:
        return []
    row = {"campaign": campaign, "format": documents.FORMAT, "document": library}
    return [
        libraries.delete().where(libraries.c.campaign == campaign),
        libraries.insert().values(row),
    ]


def listing(campaign: Campaign) -> tuple[str, tuple[int, ...], tuple[int, ...]]:
    """What the directory knows of a campaign: its name, its GMs and its channels."""
    setup = campaign.setup
    return setup.name, (*setup.gms, *setup.gm_roles), setup.channels


def gained_channels(result: Result) -> set[int]:
    return set(result.campaign.setup.channels) - _stored_channels(result.before)


def _stored_channels(campaign: Campaign) -> set[int]:
    return set(campaign.setup.channels) if campaign.revision else set()


def _size(row: Row) -> int:
    texts = (row[column] or "" for column in ("text", "small_print", "what", "people", "dice"))
    return _ROW_BYTES + len("".join(texts).encode())


def _bookkeeping(result: Result) -> Iterator[Executable]:
    """The rare statements that keep the look-up tables in step with the document."""
    before, after = result.before, result.campaign
    if before.revision == 0:
        yield campaigns.insert().values(id=after.id, server=after.setup.server, name="")
    if result.undoes:
        undone = (journal.c.campaign == after.id) & (journal.c.revision == result.undoes)
        yield journal.update().where(undone).values(undone=True)
    if (due := nudges.next_due(after)) != nudges.next_due(before):
        yield campaigns.update().where(campaigns.c.id == after.id).values(nudge_due=due)
    if after.setup is before.setup and before.revision:
        return
    if not before.revision or listing(after) != listing(before):
        name, gms, _ = listing(after)
        yield campaigns.update().where(campaigns.c.id == after.id).values(name=name, gms=gms)
    for channel in gained_channels(result):
        yield channels.insert().values(id=channel, campaign=after.id)
    for channel in _stored_channels(before) - set(after.setup.channels):
        yield channels.delete().where(channels.c.id == channel)
    for person in set(after.setup.people) - set(before.setup.people):
        yield people.insert().values(campaign=after.id, person=person)
