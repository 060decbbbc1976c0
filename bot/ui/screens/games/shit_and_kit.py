"""Shit & Kit's own cards: the sheet of slots, a hit, and striking an item."""

from bot.rules.basics.text import because, escape, mention, plural, signed
from bot.rules.core import Move, Viewpoint
from bot.rules.games.shit_and_kit import harm, slots, striking, turns
from bot.rules.games.shit_and_kit.parts import SHIT, Hit, Item, Pool
from bot.rules.model import Character, Peril, Roll, Thing
from bot.rules.things import nesting
from bot.ui.drawing.controls import button, menu, page
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Accent,
    Binding,
    Button,
    Menu,
    Message,
    Option,
    Style,
    card,
    lines,
    private,
)
from bot.ui.screens import pickers, things
from bot.ui.screens.game_screens import GameScreens, fresh_roll
from bot.ui.screens.navigation import TABLE

_WELCOME = (
    f"You are what you carry: 6 slots of Kit (acts on the world) and 6 of {SHIT} (acts on you)."
)


def sheet_buttons(view: Viewpoint, who: Character) -> list[Button]:
    return [Button("Pack your bag", things.paste_list(who.id))]


def sheet_summary(view: Viewpoint, who: Character) -> str:
    hasty = turns.go_first_item(who)
    return f"Initiative {slots.total(who.things)}" + (", goes first" if hasty else "")


def sheet_lines(view: Viewpoint, who: Character) -> list[str]:
    tree, filled = list(nesting.walk(who.things)), slots.filled(who.things)
    rows: list[str] = []
    for pool in Pool:
        taken, capacity = slots.own_slots_filled(who.things, pool), slots.capacity(who.sheet, pool)
        amount, gap = slots.amount(who.things, pool), "\n" if rows else ""
        rows.append(f"{gap}**{pool.word} {amount}** · slots {_boxes(taken, capacity)}")
        in_pool = False
        for depth, thing in tree:
            in_pool = in_pool if depth else Item.of(thing).pool is pool
            if in_pool:
                mark = "✕" if thing.broken else "•"

                room = f" {_boxes(filled[thing.id], thing.holds)}" if thing.holds else ""
                line = things.thing_line(view, depth, thing, pool.word, mark) + room
                rows.append(lines(line, things.note_line(depth, thing)))
    return rows


def glance(view: Viewpoint, who: Character) -> list[str]:
    rows = []
    for pool in Pool:
        own = [thing for thing in who.things if Item.of(thing).pool is pool]
        boxes = _boxes(slots.own_slots_filled(own, pool), slots.capacity(who.sheet, pool))
        rows.append(
            lines(f"**{pool.word} {slots.amount(own, pool)}** {boxes}", things.in_brief(own))
        )
    return rows


def hit_card(view: Viewpoint, hit: Peril) -> Message:
    who, options = view.anyone(hit.character), harm.sacrificeable(view, hit)
    where, least_missed = (
        nesting.whereabouts(who.things),
        pickers.likeliest_first(view, who, options)[::-1],
    )
    advice = (
        f"Any damage kills, unless you sacrifice one thing. Kit is gone; {SHIT} is broken."
        if options
        else "There is nothing left to sacrifice."
    )
    return card(
        Accent.HARM,
        f"💥 {escape(who.name)} is hit{because(Hit.of(hit).reason)}",
        f"Waiting for {mention(who.player)}",
        advice,
        *pickers.thing_menus(
            "Sacrifice…",
            pickers.thing_options(
                least_missed, lambda thing: _fate(thing, where(thing)), by_place=True
            ),
            lambda first, _: _sacrifice(hit.id, first),
        ),
        [Button("Die instead" if options else "Die", _ask_death(hit.id), Style.DANGER)],
    )


@menu("hit.sacrifice")
def _sacrifice(move: Move, values: list[str], hit: int, _menu: int) -> None:
    harm.sacrifice(move, hit, int(values[0]))


def _death_question(view: Viewpoint, hit: int) -> Message:
    who = view.character(view.peril(Hit, hit).character)
    return private(
        f"Let {who} die? All they carry falls to the ground, and you can make a new character.",
        [Button("Die", _die(hit), Style.DANGER), TABLE],
    )


_ask_death = page("hit.die?", _death_question)
_die = button("hit.die", harm.accept_death)


def _boxes(taken: int, capacity: int) -> str:
    return "■" * taken + "□" * (capacity - taken)


def _fate(thing: Thing, where: str) -> str:
    fate = "breaks, and can be repaired" if harm.breaks(thing) else "is gone for good"
    item = Item.of(thing)
    size = f", {plural(item.slots, 'slot')}" if item.slots > 1 else ""
    size += f", {where}" if where else ""
    return f"{item.pool.word}{size}: {fate}" + ("; any contents spill" if thing.holds else "")


def _under_roll(view: Viewpoint, roll: Roll) -> list[Menu]:
    return [_strike_menu(roll, _strike_from_roll(roll.id))]


@menu("roll.strike", amends=True, fresh=lambda view, roll: fresh_roll(view, roll, _under_roll))
def _strike_from_roll(move: Move, values: list[str], roll: int) -> None:
    striking.strike_from_roll(move, roll, int(values[0]))


@menu("kb.strike")
def _strike_from_build(
    move: Move, values: list[str], request: int, stamp: int | None = None
) -> None:
    striking.strike_from_build(move, request, int(values[0]), stamp)


def _strike_menu(roll: Roll | None, target: Binding) -> Menu:
    parts = roll.check.parts if roll else ()
    options = [Option(part.label, part.thing, signed(part.amount)) for part in parts if part.thing]
    return Menu("GM: strike an irrelevant item", target, options[:MENU_OPTIONS])


SCREENS = GameScreens(
    _WELCOME,
    sheet_summary,
    sheet_lines,
    sheet_buttons,
    cards={Peril: hit_card},
    glance=glance,
    state=lambda _, who: ", ".join(f"{p.word} {slots.amount(who.things, p)}" for p in Pool),
    under_roll=_under_roll,
    under_build=lambda _, build: [
        _strike_menu(build.roll, _strike_from_build(build.id, build.stamp))
    ],
)
