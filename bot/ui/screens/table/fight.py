"""The GM's page for a fight, and the page of each NPC or obstacle in it."""

from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import escape, shorten
from bot.rules.campaign import story
from bot.rules.core import Move, Viewpoint
from bot.rules.model import Foe
from bot.rules.turns import adding, arrivals, flow, foes
from bot.ui.drawing.controls import button, opener
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Button,
    Menu,
    Message,
    Option,
    Style,
    fit,
    in_rows,
    panel,
)
from bot.ui.screens import tracker
from bot.ui.screens.games import screens_of
from bot.ui.screens.navigation import TABLE, back, fight_page, to_fight, to_table
from bot.ui.screens.table import afflictions, entries, gm_tools, npc_panel, placing, prep


@fight_page.shows
def fight(view: Viewpoint, *chosen: int) -> Message:
    view.require_gm("run a fight")
    choice, turns = placing.Choice(*chosen), view.encounter.turns
    batches = arrivals.batches(view.encounter.reserves)
    waiting = [
        Option(one[0].name, one[0].group or one[0].id, f"Round {one[0].arrives}") for one in batches
    ]
    first = (
        Button("End the turns", _end(turns.id), Style.DANGER)
        if turns
        else Button("Start the turns", _start(), Style.GO)
    )
    return panel(
        tracker.title(view, turns) if turns else "⚔️ A fight",
        "",
        fit(foe_lines(view), 1200) or "No NPC is in it yet.",
        *placing.menus(view, choice),
        prep.start_menu(view),
        Menu("Reinforcements…", _open_reserve(0), waiting[:MENU_OPTIONS]),
        [first, *placing.new_buttons(view, choice), TABLE],
    )


def foe_lines(view: Viewpoint) -> list[str]:
    rows = []
    for batch in arrivals.batches(view.foes):
        notes = [", ".join(tracker.notes_on(view, foe)) for foe in batch]
        if len(set(notes)) == 1:
            rows.append(" · ".join(filter(None, [arrivals.counted(batch), notes[0]])))
        else:
            rows += [
                " · ".join(filter(None, [str(foe), note]))
                for foe, note in zip(batch, notes, strict=True)
            ]
    return [*rows, *tracker.reserve_lines(view)]


def foe_page(view: Viewpoint, id: int) -> Message:
    view.require_gm("see a stat block")
    foe = view.target(id)
    if not isinstance(foe, Foe):
        raise TooLate(0, "That is out of the Encounter.")
    text, read_all = entries.at_a_glance(view, foe)
    buttons = [
        *([Button("Act", npc_panel.open_for(foe.group, foe.id), Style.MAIN)] if foe.group else []),
        *([Button("Reveal", _reveal(foe.id), Style.GO)] if foe.hidden else []),
        Button("Hit", gm_tools.hit_page(foe.id)),
        afflictions.add_button(foe.id),
        Button("Remove", _remove(foe.id), Style.DANGER),
    ]
    return panel(
        escape(foe.name),
        shorten(" · ".join(tracker.notes_on(view, foe)), 400),
        text,
        *screens_of(view).tending(view, foe),
        afflictions.end_menu(view, foe.id),
        *in_rows([*buttons, *read_all, TABLE]),
    )


def _reserve_page(view: Viewpoint, batch: int) -> Message:
    members = adding.in_reserve(view, batch)
    buttons = [
        Button("Bring in now", _hasten(batch), Style.GO),
        Button("Call off", _call_off(batch), Style.DANGER),
    ]
    text, read_all = entries.at_a_glance(view, members[0])
    status = f"×{len(members)} · arrives in Round {members[0].arrives}"
    return panel(
        escape(members[0].name),
        status,
        text,
        [*buttons, *read_all, back(fight_page())],
    )


def _end_these(move: Move, turns: int) -> None:
    flow.require_turns(move, turns)
    story.end_turns(move)


_start = button("fight.start", flow.start, then=to_table)
_end = button("fight.end", _end_these, then=to_table)
_reveal = button("foe.reveal", foes.reveal, then=to_table)
_remove = button("foe.remove", foes.remove_foe, then=to_table)
_open_reserve = opener("reserve.pick", _reserve_page)
_hasten = button("reserve.hasten", adding.hasten, then=to_fight)
_call_off = button("reserve.call-off", adding.call_off, then=to_fight)
