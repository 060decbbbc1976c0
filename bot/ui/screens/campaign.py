"""The campaign at a glance, its welcome, and the award at an Adventure's end."""

from bot.rules.basics.text import escape, listing, plural
from bot.rules.campaign import story
from bot.rules.core import Event, Viewpoint
from bot.rules.core.times import name_clock
from bot.ui.drawing.controls import button
from bot.ui.drawing.messages import Button, Message, Style, lines, panel
from bot.ui.screens.characters import new_character
from bot.ui.screens.navigation import TABLE

_award = button("award", story.give_suggested_award)


def welcome_step(view: Viewpoint, event: Event) -> Message:
    steps = (
        "**Players:** press **Create a character**.",
        "**Everyone:** **Table** has all that you can do, and `/table` opens it at any time.",
    )
    create = Button("Create a character", new_character(0), Style.MAIN)
    return Message([lines(event.text, *steps), [create, TABLE]])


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
            f"**Waiting:** {plural(len(game.pending), 'card')}, in `/table`"
            if game.pending
            else None,
        ),
        [TABLE],
    )
