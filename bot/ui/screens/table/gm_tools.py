"""Calling a roll, landing a hit and awarding points. Each page's last press makes the move."""

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import signed, story_points
from bot.rules.core import Move, Viewpoint, points
from bot.rules.rolls import calls
from bot.rules.turns import foes
from bot.ui.drawing.controls import Picks, button, menu, page, picker
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Button,
    Menu,
    Message,
    Option,
    Style,
    first_and_chosen,
    in_rows,
    panel,
)
from bot.ui.screens import pickers
from bot.ui.screens.navigation import TABLE, to_table

_MODIFIERS = (1, 2, 3, -1, -2, -3)
_AWARDS = (1, 2, 3, 5, 10, -1)
_BLIND = "blind"


def _call_page(view: Viewpoint, picks: Picks) -> Message:
    view.require_gm("call for a roll")
    rules, who, trait = view.rules.checks, picks.number(_call_who), picks.word(_call_trait, "any")
    extras = picks.chosen.get(_call_extras.name, [])
    modifier = sum(one for one in _MODIFIERS if str(one) in extras)
    manner = next((one for one in rules.MANNERS if one in extras), "")
    traits = {
        "any": "They choose what to roll",
        **{key: f"Roll {name}" for key, name in rules.TRAITS.items()},
    }
    labels = {
        _BLIND: "Blind: only GMs see the results",
        **{key: f"A {one.name}" for key, one in rules.MANNERS.items()},
        **{str(amount): rules.name_modifier(amount) for amount in _MODIFIERS},
    }
    terms = (who, "" if trait == "any" else trait, manner, modifier, _BLIND in extras)
    return panel(
        "🎲 Call a roll",
        "Press a difficulty to call it",
        Menu(
            "Who rolls",
            _call_who(),
            _or_everyone(pickers.people_options(view, view.company, [who])),
        ),
        Menu(
            "With what",
            _call_trait(),
            [Option(name, key, chosen=key == trait) for key, name in traits.items()],
        ),
        Menu(
            "Blind, or with modifiers",
            _call_extras(),
            [Option(name, key, chosen=key in extras) for key, name in labels.items()],
            several=True,
        ),
        *in_rows(
            [
                *(
                    Button(rules.name_difficulty(one), _call(one, *terms), Style.MAIN)
                    for one in rules.DIFFICULTIES
                ),
                TABLE,
            ]
        ),
    )


def _or_everyone(options: list[Option]) -> list[Option]:
    everyone = Option("Everyone", 0, chosen=not any(one.chosen for one in options))
    return [everyone, *options[: MENU_OPTIONS - 1]]


def _make_call(
    move: Move, difficulty: int, who: int, trait: str, manner: str, modifier: int, blind: bool
) -> None:
    given = move.rules.checks.call_options(trait, manner)
    calls.call(move, str(difficulty), given, who or None, modifier, blind=bool(blind))


call_page = page("gm.call?", lambda view: _call_page(view, Picks({})))
_call_who = picker("gm.call.who", _call_page)
_call_trait = picker("gm.call.trait", _call_page)
_call_extras = picker("gm.call.extras", _call_page)
_call = button("gm.call", _make_call, then=to_table)


def _hit_page(view: Viewpoint, picks: Picks, preset: int = 0) -> Message:
    view.require_gm("land a hit")
    rules, target = view.rules.foes, view.target(picks.number(_hit_who, preset))
    ticked = [] if picks.changed == _hit_who.name else picks.chosen.get(_hit_how.name, [])
    labels = rules.hit_options(target) if target else {}
    how = [Option(label, bit, chosen=str(bit) in ticked) for bit, label in enumerate(labels)]
    blow = (target.id if target else 0, sum(1 << int(bit) for bit in ticked))
    people = pickers.people_options(view, [*view.foes, *view.company], blow[:1])
    shown = first_and_chosen(people, MENU_OPTIONS - 1)
    amounts = [Option(f"{amount} damage", amount) for amount in rules.HIT_AMOUNTS]
    land = [Button("Land the hit", _hit(*blow), Style.DANGER)] if target and not amounts else []
    return panel(
        "💥 Land a hit",
        "Picking the damage lands it" if amounts else "",
        Menu("Who is hit?", _hit_who(), shown),
        Menu("An ordinary hit", _hit_how(), how, several=True),
        Menu("How much damage?", _hit_for(*blow), amounts if target else []),
        [*land, TABLE],
    )


def _land_hit(move: Move, target: int, ticked: int, amount: int | None = None) -> None:
    move.require_gm("land a hit")
    given: dict[str, object] = {"amount": amount}
    for bit, options in enumerate(
        move.rules.foes.hit_options(foes.find_target(move, target)).values()
    ):
        if ticked >> bit & 1:
            if not given.keys().isdisjoint(options):
                raise Refusal("A hit is of one type. Leave only one of them ticked.")
            given |= options
    foes.hit(move, target, given)


@menu("gm.hit.amount", then=to_table)
def _hit_for(move: Move, values: list[str], target: int, ticked: int) -> None:
    _land_hit(move, target, ticked, int(values[0]))


hit_page = page("gm.hit?", lambda view, target: _hit_page(view, Picks({}), target))
_hit_who = picker("gm.hit.who", _hit_page)
_hit_how = picker("gm.hit.how", _hit_page)
_hit = button("gm.hit", _land_hit, then=to_table)


def _award_page(view: Viewpoint, picks: Picks) -> Message:
    view.require_gm("award Story Points")
    user = picks.number(_award_who)
    players = [
        Option(
            f"{who.name}'s player",
            who.player,
            story_points(view.points_of(who.player)),
            who.player == user,
        )
        for who in view.party
    ]
    buttons = [
        Button(signed(n), _award(n, user), Style.MAIN if n > 0 else Style.PLAIN) for n in _AWARDS
    ]
    return panel(
        "⭐ Award Story Points",
        "",
        Menu("To whom", _award_who(), _or_everyone(players)),
        *in_rows([*buttons, TABLE]),
    )


def _give_award(move: Move, amount: int, user: int) -> None:
    if user and not move.player(user):
        raise TooLate(0, "That player has left the table, so nothing was awarded.")
    points.award(move, amount, user or None)


award_page = page("gm.award?", lambda view: _award_page(view, Picks({})))
_award_who = picker("gm.award.who", _award_page)
_award = button("gm.award", _give_award, then=to_table)
