"""Walks everything that the bot registers or draws."""

import json
import re

from bot.demo.people import Reply, components_of
from bot.rules.core import Actor
from bot.rules.engine import view_of
from bot.ui.delivery.rendering import Renderer
from bot.ui.drawing.addresses import Address
from bot.ui.drawing.controls import CONTROLS
from bot.ui.drawing.messages import Form
from tests import pages
from tests.manual import leaves
from tests.sizes import walk
from tests.ui.table import Guest

STRING, INTEGER, FILE = 3, 4, 11

# What any member of the server may press. None of it touches what is somebody else's.
OPEN_TO_ALL = {
    *("character.new", "sheet", "roster", "points", "kb.list", "turn.order", "log", "ground"),
    *(
        "ground.take",
        "turn.join",
        "kb.chip",
        "kb.hurry",
        "kb.mend",
        "roll.boost",
        "erase?",
        "erase",
    ),
    *("table", "house", "recap", "card", "card.pick", "kb.more?", "kb.again", "table.pick"),
    *("turn.act", "challenge.try", "character.switch"),  # each is for the presser's own character
}


def registered(table):
    return [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]


def characters_in(command):
    own = len(command["name"]) + len(command["description"])
    return own + sum(map(characters_in, command.get("options", ())))


def assert_within_limits(command):
    options = command.get("options", [])
    assert re.fullmatch("[a-z0-9_-]{1,32}", command["name"])
    assert 1 < len(command["description"]) <= 100
    assert "…" not in command["description"], "it is missing, or was cut short"
    assert len(options) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        assert_within_limits(option)


async def test_the_command_tree_is_within_discords_limits_and_free_of_profanity(empty):
    commands = registered(empty)
    assert len(commands) <= 100
    assert [one["name"] for one in commands if "description" not in one] == ["Character sheet"]
    for command in (one for one in commands if "description" in one):
        assert_within_limits(command)
        assert characters_in(command) <= 8000
    assert "shit" not in json.dumps(commands).lower()


async def test_every_option_that_names_something_has_autocomplete(empty):
    free_text = {"name", "note", "reason", "materials", "purpose", "expression", "time", "portrait"}
    for name, command in leaves(registered(empty)):
        for option in command["options"]:
            is_new = option["name"] in free_text or (name, option["name"]) == (
                "kitbash request",
                "item",
            )
            assert option["type"] != STRING or is_new or option["autocomplete"], name


async def test_outside_a_campaign_only_fixed_words_are_suggested(empty):
    assert await empty.ada.suggestions("item drop", "item") == []
    assert await empty.ada.suggestions("campaign start", "ruleset", "OPEN") == ["open-adventure"]


async def test_every_gm_command_refuses_a_player_and_another_servers_member(adventure):
    elsewhere = adventure.env.create_guild("Elsewhere")
    foreigner = Guest(
        elsewhere.add_member(adventure.gm.member.user), elsewhere.create_text_channel("x")
    )
    gm_only = [
        leaf for leaf in leaves(registered(adventure)) if leaf[1]["description"].startswith("GM")
    ]
    assert len(gm_only) > 25
    for name, command in gm_only:
        required = [option for option in command["options"] if option["required"]]
        options = {
            one["name"]: {STRING: "Mira", INTEGER: 1, FILE: ("a.json", b"{}")}[one["type"]]
            for one in required
        }
        assert "Only a GM" in await adventure.refuses(adventure.ada.run(name, **options)), name
        assert "campaign" in await adventure.refuses(foreigner.run(name, **options)), name


class Intruders:
    """Each control, while it is live, is tried by another player and from another server."""

    def __init__(self, table):
        self.table = table
        self.tried = set()
        self.own = None  # the id of the intruder's own character
        self.player = table.guest("Cy")
        elsewhere = table.env.create_guild("Elsewhere")
        self.foreigner = Guest(
            elsewhere.add_member(table.gm.member.user), elsewhere.create_text_channel("x")
        )

    async def try_all(self, shown):
        shown = await shown
        await self.try_each([one for message in shown.messages for one in components_of(message)])
        return shown

    async def try_pages(self, *people):
        """All that these people can reach from `/table`."""
        campaign = await self.table.campaign()
        for person in people:
            for page in pages.reachable(
                view_of(campaign, Actor(person.member.id)), choose=list, most=9
            ):
                if not isinstance(page, Form):
                    drawn = Renderer(campaign).message(page)["view"].to_components()
                    await self.try_each(list(walk(drawn)))

    async def try_each(self, controls):
        for control in controls:
            action = control.get("custom_id", "").partition(":")[0]
            if action and action not in self.tried and f":{self.own}" not in control["custom_id"]:
                self.tried.add(action)
                if not action.startswith("erase"):
                    refusal = await self._use(self.foreigner, control)
                    assert re.search("another server|isn't yours", refusal), action
                if action not in OPEN_TO_ALL:
                    refusal = await self._use(self.player, control)
                    assert re.search(
                        "Only |panel has|isn't waiting|pledged nothing|not for you", refusal
                    ), action

    async def _use(self, who, control):
        backend, bot = self.table.env.backend, self.table.bot.user.id
        # As if it weren't on a card, since a copy of a card is refused before anything else.
        address = Address.decode(control["custom_id"])._replace(card=0)
        control = control | {"custom_id": address.encode()}
        row = {"type": 1, "components": [control]}
        copy = backend.create_message(who.channel.id, bot, "A copy", components=[row])
        message = self.table.messages(who.channel)[-1]
        assert message.id == copy.id

        async def use():
            if "options" in control:
                return Reply(await who.member.select(message, [control["options"][0]["value"]]))
            return Reply(await who.member.click(message))

        return await self.table.refuses(use())


async def try_an_ambush(table, intruders):
    gm, ada = table.gm, table.ada
    await gm.fill(await gm.at_table("Prep", "New item…"), {"Name": "gong"})
    await gm.run("campaign gm", user=table.guest("Di").member)
    for name, options in (
        ("Thug", {"count": 2}),
        ("Spy", {"hidden": True}),
        ("Boss", {"round": 3}),
    ):
        await gm.run("prep add", encounter="Ambush", name=name, score=3, **options)
    await gm.run("prep add", encounter="Ambush", name="gong")
    await gm.fill(await gm.at_table("Prep", "New NPC…"), {"Name": "Rat"})
    await table.kitbash("stilts")
    await intruders.try_pages(gm)
    await gm.run("prep start", encounter="Ambush")
    await gm.run("item add", name="sack", holds=2, character="Tobin")
    await gm.run("item add", name="nut", character="Tobin")
    await table.pack(gm, "bell\nbook", ground=True)
    await gm.run("initiative add", name="Eye", score=30, hidden=True)
    await gm.run("coins add", amount=5, character="Mira")
    await gm.run("initiative effect", name="wet", who="Mira")
    table.dice = [100, 1]
    await intruders.try_all(ada.run("roll", die="d100", using="stilts"))
    await ada.run("roll", die="d4")
    await intruders.try_all(ada.run("roll"))
    await intruders.try_all(table.bo.at_table("nut"))
    await intruders.try_all(ada.run("item ground"))
    await intruders.try_pages(gm, ada, table.bo)


async def test_no_control_lets_a_player_act_as_gm_or_for_another_nor_works_in_another_server(table):
    gm, ada, bo = table.gm, table.ada, table.bo
    intruders = Intruders(table)
    see = intruders.try_all
    await intruders.player.run("character create", name="Pip")
    intruders.own = (await table.view()).anyone("Pip").id
    table.dice = [5, 1, 5, 6]

    card = await see(ada.run("kitbash request", item="hook", materials="wire"))
    await intruders.try_pages(gm, ada)
    await see(gm.press(card, "Approve"))
    await see(bo.press(card, "Chip in"))
    await intruders.try_pages(gm, ada)
    await ada.follow(card, "More…", "rope")
    await see(ada.press(card, "Roll"))
    await see(ada.press(card, "Abandon"))
    await see(gm.press(card, "Work until done"))
    await see(ada.press(await see(ada.press(card, "Use")), "Roll"))
    card = await ada.run("kitbash request", item="raft", materials="logs")
    await see(gm.fill(await gm.follow(card, "More…", "Normal build"), {}))
    await see(ada.press(card, "Roll"))
    await see(ada.run("roll", die="d6", secret=True))
    view = await table.view()
    # Nothing draws this button now, but messages that were posted with it still have it.
    peek = f"roll.peek:{view.campaign.id}:0:{view.anyone('Mira').last_roll.id}"
    await intruders.try_each([{"type": 2, "style": 2, "label": "Look", "custom_id": peek}])
    await see(gm.run("call", difficulty="d6", character="Mira"))
    await see(ada.run("character show"))
    await ada.run("item add", name="charm", pool="shit")
    hit = await see(gm.run("hit", target="Mira"))
    await see(ada.press(hit, "Die instead"))
    await ada.pick(hit, "charm")
    await see(ada.run("item repair", item="charm"))
    await table.pack(gm, "crown", ground=True)
    await gm.run("initiative start")
    await gm.run("initiative remove", who="Pip")
    await see(gm.run("initiative next"))
    for command in ("item ground", "initiative end", "campaign house-rules", "campaign delete"):
        await see(gm.run(command))
    await see(gm.run("campaign remove-player"))
    await see(gm.press(await see(gm.run("undo")), "Undo"))
    await gm.run("story end-encounter")
    for item in ("kite", "sled"):
        await table.kitbash(item)
    await see(gm.run("story end-adventure"))

    await try_an_ambush(table, intruders)
    await gm.run("campaign unlink")
    intruders.own = None
    await table.begin("open-adventure")
    await see(ada.run("character show"))
    await gm.run("challenge add", name="Gate", challenge_points=9)
    await see(ada.run("check"))
    await gm.run("challenge add", name="Poison: Stonefoot")
    card = await ada.run("kitbash request", item="hook", materials="wire")
    await see(gm.press(card, "Approve"))
    table.dice = [2]
    await see(ada.run("check", attribute="strength", difficulty="hard", stunt=True))
    spread = await bo.press(await bo.run("character show"), "Edit attributes")
    await bo.fill(spread, {"Mind": "2 2 0"})
    for nonlethal in (True, False):
        await see(gm.run("hit", target="Tobin", amount=9, type="mind", nonlethal=nonlethal))

    await intruders.try_pages(gm)
    assert CONTROLS.keys() - intruders.tried - OPEN_TO_ALL == {"players", "skip"}


async def test_a_form_is_judged_when_it_is_sent_and_not_when_it_was_opened(table):
    card = await table.ada.run("kitbash request", item="hook", materials="wire")
    paths = (["Deny"], ["More…", "Other terms…"], ["More…", "Normal build"])
    forms = [await table.gm.follow(card, *labels) for labels in paths]
    await table.gm.run("campaign gm", user=table.bo.member, replace=True)
    for form in forms:
        assert "Only a GM" in await table.refuses(table.gm.fill(form, {}))
