"""Reading the journal for the log, a recap, an undo, or a look at what was kept secret."""

import asyncio
import re

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.campaign import undo
from bot.rules.core import EVERYONE, Event, Ref, Topic, names
from bot.ui.drawing.messages import Message
from bot.ui.path.exchange import Exchange
from bot.ui.path.play import make
from bot.ui.path.router import answers
from bot.ui.screens import history, recap


async def show_log(
    exchange: Exchange,
    character: Ref | None,
    kind: str | None,
    cursor: int = 0,
    newer: bool = False,
) -> None:
    view = await exchange.view()
    who = view.anyone(character) if character else None
    topic = names.pick_word({t.value: t for t in Topic}, kind, "a kind of event") if kind else None
    found = await exchange.bot.store.history.moves(
        view,
        history.MOVES_ON_A_PAGE + 1,
        before=None if newer else cursor,
        after=cursor if newer else None,
        character=who.id if who else None,
        topic=topic,
    )
    await exchange.show(history.log(found, who, topic, bool(cursor), newer))


@answers(history.log_page)
async def _turn_page(
    exchange: Exchange, character: int, kind: str, revision: int, _position: int, newer: bool
) -> None:
    await show_log(exchange, character, kind, revision, newer)


@answers(history.recap)
async def _recap_latest(exchange: Exchange) -> None:
    await show_recap(exchange, None)


async def show_recap(exchange: Exchange, session: int | None) -> None:
    """Public, so it is drawn from what the whole table may see."""
    view, journal = (await exchange.view()).public(), exchange.bot.store.history
    starts, latest = await journal.session_starts(view), view.game.session
    if session is None:  # the one under way, unless it has only just begun
        played = latest not in starts or await journal.moves(view, 1, after=starts[latest])
        session = latest if played else latest - 1
    if not 0 <= session <= latest:
        raise Refusal(
            f"There is no session {session}. "
            f"Give one from 1 to {latest}, or 0 for what came before the first."
            if latest
            else "No session has begun yet. Leave out `session` for the story so far."
        )
    # The record opens in the session before the first whose start it holds.
    if session not in starts and session != min(starts, default=latest + 1) - 1:
        raise Refusal(f"I have no record of session {session}. {recap.IMPORTED}")
    most = limits.RECAP.most
    entries = await journal.between(view, starts.get(session, 0), starts.get(session + 1), most)
    if not entries:
        raise Refusal("Nothing has happened yet. Play a little, then ask again.")
    title = (
        f"Session {session}" if session else "Before session 1" if latest else "The story so far"
    )
    title += f", its last {most:,} entries" if len(entries) == most else ""
    await exchange.send(await asyncio.to_thread(recap.summary, view, title, entries))


@answers(history.ask_undo)
async def ask_undo(exchange: Exchange) -> None:
    await exchange.show(await _undo_question(exchange))


@answers(history.undo)
async def _undo(exchange: Exchange, revision: int, at: int = 0) -> None:
    told = await exchange.bot.store.history.of_move((await exchange.view()).public(), revision)
    story = next((entry for entry in told if not entry.is_receipt), None)
    people = tuple(map(int, re.findall("[0-9]+", story.people))) if story else ()
    first = Event(None, story.text, people=people) if story else None
    try:
        await make(
            exchange,
            lambda move: undo.undo(move, revision, at, first),
            rewinds=True,
            then=history.undone,
        )
    except TooLate as late:
        await exchange.show((await _undo_question(exchange)).warning(late.sentence))


@answers(history.look)
async def _look(exchange: Exchange, revision: int, at: int) -> None:
    view = await exchange.view()
    move = [one for one in await exchange.bot.store.history.of_move(view, revision) if one.at == at]
    if all(entry.audience == EVERYONE for entry in move):
        if not view.is_gm:
            raise Refusal("That secret is not for you. `/log` has all that you may see.")
        raise Refusal("That is no longer on record. `/log` has what is.")
    await exchange.show(history.secrets_of(view, move))


async def _undo_question(exchange: Exchange) -> Message:
    view, store = await exchange.view(), exchange.bot.store
    step = undo.undoable_step(view)
    undo.require_earlier(await store.earlier(view.campaign))
    return history.undo_question(step, await store.history.of_move(view, step.revision))
