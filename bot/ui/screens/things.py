"""The ground, and the form for pasting a list of things."""

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import escape, plural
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
    Option,
    Style,
    lines,
    page_turner,
    panel,
)
from bot.ui.screens import pickers

_FORM_LIMIT = 4000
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
        title, paste_list(holder_id), [Field("things", "Things", "", hint, example, _FORM_LIMIT)]
    )


@form("paste", paste_form)
def paste_list(move: Move, answers: dict[str, str], holder: Ref | None) -> None:
    assert isinstance(holder, int)
    paste.paste(move, answers["things"], holder)


@menu("ground.take", fresh=lambda view, taker: ground(view, taker))
def _take(move: Move, values: list[str], taker: int) -> None:
    if not values:
        raise Refusal("Nothing was picked. Pick what you take, or dismiss this message.")
    inventory.take(move, [int(value) for value in values], taker or None)


_clear = button("ground.clear", inventory.clear_ground, fresh=lambda view, *_: ground(view))


def ground(view: Viewpoint, character: Ref | None = None, at: int = 0) -> Message:
    taker = view.character(character) if character else view.active_character()
    taker_id = taker.id if taker else 0
    tree = list(nesting.walk(view.game.ground))
    pages = max(1, -(-len(tree) // _GROUND_PAGE))
    at = min(at, pages - 1)
    shown = tree[at * _GROUND_PAGE : (at + 1) * _GROUND_PAGE]
    where = nesting.whereabouts(view.game.ground)
    options = [
        Option(t.name, t.id, ", ".join(filter(None, [where(t), *pickers.traits_of(view, t)])))
        for _, t in shown
    ]
    no_hands = (
        "To take something for a character, use `/item ground character:`."
        if view.is_gm
        else "You need a character to take anything: `/character create`."
    )
    gm_buttons = [Button("Add loot", paste_list(GROUND))]
    gm_buttons += (
        [Button("Clear the ground", _clear(names.fingerprint(view.game.ground)), Style.DANGER)]
        if tree
        else []
    )
    load = view.rules.gear.load(taker) if taker else ""
    return panel(
        "🪨 The ground",
        " · ".join(filter(None, [plural(len(tree), "thing"), load and f"{taker}: {load}"])),
        lines(*(thing_line(view, depth, thing) for depth, thing in shown)) or "Nothing lies here.",
        f"-# {no_hands}" if tree and not taker else "",
        Menu("Pick what to take", _take(taker_id), options if taker else [], several=True),
        *page_turner(at, pages, lambda to: _ground_page(taker_id, to)),
        gm_buttons if view.is_gm else [],
    )


_ground_page = page("ground", ground)


def loot_button(view: Viewpoint) -> list[Button]:
    return [Button("Loot", _ground_page(0))] if view.game.ground else []


def loot_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, loot_button(view)])


def thing_line(
    view: Viewpoint, depth: int, thing: Thing, leave_out: str = "", mark: str = "•"
) -> str:
    """One line of a tree of things. Discord trims ordinary spaces, so wide ones indent it."""
    traits = [trait for trait in pickers.traits_of(view, thing) if trait != leave_out]
    name = f"~~{escape(thing.name)}~~" if thing.broken else escape(thing.name)
    indent = "┊\u2002" * (depth - 1) + "└\u2002" if depth else ""
    return f"{indent}{mark} {name}".lstrip() + (f" · {', '.join(traits)}" if traits else "")


def note_line(depth: int, thing: Thing) -> str | None:
    return f"-# {'┊' + chr(0x2002) if depth else ''}{escape(thing.note)}" if thing.note else None
