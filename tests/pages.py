"""Every page that somebody can reach from `/table`, drawn without a bot."""

from collections import Counter
from contextlib import suppress

from bot.rules.basics.refusal import Refusal
from bot.ui.drawing.controls import CONTROLS, Picks
from bot.ui.drawing.messages import Form, Menu
from bot.ui.screens import cards, next_steps  # noqa: F401 (they bring in every control)
from bot.ui.screens.navigation import to_table


def controls_on(message):
    rows = [row for row in message.parts if not isinstance(row, str)]
    return [
        one
        for row in rows
        for one in (([row] if row.options else []) if isinstance(row, Menu) else row)
    ]


def picks_on(message, menu=None, value=None):
    """What its menus show, as Discord would send them, if need be with one changed."""
    chosen = {}
    for one in controls_on(message):
        if isinstance(one, Menu):
            values = [value] if one is menu else [it.value for it in one.options if it.chosen]
            chosen.setdefault(one.binding.control, []).extend(map(str, values))
    return Picks(chosen, menu.binding.control if menu else "")


def opened_by(view, message, control, value=None):
    declared, menu = (
        CONTROLS[control.binding.control],
        control if isinstance(control, Menu) else None,
    )
    picks = [picks_on(message, menu, value)] if declared.reads_menus else []
    return declared.screen(view, *picks, *control.binding.arguments)


def reachable(view, *others, choose=lambda options: (options[0], options[-1]), most=3):
    """Pages and forms. Each control is followed at most so many times."""
    waiting, followed = [to_table(view), *others], Counter()
    while waiting:
        yield (page := waiting.pop())
        for control in () if isinstance(page, Form) else controls_on(page):
            name = control.binding.control
            for option in choose(control.options) if isinstance(control, Menu) else [None]:
                if CONTROLS[name].screen and followed[name] < most:
                    followed[name] += 1
                    with suppress(Refusal):
                        waiting.append(opened_by(view, page, control, option and option.value))
