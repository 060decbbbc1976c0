"""The panel of house rules."""

from bot.rules.basics.text import plural
from bot.rules.campaign import house_rules
from bot.rules.core import Move, Viewpoint
from bot.ui.drawing.controls import menu, page
from bot.ui.drawing.messages import Menu, Message, Option, lines, panel
from bot.ui.screens.navigation import TABLE

_STARTING_POINTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20)
_NUDGE_HOURS = (0, 1, 2, 4, 8, 12, 24, 48, 72, 168)


def house_rules_panel(view: Viewpoint) -> Message:
    """Anyone may read them. A GM also gets the controls."""
    house = view.game.house
    switches = {rule: switch.description for rule, switch in view.rules.switches.items()}
    on = {rule: rule in house.switches for rule in switches}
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
            _set_switches(sum(1 << at for at, rule in enumerate(on) if on[rule])),
            [Option(text, rule, chosen=on[rule]) for rule, text in switches.items()],
            several=True,
        ),
    ]
    return panel("House rules", "", lines(*rows), *(controls if view.is_gm else []), [TABLE])


house_page = page("house", house_rules_panel)


@menu("house.number", then=lambda view, _: house_rules_panel(view))
def _set_number(move: Move, values: list[str], rule: str) -> None:
    house_rules.change(move, **{rule: int(values[0])})


@menu("house.switches", then=lambda view, *_: house_rules_panel(view))
def _set_switches(move: Move, values: list[str], shown_on: int | None = None) -> None:
    """`shown_on` has a bit for each. One left as it was shown may have been changed since."""
    flipped = {
        rule: rule in values
        for at, rule in enumerate(move.rules.switches)
        if shown_on is None or (rule in values) != bool(shown_on >> at & 1)
    }
    house_rules.change(move, **flipped)
