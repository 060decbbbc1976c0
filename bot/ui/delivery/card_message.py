"""What is known of the message that shows one card."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.store.cards import Place
from bot.ui.delivery.access import Access
from bot.ui.drawing.messages import Message


class RefusedPin(NamedTuple):
    access: Access
    at: float


@dataclass(slots=True)
class CardMessage:
    place: Place | None = None
    recorded: Place | None = None
    copies: set[Place] = field(default_factory=set)
    """Earlier messages of the same card, still to be deleted."""
    drawn: Message | None = None
    revision: int = 0
    pinned_at: Place | None = None
    refused_pin: RefusedPin | None = None
    inherited: bool = False  # from before a restart, so it may or may not be pinned
    next_edit: float = 0
    failures: int = 0
    writers: int = 0
    _in_doubt: bool = False

    @contextmanager
    def held(self, message: Message, revision: int) -> Iterator[None]:
        """While a drawing is on its way. If two cross, neither is trusted."""
        self.writers += 1
        self._in_doubt |= self.writers > 1
        self.drawn, self.revision = None, 0
        try:
            yield
            if not self._in_doubt:
                self.drawn, self.revision = replace(message, pings=(), role_pings=()), revision
        finally:
            self.writers -= 1
            self._in_doubt &= self.writers > 0

    def doubt(self) -> None:
        """It may not show what was last drawn, so it must be drawn again."""
        self.drawn, self.revision, self._in_doubt = None, 0, self.writers > 0

    def move_to(self, place: Place | None) -> None:
        self.copies = {old for old in (*self.copies, self.place) if old and old != place}
        self.place = place

    def is_overtaken(self, revision: int) -> bool:
        """Whether a reply is drawing it, or has drawn a later state."""
        return bool(self.writers) or self.revision > revision
