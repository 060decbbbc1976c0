"""A game that is only registered, with no change to shared code, plays through the real bot."""

import pytest

from bot.rules.games import RULESETS
from bot.ui.screens.games import SCREENS
from tests import two_dice


@pytest.fixture
async def table(empty, monkeypatch):
    monkeypatch.setitem(RULESETS, "two-dice", two_dice.RULESET)
    monkeypatch.setitem(SCREENS, "two-dice", two_dice.SCREENS)
    await empty.begin("two-dice")
    return empty


async def test_it_kitbashes_from_the_request_until_the_item_falls_apart(table):
    card = await table.kitbash(dice=(3, 3))
    assert table.latest(saying="3 uses left")
    for dice, verdict in {(6, 2): "Yes", (4, 1): "Yes, but", (2, 2): "No"}.items():
        panel = await table.ada.press(card, "Use")
        assert "41.7% yes, 41.7% yes, but" in panel.text
        table.dice += dice
        await table.ada.press(panel, "Roll")
        assert table.latest(saying=f"rolls Grit: {verdict}\n")
    assert table.latest(saying="falls apart after its last use")
    assert (await table.view()).anyone("Mira").things == ()


async def test_it_takes_turns_is_undone_and_survives_a_restart(table):
    await table.gm.run("hit", target="Mira", amount=2)
    await table.gm.run("initiative add", name="Wolf", score=1)
    assert "**Tobin**'s turn" in (await table.gm.run("initiative start")).text
    assert "**Wolf**'s turn" in (await table.bo.run("initiative next")).text
    await table.restart()
    assert "**Mira**'s turn" in (await table.gm.press(table.latest("Delay"), "End turn")).text
    for _ in range(5):
        await table.gm.press(await table.gm.run("undo"), "Undo")
    assert (await table.view()).encounter.turns is None
    assert "Grit 2" in (await table.ada.run("character show")).text


async def test_it_is_exported_and_imported(table):
    await table.pack(table.ada, "rope +1\n25 gold")
    await table.gm.run("hit", target="Mira")
    before = (await table.campaign()).game
    file = table.attached(await table.gm.run("campaign export"))
    elsewhere = table.server.create_text_channel("elsewhere")
    await table.gm.at(elsewhere).run("campaign import", file=("tower.json", file))
    assert (await table.campaign(elsewhere)).game == before
    assert before.characters[0].sheet == two_dice.GritSheet(grit=1)


async def test_it_has_help_and_refuses_the_other_games_options_by_name(table):
    guide = (await table.ada.run("help")).text
    assert "Kitbashing" in guide
    assert "no campaign" not in guide
    for command, given, lacking in (
        ("item add", {"name": "sack", "character": "Mira"}, {"holds": 2}),
        ("coins add", {"amount": 5, "character": "Mira"}, {"pool": "Kit"}),
        ("hit", {"target": "Mira"}, {"nonlethal": True}),
        ("call", {"difficulty": "7"}, {"stunt": True}),
        ("initiative add", {"name": "Wolf", "score": 1}, {"defense": 0}),
    ):
        refusal = await table.refuses(table.gm.run(command, **given, **lacking))
        assert f"Two Dice has no `{next(iter(lacking))}` here" in refusal


async def test_it_is_called_for_with_a_modifier_and_its_hits_have_receipts(table):
    call = await table.gm.run("call", difficulty="difficulty 9", attribute="grit", modifier=3)
    table.dice += (2, 2)
    assert "Grit 2 + modifier 3 = 5 against 9" in (await table.ada.press(call, "Roll")).text
    assert "Grit 2 → 1" in (await table.gm.run("hit", target="Mira")).text
    await table.gm.run("initiative add", name="Wolf", score=1)
    assert "**Wolf** goes down" in (await table.gm.run("hit", target="Wolf")).text
