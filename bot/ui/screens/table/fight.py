"""The GM's page for a fight, and the page of each NPC or obstacle in it."""

from bot.rules.basics.text import escape, shorten
from bot.rules.campaign import story
from bot.rules.core import Move, Viewpoint
from bot.rules.model import Foe
from bot.rules.turns import adding, arrivals, flow, foes
from bot.ui.drawing.controls import button
from bot.ui.drawing.messages import (
    Button,
    Message,
    Option,
    Style,
    fit,
    in_rows,
    panel,
)
from bot.ui.screens import tracker
from bot.ui.screens.games import screens_of
from bot.ui.screens.navigation import TABLE, fight_page, to_fight, to_table
from bot.ui.screens.table import afflictions, entries, gm_tools, npc_panel, placing, prep


@fight_page.shows
def fight(view: Viewpoint, *chosen: int) -> Message:
    view.require_gm("run a fight")
    choice, turns = placing.Choice(*chosen), view.encounter.turns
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


def reserve_options(view: Viewpoint) -> list[Option]:
    firsts = (batch[0] for batch in arrivals.batches(view.encounter.reserves))
    return [Option(foe.name, foe.batch, f"🙈 {arrivals.due(foe)}") for foe in firsts]


def foe_page(view: Viewpoint, id: int) -> Message:
    view.require_gm("see a stat block")
    foe = view.target(id)
    if not isinstance(foe, Foe):
        return _reserve_page(view, id)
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
        Button("Reveal now", _reveal(batch), Style.GO),
        Button("Call off", _call_off(batch), Style.DANGER),
    ]
    text, read_all = entries.at_a_glance(view, members[0])
    status = f"×{len(members)} · {arrivals.due(members[0])}"
    return panel(
        escape(members[0].name),
        status,
        text,
        [*buttons, *read_all, TABLE],
    )


def _end_these(move: Move, turns: int) -> None:
    flow.require_turns(move, turns)
    story.end_turns(move)


_start = button("fight.start", flow.start, then=to_table)
_end = button("fight.end", _end_these, then=to_table)
_reveal = button("foe.reveal", foes.reveal, then=to_table)
_remove = button("foe.remove", foes.remove_foe, then=to_table)
_call_off = button("reserve.call-off", adding.call_off, then=to_fight)
