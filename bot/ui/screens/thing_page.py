"""One thing that a character carries, and all that can be done with it."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import escape, shorten
from bot.rules.core import Move, Viewpoint, names
from bot.rules.model import Character, Thing, coins_in
from bot.rules.rolls import checks, rolling
from bot.rules.things import carrying, coins, gains, inventory, nesting
from bot.ui.drawing.controls import Control, Picks, button, form, menu, opener, picker
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Binding,
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    Style,
    in_rows,
    panel,
)
from bot.ui.screens import pickers
from bot.ui.screens.navigation import back, character_page, to_character

_SUMS = (1, 2, 3, 5, 10, 20, 25, 50, 100)
_MOST_READY = 4

use = button("thing.use", rolling.use)


def things_menu(view: Viewpoint, who: Character, at: int = 0) -> Menu:
    """One menu at a time, whose last option leads to the next. That option's id is negative."""
    likely = pickers.likeliest_first(view, who, who.things)
    options = pickers.thing_options(likely, pickers.describer(view, who.things), by_place=True)[at:]
    if options[MENU_OPTIONS:]:
        shown = MENU_OPTIONS - 1
        options[shown:] = [Option(f"{len(options) - shown} more…", -(at + shown))]
    return Menu("Use, give or drop a thing…", _open(who.id, 0), options)


def ready_buttons(view: Viewpoint, who: Character) -> list[Button]:
    ready = [thing for thing in checks.within_reach(view, who) if thing.rigged][:_MOST_READY]
    return [
        Button(f"Use {shorten(one.name, 24)}", use(who.id, one.id), Style.GO, "🔧") for one in ready
    ]


def thing_page(
    view: Viewpoint, character: int, item: int, money: tuple[int, int] = (0, 0)
) -> Message:
    who = view.character(character)
    thing = carrying.carried(who, item)
    others = pickers.people_options(view, [one for one in view.company if one.id != who.id])
    others = [
        replace(one, hint=_room_of(view, int(str(one.value)), who, thing) or one.hint)
        for one in others[:MENU_OPTIONS]
    ]
    inner = {one.id for one in nesting.bundle(who.things, thing)} | {thing.inside}
    bags = [one for one in who.things if one.holds and not one.broken and one.id not in inner]
    places = pickers.thing_options(bags, pickers.describer(view, who.things))
    places[:0] = [Option("Unpack it", 0)] if thing.inside else []
    if thing.coins:
        picker, giving, buttons = _for_coins(who, thing, *money)
    else:
        picker, giving, buttons = [], _give(who.id, item), _for_thing(view, who, thing)
    return panel(
        escape(thing.name),
        " · ".join(filter(None, [f"{who}'s", escape(pickers.describer(view, who.things)(thing))])),
        escape(thing.note),
        *picker,
        Menu("Give to…", giving, others),
        Menu("Pack into…", _pack(who.id, item), places[:MENU_OPTIONS]),
        *in_rows([*buttons, back(character_page(who.id))]),
    )


def _picked(view: Viewpoint, character: int, id: int) -> Message:
    if id > 0:
        return thing_page(view, character, id)
    who = view.character(character)
    return panel(
        f"{escape(who.name)}'s things",
        "",
        things_menu(view, who, -id),
        [back(character_page(who.id))],
    )


_open = opener("thing", _picked)


def _room_of(view: Viewpoint, receiver: int, giver: Character, thing: Thing) -> str:
    bundle = nesting.bundle(giver.things, thing)
    return (
        ""
        if carrying.try_receive(Move.trial(view), view.anyone(receiver), bundle)
        else "Has no room"
    )


def _for_thing(view: Viewpoint, who: Character, thing: Thing) -> list[Button]:
    first = Button("Repair", _repair(who.id, thing.id), Style.MAIN)
    return [
        first if thing.broken else Button("Use", use(who.id, thing.id), Style.GO),
        Button("Drop", _drop(who.id, thing.id)),
        Button("Use up", _use_up(who.id, thing.id), Style.DANGER),
        Button("Rename", _rename(who.id, thing.id)),
    ]


def _on_a_thing(name: str, rule: Callable[[Move, int, int], None]) -> Control[[int, int]]:
    def turned(move: Move, character: int, item: int) -> None:
        rule(move, item, character)

    return button(name, turned, then=to_character, fresh=to_character)


_drop = _on_a_thing("thing.drop", inventory.drop)
_use_up = _on_a_thing("thing.use-up", inventory.discard)
_repair = _on_a_thing("thing.repair", gains.repair)


@menu("thing.give", then=to_character, fresh=to_character)
def _give(move: Move, values: list[str], character: int, item: int) -> None:
    inventory.give(move, item, int(values[0]), character)


@menu("thing.pack", then=to_character, fresh=to_character)
def _pack(move: Move, values: list[str], character: int, item: int) -> None:
    inventory.stash(move, item, int(values[0]) or None, character)


def _rename_form(view: Viewpoint, character: int, item: int) -> Form:
    thing = carrying.carried(view.character(character), item)
    fields = [
        Field("name", "Name", thing.name, longest=limits.NAME.most),
        Field("note", "Note", thing.note, longest=limits.NOTE.most, required=False),
    ]
    return Form("Name and note", _rename(character, item), fields)


@form("thing.rename", _rename_form, then=to_character)
def _rename(move: Move, answers: dict[str, str], character: int, item: int) -> None:
    gains.edit(move, item, answers, character)


# A denomination may hold any character, so a control names it by a digest.


def _for_coins(
    who: Character, purse: Thing, amount: int, kind: int
) -> tuple[list[Menu], Binding, list[Button]]:
    held = {names.digest(name): (name, count) for name, count in purse.coins}
    kind = kind if kind in held else next(iter(held))
    amount = amount or held[kind][1]
    options = [
        Option(f"{sum_:,} {name}", f"{sum_}/{key}", chosen=(sum_, key) == (amount, kind))
        for key, (name, count) in held.items()
        for sum_ in (count, *(one for one in _SUMS if one < count and key == kind))
    ]
    paid, worded = (
        (who.id, amount, kind, coins_in(who.things).total()),
        f"{amount:,} {held[kind][0]}",
    )
    buttons = [
        Button(f"Spend {worded}", _spend(*paid), Style.MAIN),
        Button("Drop", _drop_coins(*paid)),
    ]
    return (
        [Menu("How much?", _how_much(who.id, purse.id), options[:MENU_OPTIONS])],
        _give_coins(*paid),
        buttons,
    )


def _with_sum(view: Viewpoint, picks: Picks, character: int, item: int) -> Message:
    amount, kind = map(int, picks.word(_how_much).split("/"))
    return thing_page(view, character, item, (amount, kind))


_how_much = picker("coins.sum", _with_sum)


def _sum(view: Viewpoint, character: int, amount: int, kind: int, total: int) -> coins.Sum:
    """The `total` that they had makes one press one payment."""
    held = coins_in(view.character(character).things)
    name = next((name for name in held if names.digest(name) == kind), None)
    if name is None or held.total() != total:
        raise TooLate(0, "Those coins have changed since you saw them, so nothing was done.")
    return coins.Sum(amount, name)


def _spend_sum(move: Move, character: int, *paid: int) -> None:
    coins.spend(move, _sum(move, character, *paid), None, character)


def _drop_sum(move: Move, character: int, *paid: int) -> None:
    coins.drop(move, _sum(move, character, *paid), character)


_spend = button("coins.spend", _spend_sum, then=to_character, fresh=to_character)
_drop_coins = button("coins.drop", _drop_sum, then=to_character, fresh=to_character)


@menu("coins.give", then=to_character, fresh=to_character)
def _give_coins(move: Move, values: list[str], character: int, *paid: int) -> None:
    coins.give(move, _sum(move, character, *paid), int(values[0]), character)
