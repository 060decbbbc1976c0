"""What the kitbash card's buttons, menus and forms do."""

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing, read_number, story_points
from bot.rules.core import Move, Ref, Viewpoint, names
from bot.rules.core.times import name_span
from bot.rules.kitbash import builds, normal, requests
from bot.rules.model import Request, Stage
from bot.rules.rolls import rolling
from bot.rules.things import rigged
from bot.ui.drawing.controls import Control, button, form, menu, page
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
    private,
)
from bot.ui.screens.navigation import TABLE
from bot.ui.screens.pickers import ApproachMenus, whose


def _where_it_was_picked(view: Viewpoint, request: int, *_: int) -> Message:
    is_offer = view.pending(Request, request).stage is Stage.OFFERED
    return (more_page if is_offer else card_page).draw(view, request)


def _set_cost(move: Move, request: int, cost: int) -> None:
    requests.set_terms(move, request, cost=cost)


def _set_uses(move: Move, request: int, uses: int) -> None:
    requests.set_terms(move, request, uses=uses)


card_page = Control[[int]]("card")
more_page = Control[[int]]("kb.more?")

set_cost = button("kb.cost", _set_cost)
set_uses = button("kb.uses", _set_uses)
approve = button("kb.approve", requests.approve)
reprice = button("kb.reprice", requests.reprice)
stunt_instead = button("kb.stunt", requests.stunt_instead)
chip_in = button("kb.chip", requests.chip_in)
take_back = button("kb.unchip", requests.take_back_pledge)
roll = button("kb.roll", builds.roll)
hurry = button("kb.hurry", builds.hurry)
work = button("kb.work", builds.work_until_done)
abandon = button("kb.abandon", builds.abandon)
use = button("kb.use", rolling.use_kitbash)
roll_normal = button("kb.check", normal.roll)
mend = button("kb.mend", normal.mend)
rule_on_materials = button("kb.materials", normal.rule_on_materials)


@menu("kb.difficulty")
def set_difficulty(move: Move, values: list[str], request: int) -> None:
    requests.set_terms(move, request, difficulty=move.rules.checks.read_difficulty(values[0]))


@menu("kb.scraps", then=more_page.draw)
def set_materials(move: Move, values: list[str], request: int) -> None:
    requests.choose_materials(move, request, [*map(int, values)])


@menu("kb.use-one")
def use_one(move: Move, values: list[str]) -> None:
    rolling.use_kitbash(move, int(values[0]))


@menu("kb.aids", then=more_page.draw)
def set_aids(move: Move, values: list[str], request: int) -> None:
    requests.set_terms(move, request, aids=tuple(aid for aid in requests.AIDS if aid in values))


@menu("kb.time", then=more_page.draw)
def set_time(move: Move, values: list[str], request: int) -> None:
    requests.choose_time(move, request, int(values[0]))


@menu("kb.trait", then=_where_it_was_picked)
def _set_trait(move: Move, values: list[str], request: int) -> None:
    requests.change_approach(move, request, trait=values[0])


@menu("kb.edges", then=_where_it_was_picked)
def _set_edges(move: Move, values: list[str], request: int) -> None:
    requests.change_approach(move, request, edges=values)


@menu("kb.things", then=_where_it_was_picked)
def _set_things(move: Move, values: list[str], request: int, first: int, last: int) -> None:
    requests.change_approach(
        move, request, things=[*map(int, values)], among=range(first, last + 1)
    )


approach = ApproachMenus(_set_trait, _set_edges, _set_things)


def keeping(view: Viewpoint) -> list[Block]:
    spared = view.game.spared
    options = [Option(one.thing.name, one.thing.id, whose(view, one.holder)) for one in spared]
    some = Menu("Or keep only…", _keep_some(), options[:MENU_OPTIONS] if spared[1:] else [])
    keep = _keep_all(names.fingerprint(one.thing for one in spared))
    return [[Button("Keep", keep, Style.MAIN)], some]


def _fresh_keeping(view: Viewpoint, *_: object) -> Message:
    if not view.game.spared:
        raise Refusal("There is nothing to keep.")
    return private(
        f"Still to keep: {listing(one.thing for one in view.game.spared)}.", *keeping(view)
    )


_keep_all = button("kb.keep", rigged.keep_all, fresh=_fresh_keeping)


@menu("kb.keep-some", fresh=_fresh_keeping)
def _keep_some(move: Move, values: list[str]) -> None:
    rigged.keep(move, [int(value) for value in values])


def _more_form(view: Viewpoint, request: int) -> Form:
    asked = requests.awaiting_terms(view, request)
    shapes = [
        Option(shape.label, key, chosen=shape == builds.shape_of(view, asked))
        for key, shape in view.rules.gear.BUILD_SHAPES.items()
    ]
    fields = [
        Field("uses", "Uses", str(asked.uses), f"From 1 to {limits.USES.most}."),
        Field("difficulty", "Difficulty", view.rules.checks.name_difficulty(asked.difficulty)),
        Field(
            "other_benefits",
            "Other Benefits",
            str(asked.benefits),
            "Besides materials, tools and workshop.",
        ),
        Field("drawbacks", "Drawbacks", str(asked.drawbacks)),
        *(
            [Field("shape", "The finished item", options=shapes, required=False)]
            if shapes[1:]
            else []
        ),
    ]
    return Form("Other terms", more(request), fields)


@form("kb.more", _more_form, then=more_page.draw)
def more(move: Move, answers: dict[str, str], request: int) -> None:
    asked = requests.awaiting_terms(move, request)
    requests.set_terms(
        move,
        request,
        uses=read_number(answers["uses"], limits.USES),
        difficulty=move.rules.checks.read_difficulty(answers["difficulty"]),
        benefits=read_number(answers["other_benefits"], limits.BENEFITS),
        drawbacks=read_number(answers["drawbacks"], limits.DRAWBACKS),
        shape=answers.get("shape") or asked.shape,
    )


def _normal_form(view: Viewpoint, request: int, stamp: int | None = None) -> Form:
    asked = requests.awaiting_terms(view, request)
    fields = [
        Field(
            "checks",
            "Checks",
            "1",
            f"From 1 to {limits.BUILD_CHECKS.most}. One failure ends the build.",
        ),
        Field("difficulty", "Difficulty", view.rules.checks.name_difficulty(asked.difficulty)),
        Field("drawbacks", "Drawbacks", str(asked.drawbacks), "For poor tools or conditions."),
        Field(
            "item_drawbacks",
            "Drawbacks when it is used",
            "1",
            "An improvised item lasts, but works less well.",
        ),
    ]
    return Form(
        "Normal build: no Story Points, no guarantee", normal_build(request, asked.stamp), fields
    )


@form("kb.normal", _normal_form)
def normal_build(
    move: Move, answers: dict[str, str], request: int, stamp: int | None = None
) -> None:
    normal.begin(
        move,
        request,
        read_number(answers["checks"], limits.BUILD_CHECKS),
        answers["difficulty"],
        read_number(answers["drawbacks"], limits.DRAWBACKS),
        read_number(answers["item_drawbacks"], limits.DRAWBACKS),
        stamp,
    )


def abandon_question(view: Viewpoint, ref: Ref | None, character: Ref | None = None) -> Message:
    build = builds.own_build(view, ref, character)
    paid = build.cost + (build.roll.points if build.roll else 0)
    spent = name_span(view.game.clock - build.started + builds.time_owed(view, build))
    return private(
        f"Abandon {view.anyone(build.character)}'s {build}? It will have cost {spent}, "
        f"the {story_points(paid)} "
        f"{'stays' if paid == 1 else 'stay'} spent, and nobody in the party can kitbash it again "
        "in this Adventure.",
        [Button("Abandon", abandon(build.id, build.stamp), Style.DANGER), TABLE],
    )


ask_abandon = page("kb.abandon?", abandon_question)
