"""Who goes when, and who sits in each seat."""

from collections.abc import Iterable, Mapping, Sequence

from bot.rules.core import EVERYONE, GMS, Move, Ref, Topic, Viewpoint, names
from bot.rules.model import Character, Foe, Named, Seat, Turns


def sort_key(seat: Seat) -> tuple[tuple[int, int], bool, int]:
    """In a tie characters go before NPCs, and then whoever joined first."""
    return seat.rank, seat.npc, seat.joined


def sorted_seats(seats: Iterable[Seat], places: Mapping[int, int]) -> tuple[Seat, ...]:
    ordered = sorted(seats, key=sort_key)
    placed = sorted((seat for seat in ordered if seat.id in places), key=lambda s: places[s.id])
    ordered = [seat for seat in ordered if seat.id not in places]
    for seat in placed:
        ordered.insert(places[seat.id], seat)
    return tuple(ordered)


def current_seat(turns: Turns) -> Seat | None:
    return seat_of(turns, turns.current)


def seat_of(turns: Turns, seat_id: int | None) -> Seat | None:
    return next((seat for seat in turns.seats if seat.id == seat_id), None)


def still_to_act(turns: Turns) -> list[Seat]:
    passed = {turns.current, *turns.done}
    return [seat for seat in turns.seats if seat.id not in passed]


def occupants(view: Viewpoint) -> dict[int, list[Character | Foe]]:
    """Who is in each seat, as far as this viewer may know. A hidden seat has no entry."""
    seated: dict[int, list[Character | Foe]] = {who.id: [who] for who in view.living}
    for foe in view.foes:
        if foe.group is not None:
            seated.setdefault(foe.group, []).append(foe)
    return seated


def name_of(members: Sequence[Character | Foe]) -> Named:
    """A seat goes by its group's name, until only one of the group is left."""
    first = members[0]
    if isinstance(first, Foe) and first.group and members[1:]:
        return Named(first.group, first.group_name)
    return first


def nameable(view: Viewpoint) -> list[Named]:
    """Every character, NPC and group in the turn order that this viewer may name."""
    turns, seated = view.encounter.turns, occupants(view)
    found: list[Named] = []
    for members in (
        seated[seat.id] for seat in (turns.seats if turns else ()) if seat.id in seated
    ):
        found += [name_of(members), *members] if members[1:] else members
    return found


def find(view: Viewpoint, ref: Ref) -> tuple[Seat, list[Character | Foe]]:
    """The seat that a name points to, and those in it who were meant: one, or a whole group."""
    named = names.pick(nameable(view), ref, "In the turn order there is nobody")
    assert view.encounter.turns
    seat = seat_of(view.encounter.turns, named.group if isinstance(named, Foe) else named.id)
    assert seat
    return seat, [named] if isinstance(named, Character | Foe) else occupants(view)[seat.id]


def is_hidden(members: Iterable[Character | Foe]) -> bool:
    return any(isinstance(member, Foe) and member.hidden for member in members)


def characters_among(members: Iterable[Character | Foe]) -> list[Character]:
    return [member for member in members if isinstance(member, Character)]


def tell(move: Move, members: Sequence[Character | Foe], text: str) -> None:
    """Only GMs hear of hidden members."""
    audience = GMS if is_hidden(members) else EVERYONE
    move.say(Topic.TURNS, text, *characters_among(members), audience=audience)
