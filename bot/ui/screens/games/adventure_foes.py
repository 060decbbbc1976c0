"""Open Adventure's card for a Challenge, and the GM's menus for healing and linking."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import escape, listing, plural
from bot.rules.core import Move, Viewpoint
from bot.rules.games.open_adventure import challenges, harm, sheets, wearing
from bot.rules.games.open_adventure.parts import Aspect, Challenge, Trait
from bot.rules.model import Character, Foe
from bot.rules.rolls import rolling
from bot.rules.turns import effects
from bot.ui.drawing.controls import button, menu
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Accent,
    Block,
    Button,
    Menu,
    Message,
    Option,
    Style,
    bar,
    card,
    fit,
    in_rows,
    lines,
)
from bot.ui.screens import pickers
from bot.ui.screens.navigation import to_table

_POINTS = (1, 2, 3, 5, 10, 20)

_take_on = button("challenge.try", rolling.take_on)


def challenge_card(view: Viewpoint, foe: Foe) -> Message:
    it = Challenge.of(foe)
    ways = [
        Button(f"{name} ({way.difficulty})", _take_on(foe.id, number), Style.MAIN)
        for number, name in enumerate(it.ways(), start=1)
        if (way := it.way(number))
    ]
    linked = view.target(it.linked_to)
    return card(
        Accent.UNDER_WAY,
        f"🧱 {escape(foe.name)}",
        "Challenge" + (f" · linked to {linked}" if linked else ""),
        lines(
            escape(foe.note),
            *_progress(view, it),
            " · ".join(challenges.traits_of(it)),
            listing(effects.described(view, foe.id)),
        ),
        *in_rows([*ways, Button("Another way" if ways else "Take it on", _take_on(foe.id, 0))]),
    )


def _progress(view: Viewpoint, it: Challenge) -> list[str]:
    def gauge(left: int) -> str:
        share = left / max(it.points, it.full_points, 1)
        return f"`{bar(share)}` **{plural(left, 'Challenge Point')}** left"

    rows = [gauge(it.points)]
    if Trait.SOLO in it.traits:
        each = [
            f"✓ {who}"
            if wearing.is_through(it, who)
            else f"○ {who} · {it.points - it.progress.get(who.id, 0)} left"
            for who in view.party
        ]
        rows = [f"**{plural(it.points, 'Challenge Point')}** for each", fit(each, 1200)]
    if Trait.RACE in it.traits:
        rows.append(f"{gauge(it.full_points - it.rival)} for the other side")
    return rows


def tending(view: Viewpoint, one: Character | Foe) -> list[Block]:
    if isinstance(one, Character):
        return [Menu("Heal…", _heal(one.id), _cures(sheets.of(view, one))[:MENU_OPTIONS])]
    it = Challenge.of(one)
    cures = [
        Option(plural(n, "Challenge Point"), f"points//{n}")
        for n in _up_to(it.full_points - it.points)
    ]
    linkable = (
        pickers.people_options(view, view.party, [it.linked_to])
        if Trait.LINKED in it.traits
        else []
    )
    return [
        Menu("Heal…", _heal(one.id), cures),
        Menu("Linked to…", _link(one.id), linkable[:MENU_OPTIONS]),
    ]


def _up_to(missing: int) -> list[int]:
    return [
        *(n for n in _POINTS if n < missing),
        *([min(missing, limits.AMOUNT.most)] if missing > 0 else []),
    ]


def _cures(sheet: sheets.AdventureSheet) -> list[Option]:
    cures = [Option("Stabilise", "stabilise//1")] if sheet.dying_rounds is not None else []
    if any(sheet.lost.values()) or sheet.unconscious:
        cures.append(
            Option("Rest for an hour", "rest//1", "All points come back, and the clock moves")
        )
    for aspect in Aspect:
        name = aspect.title()
        cures += [
            Option(plural(n, f"{name} Point"), f"points/{aspect}/{n}")
            for n in _up_to(sheet.lost.get(aspect, 0))
        ]
        cures += (
            [Option(f"1 {name} Wound", f"wounds/{aspect}/1")] if sheet.wounds.get(aspect) else []
        )
    return cures


@menu("heal", then=to_table)
def _heal(move: Move, values: list[str], patient: int) -> None:
    what, aspect, amount = values[0].split("/")
    harm.heal(move, patient, replace(harm.Cure(type=aspect or None), **{what: int(amount)}))


@menu("challenge.link", then=to_table)
def _link(move: Move, values: list[str], challenge: int) -> None:
    challenges.link(move, challenge, int(values[0]))
