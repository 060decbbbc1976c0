"""The GM's call for a roll, and the buttons under a result."""

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import escape, listing, mention
from bot.rules.core import Event, Viewpoint
from bot.rules.model import Call
from bot.rules.rolls import calls, checks, rolling
from bot.ui.drawing.controls import button, page
from bot.ui.drawing.messages import (
    PAGE_BUDGET,
    Accent,
    Block,
    Button,
    Message,
    Style,
    card,
    fit,
    lines,
    packed,
    private,
)
from bot.ui.screens import rulings, tracker
from bot.ui.screens.game_screens import fresh_roll
from bot.ui.screens.games import screens_of

_answer = button("call.roll", rolling.answer_call)
_waive = button("call.waive", calls.waive)
_close = button("call.close", calls.close)


def roll_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, *second_thoughts(view, event.subject)])


def second_thoughts(view: Viewpoint, roll_id: int, retold: bool = False) -> list[Block]:
    try:
        who, roll = checks.latest(view, roll_id)
    except Refusal:  # another roll has followed it
        return [rulings.buttons(view, roll_id)]
    game, turns = screens_of(view), view.encounter.turns
    on_turn = turns and view.has_turn(who.id) and roll.id > turns.stamp
    return packed(
        [
            *game.under_roll(view, roll),
            *(game.under_story(view, who) if retold else ()),
            rulings.buttons(view, roll_id),
            tracker.end_turn_button(view) if on_turn else [],
        ]
    )


def npc_roll_step(view: Viewpoint, event: Event) -> Message:
    on_turn = view.has_turn(event.subject)
    return Message([event.text, tracker.end_turn_button(view) if on_turn else []])


def as_it_stands(view: Viewpoint, roll_id: int) -> Message:
    return fresh_roll(view, roll_id, screens_of(view).under_roll)


page("roll.peek", as_it_stands)  # on the notices of secret rolls that 0.1.0 posted


def call_card(view: Viewpoint, called: Call) -> Message:
    waiting = [view.anyone(one) for one in called.waiting]
    answered = listing((view.anyone(one) for one in called.answered), room=400)
    target = next((foe for foe in view.foes if foe.id == called.terms.against), None)
    usual = view.rules.checks.TRAITS.get(view.rules.checks.USUAL_TRAIT)
    at_once, choice = (
        called.trait or usual,
        f"-# **Roll** uses {usual}; **Roll with…** lets you choose.",
    )
    return card(
        Accent.WAITING,
        f"🎲 The GM calls for {calls.kind_of(view, called)}",
        escape(called.reason),
        lines(
            f"**{calls.terms_of(view, called)}**",
            f"Against {target}." if target else None,
            choice if usual and not called.trait else None,
            fit([f"○ {who} {mention(who.player)}" for who in waiting], PAGE_BUDGET - 200),
            f"-# Answered: {answered}" if answered else None,
        ),
        [
            Button("Roll", _answer(called.id, True), Style.GO),
            *([Button("Roll with…", _answer(called.id, False), Style.MAIN)] if at_once else []),
        ],
        [Button("Just do it", _waive(called.id)), Button("Close", _close(called.id))],
    )


def odds(view: Viewpoint, score: int, difficulty: str) -> Message:
    return private(rolling.odds(view, limits.SCORE.require(score), difficulty))
