"""From a move's events and receipts to the messages that answer it. No move has code here."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.text import above, shorten
from bot.rules.core import EVERYONE, Event, NextStep, Viewpoint, waiting
from bot.rules.engine import Result
from bot.ui.drawing.messages import LINK_ROOM, PLAIN_BUDGET, Block, Message, fit, lines, packed
from bot.ui.screens import accounts, cards, history, next_steps, pings

_RECEIPTS_BUDGET = 700
_LAST_WORD_BUDGET = 900
_PLAIN_ROWS = 5


def compose(
    view: Viewpoint, result: Result, pressed: int = 0, retold: bool = False, on_panel: bool = False
) -> list[Message]:
    """The pressed card, then what is private, then new cards and what is said, as they arose.

    If the move is `retold` on the pressed message, only what calls on somebody is said again.
    A card that was pressed `on_panel` is a private copy, which shows the table nothing.
    """
    events = [event for event in result.events if view.may_hear(event.audience)]
    live = waiting.cards(view.game) if pressed or any(event.card for event in events) else {}
    public, private = _Speech(view.public(), view), _Speech(view, view, private=True)
    # The next player's buttons don't share a message with somebody else's.
    crowded = any(event.next_step not in (None, NextStep.TURN) for event in events)
    turn = _Speech(view.public(), view) if crowded else public
    for receipt in result.receipts:
        speech = public if receipt.audience == EVERYONE else private
        if receipt.change and view.may_hear(receipt.audience) and not (retold and speech is public):
            speech.receipts.append((receipt.subject, receipt.change))
    arisen: dict[int | _Speech, Message | _Speech] = {}
    for event in events:
        card, called = event.card, pings.of(view, event)
        if card in live and card >= result.before.next_id:
            if card not in arisen:
                arisen[card] = cards.draw(view, live[card])
            if not called.parts:
                continue
        if event.audience != EVERYONE:
            speech = private
        elif retold and not called.parts and event.next_step in (None, NextStep.SECOND_THOUGHTS):
            continue
        elif card and card == pressed:
            # The card shows it. But an edit notifies nobody, and a live card keeps no record.
            if not event.topic or not (
                called.parts or (public.receipts and (card in live or on_panel))
            ):
                continue
            speech = public
        elif card and not event.topic:
            continue
        else:
            speech = turn if event.next_step is NextStep.TURN else public
        speech.events.append(event)
        if called.parts and card in live:
            speech.points_to = card
        arisen[speech] = speech
    last_words = [
        above(event.text, event.small_print)
        for event in events
        if pressed and event.card == pressed and pressed not in live and event.audience == EVERYONE
    ]
    if last_words and not public.events and not on_panel:  # no message of nothing but small print
        last_words += accounts.of_receipts(public.receipts)
        public.receipts = []
    public.note = history.sealed_note(view, result.events, result.at)
    arisen |= {speech: speech for speech in (private, public) if speech.receipts or speech.note}
    messages = [one.message() if isinstance(one, _Speech) else one for one in arisen.values()]
    # Discord shows a command's options to whoever sees its first reply. A link follows its card.
    messages.sort(key=lambda message: (not message.private, bool(message.points_to)))
    if pressed in live:
        if result.campaign.game != result.before.game or not messages:
            messages.insert(0, cards.draw(view, live[pressed]))
    elif last_words:
        messages.insert(0, cards.gone(view, pressed, last_words))
    return messages


def of_event(view: Viewpoint, event: Event) -> Message:
    speech = _Speech(view, view)
    speech.events.append(event)
    return speech.message()


class _Speech:
    """What goes into one plain message: the story, its receipts, and last, whose turn it is."""

    def __init__(self, reader: Viewpoint, mover: Viewpoint, private: bool = False) -> None:
        self._reader, self._mover, self._private = reader, mover, private
        self.events: list[Event] = []
        self.receipts: list[tuple[str, str]] = []
        self.note: Message | None = None
        self.points_to = 0

    def message(self) -> Message:
        # Only the last next step of each kind is still true, as when a turn passes twice.
        steps = {event.next_step: event for event in self.events}
        turn = steps.pop(NextStep.TURN, None)
        story = [
            self._piece(one, steps.get(one.next_step) is one)
            for one in self.events
            if one is not turn
        ]
        if panels := [piece for piece in story if piece.accent]:
            notice = lines(*_texts([piece for piece in story if not piece.accent]))
            return panels[-1].under(notice) if notice else panels[-1]
        closing = [
            *([self.note] if self.note else []),
            *([self._piece(turn, True)] if turn else []),
        ]
        receipts = fit(accounts.of_receipts(self.receipts), _RECEIPTS_BUDGET, " in `/log`")
        ending = lines(receipts, shorten(lines(*_texts(closing)), _LAST_WORD_BUDGET))
        pieces = [*story, *closing]
        rows: list[Block] = [row for one in pieces for row in one.parts if not isinstance(row, str)]
        return Message(
            [
                fit(_texts(story), PLAIN_BUDGET - LINK_ROOM - len(ending), " in `/log`"),
                ending,
                *packed(rows)[:_PLAIN_ROWS],
            ],
            private=self._private,
            points_to=self.points_to,
            pings=[user for piece in pieces for user in piece.pings],
            role_pings=[role for piece in pieces for role in piece.role_pings],
        )

    def _piece(self, event: Event, with_next_step: bool) -> Message:
        said = pings.addressed(self._mover, event)
        if not event.next_step or not with_next_step:
            return said
        screen = next_steps.SCREENS[event.next_step]
        drawn = screen(self._reader, replace(event, text=_texts([said])[0] if event.text else ""))
        return replace(
            drawn,
            pings=[*said.pings, *drawn.pings],
            role_pings=[*said.role_pings, *drawn.role_pings],
        )


def _texts(pieces: Sequence[Message]) -> list[str]:
    return [part for piece in pieces for part in piece.parts if isinstance(part, str) and part]
