"""Runs a move: a campaign goes in, and the next campaign comes out with its events."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import nudges
from bot.rules.events import Event
from bot.rules.games import RULESETS
from bot.rules.model import Campaign, Step
from bot.rules.move import Dice, Move
from bot.rules.view import Actor, View


class Result(Struct, frozen=True):
    before: Campaign
    campaign: Campaign
    events: tuple[Event, ...]
    actor: int
    at: int
    undoes: int | None = None

    @property
    def changed(self) -> bool:
        return self.campaign.revision != self.before.revision


def view_of(campaign: Campaign, actor: Actor) -> View:
    return View(campaign, actor, RULESETS[campaign.table.ruleset])


def apply(
    before: Campaign, actor: Actor, dice: Dice, now: int, rule: Callable[[Move], object]
) -> Result:
    move = Move(before, actor, RULESETS[before.table.ruleset], dice, now)
    rule(move)
    if move.campaign != before or any(event.topic for event in move.events):
        _note_who_and_where(move)
        nudges.watch(move)
        _count_revision(move, before)
    return Result(before, move.campaign, tuple(move.events), actor.id, now, move.undoes)


def _note_who_and_where(move: Move) -> None:
    table, actor = move.table, move.actor
    players = (player.id for player in move.game.players)
    if newcomers := {actor.id, *table.gms, *players}.difference(table.people, [0]):
        move.update_table(people=(*table.people, *sorted(newcomers)))
    if actor.channel and actor.channel != table.last_channel:
        move.update_table(last_channel=actor.channel)


def _count_revision(move: Move, before: Campaign) -> None:
    revision, step = before.revision + 1, move.campaign.step
    if move.takes_step and move.game != before.game:
        step = Step(before.depth + 1, revision, move.actor.id, move.rolled, move.turn_passed)
    move.campaign = replace(move.campaign, revision=revision, step=step)
