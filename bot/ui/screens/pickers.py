"""Menus that several cards share: of things, of difficulties, and of what to roll with."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.rules.basics.text import plural, signed
from bot.rules.core import Viewpoint
from bot.rules.model import GROUND, Approach, Character, Thing
from bot.rules.rolls import checks
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import MENU_OPTIONS, Binding, Menu, Option


def traits_of(view: Viewpoint, thing: Thing) -> list[str]:
    return [*view.rules.gear.traits(thing), *filter(None, [uses_left(thing)])]


def uses_left(thing: Thing) -> str:
    return f"{plural(thing.rigged.left, 'use')} left" if thing.rigged else ""


def whose(view: Viewpoint, holder: int) -> str:
    """For a menu or a suggestion, which show no Markdown."""
    return "on the ground" if holder == GROUND else f"{view.anyone(holder).name}'s"


def thing_menus(
    placeholder: str,
    things: Sequence[Thing],
    bind: Callable[[int, int], Binding],
    hint: Callable[[Thing], str],
    chosen: Collection[int] | None = None,
) -> list[Menu]:
    """As many menus as the things need. `bind` is given each one's first and last id."""
    things = sorted(things, key=lambda thing: thing.id)
    menus = []
    for start in range(0, len(things), MENU_OPTIONS):
        some = things[start : start + MENU_OPTIONS]
        span = f" ({start + 1}–{start + len(some)})" if len(things) > MENU_OPTIONS else ""
        options = [Option(one.name, one.id, hint(one), one.id in (chosen or ())) for one in some]
        several = chosen is not None
        menus.append(Menu(placeholder + span, bind(some[0].id, some[-1].id), options, several))
    return menus


def difficulty_menu(view: Viewpoint, bind: Binding, current: int | None) -> Menu:
    rules = view.rules.checks
    offered = sorted({*rules.DIFFICULTIES, *([] if current is None else [current])})
    options = [
        Option(f"Difficulty: {rules.name_difficulty(one)}", one, chosen=one == current)
        for one in offered
    ]
    return Menu("Difficulty", bind, options)


class ApproachMenus(NamedTuple):
    """The menus for what a character rolls with."""

    trait: Control[...]
    edges: Control[...]
    things: Control[...]

    def draw(
        self,
        view: Viewpoint,
        who: Character,
        approach: Approach,
        subject: int,
        fixed_trait: bool = False,
    ) -> list[Menu]:
        rules, carried = view.rules.checks, {thing.id for thing in who.things}
        traits = [
            Option(f"Roll with {name}", trait, chosen=trait == approach.trait)
            for trait, name in ({} if fixed_trait else rules.TRAITS).items()
        ]
        edges = [
            Option(name, edge, chosen=edge in approach.edges) for edge, name in rules.EDGES.items()
        ]
        return [
            Menu("Roll with", self.trait(subject), traits),
            Menu("What else applies?", self.edges(subject), edges, several=True),
            *thing_menus(
                "Relevant items",
                checks.helpful(view, who, approach.trait)[: 8 * MENU_OPTIONS],
                lambda first, last: self.things(subject, first, last),
                lambda thing: _help_of(view, thing, thing.id in carried),
                approach.things,
            ),
        ]


def _help_of(view: Viewpoint, thing: Thing, is_carried: bool) -> str:
    where = [] if is_carried else [whose(view, GROUND)]
    bonus = [signed(thing.bonus)] if thing.bonus and not thing.drawbacks else []
    return ", ".join(dict.fromkeys([*bonus, *traits_of(view, thing), *where]))
