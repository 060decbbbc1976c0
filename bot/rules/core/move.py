"""A move in the making. It only ever swaps one immutable campaign for the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.core.events import EVERYONE, Event, NextStep, Topic
from bot.rules.core.viewpoint import Actor, Viewpoint
from bot.rules.model import (
    GROUND,
    Campaign,
    Character,
    Die,
    Pending,
    Request,
    Thing,
    replacing,
    without,
)

if TYPE_CHECKING:
    from bot.rules.core.ruleset import Ruleset

T = TypeVar("T")

Dice = Callable[[int], int]
"""Gives the face that a die of so many sides shows."""


class Move(Viewpoint):
    def __init__(
        self, campaign: Campaign, actor: Actor, rules: Ruleset, dice: Dice, now: float
    ) -> None:
        super().__init__(campaign, actor, rules)
        self.now = int(now)
        self.earlier: Campaign | None = None  # one undo step back, for a move that asked for it
        self._least_id = int(now * 1000)
        self.events: list[Event] = []
        self.takes_step = True
        self.rolled = False
        self.turn_passed: int | None = None
        self.undoes: int | None = None
        self._dice = dice
        self._unreported_dice: list[Die] = []

    def roll(self, sides: int) -> Die:
        die = Die(sides, self._dice(sides))
        self._unreported_dice.append(die)
        self.rolled = True
        return die

    def roll_on(self, table: Sequence[T]) -> T:
        return table[self.roll(len(table)).face - 1]

    @staticmethod
    def trial(view: Viewpoint) -> Move:
        """A scratch copy, to learn what a rule would do. Its dice always show 1."""
        return Move(view.campaign, view.actor, view.rules, lambda sides: 1, now=0)

    def allows(self, rule: Callable[..., object], *arguments: object) -> bool:
        try:
            rule(Move.trial(self), *arguments)
        except Refusal:
            return False
        return True

    def new_id(self) -> int:
        """Ids keep up with the clock, so a restored backup never hands one out a second time."""
        fresh = max(self.campaign.next_id, self._least_id)
        self.campaign = replace(self.campaign, next_id=fresh + 1)
        return fresh

    # Changing the campaign

    def update(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, game=replace(self.game, **fields))

    def update_setup(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, setup=replace(self.setup, **fields))

    def update_library(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, library=replace(self.library, **fields))

    def update_encounter(self, **fields: Any) -> None:
        self.update(encounter=replace(self.encounter, **fields))

    def change(self, character: Character, **fields: Any) -> Character:
        """Change the character as they are now, however old the given value is."""
        changed = replace(self.anyone(character.id), **fields)
        self.update(characters=replacing(self.game.characters, changed))
        return changed

    def set_things(self, holder: int, things: Iterable[Thing]) -> None:
        """A thing that reaches other hands is no longer erased with whoever added it."""
        held = tuple(
            thing if thing.added_by in (0, holder) else replace(thing, added_by=0)
            for thing in things
        )
        if holder == GROUND:
            self.update(ground=held)
        else:
            self.change(self.anyone(holder), things=held)

    def put(self, item: Pending) -> None:
        self.update(pending=replacing(self.game.pending, item))

    def adjust(self, request: Request) -> None:
        """Change a card's terms: neither logged nor an undo step, but its old buttons are void."""
        if request not in self.game.pending:
            self.put(replace(request, stamp=self.new_id()))
        self.takes_step = False

    def settle(self, item: Pending) -> None:
        self.update(pending=without(self.game.pending, item.id))

    # Telling people

    def say(
        self,
        topic: Topic | None,
        text: str,
        *about: Character,
        audience: int = EVERYONE,
        card: int | None = None,
        ping: tuple[int, ...] = (),
        next_step: NextStep | None = None,
        subject: int = 0,
        small_print: str = "",
    ) -> None:
        """Record an event, with every die rolled since the last one."""
        character = about[0].id if about else None
        people = tuple(one.player for one in about)
        dice, self._unreported_dice = tuple(self._unreported_dice), []
        self.events.append(
            Event(
                topic,
                text,
                audience,
                character,
                people,
                card,
                dice,
                ping,
                next_step,
                subject,
                small_print,
            )
        )

    def confide(self, text: str) -> None:
        """Tell the actor something in private, off the record."""
        self.say(None, text, audience=self.actor.id)

    def prompt(self, next_step: NextStep, subject: int = 0) -> None:
        """Show the actor something in private, off the record."""
        self.say(None, "", audience=self.actor.id, next_step=next_step, subject=subject)
