"""The ground, and the form for pasting a list of things."""

from collections.abc import Sequence

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import escape, listing, plural, tally
from bot.rules.core import Event, Move, Ref, Viewpoint, names
from bot.rules.model import GROUND, Thing
from bot.rules.things import inventory, nesting, paste
from bot.ui.drawing.controls import button, form, menu, page
from bot.ui.drawing.messages import (
    Button,
    Field,
    Form,
    Menu,
    Message,
    Style,
    lines,
    page_turner,
    panel,
)
from bot.ui.screens import pickers
from bot.ui.screens.navigation import TABLE, to_character, to_table

_GROUND_PAGE = 15


def paste_form(view: Viewpoint, holder: Ref | None) -> Form:
    if holder == GROUND:
        view.require_gm("put loot on the ground")
        title, holder_id = "Loot for the ground", GROUND
    else:
        who = view.character(holder)
        title, holder_id = f"What does {who.name} carry?", who.id
    hint = "One thing or sum of coins on each line."
    example = view.rules.gear.LIST_EXAMPLE
    return Form(
        title,
        paste_list(holder_id),
        [Field("things", "Things", "", hint, example, limits.LIST.most)],
    )


def _to_holder(view: Viewpoint, holder: int) -> Message:
    return ground(view) if holder == GROUND else to_character(view, holder)


@form("paste", paste_form, then=_to_holder)
def paste_list(move: Move, answers: dict[str, str], holder: Ref | None) -> None:
    assert isinstance(holder, int)
    paste.paste(move, answers["things"], holder)


def _to_ground(view: Viewpoint, taker: int, *_: int) -> Message:
    return ground(view, taker)


@menu("ground.take", then=_to_ground, fresh=_to_ground)
def _take(move: Move, values: list[str], taker: int) -> None:
    if not values:
        raise Refusal("Nothing was picked. Pick what you take, or dismiss this message.")
    inventory.take(move, [int(value) for value in values], taker or None)


_take_all = button("ground.take-all", inventory.take_all, then=_to_ground, fresh=_to_ground)
_clear = button(
    "ground.clear", inventory.clear_ground, then=to_table, fresh=lambda view, *_: ground(view)
)


def ground(view: Viewpoint, character: Ref | None = None, at: int = 0) -> Message:
    taker = view.character(character) if character else view.active_character()
    taker_id = taker.id if taker else 0
    tree = list(nesting.walk(view.game.ground))
    pages = max(1, -(-len(tree) // _GROUND_PAGE))
    at = min(at, pages - 1)
    shown = tree[at * _GROUND_PAGE : (at + 1) * _GROUND_PAGE]
    describe = pickers.describer(view, view.game.ground)
    options = pickers.thing_options([thing for _, thing in shown], describe, by_place=True)
    listed = names.fingerprint(view.game.ground)
    all_of_it = (
        [Button("Take all", _take_all(taker_id, listed), Style.MAIN)] if taker and tree[1:] else []
    )
    no_hands = (
        "To take something for a character, open them from **Table**."
        if view.is_gm
        else "You need a character to take anything. **Table** makes one."
    )
    gm_buttons = [Button("Add loot", paste_list(GROUND))]
    gm_buttons += [Button("Clear the ground", _clear(listed), Style.DANGER)] if tree else []
    load = view.rules.gear.load(taker) if taker else ""
    return panel(
        "🪨 The ground",
        " · ".join(filter(None, [plural(len(tree), "thing"), load and f"{taker}: {load}"])),
        lines(*_ground_lines(view, shown)) or "Nothing lies here.",
        f"-# {no_hands}" if tree and not taker else "",
        Menu("Pick what to take", _take(taker_id), options if taker else [], several=True),
        *page_turner(at, pages, lambda to: ground_page(taker_id, to)),
        [*all_of_it, *(gm_buttons if view.is_gm else []), TABLE],
    )


ground_page = page("ground", ground)


def _ground_lines(view: Viewpoint, tree: Sequence[tuple[int, Thing]]) -> list[str]:
    if any(depth for depth, _ in tree):
        return [thing_line(view, depth, thing) for depth, thing in tree]
    return [f"• {one}" for one in tally(thing_line(view, 0, thing, mark="") for _, thing in tree)]


def loot_button(view: Viewpoint) -> list[Button]:
    return [Button("Loot", ground_page(0))] if view.game.ground else []


def loot_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, loot_button(view)])


def thing_line(
    view: Viewpoint, depth: int, thing: Thing, leave_out: str = "", mark: str = "•"
) -> str:
    """One line of a tree of things. Discord trims ordinary spaces, so wide ones indent it."""
    traits = [trait for trait in pickers.traits_of(view, thing) if trait != leave_out]
    indent = "┊\u2002" * (depth - 1) + "└\u2002" if depth else ""
    return f"{indent}{mark} {_name(thing)}".lstrip() + (f" · {', '.join(traits)}" if traits else "")


def note_line(depth: int, thing: Thing) -> str | None:
    return f"-# {'┊' + chr(0x2002) if depth else ''}{escape(thing.note)}" if thing.note else None


def in_brief(things: Sequence[Thing]) -> str:
    return listing(map(_name, things), room=250)


def _name(thing: Thing) -> str:
    return f"~~{escape(thing.name)}~~" if thing.broken else escape(thing.name)
