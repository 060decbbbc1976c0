"""The campaign at a glance, its welcome, and the award at an Adventure's end."""

from bot.rules.basics.text import escape, listing, plural
from bot.rules.campaign import story
from bot.rules.core import Event, Viewpoint
from bot.rules.core.times import name_clock
from bot.ui.drawing.controls import button
from bot.ui.drawing.messages import Button, Message, Style, lines, panel
from bot.ui.screens.characters import new_character

_award = button("award", story.give_suggested_award)


def welcome_step(view: Viewpoint, event: Event) -> Message:
    steps = (
        "**Players:** make a character with the button or `/character create`, "
        "then try `/kitbash request`.",
        "**GM:** `/call` asks for a roll, and `/initiative start` begins a fight. "
        "`/help` has the rest.",
    )
    create = Button("Create a character", new_character(0), Style.MAIN)
    return Message([lines(event.text, *steps), [create]])


def award_step(view: Viewpoint, event: Event) -> Message:
    due = view.game.award_due
    return Message(
        [
            event.text,
            [Button(f"Award {due} each", _award(due, view.game.adventure_ended), Style.MAIN)],
        ]
    )


def overview(view: Viewpoint) -> Message:
    game = view.game
    channels = listing(f"<#{channel}>" for channel in view.setup.channels)
    turns = view.encounter.turns
    return panel(
        escape(view.setup.name),
        f"{view.rules.title} · {name_clock(game.clock)}",
        lines(
            f"**GM:** {listing(view.gm_mentions) or 'nobody'}",
            f"**Played in:** {channels or 'no channel'}",
            f"**Party:** {listing(view.party) or 'nobody yet'}",
            f"**So far:** {plural(game.session, 'session')}, and "
            f"{plural(game.encounters_ended, 'Encounter')} in this Adventure",
            f"**Turns:** Round {turns.round}" if turns else None,
            f"**Waiting:** {plural(len(game.pending), 'card')}, in `/pending`"
            if game.pending
            else None,
        ),
    )
