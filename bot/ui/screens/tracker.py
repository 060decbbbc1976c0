"""The pinned tracker, the GM's private view of it, and the message for each turn."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.rules.basics.text import escape, listing
from bot.rules.campaign import story, undo
from bot.rules.core import GMS, Event, Viewpoint, names
from bot.rules.core.times import name_clock, name_span
from bot.rules.kitbash import builds, timing
from bot.rules.model import Character, Foe, Seat, Turns
from bot.rules.rolls import habits
from bot.rules.turns import arrivals, effects, flow, order, seating
from bot.ui.drawing.controls import button, page
from bot.ui.drawing.messages import (
    Accent,
    Button,
    Message,
    Style,
    card,
    fit,
    lines,
    paged,
    panel,
    private,
)
from bot.ui.screens import pickers, pings
from bot.ui.screens.navigation import TABLE, to_table

_ORDER_BUDGET = 2400
_EXTRAS_BUDGET = 1000

_act = button("turn.act", habits.act)
_end_turn = button("turn.end", flow.end_turn, then=to_table)
_delay = button("turn.delay", flow.delay)
_back = button("turn.back", undo.back, rewinds=True)
join = button("turn.join", seating.join_these, then=to_table)

ACT = Button("Act", _act(), Style.MAIN)


def tracker_card(view: Viewpoint, turns: Turns) -> Message:
    rows, current = _order_lines(view, turns)
    drawn = card(
        Accent.UNDER_WAY,
        title(view, turns),
        _status(view, turns),
        _window(rows, current),
        fit(_extras(view), _EXTRAS_BUDGET, " in `/initiative show`"),
        [
            *end_turn_button(view),
            Button("Join", join(turns.id)),
            Button("Show all", full_page()),
            TABLE,
        ],
    )
    return replace(drawn, pinned=True)


def end_turn_button(view: Viewpoint) -> list[Button]:
    turns = view.encounter.turns
    return [Button("End turn", _end_turn(turns.stamp), Style.GO)] if turns and turns.current else []


def full_order(view: Viewpoint, at: int = 0) -> Message:
    """All of it, in pages. A GM sees hidden NPCs here, and the numbers for `/initiative move`."""
    if view.encounter.turns is None and (waiting := _between_fights(view)):
        status = "`/initiative start` begins them"
        return panel("No turns are running", status, *paged(waiting, at, full_page), [TABLE])
    turns = flow.require_turns(view)
    rows = [*_order_lines(view, turns, numbered=True)[0], *_extras(view), *reserve_lines(view)]
    return panel(title(view, turns), _status(view, turns), *paged(rows, at, full_page), [TABLE])


full_page = page("turn.order", full_order)


def turn_step(view: Viewpoint, event: Event) -> Message:
    turns, seated = view.encounter.turns, order.occupants(view)
    seat = turns and order.current_seat(turns)
    if not turns or not seat:
        return Message([event.text])
    members = seated.get(seat.id, [])
    players = [who.player for who in order.characters_among(members) if who.sheet.takes_turns()]
    called = pings.of(view.public(), Event(None, "", ping=tuple(players) or (GMS,)))
    mentions = " ".join(map(str, called.parts))
    notes = notes_on(view, members[0]) if len(members) == 1 else []
    step = view.campaign.step
    buttons = [
        ACT,
        *end_turn_button(view),
        *([] if seat.id in turns.delayed else [Button("Delay", _delay(turns.stamp))]),
        *([Button("Back", _back(turns.stamp))] if step and step.turn == turns.stamp else []),
        TABLE,
    ]
    return Message(
        [
            lines(
                f"⚔️ {order.name_of(members) if members else 'The GM'}'s turn, {mentions}",
                f"-# {listing(notes, room=400)}" if notes else None,
                f"-# Round {turns.round} · Next: {_next_up(view, turns, seated)}",
            ),
            buttons,
        ],
        pings=called.pings,
        role_pings=called.role_pings,
    )


def ending_step(view: Viewpoint, event: Event) -> Message:
    return _ending_question(view, event.subject)


def _ending_question(view: Viewpoint, tracker: int, *_: object) -> Message:
    flow.require_turns(view, tracker)
    remaining = story.outlasting(view)
    also = f" That also ends {listing(remaining)}." if remaining else ""
    end = _choose_ending(tracker, False, names.fingerprint(remaining))
    return private(
        f"Does the Encounter end with the turns?{also}",
        [
            Button("End the Encounter", end, Style.DANGER),
            Button("The scene goes on", _choose_ending(tracker, True), Style.MAIN),
        ],
    )


_choose_ending = button("turn.ending", story.choose_ending, then=to_table, fresh=_ending_question)


def _next_up(view: Viewpoint, turns: Turns, seated: Mapping[int, Sequence[Character | Foe]]) -> str:
    for seat in order.still_to_act(turns):
        if seat.id in seated:
            return str(order.name_of(seated[seat.id]))
    first = next((seated[one.id] for one in flow.foreseen_order(view) if one.id in seated), None)
    return (f"{order.name_of(first)}, in " if first else "") + f"Round {turns.round + 1}"


def title(view: Viewpoint, turns: Turns) -> str:
    members = order.occupants(view).get(turns.current or 0, [])
    name = escape(order.name_of(members).name) if members else "The GM"
    whose = f"{name}'s turn" if turns.current else "Nobody is in yet"
    return f"⚔️ Round {turns.round} · {whose}"


def _status(view: Viewpoint, turns: Turns) -> str:
    clock = f"{name_clock(view.game.clock)} · {name_span(turns.round_length)} a Round"
    return f"{clock}\n-# {view.rules.turns.ORDER}"


def _order_lines(view: Viewpoint, turns: Turns, numbered: bool = False) -> tuple[list[str], int]:
    """The lines of the order, and the index of the one to keep in view."""
    seated, done = order.occupants(view), set(turns.done)
    rows: list[str] = []
    focus = None
    for number, seat in enumerate((one for one in turns.seats if one.id in seated), start=1):
        is_current = seat.id == turns.current
        if is_current or (focus is None and seat.id not in done):
            focus = len(rows)
        mark = "▶" if is_current else "✓" if seat.id in done and not seat.late else "○"
        prefix = f"{mark} `{number}`" if numbered else mark
        rows += _seat_lines(view, turns, seat, seated[seat.id], prefix)
    return rows, len(rows) - 1 if focus is None else focus


def _seat_lines(
    view: Viewpoint, turns: Turns, seat: Seat, members: list[Character | Foe], prefix: str
) -> list[str]:
    named = order.name_of(members)
    details = [
        escape(seat.reason),
        *filter(None, [view.namesakes_owner(named)]),
        *(["placed by the GM"] if seat.id in view.encounter.places else []),
        *(["from next Round"] if seat.late and seat.id in turns.done else []),
        *(["delayed"] if seat.id in turns.delayed else []),
    ]
    name = str(named) if seat.id == turns.current else escape(named.name)
    count = f" ×{len(members)}" if members[1:] else ""
    rows = [f"{prefix} {name}{count} · {', '.join(details)}"]
    uneven = members[1:] and len({one.score for one in members if isinstance(one, Foe)}) > 1
    for member in members:
        own = [str(member.score)] if uneven and isinstance(member, Foe) else []
        if notes := [*own, *notes_on(view, member)]:
            owner = f"{escape(member.name)}: " if members[1:] else ""
            rows.append(f"-# └ {owner}{', '.join(notes)}")
    return rows


def notes_on(view: Viewpoint, member: Character | Foe) -> list[str]:
    build = builds.build_of(view, member) if isinstance(member, Character) else None
    busy = [f"busy building {build}"] if build else []
    return [*pickers.condition_of(view, member), *busy, *effects.described(view, member.id)]


def _between_fights(view: Viewpoint) -> list[str]:
    """The NPCs that wait, and any character with something on them."""
    noted = [(one, notes_on(view, one)) for one in view.targets]
    rows = [" · ".join([str(one), *notes]) for one, notes in noted if notes or isinstance(one, Foe)]
    return [*rows, *reserve_lines(view)]


def reserve_lines(view: Viewpoint) -> list[str]:
    batches = arrivals.batches(view.encounter.reserves if view.is_gm else ())
    return [f"🙈 {arrivals.counted(one)} · {arrivals.due(one[0])}" for one in batches]


def _extras(view: Viewpoint) -> list[str]:
    work = [
        f"🔧 {build} · {timing.name_time(view, timing.seconds_left(view, build))} to go"
        for build in builds.under_way(view)
    ]
    obstacles = [foe for foe in view.foes if foe.group is None]
    return [*work, *(f"🧱 {foe} · {', '.join(notes_on(view, foe))}" for foe in obstacles)]


def _window(rows: list[str], focus: int) -> str:
    """As many lines as fit around the current turn, favouring those still to come."""
    if not rows:
        return "Nobody yet. Players press **Join**; the GM adds NPCs from **Table**."
    first = last = focus
    room = _ORDER_BUDGET - len(rows[focus])
    while first > 0 or last < len(rows) - 1:
        forwards = last < len(rows) - 1 and (first == 0 or last - focus <= 3 * (focus - first))
        room -= len(rows[last + 1 if forwards else first - 1]) + 1
        if room < 0:
            break
        first, last = (first, last + 1) if forwards else (first - 1, last)
    return lines(
        "-# …more above: **Show all**" if first else None,
        *rows[first : last + 1],
        "-# …more below: **Show all**" if last < len(rows) - 1 else None,
    )
