"""The campaign at a glance, its welcome, its house rules, and the award at an Adventure's end."""

from bot.rules import story, table
from bot.rules.events import Event
from bot.rules.move import Move
from bot.rules.text import escape, listing, plural
from bot.rules.times import name_clock
from bot.rules.view import View
from bot.ui.cards.characters import new_character
from bot.ui.controls import button, menu
from bot.ui.drawing import Button, Menu, Message, Option, Style, lines, panel

_award = button("award", story.give_suggested_award)


def welcome_offer(view: View, event: Event) -> Message:
    steps = (
        "**Players:** make a character with the button or `/character create`, "
        "then try `/kitbash request`.",
        "**GM:** `/call` asks for a roll, and `/initiative start` begins a fight. "
        "`/help` has the rest.",
    )
    create = Button("Create a character", new_character(0), Style.MAIN)
    return Message([lines(event.text, *steps), [create]])


def award_offer(view: View, event: Event) -> Message:
    due = view.game.award_due
    return Message([event.text, [Button(f"Award {due} each", _award(due), Style.MAIN)]])


def overview(view: View) -> Message:
    game = view.game
    channels = listing(f"<#{channel}>" for channel in view.table.channels)
    turns = view.encounter.turns
    return panel(
        escape(view.table.name),
        f"{view.rules.title} · {name_clock(game.clock)}",
        lines(
            f"**GM:** {listing(view.gm_mentions) or 'nobody'}",
            f"**Played in:** {channels or 'no channel'}",
            f"**Party:** {listing(view.party) or 'nobody yet'}",
            f"**So far:** {plural(game.session, 'session')}, and "
            f"{plural(game.encounters_ended, 'Encounter')} in this Adventure",
            f"**Turns:** Round {turns.round}" if turns else None,
            f"**Waiting:** {plural(len(game.pending), 'card')}, in `/pending`"
            if game.pending
            else None,
        ),
    )


_SWITCHES = {
    "trust_players": "Strong items and repairs need no approval",
    "kit_helps_shit": "Kit items may help Shit rolls",
    "polite": "Messages call the second pool Stuff",
}
_STARTING_POINTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20)
_NUDGE_HOURS = (0, 1, 2, 4, 8, 12, 24, 48, 72, 168)


def house_rules(view: View) -> Message:
    """Anyone may read them. A GM also gets the controls."""
    house = view.game.house
    switches = _SWITCHES if view.rules.has_pools else {}
    on = {rule: getattr(house, rule) for rule in switches}
    rows = [
        f"`starting_points` **{house.starting_points}**\n-# What a new player begins with",
        f"`nudge_hours` **{house.nudge_hours or 'off'}**\n-# Remind whoever the table waits for",
        *(f"`{rule}` **{'on' if on[rule] else 'off'}**\n-# {switches[rule]}" for rule in switches),
    ]
    points = [
        Option(f"Start with {plural(n, 'Story Point')}", n, chosen=n == house.starting_points)
        for n in sorted({*_STARTING_POINTS, house.starting_points})
    ]
    hours = [
        Option(
            f"Nudge after {plural(n, 'hour')}" if n else "No nudges",
            n,
            chosen=n == house.nudge_hours,
        )
        for n in sorted({*_NUDGE_HOURS, house.nudge_hours})
    ]
    controls = [
        Menu("Starting points", _set_number("starting_points"), points),
        Menu("Nudges", _set_number("nudge_hours"), hours),
        Menu(
            "Switches: all off",
            _set_switches(),
            [Option(text, rule, chosen=on[rule]) for rule, text in switches.items()],
            several=True,
        ),
    ]
    return panel("House rules", "", lines(*rows), *(controls if view.is_gm else []))


def house_rules_offer(view: View, event: Event) -> Message:
    return house_rules(view)


@menu("house.number")
def _set_number(move: Move, values: list[str], rule: str) -> None:
    table.set_house_rules(move, **{rule: int(values[0])})


@menu("house.switches")
def _set_switches(move: Move, values: list[str]) -> None:
    table.set_house_rules(move, **{rule: rule in values for rule in _SWITCHES})
