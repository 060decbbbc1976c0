"""Shit & Kit's own cards: the sheet of slots, and a hit."""

from bot.rules.basics.text import because, escape, mention, plural
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.shit_and_kit import harm, slots, turns
from bot.rules.model import Character, Hit, Pool, Thing
from bot.rules.things import nesting
from bot.ui.drawing.controls import button, menu, page
from bot.ui.drawing.messages import Accent, Button, Message, Style, card, lines, private
from bot.ui.screens import pickers, things

WELCOME = "You are what you carry: 6 slots of Kit (acts on the world) and 6 of Shit (acts on you)."


def sheet_buttons(view: Viewpoint, who: Character) -> list[Button]:
    style = Style.PLAIN if who.things else Style.MAIN
    return [Button("Pack your bag", things.paste_list(who.id), style)]


def sheet_summary(view: Viewpoint, who: Character) -> str:
    hasty = turns.go_first_item(who)
    return f"Initiative {slots.total(who.things)}" + (", goes first" if hasty else "")


def sheet_lines(view: Viewpoint, who: Character) -> list[str]:
    tree, filled = list(nesting.walk(who.things)), nesting.filled(who.things)
    rows: list[str] = []
    for pool in Pool:
        taken, capacity = slots.own_slots_filled(who.things, pool), slots.capacity(who.sheet, pool)
        amount, gap = slots.amount(who.things, pool), "\n" if rows else ""
        rows.append(f"{gap}**{pool.title()} {amount}** · slots {_boxes(taken, capacity)}")
        in_pool = False
        for depth, thing in tree:
            in_pool = in_pool if depth else thing.pool is pool
            if in_pool:
                mark = "✕" if thing.broken else "•"
                first, *note = things.thing_lines(view, depth, thing, pool.title(), mark).split(
                    "\n"
                )
                room = f" {_boxes(filled[thing.id], thing.holds)}" if thing.holds else ""
                rows.append(lines(first + room, *note))
    return rows


def hit_card(view: Viewpoint, hit: Hit) -> Message:
    who, options = view.anyone(hit.character), harm.sacrificeable(view, hit)
    options = list({thing.likeness(): thing for thing in options}.values())
    advice = (
        "Any damage kills, unless you sacrifice one thing. Kit is gone; Shit is broken."
        if options
        else "There is nothing left to sacrifice."
    )
    return card(
        Accent.HARM,
        f"💥 {escape(who.name)} is hit{because(hit.reason)}",
        f"Waiting for {mention(who.player)}",
        advice,
        *pickers.thing_menus(
            "Sacrifice…", options, lambda first, _: _sacrifice(hit.id, first), _fate
        ),
        [Button("Die instead", _ask_death(hit.id), Style.DANGER)],
    )


@menu("hit.sacrifice")
def _sacrifice(move: Move, values: list[str], hit: int, _menu: int) -> None:
    harm.sacrifice(move, hit, int(values[0]))


def _death_question(view: Viewpoint, hit: int) -> Message:
    who = view.character(view.pending(Hit, hit).character)
    return private(
        f"Let {who} die? All they carry falls to the ground, and you can make a new character.",
        [Button("Die", _die(hit), Style.DANGER)],
    )


_ask_death = page("hit.die?", _death_question)
_die = button("hit.die", harm.accept_death)


def _boxes(taken: int, capacity: int) -> str:
    return "■" * taken + "□" * (capacity - taken)


def _fate(thing: Thing) -> str:
    fate = "breaks, and can be repaired" if harm.breaks(thing) else "is gone for good"
    size = f", {plural(thing.slots, 'slot')}" if thing.slots > 1 else ""
    return f"{thing.pool.title()}{size}: {fate}" + ("; its contents spill" if thing.holds else "")
