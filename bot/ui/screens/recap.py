"""A game session summed up from its receipts, with its whole record as a file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.rules.basics import marks
from bot.rules.basics.text import escape, plural
from bot.rules.core import Topic, Viewpoint
from bot.rules.core.events import Entry
from bot.rules.games import glossary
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
_SECTION_BUDGET = 290
IMPORTED = "This campaign was imported, and the record of what came before isn't here."


def summary(view: Viewpoint, title: str, entries: Sequence[Entry]) -> Message:
    kept = [entry for entry in entries if not entry.undone]
    count = plural(len(accounts.moves_in(kept)), "move")
    sections = []
    for topic, heading in _SECTIONS.items():
        if told := _section([entry for entry in kept if entry.topic == topic]):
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


def _section(entries: Sequence[Entry]) -> list[str]:
    """A line for each subject. An event is quoted only if its move has no figures to give."""
    counted = {entry.revision for entry in entries if entry.what}
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    things: defaultdict[str, list[str]] = defaultdict(list)
    for entry in entries:
        if entry.what and entry.amount:
            sums[entry.text][entry.what] += entry.amount
        elif entry.what:
            things[entry.text].append(entry.what)
    return [
        *(
            f"{subject}: "
            + ", ".join([*(_sum(*pair) for pair in sums[subject].items()), *things[subject]])
            for subject in dict.fromkeys([*things, *sums])
        ),
        *(one.text for one in entries if not one.is_receipt and one.revision not in counted),
    ]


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
