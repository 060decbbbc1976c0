"""The private panel on which a roll is put together. Picking stores nothing."""

from msgspec.structs import replace

from bot.rules.basics.text import escape
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.model import Call, Panel, Terms
from bot.rules.rolls import checks, rolling
from bot.ui.drawing.controls import Control, Picks, picker
from bot.ui.drawing.messages import Button, Menu, Message, Option, Style, lines, panel
from bot.ui.screens import pickers
from bot.ui.screens.games import screens_of

_MODIFIERS = (1, 2, 3, 4, 5)


def opening_step(view: Viewpoint, event: Event) -> Message:
    return redraw(view, Picks({}), event.subject)


def redraw(view: Viewpoint, picks: Picks, panel_id: int, *_: int) -> Message:
    draft, rules = _drafted(view, picks, panel_id), view.rules.checks
    who, terms = view.character(draft.character), draft.terms
    if draft.call is None and terms.against and not view.target(terms.against):
        terms = screens_of(view).aimed(view, replace(terms, against=None))
        draft = replace(draft, terms=terms)
    approach = rolling.rethink(view, who, draft.approach)
    check = rules.size_up(view, who, approach, terms)
    called = None if draft.call is None else view.pending(Call, draft.call)
    target = view.target(terms.against)
    status = [
        escape(draft.reason),
        f"A {checks.manner_of(view, terms)}" if terms.manner else "",
        f"Against {target}" if target else "",
        "In secret" if draft.secret else "",
    ]
    difficulties = pickers.difficulty_menu(view, _difficulty(draft.id), terms.difficulty)
    own_terms = [
        *screens_of(view).opposition(view, draft, difficulties, _target(draft.id)),
        _modifier_menu(view, draft),
    ]
    return panel(
        f"🎲 {escape(who.name)} rolls",
        " · ".join(filter(None, status)),
        lines(checks.describe_odds(view, check), f"-# {rules.describe_check(check)}"),
        *_approach.draw(view, who, approach, draft.id, bool(called and called.trait)),
        *([] if called else own_terms),
        [Button("Roll", _roll(draft.id, rolling.stamp_of(check)), Style.GO)],
    )


def _roll_as_picked(move: Move, picks: Picks, panel_id: int, shown: int | None = None) -> None:
    rolling.roll_panel(move, _drafted(move, picks, panel_id), shown)


_approach = pickers.ApproachMenus(
    picker("panel.trait", redraw), picker("panel.edges", redraw), picker("panel.things", redraw)
)
_difficulty = picker("panel.difficulty", redraw)
_modifier = picker("panel.modifier", redraw)
_target = picker("panel.target", redraw)
_roll = Control[[int, int]]("panel.roll", _roll_as_picked, reads_menus=True, fresh=redraw)


def _drafted(view: Viewpoint, picks: Picks, panel_id: int) -> Panel:
    """The panel as it opened, changed by each menu that it has."""
    draft, chosen, rules = rolling.panel_of(view, panel_id), picks.chosen, view.rules.checks
    approach, terms = draft.approach, draft.terms
    for trait in chosen.get(_approach.trait.name, ()):
        approach = replace(approach, trait=rules.read_trait(trait))
    edges = chosen.get(_approach.edges.name, approach.edges)
    things = chosen.get(_approach.things.name, approach.things)
    approach = replace(approach, edges=tuple(edges), things=tuple(map(int, things)))
    if _difficulty.name in chosen:
        difficulties = map(rules.read_difficulty, chosen[_difficulty.name])
        terms = replace(terms, difficulty=next(difficulties, None))
    if _modifier.name in chosen:
        terms = _modified(view, terms, chosen[_modifier.name])
    for value in chosen.get(_target.name, ()):
        terms = replace(terms, against=int(value) or None)
    if picks.changed == _target.name:
        terms = screens_of(view).aimed(view, terms)
    terms.vet()
    return replace(draft, approach=approach, terms=terms)


def _modified(view: Viewpoint, terms: Terms, values: list[str]) -> Terms:
    manners = view.rules.checks.MANNERS
    amounts = [int(value) for value in values if value not in manners]
    benefits, drawbacks = sum(n for n in amounts if n > 0), sum(-n for n in amounts if n < 0)
    if (benefits, drawbacks) != (terms.all_benefits, terms.all_drawbacks):
        mixed = min(benefits, drawbacks)  # in some games the two don't cancel
        terms = replace(terms, benefits=mixed, drawbacks=mixed, modifier=benefits - drawbacks)
    return replace(terms, manner=next((value for value in values if value in manners), ""))


def _modifier_menu(view: Viewpoint, draft: Panel) -> Menu:
    terms, manners = draft.terms, view.rules.checks.MANNERS
    kinds = ((1, terms.all_benefits), (-1, terms.all_drawbacks))
    options = [
        Option(f"A {m.name}", key, m.hint, key == terms.manner) for key, m in manners.items()
    ]
    options += [
        Option(view.rules.checks.name_modifier(sign * count), sign * count, chosen=count == current)
        for sign, current in kinds
        for count in sorted({*_MODIFIERS, current} - {0})
    ]
    return Menu(view.rules.checks.MODIFIERS, _modifier(draft.id), options, several=True)
