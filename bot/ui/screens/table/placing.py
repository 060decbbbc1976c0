"""The menus that add NPCs and obstacles: to the fight, or with a `scene`, to a prepared one."""

from functools import partial
from typing import NamedTuple

from bot.rules.basics import limits
from bot.rules.core import Move, Viewpoint, templates
from bot.rules.model import Sort
from bot.rules.prep import saving, scenes
from bot.rules.turns import adding
from bot.ui.drawing.controls import Picks, form, menu, picker
from bot.ui.drawing.messages import Button, Form, Menu, Message, Option, stacked
from bot.ui.screens.navigation import entry_page, fight_page, scene_page
from bot.ui.screens.table import entries

_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_HIDDEN, _AT_ONCE = 0, 1
_ROUNDS_AHEAD = 6


class Choice(NamedTuple):
    """How many, and `when`: hidden, at once, or in that Round."""

    how_many: int = 1
    when: int = _AT_ONCE


def choice_in(picks: Picks) -> Choice:
    return Choice(picks.number(_how_many, 1), picks.number(_when, _AT_ONCE))


def choice_menus(view: Viewpoint, choice: Choice, scene: int = 0, entry: int = 0) -> list[Menu]:
    turns = None if scene else view.encounter.turns
    first = turns.round + 1 if turns else 2
    rounds = range(first, min(first + _ROUNDS_AHEAD, limits.ARRIVAL.most + 1))
    times = {
        _AT_ONCE: "In plain sight",
        _HIDDEN: "Hidden until revealed",
        **{n: f"Arriving in Round {n}" for n in rounds},
    }
    return [
        Menu(
            "How many",
            _how_many(scene, entry),
            [Option(f"Add {n}", n, chosen=n == choice.how_many) for n in _COUNTS],
        ),
        Menu(
            "When",
            _when(scene, entry),
            [Option(name, n, chosen=n == choice.when) for n, name in times.items()],
        ),
    ]


def menus(view: Viewpoint, choice: Choice, scene: int = 0) -> list[Menu]:
    listed = [
        menu
        for place, sort in enumerate(_foe_sorts(view))
        for menu in stacked(
            f"Pick the {view.rules.foes.SORTS[sort]} to add…",
            partial(_add_picked, scene, *choice, place),
            entries.options(view, sort),
        )
    ]
    return [*choice_menus(view, choice, scene), *listed]


def new_buttons(view: Viewpoint, choice: Choice, scene: int = 0) -> list[Button]:
    return [
        Button(f"New {view.rules.foes.SORTS[sort]}…", _add_new(scene, *choice, sort.value))
        for sort in _foe_sorts(view)
    ]


def place(move: Move, scene: int, entry: int, how_many: int, when: int) -> None:
    template = templates.pick(move, entry, *_foe_sorts(move))
    placed = adding.placing(move, template, how_many, when == _HIDDEN, max(when, _AT_ONCE))
    if scene:
        scenes.include(move, scenes.pick(move, scene), placed)
    else:
        adding.place(move, placed)


def _foe_sorts(view: Viewpoint) -> list[Sort]:
    return [sort for sort in view.rules.foes.SORTS if sort is not Sort.ITEM]


def _redraw(view: Viewpoint, picks: Picks, scene: int, entry: int) -> Message:
    if entry:
        return entry_page.draw(view, entry, *choice_in(picks))
    return (
        scene_page.draw(view, scene, *choice_in(picks))
        if scene
        else fight_page.draw(view, *choice_in(picks))
    )


def afresh(view: Viewpoint, scene: int, *_: object) -> Message:
    return _redraw(view, Picks({}), scene, 0)


_how_many = picker("add.count", _redraw)
_when = picker("add.when", _redraw)


@menu("add.entry", then=afresh)
def _add_picked(
    move: Move, values: list[str], scene: int, how_many: int, when: int, *_menu: int
) -> None:
    place(move, scene, int(values[0]), how_many, when)


def _new_form(view: Viewpoint, scene: int, how_many: int, when: int, sort: str) -> Form:
    return entries.form_for(
        view, saving.draft(view, sort, 0), _add_new(scene, how_many, when, sort)
    )


@form("add.new", _new_form, then=afresh)
def _add_new(
    move: Move, answers: dict[str, str], scene: int, how_many: int, when: int, sort: str
) -> None:
    saved = saving.save(move, saving.draft(move, sort, 0), answers, as_copy=True)
    place(move, scene, saved.id, how_many, when)
