"""The campaign at a glance, its welcome, and the award at an Adventure's end."""

from bot.rules import limits, story
from bot.rules.events import Event
from bot.rules.text import escape, listing, plural
from bot.rules.times import name_clock
from bot.rules.view import View
from bot.ui.cards.characters import new_character
from bot.ui.controls import button
from bot.ui.drawing import Button, Message, Style, lines, panel

_award = button("award", story.give_suggested_award)


def welcome_offer(view: View, event: Event) -> Message:
    steps = (
        "**Players:** make a character with the button or `/character create`, "
        "then try `/kitbash request`.",
        "**GM:** `/call` asks for a roll, and `/initiative start` begins a fight. "
        "`/help` has the rest.",
    )
    create = Button("Create a character", new_character(0), Style.MAIN)
    return Message([lines(event.text, *steps), [create]])


def award_offer(view: View, event: Event) -> Message:
    due = view.game.award_due
    return Message([event.text, [Button(f"Award {due} each", _award(due), Style.MAIN)]])


def overview(view: View) -> Message:
    game, table = view.game, view.table
    channels = listing((f"<#{channel}>" for channel in table.channels), most=limits.CHANNELS.most)
    turns = view.encounter.turns
    return panel(
        escape(table.name),
        f"{view.rules.title} · {name_clock(game.clock)}",
        lines(
            f"**GM:** {listing(view.gm_mentions, most=limits.GMS.most) or 'nobody'}",
            f"**Played in:** {channels or 'no channel'}",
            f"**Party:** {listing(view.party, most=10) or 'nobody yet'}",
            f"**So far:** {plural(game.session, 'session')}, and "
            f"{plural(game.encounters_ended, 'Encounter')} in this Adventure",
            f"**Turns:** Round {turns.round}" if turns else None,
            f"**Waiting:** {plural(len(game.pending), 'card')}, in `/pending`"
            if game.pending
            else None,
        ),
    )
