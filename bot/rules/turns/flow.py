"""Starting the turns, passing them on, and stopping them."""

from typing import Any

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import mention, plural
from bot.rules.core import Move, NextStep, Ref, Topic, Viewpoint, times
from bot.rules.core.ruleset import Standing
from bot.rules.kitbash import builds
from bot.rules.model import Character, Foe, Seat, Turns, without
from bot.rules.turns import arrivals, effects, order

ROUND_STEPS = range(times.CHART.index(times.MONTH) + 1)
_EMPTY = "Nobody is in the turn order. Players press **Join**, and the GM adds NPCs."


def require_turns(view: Viewpoint, tracker: int | None = None) -> Turns:
    turns = view.encounter.turns
    if tracker is not None and (turns is None or turns.id != tracker):
        raise TooLate(tracker, "Those turns are over.")
    if turns is None:
        raise Refusal("No turns are running. A GM starts them with `/initiative start`.")
    return turns


def change(move: Move, **fields: Any) -> Turns:
    turns = replace(require_turns(move), **fields)
    move.update_encounter(turns=turns)
    return turns


def start(move: Move, round_length: str | None = None) -> None:
    move.require_gm("start the turns")
    if move.encounter.turns:
        raise Refusal(
            "Turns are already running. `/table` shows them, and **Fight** there ends them."
        )
    step = (
        _step_needed(move) if round_length is None else times.read_step(round_length, ROUND_STEPS)
    )
    turns = Turns(move.new_id(), times.seconds_at(step), ())
    move.update_encounter(turns=turns, begun=True)
    move.say(Topic.TURNS, "The turns begin.", card=turns.id)
    groups = [foe.group for foe in move.encounter.foes if foe.group]
    require_room(move, len(move.party))
    seats = [
        new_seat(move, one) for one in (*(who.id for who in move.party), *dict.fromkeys(groups))
    ]
    change(move, seats=order.sorted_seats(seats, move.encounter.places))
    advance(move)


def headcount(view: Viewpoint) -> int:
    turns = view.encounter.turns
    foes = len(view.encounter.foes) + len(view.encounter.reserves)
    return foes + (sum(not seat.npc for seat in turns.seats) if turns else 0)


def require_room(view: Viewpoint, newcomers: int) -> None:
    limits.COMBATANTS.require(headcount(view) + newcomers, "Remove some with `/initiative remove`.")


def new_seat(move: Move, seat_id: int) -> Seat:
    return _ranked(move, [Seat(seat_id, move.new_id(), (0, 0), "")])[0]


def end_turn(move: Move, stamp: int | None = None) -> None:
    turns, seat = _own_turn(move, stamp)
    effects.count_down(move, _members(move, seat))
    change(move, done=(*turns.done, seat.id))
    _pass_on(move)


def delay(move: Move, stamp: int | None = None) -> None:
    turns, seat = _own_turn(move, stamp)
    if seat.id in turns.delayed:
        raise Refusal("You can delay once a Round. Act, then press **End turn**.")
    if not order.still_to_act(turns):
        raise Refusal("Nobody is left to go first this Round. Act, then press **End turn**.")
    members = _members(move, seat)
    order.tell(move, members, f"{order.name_of(members)} delays to the end of the Round.")
    change(move, seats=(*without(turns.seats, seat.id), seat), delayed=(*turns.delayed, seat.id))
    _pass_on(move)


def goto(move: Move, who: Ref) -> None:
    """Play goes on from there: those above have had their turn, and those below have not."""
    move.require_gm("jump to a turn")
    turns = require_turns(move)
    seat, members = order.find(move, who)
    if seat.id == turns.current:
        raise Refusal(f"It is already {order.name_of(members)}'s turn.")
    order.tell(move, members, f"The GM jumps to {order.name_of(members)}.")
    above = turns.seats[: turns.seats.index(seat)]
    change(move, done=tuple(other.id for other in above))
    _pass_on(move)


def advance(move: Move) -> None:
    """Give the turn to the first who hasn't had one, in a new Round if need be."""
    turns = change(move, current=None)
    if turns.seats and not order.still_to_act(turns):
        _new_round(move)
    turns = require_turns(move)
    seat = next(iter(order.still_to_act(turns)), None)
    turns = change(move, current=seat and seat.id, stamp=move.new_id())
    if seat is None:
        move.say(None, _EMPTY)
        return
    members = _members(move, seat)
    characters = order.characters_among(members)
    for who in characters:
        move.rules.turns.turn_begins(move, who)
    whose = "the GM" if order.is_hidden(members) else order.name_of(members)
    move.say(
        Topic.TURNS, f"Round {turns.round}: {whose}'s turn.", *characters, next_step=NextStep.TURN
    )


def stop(move: Move, afterwards: str = "") -> None:
    """Stop the turns. NPCs who were only a place in the order go with them."""
    turns = require_turns(move)
    for foe in move.encounter.foes:
        if not foe.outlasts_turns:
            effects.clear(move, foe.id)
    foes = tuple(foe for foe in move.encounter.foes if foe.outlasts_turns)
    move.update_encounter(turns=None, foes=foes)
    text = f"The turns end after {plural(turns.round, 'Round')}. {afterwards}".strip()
    move.say(Topic.TURNS, text, card=turns.id)
    move.rules.turns.turns_stop(move)


def foreseen_order(view: Viewpoint) -> tuple[Seat, ...]:
    """Next Round's order, as things stand."""
    return _next_order(Move.trial(view))


def _step_needed(view: Viewpoint) -> int:
    """The shortest Round that any foe needs. Only an obstacle can have a longer one of its own."""
    foes = (*view.encounter.foes, *view.encounter.reserves)
    needed = min(map(view.rules.foes.round_length, foes), default=0)
    return max((step for step in ROUND_STEPS if times.CHART[step] <= needed), default=0)


def _pass_on(move: Move) -> None:
    advance(move)
    move.turn_passed = require_turns(move).stamp


def _own_turn(view: Viewpoint, stamp: int | None) -> tuple[Turns, Seat]:
    turns = require_turns(view)
    seat = order.current_seat(turns)
    if seat is None:
        raise Refusal(_EMPTY)
    who = None if seat.npc else view.anyone(seat.id)
    whose = f"{who}'s turn ({mention(who.player)})" if who else "the GM's turn"
    if stamp not in (None, turns.stamp):
        over = f"That turn is over. It is now {whose}, in Round {turns.round}."
        raise TooLate(turns.id, over, explained=True)
    if not (view.controls(who) if who else view.is_gm):
        raise Refusal(f"It is {whose}. Only {'that player or ' if who else ''}a GM can pass it on.")
    return turns, seat


def _members(move: Move, seat: Seat) -> list[Character | Foe]:
    if seat.npc:
        return [foe for foe in move.encounter.foes if foe.group == seat.id]
    return [move.anyone(seat.id)]


def _new_round(move: Move) -> None:
    builds.advance_clock(move, require_turns(move).round_length)
    effects.count_down(move, [foe for foe in move.encounter.foes if foe.group is None])
    move.rules.turns.round_ends(move)
    turns = require_turns(move)
    if newcomers := [new_seat(move, group) for group in arrivals.arrive(move, turns.round + 1)]:
        change(move, seats=(*turns.seats, *newcomers))
    change(move, round=turns.round + 1, seats=_next_order(move), done=(), delayed=())


def _next_order(move: Move) -> tuple[Seat, ...]:
    seats = _ranked(move, list(require_turns(move).seats))
    return order.sorted_seats(seats, move.encounter.places)


def _ranked(move: Move, seats: list[Seat]) -> list[Seat]:
    rules = move.rules.turns
    groups: dict[int | None, list[Standing]] = {}
    for foe in move.encounter.foes:
        groups.setdefault(foe.group, []).append(rules.npc_standing(foe))
    ranked = []
    for seat in seats:
        standings = groups.get(seat.id) or [rules.standing(move, move.anyone(seat.id))]
        best = min(standings, key=lambda standing: standing.rank)
        ranked.append(Seat(seat.id, seat.joined, best.rank, best.reason, npc=seat.id in groups))
    return ranked
