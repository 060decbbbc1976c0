"""The private panel on which a roll is put together. Picking stores nothing."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, listing, shorten
from bot.rules.core import Event, Move, Viewpoint, names
from bot.rules.model import Approach, Call, Character, Foe, Panel, Terms
from bot.rules.rolls import checks, habits, rolling
from bot.ui.drawing.controls import Control, Picks, ids_in, picker
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Block,
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    Style,
    first_and_chosen,
    in_rows,
    lines,
    panel,
)
from bot.ui.screens import pickers
from bot.ui.screens.navigation import TABLE

_MODIFIERS = (1, 2, 3, 4, 5)


def opening_step(view: Viewpoint, event: Event) -> Message:
    return redraw(view, Picks({}), event.subject)


def redraw(view: Viewpoint, picks: Picks, panel_id: int, *_: int) -> Message:
    draft, rules = _drafted(view, picks, panel_id), view.rules.checks
    who, terms = view.character(draft.character), draft.terms
    if draft.call is None and terms.against and not view.target(terms.against):
        terms = rules.aimed(view, replace(terms, against=None, way=0))
        draft = replace(draft, terms=terms)
    approach = rolling.rethink(view, who, draft.approach)
    check = rules.size_up(view, who, approach, terms)
    called = None if draft.call is None else view.pending(Call, draft.call)
    target = view.target(terms.against)
    status = [
        escape(draft.reason),
        f"A {checks.manner_of(view, terms)}" if terms.manner else "",
        f"Against {checks.describe_aim(target, terms)}" if target else "",
        "Out of turn" if view.is_out_of_turn(who.id) and not called else "",
        "In secret" if draft.secret else "",
    ]
    difficulties = pickers.difficulty_menu(view, _difficulty(draft.id), terms.difficulty)
    own_terms = [
        replace(difficulties, placeholder="Difficulty: the target's"),
        _modifier_menu(view, draft),
    ]
    is_again = not called and habits.is_last_deed(view, replace(draft, approach=approach))
    label = "Again" if is_again and view.encounter.turns else "Roll"
    roll = Button(label, _roll(draft.id, rolling.stamp_of(check)), Style.GO)
    return panel(
        f"🎲 {escape(who.name)} rolls",
        " · ".join(filter(None, status)),
        lines(checks.describe_odds(view, check), f"-# {rules.describe_check(check)}"),
        *([] if called else [_target_menu(view, draft)]),
        *_approach.draw(view, who, approach, draft.id, bool(called and called.trait), terms),
        *([[roll]] if called else [*own_terms, *_shortcuts(view, draft, roll, is_again)]),
    ).with_row(TABLE)


def _shortcuts(view: Viewpoint, draft: Panel, roll: Button, is_again: bool) -> list[Block]:
    who, buttons, note = view.anyone(draft.character), [roll], ""
    if who.last_deed and not is_again and (again := habits.as_repeated(view, draft, who.last_deed)):
        buttons.append(Button("Again", _repeat(draft.id, habits.mark_of(again), 0), Style.MAIN))
        note = f"-# **Again:** {_describe(view, who, again)}"
    for place, favourite in enumerate(habits.favourites(view, who), start=1):
        if same := habits.as_repeated(view, draft, favourite.deed):
            binding = _repeat(draft.id, habits.mark_of(same), place)
            buttons.append(Button(favourite.name, binding, Style.MAIN, "⭐"))
    return [note, *in_rows([*buttons, Button("Favourites…", _favourites(draft.id))])]


def _describe(view: Viewpoint, who: Character, again: Panel) -> str:
    rules, terms, target = view.rules.checks, again.terms, view.target(again.terms.against)
    used = checks.things_used(view, who, again.approach)
    things = listing((escape(thing.name) for thing in used), room=100)
    parts = [
        rules.TRAITS[again.approach.trait] + f" with {things}" * bool(things),
        checks.manner_of(view, terms),
        f"against {checks.describe_aim(target, terms)}" if target else "",
        "" if terms.difficulty is None else rules.name_difficulty(terms.difficulty),
    ]
    return ", ".join(filter(None, parts)) + because(shorten(again.reason, 40))


def _target_menu(view: Viewpoint, draft: Panel) -> Menu:
    options, terms = [], draft.terms
    for handle, foe in names.handles(habits.targets(view)).items():
        hint = ", ".join(pickers.condition_of(view.public(), foe))
        ways = list(enumerate(foe.part.ways() if foe.part else [], start=1))
        options += [
            Option(
                f"{name}: {handle}" if way else f"Against {handle}",
                f"{foe.id}/{way}" if way else foe.id,
                hint,
                (foe.id, way) == (terms.against, terms.way),
            )
            for way, name in (*ways, (0, ""))
        ]
    dropped = not terms.against and bool(rolling.panel_of(view, draft.id).terms.against)
    shown = first_and_chosen(options, MENU_OPTIONS - 2)
    nobody = [Option("No target", 0, chosen=dropped)] if options or dropped else []
    return Menu("Against a target", _target(draft.id), [*shown, *nobody])


def _repeat_as_picked(move: Move, picks: Picks, panel_id: int, deed: int, _place: int) -> None:
    habits.repeat(move, _drafted(move, picks, panel_id), deed)


def _favourites_form(view: Viewpoint, picks: Picks, panel_id: int) -> Form:
    who = view.character(rolling.panel_of(view, panel_id).character)
    if not picks.chosen:  # the message that offers to try again has none of the panel's menus
        raise Refusal("Press **Favourites…** on the roll panel again, so that I can see its picks.")
    saved = [Option(one.name, one.id) for one in habits.favourites(view, who)]
    hint = "It becomes a button here. An attack goes at whichever target is picked."
    fields = [
        Field("name", "Save this action as", "", hint, "Sword swing", limits.NAME.most, not saved),
        *(
            [Field("forget", "Forget", required=False, options=saved, several=True)]
            if saved
            else []
        ),
    ]
    return Form(f"{who.name}'s favourites", _favourites(panel_id), fields)


def _keep_favourites(move: Move, answers: dict[str, str], picks: Picks, panel_id: int) -> None:
    forgotten = ids_in(answers.get("forget", ""))
    habits.keep_favourites(move, _drafted(move, picks, panel_id), answers["name"], forgotten)


def _roll_as_picked(move: Move, picks: Picks, panel_id: int, shown: int | None = None) -> None:
    rolling.roll_panel(move, _drafted(move, picks, panel_id), shown)


_approach = pickers.ApproachMenus(
    picker("panel.trait", redraw), picker("panel.edges", redraw), picker("panel.things", redraw)
)
_difficulty = picker("panel.difficulty", redraw)
_modifier = picker("panel.modifier", redraw)
_target = picker("panel.target", redraw)
_roll = Control[[int, int]]("panel.roll", _roll_as_picked, reads_menus=True, fresh=redraw)
_repeat = Control[[int, int, int]](
    "panel.repeat", _repeat_as_picked, reads_menus=True, fresh=redraw
)
_favourites = Control[[int]](
    "panel.favourites", _keep_favourites, _favourites_form, reads_menus=True, then=redraw
)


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
        target, _, way = value.partition("/")
        terms = replace(terms, against=int(target) or None, way=int(way or 0))
    if picks.changed == _target.name:
        terms, foe = rules.aimed(view, terms), view.target(terms.against)
        if isinstance(foe, Foe) and (trait := rules.trait_against(foe, terms.way)):
            approach = replace(approach, trait=trait)
        elif isinstance(foe, Foe) and foe.group and approach == Approach(draft.approach.trait):
            approach = rules.usual_approach(view.anyone(draft.character))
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
