"""Behind a kitbash card's **More…**: the rest of its controls, by role."""

from msgspec.structs import replace

from bot.rules.basics.text import percent
from bot.rules.core import Viewpoint
from bot.rules.core.times import name_step
from bot.rules.kitbash import builds, requests, timing
from bot.rules.model import Character, Request, Stage
from bot.ui.drawing.messages import Block, Button, Menu, Message, Option, Style, panel
from bot.ui.screens.kitbash import asking, controls
from bot.ui.screens.kitbash import card as kitbash_card
from bot.ui.screens.navigation import back
from bot.ui.screens.requests import withdraw


@controls.more_page.shows
def more(view: Viewpoint, request: int, *_: object) -> Message:
    asked = builds.at_stage(view, request, Stage.REQUESTED, Stage.OFFERED)
    who, is_offer = view.anyone(asked.character), asked.stage is Stage.OFFERED
    parts = _for_offer(view, asked, who) if is_offer else _for_request(view, asked, who)
    buttons = (
        [Button("Withdraw", withdraw(request), Style.DANGER)]
        if who.player == view.actor.id or (view.is_gm and is_offer)
        else []
    )
    drawn = panel(kitbash_card.title(asked.name), kitbash_card.terms_line(view, asked), *parts)
    return replace(drawn.with_row(*buttons, back(controls.card_page(request))), card=request)


def _for_request(view: Viewpoint, asked: Request, who: Character) -> list[Block]:
    worth, parts = (
        view.rules.checks.name_modifier(1),
        list[Block]([kitbash_card.pitch(view, asked)]),
    )
    if who.player == view.actor.id:
        scraps = asking.scrap_options(view, who, asked.consumes)
        parts.append(
            Menu("Use up: nothing", controls.set_materials(asked.id), scraps, several=True)
        )
    elif not view.is_gm:
        parts.append("-# Once the GM has approved it, you can **Chip in** a Story Point.")
    if not view.is_gm:
        return parts
    aids = [Option(name, aid, worth, aid in asked.aids) for aid, name in requests.AIDS.items()]
    return [
        *parts,
        "-# It should be simple and plausible from the scraps, though a good story "
        "stretches that. Small, mundane things cost less.",
        Menu("Materials, tools, workshop", controls.set_aids(asked.id), aids, several=True),
        [
            Button("Other terms…", controls.more(asked.id)),
            Button("Stunt instead", controls.stunt_instead(asked.id, asked.stamp)),
            Button("Normal build", controls.normal_build(asked.id, asked.stamp)),
        ],
    ]


def _for_offer(view: Viewpoint, offer: Request, who: Character) -> list[Block]:
    if not view.controls(who):
        return [f"How it is built is up to {who}. You can **Chip in**, on the card."]
    steps = [
        Option(
            f"Base time: {name_step(step)}",
            step,
            _trade(view, offer, step),
            step == offer.base_step,
        )
        for step in timing.BASE_STEPS
    ]
    reprice = [Button("Reprice", controls.reprice(offer.id, offer.stamp))] if view.is_gm else []
    return [
        kitbash_card.odds(view, offer),
        Menu("Base time", controls.set_time(offer.id), steps),
        *controls.approach.draw(view, who, offer.approach, offer.id),
        [Button("Roll", controls.roll(offer.id, offer.stamp), Style.GO), *reprice],
    ]


def _trade(view: Viewpoint, offer: Request, step: int) -> str:
    """What the odds say of a base time."""
    check = timing.check_of(view, replace(offer, base_step=step))
    if view.rules.checks.obstacle(check):
        return "Can't be attempted"
    on_time, likely = view.rules.checks.chance(check, 0), timing.step_by(view, check, step, 0.9)
    terms = f"Score {check.score}, {view.rules.checks.name_difficulty(check.difficulty)}"
    late = f", 90% within {name_step(likely)}" if likely > step else ""
    return f"{terms}: {percent(on_time)} on time{late}"
