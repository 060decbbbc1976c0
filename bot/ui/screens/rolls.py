"""The private roll panel, the GM's call for a roll, and the buttons under a result."""

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, listing, mention, plural
from bot.rules.core.events import Event
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Call, Roll, Terms
from bot.rules.rolls import calls, checks, rolling
from bot.rules.turns import foes
from bot.ui.drawing.controls import button, menu, page
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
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

_MODIFIERS = (1, 2, 3, 4, 5)
_STUNT = "stunt"

_approach = pickers.ApproachMenus("panel", rolling.change_approach)
_roll = button("panel.roll", rolling.roll_panel)
_boost = button("roll.boost", checks.boost, amends=True)
_accept = button("roll.accept", checks.accept, amends=True)
_answer = button("call.roll", rolling.answer_call)
_waive = button("call.waive", calls.waive)
_close = button("call.close", calls.close)


@menu("panel.difficulty")
def _set_difficulty(move: Move, values: list[str], panel_id: int) -> None:
    rolling.change_terms(move, panel_id, difficulty=move.rules.checks.read_difficulty(values[0]))


@menu("panel.modifier")
def _set_modifier(move: Move, values: list[str], panel_id: int) -> None:
    amounts = [int(value) for value in values if value != _STUNT]
    rolling.change_terms(
        move,
        panel_id,
        benefits=sum(amount for amount in amounts if amount > 0),
        drawbacks=sum(-amount for amount in amounts if amount < 0),
        modifier=0,
        stunt=_STUNT in values and move.rules.checks.HAS_STUNTS,
    )


@menu("panel.target")
def _set_target(move: Move, values: list[str], panel_id: int) -> None:
    rolling.aim(move, panel_id, int(values[0]) or None)


@menu("roll.strike", amends=True)
def _disallow_item(move: Move, values: list[str], roll: int) -> None:
    checks.disallow_item(move, roll, int(values[0]))


def roll_panel(view: Viewpoint, event: Event) -> Message:
    draft, rules = rolling.panel_of(view, event.subject), view.rules.checks
    who, terms = view.anyone(draft.character), draft.terms
    check = rules.size_up(view, who, draft.approach, terms)
    called = None if draft.call is None else view.pending(Call, draft.call)
    target = next((one for one in foes.targets(view) if one.id == terms.against), None)
    status = [
        escape(draft.reason),
        "A Stunt" if terms.stunt else "",
        f"Against {target}" if target else "",
        "In secret" if draft.secret else "",
    ]
    own_terms = [
        Menu("Against a target", _set_target(draft.id), _targets(view, terms)),
        pickers.difficulty_menu(view, _set_difficulty(draft.id), terms.difficulty),
        Menu(
            "Benefits, Drawbacks, Stunt" if rules.HAS_STUNTS else "Benefits and Drawbacks",
            _set_modifier(draft.id),
            _modifiers(view, terms),
            several=True,
        ),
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
    except Refusal:  # a Death Check has followed it in the same move
        return []
    return [pickers.disallow_menu(view, roll, _disallow_item(roll.id)), roll_buttons(view, roll)]


def roll_buttons(view: Viewpoint, roll: Roll) -> list[Button]:
    spend = Button("Spend 1 point", _boost(roll.id, roll.points))
    return [
        *([spend] if checks.open_to_points(view, roll) else []),
        *([Button("Accept", _accept(roll.id), Style.DANGER)] if checks.owes(view, roll) else []),
    ]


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
        f"🎲 The GM calls for {calls.kind_of(called)}",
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


def _targets(view: Viewpoint, terms: Terms) -> list[Option]:
    options = [
        Option(f"Against {foe.name}", foe.id, f"{foe.points} left", foe.id == terms.against)
        for foe in view.public().foes
        if foe.full_points
    ]
    return [*options[: MENU_OPTIONS - 1], Option("No target", 0)] if options else []


def _modifiers(view: Viewpoint, terms: Terms) -> list[Option]:
    kinds = ((1, "Benefit", terms.all_benefits), (-1, "Drawback", terms.all_drawbacks))
    options = [
        Option(plural(count, noun), sign * count, chosen=count == current)
        for sign, noun, current in kinds
        for count in sorted({*_MODIFIERS, current} - {0})
    ]
    stunt = Option("A Stunt", _STUNT, "It costs points, more if it fails", terms.stunt)
    return [stunt, *options] if view.rules.checks.HAS_STUNTS else options
