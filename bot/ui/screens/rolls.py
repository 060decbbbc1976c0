"""The private roll panel, the GM's call for a roll, and the buttons under a result."""

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, listing, mention, plural
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.model import Call, Panel
from bot.rules.rolls import calls, checks, rolling
from bot.ui.drawing.controls import button, menu, page
from bot.ui.drawing.messages import (
    PAGE_BUDGET,
    Accent,
    Block,
    Button,
    Menu,
    Message,
    Option,
    Style,
    card,
    fit,
    lines,
    panel,
    private,
)
from bot.ui.screens import pickers
from bot.ui.screens.games import screens_of

_MODIFIERS = (1, 2, 3, 4, 5)


_approach = pickers.ApproachMenus("panel", rolling.change_approach)
_roll = button("panel.roll", rolling.roll_panel)
_answer = button("call.roll", rolling.answer_call)
_waive = button("call.waive", calls.waive)
_close = button("call.close", calls.close)


@menu("panel.difficulty")
def _set_difficulty(move: Move, values: list[str], panel_id: int) -> None:
    rolling.change_terms(move, panel_id, difficulty=move.rules.checks.read_difficulty(values[0]))


@menu("panel.modifier")
def _set_modifier(move: Move, values: list[str], panel_id: int) -> None:
    manners = [value for value in values if value in move.rules.checks.MANNERS]
    amounts = [int(value) for value in values if value.lstrip("-").isdecimal()]
    rolling.change_terms(
        move,
        panel_id,
        benefits=sum(amount for amount in amounts if amount > 0),
        drawbacks=sum(-amount for amount in amounts if amount < 0),
        modifier=0,
        manner=manners[0] if manners else "",
    )


def roll_panel(view: Viewpoint, event: Event) -> Message:
    draft, rules = rolling.panel_of(view, event.subject), view.rules.checks
    who, terms = view.anyone(draft.character), draft.terms
    check = rules.size_up(view, who, draft.approach, terms)
    called = None if draft.call is None else view.pending(Call, draft.call)
    target = view.target(terms.against)
    status = [
        escape(draft.reason),
        f"A {checks.manner_of(view, terms)}" if terms.manner else "",
        f"Against {target}" if target else "",
        "In secret" if draft.secret else "",
    ]
    difficulties = pickers.difficulty_menu(view, _set_difficulty(draft.id), terms.difficulty)
    own_terms = [
        *screens_of(view).opposition(view, draft, difficulties),
        _modifier_menu(view, draft),
    ]
    return panel(
        f"🎲 {escape(who.name)} rolls",
        " · ".join(filter(None, status)),
        lines(event.text, checks.describe_odds(view, check), f"-# {rules.describe_check(check)}"),
        *_approach.draw(view, who, draft.approach, draft.id, bool(called and called.trait)),
        *([] if called else own_terms),
        [Button("Roll", _roll(draft.id), Style.GO)],
    )


def roll_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, *second_thoughts(view, event.subject)])


def second_thoughts(view: Viewpoint, roll_id: int) -> list[Block]:
    try:
        _, roll = checks.latest(view, roll_id)
    except Refusal:  # another roll has followed it in the same move
        return []
    return [*screens_of(view).under_roll(view, roll)]


def peek_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, [Button("Look (GM)", _peek(event.subject))]])


def _hidden_roll(view: Viewpoint, roll_id: int) -> Message:
    who, roll = checks.latest(view, roll_id)
    if not view.may_hear(roll.audience):
        view.require_gm("look at that roll")
    text = f"🎲 {who} rolled{because(roll.reason)}: {checks.result(view, roll)}"
    return private(text, *second_thoughts(view, roll_id))


_peek = page("roll.peek", _hidden_roll)


def call_card(view: Viewpoint, called: Call) -> Message:
    waiting = [view.anyone(one) for one in called.waiting]
    answered = listing((view.anyone(one) for one in called.answered), room=400)
    target = next((foe for foe in view.foes if foe.id == called.terms.against), None)
    at_once = called.trait or view.rules.checks.USUAL_TRAIT
    return card(
        Accent.WAITING,
        f"🎲 The GM calls for {calls.kind_of(view, called)}",
        escape(called.reason),
        lines(
            f"**{calls.terms_of(view, called)}**",
            f"Against {target}." if target else None,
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


def _modifier_menu(view: Viewpoint, draft: Panel) -> Menu:
    terms, manners = draft.terms, view.rules.checks.MANNERS
    kinds = ((1, "Benefit", terms.all_benefits), (-1, "Drawback", terms.all_drawbacks))
    options = [
        Option(f"A {m.name}", key, m.hint, key == terms.manner) for key, m in manners.items()
    ]
    options += [
        Option(plural(count, noun), sign * count, chosen=count == current)
        for sign, noun, current in kinds
        for count in sorted({*_MODIFIERS, current} - {0})
    ]
    names = ["Benefits", "Drawbacks", *(manner.name for manner in manners.values())]
    placeholder = (", " if manners else " and ").join(names)
    return Menu(placeholder, _set_modifier(draft.id), options, several=True)
