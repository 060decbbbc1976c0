"""`/prep`: what a GM has made ready, and one prepared encounter."""

from collections.abc import Collection
from functools import partial

from bot.rules.basics import limits
from bot.rules.basics.text import escape, listing, shorten
from bot.rules.core import Event, Move, Ref, Viewpoint
from bot.rules.model import Placing, Scene
from bot.rules.prep import scenes
from bot.ui.drawing.controls import Control, button, form, menu, opener, page
from bot.ui.drawing.messages import (
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    Style,
    fit,
    in_rows,
    lines,
    panel,
    stacked,
)
from bot.ui.screens.navigation import TABLE, back, prep_page, scene_page, to_prep, to_table
from bot.ui.screens.table import entries, lookup, placing

export = Control[[]]("prep.export")

_LIST_FIELD = limits.LIST.most
_LIST_BUDGET = 250


@prep_page.shows
def overview(view: Viewpoint) -> Message:
    prepared, sorts = scenes.every(view)[::-1], view.rules.foes.SORTS
    rows = [f"• {one} · {_cast(one, 60) or 'nobody in it yet'}" for one in prepared]
    looking_up = [
        menu
        for place, sort in enumerate(sorts)
        for menu in stacked(
            f"Look up {sorts[sort]}s…", partial(lookup.open_one, place), entries.options(view, sort)
        )
    ]
    buttons = [
        Button("New encounter…", _write(0), Style.MAIN),
        *(Button(f"New {sorts[sort]}…", entries.save(sort.value, 0, False)) for sort in sorts),
        *([Button("Export", export())] if prepared or view.library.templates else []),
    ]
    return panel(
        "🗂️ Prepared",
        "Only GMs see any of this, and undo leaves it alone",
        fit(rows, 700, " in the menu") or "No encounter is prepared yet.",
        Menu("Open an encounter…", _open(0), [Option(one.name, one.id) for one in prepared]),
        *looking_up,
        *in_rows([*buttons, TABLE]),
    )


@scene_page.shows
def scene(view: Viewpoint, ref: Ref, *chosen: int) -> Message:
    found, choice = scenes.pick(view, ref), placing.Choice(*chosen)
    rows = [f"• {_counted(one)}{_entrance(one)}" for one in found.placings]
    lists = {"Loot": found.loot, "Scraps": found.scraps}
    removable = [
        Option(f"{one.template.name} ×{one.count}", one.id, _entrance(one)[3:])
        for one in found.placings
    ]
    is_running = found.id in view.encounter.scenes
    buttons = [
        *([] if is_running else [Button("Start", _start(found.id), Style.GO)]),
        *loot_buttons(view, [found.id]),
        Button("Opening and loot…", _write(found.id)),
        *placing.new_buttons(view, choice, found.id),
        Button("Delete", _ask_deletion(found.id), Style.DANGER),
    ]
    return panel(
        f"🗂️ {escape(found.name)}",
        "Under way: whoever you add is for the next time"
        if is_running
        else "Prepared, for GMs' eyes only",
        lines(
            f"📖 {escape(shorten(found.opening, 200))}" if found.opening else None,
            fit(rows, 1000) or "Nobody is in it yet.",
            *(
                f"**{name}:** {listing(map(escape, listed), room=_LIST_BUDGET)}"
                for name, listed in lists.items()
                if listed
            ),
        ),
        *placing.menus(view, choice, found.id),
        Menu("Take out…", _exclude(found.id), removable),
        *in_rows([*buttons, back(prep_page())]),
    )


def scene_step(view: Viewpoint, event: Event) -> Message:
    return scene(view, event.subject)


def start_menu(view: Viewpoint) -> Menu:
    ready = [one for one in reversed(scenes.every(view)) if one.id not in view.encounter.scenes]
    options = [
        Option(one.name, one.id, listing(p.template.name for p in one.placings)) for one in ready
    ]
    return Menu("Start an encounter…", _start_picked(), options)


def loot_buttons(view: Viewpoint, among: Collection[int]) -> list[Button]:
    due = scenes.with_loot_due(view, among)[-3:]
    return [
        Button(
            f"Loot of {shorten(one.name, 20)}" if due[1:] else "Hand out the loot",
            _hand_out(one.id),
        )
        for one in due
    ]


def loot_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, loot_buttons(view, [event.subject])])


def _cast(scene: Scene, room: int) -> str:
    return listing(map(_counted, scene.placings), room=room)


def _counted(placed: Placing) -> str:
    return escape(placed.template.name) + f" ×{placed.count}" * (placed.count > 1)


def _entrance(placed: Placing) -> str:
    return " · hidden" * placed.hidden + f" · from Round {placed.arrives}" * (placed.arrives > 1)


_open = opener("prep.pick", scene)
_start = button("prep.start", scenes.start, then=to_table)
_hand_out = button("prep.loot", scenes.hand_out_loot, then=to_table)
_delete = button("prep.delete", scenes.delete, then=to_prep)


@menu("prep.start-one", then=to_table)
def _start_picked(move: Move, values: list[str]) -> None:
    scenes.start(move, int(values[0]))


@menu("prep.exclude", then=placing.afresh, fresh=placing.afresh)
def _exclude(move: Move, values: list[str], encounter: int) -> None:
    scenes.exclude(move, encounter, int(values[0]))


def _words_form(view: Viewpoint, encounter: int) -> Form:
    scenes.every(view)
    found = scenes.pick(view, encounter) if encounter else Scene(0, "")
    loot, scraps = "\n".join(found.loot), "\n".join(found.scraps)
    fields = [
        Field("name", "Name", found.name, "The players never see it.", longest=limits.NAME.most),
        Field(
            "opening",
            "Opening line",
            found.opening,
            "Told to the table as it starts.",
            "",
            limits.OPENING.most,
            False,
        ),
        Field(
            "loot",
            "Loot",
            loot,
            "You hand it out when it is won.",
            "40 gold\nsilver goblet",
            _LIST_FIELD,
            False,
        ),
        Field(
            "scraps",
            "Scraps",
            scraps,
            "They lie about from the start, for kitbashing.",
            "3x plank\nfrayed rope",
            _LIST_FIELD,
            False,
        ),
    ]
    return Form(found.name or "A new encounter", _write(encounter), fields)


@form("prep.write", _words_form)
def _write(move: Move, answers: dict[str, str], encounter: int) -> None:
    scenes.write(move, encounter, *(answers[key] for key in ("name", "opening", "loot", "scraps")))


def _deletion_question(view: Viewpoint, encounter: int) -> Message:
    text = f"Delete {scenes.pick(view, encounter)}? Undo can't bring it back."
    return panel(
        "Delete it?",
        "",
        text,
        [Button("Delete", _delete(encounter), Style.DANGER), back(scene_page(encounter))],
    )


_ask_deletion = page("prep.delete?", _deletion_question)
