"""Looking back: the log, a session's recap, and undo."""

import asyncio
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from bot.rules.basics import limits, marks
from bot.rules.basics.text import escape, plural, shorten
from bot.rules.campaign import undo
from bot.rules.core.events import EVERYONE, Event, Topic
from bot.rules.core.names import Ref, pick_word
from bot.rules.core.viewpoint import Viewpoint
from bot.store.history import Cursor, Entry, History
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import (
    PAGE_BUDGET,
    Attachment,
    Button,
    Message,
    Style,
    fit,
    lines,
    paginate,
    panel,
    private,
)
from bot.ui.errands.transfers import file_name
from bot.ui.path.exchange import Exchange
from bot.ui.path.play import make
from bot.ui.path.router import answers

_log_page = Control[[int, str, int, int, bool]]("log")
_undo = Control[[int]]("undo")
_ask_undo = Control[[]]("undo?")

_LOG_PAGE = 12
_SPELL_SECONDS = 600
_RECAP_EVENTS = limits.RECAP.most
_RECAP_SECTIONS = {
    Topic.BUILT: "Built",
    Topic.LOST: "Lost",
    Topic.SPENT: "Spent",
    Topic.DEATHS: "Died",
}


async def show_log(
    exchange: Exchange,
    character: Ref | None,
    kind: str | None,
    cursor: Cursor | None = None,
    newer: bool = False,
) -> None:
    view = await exchange.view()
    who = view.anyone(character) if character else None
    topic = pick_word({one.value: one for one in Topic}, kind, "a kind of event") if kind else None
    before, after = (None, cursor) if newer else (cursor, None)
    found = await exchange.bot.store.history.page(
        view,
        _LOG_PAGE + 1,
        before=before,
        after=after,
        character=who.id if who else None,
        topic=topic,
    )
    # The page starts at the cursor and takes as many as fit, so none is skipped.
    nearest = (found if newer else found[::-1])[:_LOG_PAGE]
    shown = sorted(nearest[: len(paginate([_log_line(entry) for entry in nearest])[0])])
    more, filters = len(found) > len(shown), (who.id if who else 0, topic.value if topic else "")
    buttons = []
    if shown and (newer or more):
        buttons.append(Button("Older", _log_page(*filters, *shown[0].cursor, False)))
    if shown and (more if newer else cursor):
        buttons.append(Button("Newer", _log_page(*filters, *shown[-1].cursor, True)))
    # A time is shown only where it has moved on.
    spells = groupby(shown, key=lambda entry: entry.at // _SPELL_SECONDS)
    text = lines(
        *(_log_line(one, timed=n == 0) for _, spell in spells for n, one in enumerate(spell))
    )
    status = " · ".join(filter(None, [escape(who.name) if who else None, topic]))
    await exchange.show(
        panel("📜 Log", status, text or "Nothing like that has happened yet.", buttons)
    )


@answers(_log_page)
async def _turn_page(
    exchange: Exchange, character: int, kind: str, revision: int, position: int, newer: bool
) -> None:
    await show_log(exchange, character, kind, (revision, position), newer)


def _log_line(entry: Entry, timed: bool = True) -> str:
    return lines(
        f"-# <t:{entry.at}:f>" if timed else None, f"• {shorten(_marked(entry), PAGE_BUDGET)}"
    )


def _marked(entry: Entry) -> str:
    notes = ["(undone)"] * entry.undone + ["🙈 (secret)"] * (entry.audience != EVERYONE)
    return " ".join([*notes, entry.text])


async def show_recap(exchange: Exchange) -> None:
    """Public, so it is drawn from what the whole table may see."""
    view = (await exchange.view()).public()
    title, entries = await _last_session(exchange.bot.store.history, view)
    if not entries:
        await exchange.show(private("Nothing has happened yet. Play a little, then ask again."))
        return
    kept = [entry for entry in entries if not entry.undone]
    summary = [f"### 📜 {title}", f"-# {plural(len(kept), 'event')}; the file has them all"]
    for topic, heading in _RECAP_SECTIONS.items():
        if told := [f"• {_headline(entry)}" for entry in kept if entry.topic == topic]:
            summary += [f"**{heading}**", fit(told, 440, " in the file")]
    if len(summary) == 2:
        summary.append("Nothing was built, lost or spent, and nobody died.")
    markdown = await asyncio.to_thread(_record, view, title, entries)
    record = Attachment(file_name(f"{view.setup.name} {title}", ".md"), markdown)
    await exchange.send(Message([lines(*summary)], file=record))


async def _last_session(history: History, view: Viewpoint) -> tuple[str, list[Entry]]:
    """The session under way, or the one before it if this one has only just begun."""
    starts = await history.page(view, _LOG_PAGE, topic=Topic.SESSIONS)
    bounds = [None, *(entry.cursor for entry in starts if not entry.undone)]
    number, end = view.game.session, None
    while True:
        start = bounds.pop()
        entries = await history.page(view, _RECAP_EVENTS, before=end, since=start)
        if entries or not bounds or end:
            cut = f", its last {_RECAP_EVENTS:,} events" if len(entries) == _RECAP_EVENTS else ""
            return (f"Session {number}" if start else "The story so far") + cut, entries
        number, end = number - 1, start


def _record(view: Viewpoint, title: str, entries: Sequence[Entry]) -> bytes:
    players = {f"<@{who.player}>": f"{escape(who.name)}'s player" for who in view.game.characters}
    players = {f"<@{gm}>": "the GM" for gm in view.setup.gms} | players
    rows = [f"# {escape(view.setup.name)}: {title}", "", "Times are UTC.", ""]
    for entry in entries:
        text = re.sub(
            r"(?<!\\)<@&?\d+>", lambda tag: players.get(tag[0], "somebody"), _marked(entry)
        )
        when = datetime.fromtimestamp(entry.at, UTC)
        rows.append(f"- `{when:%Y-%m-%d %H:%M}` " + re.sub(r"\n(?:-# )?", "  \n  ", text))
    return marks.shown("\n".join(rows) + "\n").encode()


def _headline(entry: Entry) -> str:
    return entry.text.partition("\n")[0]


@answers(_ask_undo)
async def ask_undo(exchange: Exchange) -> None:
    view, store = await exchange.view(), exchange.bot.store
    step = undo.undoable_step(view)
    undo.require_earlier(await store.earlier(view.campaign))
    told = [entry.text for entry in await store.history.of_move(view, step.revision)]
    dice = "Its dice stay in the log." if step.rolled else ""
    button = Button("Undo", _undo(step.revision), Style.DANGER)
    await exchange.show(panel("↩️ Undo this move?", dice, fit(told, PAGE_BUDGET), [button]))


@answers(_undo)
async def _undo_move(exchange: Exchange, revision: int) -> None:
    view = await exchange.view()
    told = await exchange.bot.store.history.of_move(view.public(), revision)
    first = Event(None, _headline(told[0]), people=told[0].users) if told else None
    await make(exchange, lambda move: undo.undo(move, revision, first), rewinds=True, then=_undone)


def _undone(view: Viewpoint) -> Message:
    further = view.is_gm and view.campaign.step
    return panel("↩️ Undone", "", [Button("Undo another…", _ask_undo())] if further else [])
