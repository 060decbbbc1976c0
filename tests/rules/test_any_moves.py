"""The sandbox holds each move to consistency and to Discord's limits. These give it the worst."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters, setup, story
from bot.rules.core import points
from bot.rules.core.events import EVERYONE
from bot.rules.core.viewpoint import Actor
from bot.rules.games import RULESETS
from bot.rules.kitbash import builds, requests
from bot.rules.model import GROUND, Template
from bot.rules.prep import saving, scenes
from bot.rules.rolls import calls, rolling
from bot.rules.things import paste
from bot.rules.turns import adding, effects, flow
from bot.ui.drawing.controls import Picks
from bot.ui.screens import campaign, roll_panel, rulebook, things, tracker
from bot.ui.screens import characters as character_cards
from bot.ui.screens.house_rules import house_rules_panel
from bot.ui.screens.kitbash import overview
from tests.pages import reachable
from tests.rules.monkey import NOTE, any_move
from tests.rules.sandbox import ADA, GM, Sandbox
from tests.sizes import assert_fits


def longest(number):
    return f"{number:03}" + "*" * 57


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=settings.default.max_examples // 8)
@given(seed=st.integers(0, 2**32))
def test_any_run_of_moves_stays_consistent_fits_discord_and_hides_what_is_hidden(ruleset, seed):
    box, chance, made = Sandbox(ruleset), Random(seed), 0
    box.spare_die = lambda sides: chance.randint(1, sides)
    box.do(GM, adding.add, "Zzyzx", 2, hidden=True)
    for _ in range(400):
        was_hidden = any(foe.name == "Zzyzx" and foe.hidden for foe in box.game.encounter.foes)
        with suppress(Refusal):
            box.do(*any_move(box.view(), chance))
            made += 1
            public = " ".join(event.text for event in box.events if event.audience == EVERYONE)
            assert not was_hidden or "Zzyzx" not in public or "revealed" in public
    assert made > 40


def fill_library(box):
    wordy = "\n".join(f"{n}{'_' * 198}" for n in range(limits.POWERS.most))
    actions = "\n".join(f"{longest(n)}: score 9, attacks body - {'*' * 200}" for n in range(10))
    answers = {
        "description": NOTE,
        "score": "9",
        "numbers": "CP 9",
        "notes": wordy,
        "actions": actions,
    }
    for number in range(limits.TEMPLATES.most):
        named = answers | {"name": longest(number)}
        box.do(
            GM,
            saving.save,
            Template(0, ""),
            named | ({"notes": "", "actions": ""} if 0 < number < 99 else {}),
            True,
        )
    listed = "\n".join(f'"{longest(n)}"' for n in range(limits.PREPARED_THINGS.most))
    for number in range(limits.SCENES.most):
        box.do(GM, scenes.write, 0, longest(number), "*" * 600, listed, listed)
    for number in range(limits.PLACINGS.most):
        box.do(GM, scenes.add, longest(24), longest(number), 3, True, 9)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_card_and_page_fits_at_the_stated_limits(ruleset):
    box = Sandbox(ruleset, party=[(ADA, longest(0))])
    box.spare_die = lambda sides: 2
    rules, hoarder = box.view().rules, box.game.characters[0].id
    for number in range(1, 10):
        box.do(GM, setup.name_gms, 2**62 + number, None)
    for number in range(1, 60):
        box.do(Actor(2**62 + 100 + number), characters.create, longest(number))
    box.do(ADA, characters.edit, None, note=NOTE)
    bags = (
        [f'"{longest(n)}" (holds 20)' for n in range(10)]
        if rules.gear.PURSES.keys() - {None}
        else []
    )
    bag = [*bags, *(f'"{longest(n)}"' for n in range(len(bags), 200))]
    box.do(GM, paste.paste, "\n".join(bag), hoarder)
    box.do(GM, paste.paste, "\n".join(f'"{longest(n)}"' for n in range(500)), GROUND)
    for number in range(12):
        box.do(GM, points.award, 1, None, NOTE)
        card = box.offer(
            item=longest(number), difficulty=rules.checks.DIFFICULTIES[-1], drawbacks=20
        )
        box.start_build(card)
        if box.game.pending:
            box.do(ADA, builds.abandon, card)

    fill_library(box)
    box.do(GM, flow.start)
    for number in range(10):
        box.do(ADA, effects.add, None, longest(number), 100)
    materials = ",".join(longest(number) for number in range(10))
    box.do(ADA, requests.request, longest(99), NOTE, NOTE, consumes=materials)
    card = box.latest.id
    box.do(GM, requests.set_terms, card, aids=tuple(requests.AIDS), benefits=20, drawbacks=20)
    box.do(GM, requests.approve, card)
    everything = [thing.id for thing in box.view().things(hoarder)]
    box.do(ADA, requests.change_approach, card, things=everything)
    box.do(ADA, rolling.roll, rolling.Intent(rules.checks.COMMAND, None, None, reason=NOTE))
    (panel,) = box.campaign.setup.panels
    picks = Picks({"panel.things": [*map(str, everything)]})
    assert_fits(box.campaign, roll_panel.redraw(box.view(ADA), picks, panel.id))
    approach = rolling.rethink(box.view(), box.who(hoarder), panel.approach, things=everything)
    box.do(ADA, rolling.roll_panel, replace(panel, approach=approach))
    box.do(GM, calls.call, "6", {}, reason=NOTE)
    box.do(GM, calls.waive if rules.key == "shit-and-kit" else calls.close, box.latest.id)
    box.start_build(card)

    view = box.view()
    pages = [
        character_cards.roster,
        character_cards.story_point_list,
        overview.overview,
        tracker.full_order,
    ]
    drawings = [draw(view, page) for draw in pages for page in range(4)]
    drawings += [
        draw(view, hoarder, page)
        for draw in (character_cards.sheet, things.ground)
        for page in range(35)
    ]
    drawings += [
        campaign.overview(view),
        house_rules_panel(view),
        things.paste_form(view, hoarder),
    ]
    drawings += [rulebook.page(view, topic) for topic in (None, *rulebook.topics(ruleset))]
    drawings += [page for who in (GM, ADA) for page in reachable(box.view(who), choose=list)]
    for drawn in drawings:
        assert_fits(box.campaign, drawn)
    box.do(GM, characters.kill, hoarder, NOTE)
    box.do(GM, story.end_adventure)
