"""The panel on which a GM acts for an NPC or a group. Its choices live in its menus."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import bold, escape, shorten
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.model import Foe
from bot.rules.turns import npc_rolls, order
from bot.ui.drawing.controls import Control, Picks, page, picker
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Button,
    Menu,
    Message,
    Option,
    Style,
    in_rows,
    panel,
)
from bot.ui.screens import pickers, tracker
from bot.ui.screens.navigation import TABLE
from bot.ui.screens.table import entries

_ALL = 0


def opening_step(view: Viewpoint, event: Event) -> Message:
    return _draw(view, Picks({}), event.subject)


def _draw(view: Viewpoint, picks: Picks, group: int) -> Message:
    members, rules = npc_rolls.members(view, group), view.rules.foes
    actor, actors = _actors(view, picks, group)
    targets, lead = _targets(view, picks, actors), actors[0]
    acts, shown = rules.acts(view, lead), npc_rolls.stamp_of(view, group)
    waiting = {foe.id for foe in npc_rolls.yet_to_act(view, group)}
    together = Option(
        "All at once" if len(_together(view, group)) == len(members) else "The rest at once",
        _ALL,
        "They share the targets out",
        actor == _ALL,
    )
    singly = [
        Option(foe.name, foe.id, "" if foe.id in waiting else "Has acted", foe.id == actor)
        for foe in members
    ]
    prey = pickers.people_options(view, rules.prey(view)[:MENU_OPTIONS], targets)
    status = [
        ("All have acted" if members[1:] else "Has acted") if not waiting else "",
        "Out of turn" if view.is_out_of_turn(group) else "",
        *([] if actors[1:] else tracker.notes_on(view, lead)),
    ]
    buttons = [
        Button(act.label, _act(group, index, shown), Style.MAIN) for index, act in enumerate(acts)
    ]
    details = [f"{bold(act.label)} {act.detail}" for act in acts]
    note = [f"-# {escape(lead.note)}"] if lead.note and not rules.reminders(lead) else []
    text, read_all = entries.at_a_glance(view, lead, [*details, *note, *rules.reminders(lead)])
    return panel(
        f"🎲 {escape(order.name_of(actors).name)} "
        + (f"×{len(actors)} act" if actors[1:] else "acts"),
        shorten(" · ".join(filter(None, status)), 400),
        text,
        Menu("Who acts", _who(group), [together, *singly][:MENU_OPTIONS] if members[1:] else []),
        Menu(
            "No target",
            _at_whom(group),
            [replace(one, label=f"Against {one.label}") for one in prey],
            several=True,
        ),
        *in_rows(
            [
                *buttons,
                *read_all,
                *(tracker.end_turn_button(view) if view.has_turn(group) else []),
                TABLE,
            ]
        ),
    )


def _together(view: Viewpoint, group: int) -> list[Foe]:
    return npc_rolls.yet_to_act(view, group) or npc_rolls.members(view, group)


def _actors(view: Viewpoint, picks: Picks, group: int) -> tuple[int, list[Foe]]:
    """All at once, until one has acted alone: then the next."""
    members, together = npc_rolls.members(view, group), _together(view, group)
    actor = picks.number(_who, _ALL if together == members else together[0].id)
    alone = [foe for foe in members if foe.id == actor]
    if actor != _ALL and not alone:
        raise TooLate(0, "That NPC is out of the Encounter, so nothing was rolled.")
    return actor, alone or together


def _targets(view: Viewpoint, picks: Picks, actors: Sequence[Foe]) -> list[int]:
    """Until the GM picks: whom each went for last, while they stand, or else the next in line."""
    if _at_whom.name in picks.chosen and picks.changed != _who.name:
        return [*map(int, picks.chosen[_at_whom.name])]
    prey, party = view.rules.foes.prey(view)[:MENU_OPTIONS], {who.id for who in view.company}
    able = [
        one.id
        for one in prey
        if isinstance(one, Foe) or (one.id in party and not one.sheet.plight())
    ]
    members = npc_rolls.members(view, actors[0].group or 0)
    aims = {
        foe.aim if foe.aim in able else able[members.index(foe) % len(able)]
        for foe in actors
        if able
    }
    return [one.id for one in prey if one.id in aims]


def _act_as_picked(move: Move, picks: Picks, group: int, index: int, shown: int) -> None:
    _, actors = _actors(move, picks, group)
    npc_rolls.act(
        move, group, [foe.id for foe in actors], index, _targets(move, picks, actors), shown
    )


def _for_one(view: Viewpoint, group: int, member: int) -> Message:
    return _draw(view, Picks({_who.name: [str(member)]}), group)


def _afresh(view: Viewpoint, _picks: Picks, group: int, *_: int) -> Message:
    return _draw(view, Picks({}), group)


open_for = page("npc", _for_one)
_who = picker("npc.who", _draw)
_at_whom = picker("npc.target", _draw)
_act = Control[[int, int, int]](
    "npc.act", _act_as_picked, reads_menus=True, then=_afresh, fresh=_afresh
)
