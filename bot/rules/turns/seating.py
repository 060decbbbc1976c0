"""Joining and leaving the turn order, and places set by the GM."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.core import Move, Ref
from bot.rules.model import Character, without
from bot.rules.turns import flow, order


def join(move: Move, character: Ref | None = None) -> None:
    turns, who = flow.require_turns(move), move.character(character)
    if order.seat_of(turns, who.id):
        raise Refusal(f"{who} is already in the turn order.")
    flow.require_room(move, 1)
    admit(move, who)


def join_these(move: Move, tracker: int | None = None) -> None:
    flow.require_turns(move, tracker)
    join(move)


def admit(move: Move, who: Character) -> None:
    """Seat a character, if turns are running and have room."""
    if move.encounter.turns and flow.headcount(move) < limits.COMBATANTS.most:
        order.tell(move, [who], f"{who} joins the turns{insert(move, who.id)}.")
        wake(move)


def insert(move: Move, seat_id: int) -> str:
    """Give a newcomer their sorted place, and say when they first act."""
    seat = flow.new_seat(move, seat_id)
    turns, places = flow.require_turns(move), move.encounter.places
    # Those who delayed are at the end, and those whom the GM placed are out of sorted order.
    later = (
        index
        for index, other in enumerate(turns.seats)
        if other.id not in places
        and (other.id in turns.delayed or order.sort_key(other) > order.sort_key(seat))
    )
    end = len(turns.seats)
    index = end if seat_id in turns.delayed else min(places.get(seat_id, next(later, end)), end)
    passed = any(other.id == turns.current for other in turns.seats[index:])
    done = (*turns.done, seat_id) if passed and seat_id not in turns.done else turns.done
    seat = replace(seat, late=done != turns.done)
    flow.change(move, seats=(*turns.seats[:index], seat, *turns.seats[index:]), done=done)
    return ", and first acts next Round" if seat_id in done else ""


def wake(move: Move) -> None:
    """Start an empty turn order going, now that somebody is in it."""
    if flow.require_turns(move).current is None:
        flow.advance(move)


def unseat(move: Move, seat_id: int) -> None:
    turns = move.encounter.turns
    if turns is None or order.seat_of(turns, seat_id) is None:
        return
    flow.change(move, seats=without(turns.seats, seat_id))
    if turns.current == seat_id:
        # It counts as their turn, so leaving and joining again wins no second one.
        flow.change(move, done=(*turns.done, seat_id))
        flow.advance(move)


def place(move: Move, who: Ref, position: int) -> None:
    move.require_gm("move somebody in the turn order")
    turns = flow.require_turns(move)
    seat, _ = order.find(move, who)
    if not 1 <= position <= len(turns.seats):
        raise Refusal(f"Give a `position` from 1 to {len(turns.seats)}.")
    seats = list(without(turns.seats, seat.id))
    seats.insert(position - 1, seat)
    placed = {*move.encounter.places} - {*turns.delayed} | {seat.id}
    moved = {other.id: index for index, other in enumerate(seats) if other.id in placed}
    move.update_encounter(places=move.encounter.places | moved)
    flow.change(move, seats=tuple(seats))
    # No number is announced: it would count the hidden NPCs above.
    members = order.occupants(move)[seat.id]
    order.tell(
        move, members, f"The GM moves {order.name_of(members)} for the rest of the Encounter."
    )
