"""Runs a move: a campaign goes in, and the next campaign comes out with its events."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.campaign import nudges
from bot.rules.core import Actor, Viewpoint, receipts
from bot.rules.core.events import Event, Receipt
from bot.rules.core.move import Dice, Move
from bot.rules.games import RULESETS
from bot.rules.model import Campaign, Step


class Result(Struct, frozen=True):
    before: Campaign
    campaign: Campaign
    events: tuple[Event, ...]
    actor: int
    at: int
    undoes: int | None = None
    receipts: tuple[Receipt, ...] = ()

    @property
    def changed(self) -> bool:
        return self.campaign.revision != self.before.revision


def view_of(campaign: Campaign, actor: Actor) -> Viewpoint:
    return Viewpoint(campaign, actor, RULESETS[campaign.setup.ruleset])


def apply(
    before: Campaign,
    actor: Actor,
    dice: Dice,
    now: float,
    rule: Callable[[Move], object],
    earlier: Campaign | None = None,
) -> Result:
    move = Move(before, actor, RULESETS[before.setup.ruleset], dice, now)
    move.earlier = earlier
    rule(move)
    if move.campaign != before or any(event.topic for event in move.events):
        _note_who_and_where(move)
        nudges.watch(move)
        _count_revision(move, before)
    found = receipts.of(move, before.game) if before.revision else ()  # an import changes nothing
    return Result(
        before, move.campaign, tuple(move.events), actor.id, move.now, move.undoes, tuple(found)
    )


def _note_who_and_where(move: Move) -> None:
    setup, actor = move.setup, move.actor
    players = (player.id for player in move.game.players)
    if newcomers := {actor.id, *setup.gms, *players}.difference(setup.people, [0]):
        move.update_setup(people=(*setup.people, *sorted(newcomers)))
    inside = actor.channel in setup.channels or actor.parent in setup.channels
    if inside and actor.channel != setup.last_channel:
        move.update_setup(last_channel=actor.channel)


def _count_revision(move: Move, before: Campaign) -> None:
    revision, step = before.revision + 1, move.campaign.step
    if move.takes_step and move.game != before.game:
        step = Step(
            before.depth + 1, revision, move.actor.id, move.rolled, move.turn_passed, move.now
        )
    move.campaign = replace(move.campaign, revision=revision, step=step)
