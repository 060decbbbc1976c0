"""A game session summed up from its receipts, with its whole record as a file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.rules.basics import marks
from bot.rules.basics.text import escape, listing, plural
from bot.rules.core import Entry, Topic, Viewpoint
from bot.rules.games import glossary
from bot.rules.model import Character
from bot.ui.drawing.messages import Attachment, Message, fit, lines
from bot.ui.screens import accounts

_SECTIONS = {
    Topic.BUILT: "Built",
    Topic.GAINED: "Gained",
    Topic.LOST: "Lost",
    Topic.SPENT: "Spent",
    Topic.INJURIES: "Injuries",
    Topic.DEATHS: "Fallen",
}
_NET_OF = {Topic.GAINED: Topic.ITEMS, Topic.LOST: Topic.RESTORED}
"""What was dropped or given away is no gain, and what was repaired or kept is no loss."""
_SECTION_BUDGET = 290
IMPORTED = "This campaign was imported, and the record of what came before isn't here."


def summary(view: Viewpoint, title: str, entries: Sequence[Entry]) -> Message:
    kept = [entry for entry in entries if not entry.undone]
    count = plural(len(accounts.moves_in(kept)), "move")
    sections = []
    for topic, heading in _SECTIONS.items():
        if told := _section(view, kept, topic):
            sections += [
                f"**{heading}**",
                fit([f"• {line}" for line in told], _SECTION_BUDGET, " in the file"),
            ]
    text = lines(
        f"### 📜 {title}",
        f"-# {count}; the file has them all",
        IMPORTED if entries[0].topic == Topic.IMPORT else None,
        *(sections or ["No builds, gains, losses or deaths are on its record."]),
    )
    file = Attachment.named(f"{view.setup.name} {title}", ".md", _record(view, title, entries))
    return Message([text], file=file)


def _section(view: Viewpoint, entries: Sequence[Entry], topic: Topic) -> list[str]:
    """A line for each subject. An event is quoted for a death, or if its move has no figures."""
    of_topic = [entry for entry in entries if entry.topic == topic]
    events = [entry for entry in of_topic if not entry.is_receipt]
    if topic is Topic.DEATHS:
        told = {(event.revision, _subject(event)) for event in events}
        of_topic = [one for one in of_topic if (one.revision, _subject(one)) not in told]
    else:
        counted = {entry.revision for entry in of_topic if entry.what}
        events = [event for event in events if event.revision not in counted]
    names = {_subject(entry): entry.text for entry in entries if entry.what}
    names |= {who.id: _today(view, who) for who in view.game.characters}
    offset = _tallies([entry for entry in entries if entry.topic == _NET_OF.get(topic, "")])
    net = {subject: tally - offset[subject] for subject, tally in _tallies(of_topic).items()}
    return [
        *(event.text for event in events),
        *(f"{names[one]}: {_listed(net[one])}" for one in net if net[one]),
    ]


def _today(view: Viewpoint, who: Character) -> str:
    owner = view.namesakes_owner(who)
    return f"{who} ({owner})" if owner else str(who)


@dataclass(frozen=True)
class _Counted:
    """A unit, or a thing, which is the same one under a new name."""

    key: str
    name: str = field(compare=False)
    is_unit: bool


_Tally = Counter[_Counted]


def _tallies(entries: Sequence[Entry]) -> defaultdict[int | str, _Tally]:
    tallies: defaultdict[int | str, _Tally] = defaultdict(Counter)
    for entry in entries:
        for line in (entry.what or "").splitlines():
            name, _, id = line.partition("\t")
            counted = _Counted(id or name, name, is_unit=bool(entry.amount))
            tallies[_subject(entry)][counted] += entry.amount or 1
    return tallies


def _subject(entry: Entry) -> int | str:
    """A character is the same one under a new name."""
    return next(iter(marks.characters_in(entry.text)), entry.text)


def _listed(tally: _Tally) -> str:
    sums = [_sum(one.name, count) for one, count in tally.items() if one.is_unit]
    things = [one.name for one in tally if not one.is_unit]
    return listing([*sums, *things], room=_SECTION_BUDGET - 100)


def _sum(unit: str, amount: int) -> str:
    """Coins are named in lower case, and take no plural."""
    return f"{amount:,} {unit}" if unit == unit.lower() else plural(amount, unit)


def _record(view: Viewpoint, title: str, entries: Sequence[Entry]) -> bytes:
    people = dict.fromkeys(view.setup.gms, "the GM")
    people |= {who.player: f"{escape(who.name)}'s player" for who in view.game.characters}
    rows = [f"# {escape(view.setup.name)}: {title}", "", "Times are UTC.", ""]
    for move in accounts.moves_in(entries):
        when = datetime.fromtimestamp(move[0].at, UTC)
        told = [entry for entry in move if not entry.is_receipt]
        story = [line for entry in told for line in (entry.text, entry.small_print) if line]
        figures = [
            f"{one.text}: {one.small_print}" for one in move if one.is_receipt and one.small_print
        ]
        opening = " ".join([f"- `{when:%Y-%m-%d %H:%M}`", *accounts.notes_on(move)])
        rows.append(f"{opening} " + "  \n  ".join([*story, *figures]))
    return marks.with_people_named(
        marks.shown("\n".join(rows) + "\n", glossary(view.campaign)), people
    ).encode()
