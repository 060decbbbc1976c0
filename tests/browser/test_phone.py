"""At a usual table, every card and page fits one screen of a phone."""

import asyncio
import re

import pytest
from msgspec.structs import replace

from bot.rules.campaign import quick_start
from bot.rules.core import Actor, waiting
from bot.rules.games import RULESETS
from bot.rules.kitbash import requests
from bot.rules.prep import scenes
from bot.rules.rolls import calls, habits
from bot.rules.turns import adding, flow, foes
from bot.ui.delivery.rendering import Renderer
from bot.ui.path import replies
from bot.ui.screens import cards
from tests.browser.page import CHROMIUM, PHONE, browser_at
from tests.pages import reachable
from tests.rules.sandbox import ADA, BO, CY, GM, Sandbox, blow, prepare
from tests.ui.conftest import empty, migrated, simcord_bot, unseated  # noqa: F401

SCREEN = PHONE["height"] - 47 - 48 - 60  # less the status bar, the channel's name and the composer
AT_ONCE = 45  # the page shows only so many messages


def usual_table(ruleset):
    """Four equipped players in a fight with two groups, and one of each thing waiting."""
    party = ((ADA, "Mira"), (BO, "Tobin"), (CY, "Brother Anselm"), (Actor(10**17 + 9, 9), "Wren"))
    box, has_slots = Sandbox(ruleset, party), ruleset == "shit-and-kit"
    box.spare_die = lambda sides: min(sides - 1, 3)
    for player, name in party:
        box.do(player, quick_start.roll, box.who(name).id, 0)
    prepare(box)
    box.kitbash(item="Grappling hook", dice=())
    box.do(GM, scenes.start, "Ambush")
    box.do(GM, adding.add, "Troll", 4, 2)
    if not has_slots:
        box.do(GM, adding.add, "Towering Cliff")
    while not box.view().has_turn(box.who("Mira").id):
        box.do(GM, flow.end_turn)
    pitch = ("a door and four empty barrels", "crossing the moat", None, False, "plank")
    for player in (ADA, BO):
        box.do(player, requests.request, "Raft", *pitch)
    box.do(GM, requests.approve, box.latest.id)
    box.start_build(box.offer(CY, "Ladder"), actor=CY)
    box.do(GM, calls.call, "6", {}, reason="The bridge sways")
    box.do(GM, foes.hit, "Wren", blow(None if has_slots else 3))
    return box


def drawings(box):
    yield from (cards.draw(box.view(), one) for one in waiting.cards(box.game).values())
    box.do(ADA, habits.act)
    yield from replies.compose(box.view(ADA), box.result)
    for person in (GM, ADA, BO):
        yield from reachable(box.view(person), choose=list, most=9)


def heights(url):
    with browser_at(url, PHONE) as page:
        boxes = page.messages.locator(".component-container")
        return boxes.evaluate_all("all => all.map(one => [one.offsetHeight, one.innerText])")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium isn't installed")
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_card_fits_one_screen(empty, ruleset):  # noqa: F811
    box, measured = usual_table(ruleset), []
    drawn = list(
        {repr(one.parts[:2]): one for one in drawings(box) if getattr(one, "accent", None)}.values()
    )
    for start in range(0, len(drawn), AT_ONCE):
        channel = empty.server.create_text_channel(f"cards-{start}")
        await empty.env.settle()
        for one in drawn[start : start + AT_ONCE]:
            parts = [
                re.sub(r"<@\d+>", empty.gm.mention, p) if isinstance(p, str) else p
                for p in one.parts
            ]
            arguments = Renderer(box.campaign).message(replace(one, parts=parts))
            await empty.bot.get_channel(channel.id).send(**arguments)
        async with empty.env.preview(channel, viewers=[empty.gm.member], layout="channel") as shown:
            measured += await asyncio.to_thread(heights, shown.url)
    assert len(measured) == len(drawn) > 30
    assert [(height, text[:40]) for height, text in measured if height > SCREEN] == []
