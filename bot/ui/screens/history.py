"""Looking back: a page of the log, the question before an undo, and what was kept secret."""

from collections.abc import Sequence

from bot.rules.basics.text import escape, listing
from bot.rules.core import EVERYONE, GMS, Entry, Event, Topic, Viewpoint
from bot.rules.model import Character, Step
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import (
    PAGE_BUDGET,
    PLAIN_BUDGET,
    Button,
    Message,
    Style,
    fit,
    lines,
    paginate,
    panel,
    private,
)
from bot.ui.screens import accounts, pings, rolls
from bot.ui.screens.navigation import TABLE

MOVES_ON_A_PAGE = 12
_SPELL_SECONDS = 600

log_page = Control[[int, str, int, int, bool]]("log")
undo = Control[[int, int]]("undo")
ask_undo = Control[[]]("undo?")
recap = Control[[]]("recap")
look = Control[[int, int]]("look")


def log(
    found: Sequence[Entry], who: Character | None, topic: Topic | None, paged: bool, newer: bool
) -> Message:
    """`found` has one move more than a page, if there is one beyond it."""
    moves = accounts.moves_in(found)
    # The page starts at the cursor and takes as many as fit, so none is skipped.
    nearest = (moves if newer else moves[::-1])[:MOVES_ON_A_PAGE]
    shown = nearest[: len(paginate([_log_lines(move, timed=True) for move in nearest])[0])]
    shown = shown if newer else shown[::-1]
    more, filters = len(moves) > len(shown), (who.id if who else 0, topic.value if topic else "")
    buttons = []
    if shown and (newer or more):
        buttons.append(Button("Older", log_page(*filters, shown[0][0].revision, 0, False)))
    if shown and (more if newer else paged):
        buttons.append(Button("Newer", log_page(*filters, shown[-1][0].revision, 0, True)))
    # A time is shown only where it has moved on.
    spells = [move[0].at // _SPELL_SECONDS for move in shown]
    text = lines(
        *(
            _log_lines(move, at == 0 or spells[at - 1] != spells[at])
            for at, move in enumerate(shown)
        )
    )
    status = " · ".join(filter(None, [escape(who.name) if who else None, topic]))
    return panel("📜 Log", status, text or "Nothing like that has happened yet.", [*buttons, TABLE])


def undo_question(step: Step, move: Sequence[Entry]) -> Message:
    dice = "Its dice stay in the log." if step.rolled else ""
    button = Button("Undo", undo(step.revision, step.at), Style.DANGER)
    return panel(
        "↩️ Undo this move?", dice, fit(accounts.of_entries(move), PAGE_BUDGET), [button, TABLE]
    )


def undone(view: Viewpoint) -> Message:
    further = view.is_gm and view.campaign.step
    return panel(
        "↩️ Undone", "", [*([Button("Undo another…", ask_undo())] if further else []), TABLE]
    )


def sealed_note(view: Viewpoint, events: Sequence[Event], at: int) -> Message | None:
    """A private reply reaches only whoever moved. Anyone else that it concerns gets a button."""
    audiences = {event.audience for event in events if event.topic} - {EVERYONE}
    if view.is_gm:
        audiences -= {GMS, view.actor.id}
    if not audiences:
        return None
    called = pings.of(view, Event(None, "", ping=tuple(sorted(audiences))))
    text = f"🙈 Something for your eyes only, {listing(called.parts)}." if called.parts else ""
    button = Button("Look" if called.parts else "Look (GM)", look(view.campaign.revision, at))
    return Message([text, [button]], pings=called.pings, role_pings=called.role_pings)


def secrets_of(view: Viewpoint, move: Sequence[Entry]) -> Message:
    told = accounts.of_entries([entry for entry in move if entry.audience != EVERYONE])
    roll = next((one.card for one in reversed(move) if one.card and one.topic == Topic.ROLLS), 0)
    undone = "(undone)" if move[0].undone else ""
    return private(undone, fit(told, PLAIN_BUDGET - 200), *rolls.second_thoughts(view, roll))


def _log_lines(move: Sequence[Entry], timed: bool) -> str:
    first, *others = accounts.of_entries(move) or [""]
    first = first.removeprefix("-# ")  # a secret move may show only figures, and not mid-line
    told = [" ".join(["•", *accounts.notes_on(move), first]), *others]
    time = f"-# <t:{move[0].at}:f>" if timed else None
    return lines(time, fit(told, PAGE_BUDGET - 100, " in `/story recap`"))
