"""Menus that several cards share: of things, of difficulties, and of what to roll with."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bot.rules.basics.text import plural, signed
from bot.rules.core import Viewpoint, names
from bot.rules.model import GROUND, Approach, Character, Foe, Terms, Thing
from bot.rules.rolls import checks
from bot.rules.things import nesting
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import MENU_OPTIONS, Binding, Menu, Option


def traits_of(view: Viewpoint, thing: Thing) -> list[str]:
    return [*view.rules.gear.traits(thing), *filter(None, [uses_left(thing)])]


def uses_left(thing: Thing) -> str:
    return f"{plural(thing.rigged.left, 'use')} left" if thing.rigged else ""


def whose(view: Viewpoint, holder: int) -> str:
    """For a menu or a suggestion, which show no Markdown."""
    return "on the ground" if holder == GROUND else f"{view.anyone(holder).name}'s"


def thing_options(
    things: Sequence[Thing],
    hint: Callable[[Thing], str],
    chosen: Collection[int] = (),
    by_place: bool = False,
) -> list[Option]:
    """Alike things once. Picking one brings up the next, so that several can still be picked."""
    alike: dict[object, list[Thing]] = {}
    for thing in things:
        alike.setdefault((thing.likeness(), by_place and thing.inside), []).append(thing)
    options = []
    for same in alike.values():
        spare = [one for one in same if one.id not in chosen]
        count = f"one of {len(same)}" if same[1:] else ""
        for place, one in enumerate([*(one for one in same if one.id in chosen), *spare[:1]]):
            hints = ", ".join(filter(None, [count, hint(one)]))
            options.append(
                Option("another " * bool(place) + one.name, one.id, hints, one.id in chosen)
            )
    return options


def thing_menus(
    placeholder: str,
    options: Sequence[Option],
    bind: Callable[[int, int], Binding],
    several: bool = False,
) -> list[Menu]:
    """Each menu has a range of ids, of which `bind` is given the first and the last."""
    ids = sorted(int(str(one.value)) for one in options)
    menus = []
    for start in range(0, len(ids), MENU_OPTIONS):
        some = ids[start : start + MENU_OPTIONS]
        span = f" ({start + 1}–{start + len(some)})" if len(ids) > MENU_OPTIONS else ""
        among = set(some)
        listed = [one for one in options if one.value in among]
        menus.append(Menu(placeholder + span, bind(some[0], some[-1]), listed, several))
    return menus


def likeliest_first(view: Viewpoint, who: Character, things: Iterable[Thing]) -> list[Thing]:
    """Kitbashes, then what they used last, then the strongest."""
    used, usefulness = (
        who.last_deed.approach.things if who.last_deed else (),
        view.rules.gear.usefulness,
    )
    return sorted(
        things,
        key=lambda one: (not one.rigged, one.id not in used, bool(one.coins), -usefulness(one)),
    )


def describer(view: Viewpoint, things: Sequence[Thing]) -> Callable[[Thing], str]:
    """Where each of these things is, and what it is like."""
    where = nesting.whereabouts(things)
    return lambda thing: ", ".join(filter(None, [where(thing), *traits_of(view, thing)]))


def people_options(
    view: Viewpoint, people: Sequence[Character | Foe], chosen: Collection[int] = ()
) -> list[Option]:
    return [
        Option(handle, one.id, ", ".join(condition_of(view, one)), one.id in chosen)
        for handle, one in names.handles(people).items()
    ]


def condition_of(view: Viewpoint, one: Character | Foe) -> list[str]:
    if isinstance(one, Character):
        return view.rules.turns.condition(view, one)
    notes = one.part.notes(view.sees_gauges(one)) if one.part else []
    return [*notes, *(["🙈 hidden"] if one.hidden else [])]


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
        terms: Terms | None = None,
    ) -> list[Menu]:
        rules, carried = view.rules.checks, {thing.id for thing in who.things}
        traits = [
            Option(f"Roll with {name}", trait, chosen=trait == approach.trait)
            for trait, name in ({} if fixed_trait else rules.TRAITS).items()
        ]
        edges = [
            Option(name, edge, chosen=edge in approach.edges)
            for edge, name in rules.edges_for(view, terms or Terms()).items()
        ]
        helpful = likeliest_first(view, who, checks.helpful(view, who, approach.trait))
        things = thing_options(
            helpful, lambda one: _help_of(view, one, one.id in carried), approach.things
        )
        return [
            Menu("Roll with", self.trait(subject), traits),
            Menu("What else applies?", self.edges(subject), edges, several=True),
            *thing_menus(
                "Relevant items",
                things[: 8 * MENU_OPTIONS],
                partial(self.things, subject),
                several=True,
            ),
        ]


def _help_of(view: Viewpoint, thing: Thing, is_carried: bool) -> str:
    where = [] if is_carried else [whose(view, GROUND)]
    bonus = [signed(thing.bonus)] if thing.bonus and not thing.drawbacks else []
    return ", ".join(dict.fromkeys([*bonus, *traits_of(view, thing), *where]))
