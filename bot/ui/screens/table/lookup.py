"""`/lookup`: an entry's stat block, and the ways to bring it into play."""

from bot.rules.basics.text import escape
from bot.rules.core import Event, Move, NextStep, Ref, Viewpoint, templates
from bot.rules.prep import saving, scenes
from bot.ui.drawing.controls import button, menu, opener, page
from bot.ui.drawing.messages import Button, Menu, Message, Option, Style, in_rows, panel
from bot.ui.screens.navigation import back, entry_page, prep_page, to_fight, to_prep, to_table
from bot.ui.screens.table import entries, placing

_BOOKS = "The book's"


@entry_page.shows
def entry(view: Viewpoint, ref: Ref, *chosen: int) -> Message:
    found, choice = templates.pick(view, ref), placing.Choice(*chosen)
    is_own, sort = templates.is_saved(view, found), found.sort.value
    prepared = [Option(one.name, one.id) for one in reversed(scenes.every(view))]
    if found.thing:
        first, menus = Button("Put on the ground", _put_down(found.id), Style.GO), []
    else:
        first = Button("Add", _add(0, found.id, *choice), Style.GO)
        menus = placing.choice_menus(view, choice, entry=found.id)
    own = [
        Button("Edit…", entries.save(sort, found.id, False)),
        Button("Delete", _ask_deletion(found.id), Style.DANGER),
    ]
    text, read_all = entries.at_a_glance(view, found)
    return panel(
        escape(found.name),
        f"{'Your own' if is_own else _BOOKS} {view.rules.foes.SORTS[found.sort]}",
        text,
        *menus,
        Menu("Add to an encounter…", _prepare(found.id, *choice), prepared),
        *in_rows(
            [
                first,
                *read_all,
                Button("Copy…", entries.save(sort, found.id, True)),
                *(own if is_own else []),
                back(prep_page()),
            ]
        ),
    )


def entry_step(view: Viewpoint, event: Event) -> Message:
    return entry(view, event.subject)


open_one = opener("entry.pick", lambda view, _sort, id: entry(view, id))
_add = button("entry.add", placing.place, then=to_fight)
_put_down = button("entry.drop", saving.put_on_ground, then=to_table)
_delete = button("entry.delete", saving.delete, then=to_prep)


@menu("entry.prepare")
def _prepare(move: Move, values: list[str], id: int, how_many: int, when: int) -> None:
    found, scene = templates.pick(move, id), scenes.pick(move, int(values[0]))
    if found.thing:
        scenes.add_loot(move, scene, found.name, 1)
    else:
        placing.place(move, scene.id, id, how_many, when)
    move.prompt(NextStep.PREPARED, scene.id)


def _deletion_question(view: Viewpoint, id: int) -> Message:
    text = f"Delete {templates.pick(view, id)}? Undo can't bring it back."
    return panel(
        "Delete it?", "", text, [Button("Delete", _delete(id), Style.DANGER), back(entry_page(id))]
    )


_ask_deletion = page("entry.delete?", _deletion_question)
