"""What 0.1.0 stored and exported opens whole. The samples are its own work, and never change."""

import json
import shutil
from pathlib import Path

import pytest

from bot.rules import engine
from bot.rules.campaign import consistency
from bot.rules.games.open_adventure.parts import (
    Aftermath,
    Aspect,
    Attack,
    Challenge,
    Death,
    Gear,
    Impact,
    Reactions,
)
from bot.rules.games.open_adventure.sheets import AdventureSheet
from bot.rules.games.shit_and_kit.parts import Hit, Item, Kind, Pool, SlotSheet
from bot.rules.model import (
    Addend,
    Approach,
    Approval,
    Call,
    Check,
    Die,
    Foe,
    HouseRules,
    Panel,
    Peril,
    Rigged,
    Roll,
    Stage,
    Terms,
    Thing,
    Wish,
)
from bot.store import documents, files
from tests.rules.sandbox import ADA, BO, GM
from tests.store.shelf import opened

SAMPLES = Path(__file__).with_name("samples")
BODY, MIND, SPIRIT = Aspect


@pytest.fixture
async def shelf(tmp_path, ruleset):
    shutil.copy(SAMPLES / "format-1" / f"{ruleset}.sqlite", tmp_path / "kitbash.db")
    async with opened(f"sqlite:///{tmp_path}/kitbash.db") as shelf:
        yield shelf


def exported(ruleset):
    return files.read_campaign((SAMPLES / "format-1" / f"{ruleset}.json").read_bytes())


def stored(ruleset):
    """A document with what the databases lack: a roll panel, and the other kinds of card."""
    campaign = documents.decode(
        1, (SAMPLES / "format-1-documents" / f"{ruleset}.json").read_bytes()
    )
    consistency.check(engine.view_of(campaign, GM))
    return campaign


@pytest.mark.parametrize(("ruleset", "steps"), [("shit-and-kit", 32), ("open-adventure", 31)])
async def test_a_database_matches_its_export_and_keeps_its_log_and_every_undo_step(
    shelf, ruleset, steps
):
    view = await shelf.view()
    assert view.game == exported(ruleset).game
    assert "**Tower** begins" in (await shelf.store.history.moves(view, 999))[0].text
    again = files.write_campaign(view.campaign)
    assert (json.loads(again)["format"], files.read_campaign(again).game) == (2, view.game)
    for depth in range(steps, 0, -1):
        assert view.campaign.depth == depth
        await shelf.undo()
        consistency.check(view := await shelf.view())
    assert (view.game.characters, view.setup.name) == ((), "Tower")


def test_a_game_of_shit_and_kit():
    game = exported("shit-and-kit").game
    mira, amulet = game.characters[0], Thing(9, "amulet", Item(Pool.SHIT), broken=True)
    assert (game.house, mira.sheet) == (HouseRules(nudge_hours=12), SlotSheet(6, 6))
    assert mira.things == (
        Thing(3, "sack", holds=3),
        Thing(4, "pouch", holds=1, inside=3),
        Thing(5, "rope"),
        Thing(6, "Zoë's gun", bonus=2),
        Thing(8, "sleep", Item(Pool.SHIT, Kind.SPELL, slots=2)),
        amulet,
        Thing(11, "200 gold", coins=(("gold", 200),)),
        Thing(12, "30 gold", coins=(("gold", 30),)),
        Thing(16, "hook", note="a purpose", rigged=Rigged(3, 3)),
    )
    check = Check((Addend("Kit", 7), Addend("Zoë's gun", 2, 6)), 6, 6)
    assert mira.last_roll == Roll(41, "kit", Terms(6), check, (Die(6, 2),), "aim", ADA.id)
    repair, raft, sled, call, hit = game.pending
    assert repair == Approval(14, 1, Wish.REPAIR, (amulet,), "a repair")
    assert (raft.stage, raft.shape, raft.roll.dice) == (Stage.BUILDING, "", (Die(6, 5),))
    assert (sled.stage, sled.pledges) == (Stage.OFFERED, (BO.id,))
    assert call == Call(42, (1, 2), Terms(6, modifier=1), blind=True)
    assert hit == Peril(43, 2, Hit(()))


def test_the_other_cards_of_shit_and_kit_and_an_open_panel():
    campaign = stored("shit-and-kit")
    game = campaign.game
    assert campaign.setup.panels == (
        Panel(20, ADA.id, 1, Approach("kit", (3,)), Terms(6, modifier=1)),
    )
    assert game.house.switches == ("kit_helps_shit", "polite")
    assert game.characters[0].things[1:] == (
        Thing(5, "boots", Item(goes_first=True)),
        Thing(9, "30 gold", Item(Pool.SHIT), coins=(("gold", 30),)),
    )
    add, edit, charm, ladder, raft, hit = game.pending
    grimoire = Thing(10, "grimoire", Item(Pool.SHIT, Kind.BOOK, 2), bonus=2)
    assert add == Approval(11, 1, Wish.ADD, (grimoire,), "a bonus of +2 or more", any_purse=True)
    assert (edit.wish, edit.things) == (Wish.EDIT, (Thing(3, "rope", bonus=3),))
    assert (charm.stage, charm.shape) == (Stage.REQUESTED, "shit 2")
    assert (ladder.stage, raft.stage, raft.checks) == (Stage.CRAFTING, Stage.BOTCHED, 2)
    assert hit == Peril(23, 1, Hit((3, 5, 9), "an arrow"))
    assert game.encounter.foes == (Foe(22, "Rat", 21, "Rat", 1),)  # it was given a Defense of 0


def test_a_game_of_open_adventure():
    game = exported("open-adventure").game
    mira, tobin = game.characters
    attributes = {"strength": 3, "coordination": 3, "toughness": 3}
    attributes |= {"intellect": 2, "deduction": 1, "willpower": 3}
    attributes |= {"presence": 3, "intuition": 1, "resilience": 1}
    assert mira.sheet == AdventureSheet(attributes, "Warrior", 1, MIND, ("Axes",), {"reaction": 1})
    assert (tobin.sheet.lost, tobin.sheet.wounds) == ({BODY: 8}, {BODY: 1})
    assert mira.things == (
        Thing(3, "Zoë's axe", Gear(effect=4), bonus=0),
        Thing(4, "mail", Gear(armor=2), bonus=0),
        Thing(7, "230 gold", coins=(("gold", 230),)),
        Thing(10, "hook", bonus=0, note="a purpose", rigged=Rigged(3, 3)),
    )
    assert mira.last_roll.check.part == Impact(4)
    assert tobin.last_roll.part == Aftermath(closed=True, purpose="death check")
    raft = game.pending[0]
    assert (raft.approach, raft.shape) == (Approach("intellect", edges=("mo",)), "")
    fire, troll, _, lurker = game.encounter.foes
    traits = Challenge(
        9,
        9,
        defenses=dict.fromkeys(Aspect, 6),
        armor={BODY: 1},
        resists=(BODY,),
        escalating=2,
        rounds_left=5,
    )
    assert fire == Foe(8, "Fire", note="Hot", part=traits)
    assert troll.part == Challenge(45, 45, defenses=dict.fromkeys(Aspect, 4), armor={BODY: 2})
    assert lurker == Foe(25, "Lurker", 24, "Lurker", 1, hidden=True)
    assert game.encounter.part == Reactions({1: 10, 2: 8})


def test_the_other_cards_of_open_adventure_and_an_open_panel():
    campaign = stored("open-adventure")
    (mira, tobin), (panel,) = campaign.game.characters, campaign.setup.panels
    assert panel.approach == Approach("strength", (), ("specialization",), "Axes")
    assert panel.terms == Terms(manner="stunt", against=5, part=Attack(MIND, 1))
    assert mira.things == (Thing(3, "circlet", Gear(0, 1, MIND), bonus=0),)
    assert mira.last_roll.terms == Terms(manner="stunt", against=5, part=Attack(effect=2))
    assert mira.last_roll.part == Aftermath(dealt=4, paid=True)
    assert (tobin.sheet.dying_rounds, tobin.last_roll.part.purpose) == (2, "fatal death check")
    assert campaign.game.pending == (
        Call(8, (1,), Terms(9, manner="stunt", against=5), "presence"),
        Peril(10, 2, Death()),
    )
    door = Challenge(5, 9, defenses=dict.fromkeys(Aspect, 3), immune=(SPIRIT,))
    assert campaign.game.encounter.foes == (Foe(5, "Door", part=door),)
