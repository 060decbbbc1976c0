"""From a move's events to the messages that answer it. No move needs code of its own here."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.text import above, shorten
from bot.rules.core import waiting
from bot.rules.core.events import EVERYONE, Event, NextStep
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.engine import Result
from bot.ui.drawing.messages import PLAIN_BUDGET, Block, Message, fit
from bot.ui.screens import cards, next_steps, pings


def compose(view: Viewpoint, result: Result, pressed: int = 0) -> list[Message]:
    """The pressed card, then what is private, then new cards and what is said, as they arose."""
    events = [event for event in result.events if view.may_hear(event.audience)]
    live = waiting.cards(view.game) if pressed or any(event.card for event in events) else {}
    opened: dict[int, Message] = {}
    spoken: dict[tuple[bool, bool], list[Event]] = {}
    arisen: list[Message | list[Event]] = []
    other_buttons = any(event.next_step not in (None, NextStep.TURN) for event in events)

    for event in events:
        card, pinged = event.card, pings.of(view, event)
        if card in live and card >= result.before.next_id:
            if card not in opened:
                drawn = cards.draw(view, live[card])
                opened[card] = replace(drawn, pings=pinged.pings, role_pings=pinged.role_pings)
                arisen.append(opened[card])
        elif card is None or (event.topic and (card != pressed or pinged.parts)):
            # The next player's buttons don't share a message with somebody else's.
            kind = (event.audience != EVERYONE, other_buttons and event.next_step is NextStep.TURN)
            if kind not in spoken:
                arisen.append(spoken.setdefault(kind, []))
            spoken[kind].append(_pointer(event, card in live) if card == pressed else event)

    messages = [one if isinstance(one, Message) else _speak(view, one) for one in arisen]
    # Discord shows a command's options to whoever sees its first reply.
    messages.sort(key=lambda message: not message.private)
    if pressed in live:
        if result.campaign.game != result.before.game or not messages:
            messages.insert(0, cards.draw(view, live[pressed]))
    elif words := [
        above(e.text, e.small_print) for e in events if e.card == pressed and e.audience == EVERYONE
    ]:
        messages.insert(0, cards.gone(pressed, words))
    return messages


def _pointer(event: Event, card_is_live: bool) -> Event:
    """An edit notifies nobody, so a ping gets a short message. The card has the small print."""
    return replace(event, small_print="Your next step is on the card." if card_is_live else "")


def _speak(view: Viewpoint, events: Sequence[Event]) -> Message:
    is_private = events[0].audience != EVERYONE
    viewer = view if is_private else view.public()
    # Only the last offer of each kind is still true, as when a turn passes twice in one move.
    offers = {event.next_step: event for event in events if event.next_step}
    pieces = []
    for event in events:
        piece = pings.addressed(view, event)
        if event.next_step and offers[event.next_step] is event:
            offered = next_steps.SCREENS[event.next_step](
                viewer, replace(event, text=str(piece.parts[0]))
            )
            piece = replace(offered, pings=[*piece.pings, *offered.pings])
        pieces.append(piece)
    if panels := [piece for piece in pieces if piece.accent]:
        return panels[-1]
    *texts, last = [part for piece in pieces for part in piece.parts if isinstance(part, str)]
    rows: list[Block] = [
        part for piece in pieces for part in piece.parts if not isinstance(part, str)
    ]
    last = shorten(last, PLAIN_BUDGET - 200)
    return Message(
        [fit(texts, PLAIN_BUDGET - len(last), " in `/log`") if texts else "", last, *rows],
        private=is_private,
        pings=[user for piece in pieces for user in piece.pings],
        role_pings=[role for piece in pieces for role in piece.role_pings],
    )
