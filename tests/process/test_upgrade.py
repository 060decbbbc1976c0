"""The bot starts on 0.1.0's database, and people use the messages that 0.1.0 posted."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest
import pytest_asyncio
from discord import ChannelType

from tests.loopback import Answer, BotProcess, User
from tests.loopback.databases import KINDS, empty_database
from tests.loopback.interactions import Kind
from tests.loopback.world import Channel, Guild, Member
from tests.process.table import patient_discord
from tests.store.test_format_1_upgrade import fill, sample

pytestmark = pytest.mark.asyncio(loop_scope="module")

CONTROL_NAMES = 77  # all that 0.1.0 had

# The sample's presses in their order, each with something that its answer says.
SAYS = {
    "requests": [
        ("kb.cost", "2 Story Points, 3 uses"),
        ("kb.uses", "4 uses"),
        ("kb.difficulty", "4 uses, d4 (easy)"),
        ("kb.aids", "· Right materials"),
        ("kb.more", "2 other Benefits · a Shit item of +2"),
        ("kb.approve", "pays 2 of their 5"),
        ("kb.stunt", "**Sled** is a Stunt instead"),
        ("kb.normal", "0 of 3 checks passed"),
        ("deny", "**Vane**: no wind"),
        ("withdraw", "withdraws the request to kitbash **Lamp**"),
        ("approve", "**Tobin** gains **cannon**"),
        ("house.number", "`starting_points` **7**"),
        ("house.switches", "`polite` **on**"),
        ("paste", "**Mira** gains **torch**"),
        ("character.new", "**Wren** joins the party"),
        ("character.notes", "**Mira** has new notes"),
    ],
    "offers": [
        ("kb.time", "50.0%` 1 minute"),
        ("kb.trait", "Strength 3"),
        ("kb.edges", "Adventurer 1"),
        ("kb.things", "saw 1"),
        ("kb.chip", "🔧 Hook"),
        ("kb.unchip", "🔧 Sled"),
        ("kb.roll", "**Mira** sets to work on **Raft**"),
        ("sheet.attributes", "Thief 1, with attributes 4, 3, 2"),
        ("sheet.bonuses", "+2 Reaction"),
    ],
    "builds": [
        ("kb.strike", "Margin **−5**"),
        ("kb.hurry", "Margin **−4**"),
        ("kb.abandon?", "It will have cost 1 hour"),
        ("kb.abandon", "**Tobin** abandons **Sled**"),
        ("kb.work", "**Mira** finishes **Hook** after 1 month"),
    ],
    "crafts": [
        ("kb.materials", "**Vane**. The materials are wasted"),
        ("kb.mend", "+1 from Story Points"),
        ("kb.check", "Last check:"),
    ],
    "endings": [
        ("kb.keep-some", "**Hook** holds together"),
        ("kb.keep", "**Sled** holds together"),
        ("award", "awards 10 Story Points"),
        ("kb.use", "Kit 2 + Lamp 1"),
        ("turn.ending", "The scene goes on"),
    ],
    "hits": [
        ("price", "**It takes:** 50 gold"),
        ("hit.sacrifice", "sacrificing **rope**"),
        ("ground", "2 things"),
        ("ground.take", "**Mira** takes **gem**"),
        ("ground.clear", "nothing was cleared"),  # it can't know what it showed
        ("hit.die?", "Let **Tobin** die?"),
        ("hit.die", "**Tobin** dies"),
    ],
    "rolls": [
        ("roll.boost", "+2 from Story Points"),
        ("roll.accept", "**Mira** pays 1 for the Stunt"),
        ("roll.peek", "Presence 2, so d6 against 6 · rolled **5**"),
        ("call.roll", "**Tobin** rolls Strength (leap)"),
        ("call.waive", "**Tobin** just does it (swim)"),
        ("call.close", "closes the call for a roll (hide)"),
        ("panel.roll", "Intellect 2 + Benefits 2 = 4"),
    ],
    "panel": [
        ("panel.trait", "Intellect 2"),
        ("panel.edges", "Adventurer 1"),
        ("panel.things", "saw 1"),
        ("panel.difficulty", "against 9"),
        ("panel.modifier", "Benefits 2"),
        ("panel.target", "Against **Door**"),
        ("breath", "**Tobin** catches their breath"),
        ("death", "**Wren** dies"),
    ],
    "turns": [
        # The roll as it was first told stays above what the GM did.
        ("roll.strike", "rope 1 = 2, to roll under on a d4 · rolled **3**\n🎲 The GM strikes"),
        ("turn.order", "▶ `1` **Rat**"),
        ("turn.delay", "**Rat** delays"),
        ("turn.join", "**Tobin** joins the turns"),
        ("panel.roll", "Kit 0, to roll under on a d8"),
    ],
    "ending": [("turn.end", "**Tobin**'s turn")],
    "back": [("turn.back", "**Mira**'s turn")],
    "leaving": [
        ("log", "**Leaving** begins"),
        ("undo?", "(deed 10)"),
        ("undo", "undoes this: The GM awards 1 Story Point (deed 10)"),
        ("erase?", "Erase you from"),
        ("erase", "erased from 1 campaign"),
        ("export", "Here is **Leaving**"),
        ("delete", "Delete **Leaving**"),  # asked again, as it cannot know what it showed
    ],
    "crowd": [
        ("roster", "Page 2"),
        ("kb.list", "Page 2"),
        ("points", "Page 2"),
        ("sheet", "Page 2"),
    ],
}
# Forms that were open during the upgrade, and last, one that 0.1.0 refused and kept the text of.
FORMS_SAY = [
    ("kb.more", "2 other Benefits"),
    ("kb.normal", "0 of 3 checks passed"),
    ("deny", "**Vane**: no wind"),
    ("sheet.attributes", "Thief 1, with attributes 4, 3, 2"),
    ("sheet.bonuses", "Spirit Defense. Bonuses: +2 Reaction"),
    ("paste", "**Mira** gains **torch**"),
    ("character.new", "**Wren** joins the party"),
    ("character.notes", "**Mira** has new notes"),
    ("sheet.attributes", "Druid 1, with attributes 2, 3, 4"),
]


class Scene:
    """One of the sample's servers, put back on the fake with its ids."""

    def __init__(self, fake, saved):
        guild = Guild(saved["server"], "Guild")
        channel = Channel(saved["channel"], "general", ChannelType.text, guild, None)
        guild.channels.append(channel)
        fake.guilds.append(guild)
        fake.channels[channel.id] = channel
        self.users = [User(fake, Member(id, "User", [], False), channel) for id in saved["users"]]
        self.fake, self.presses, self.screens = fake, saved["presses"], {}
        for body in saved["messages"]:
            origin = {"id": str(body["id"])}
            message = fake.messages.create(channel, body, origin=origin, user_id=body["visible_to"])
            self.screens[message.id] = message.snapshot()  # so that each press is on 0.1.0's own

    async def press_all(self, expected):
        for press, (control, words) in zip(self.presses, expected, strict=True):
            assert press["custom_id"].startswith(f"{control}:")
            earlier = set(self.users[0].channel.messages)
            answer = await self._use(press)
            with suppress(TimeoutError):  # the words may be in a follow-up
                await self.fake.until(partial(_is_complete, answer, earlier, words), within=10)
            assert words in _said(answer, earlier), control

    async def _use(self, press):
        user, message = self.users[press["user"]], self.screens[press["message"]]
        if "opened" in press:
            answer = Answer(Kind.COMPONENT, user.member, user.channel, message)
            answer.modal = press["opened"]
        elif "pick" in press:
            answer = await user.select(message, press["pick"], menu=press["custom_id"])
        else:
            answer = await user.press(message, press["custom_id"])
        return await user.submit(answer, press["form"]) if "form" in press else answer

    async def hear(self, command, **options):
        return (await (await self.users[0].slash(command, **options)).finished(30)).text


def _said(answer, earlier):
    """A private panel is redrawn, and what came of its press is posted to the channel."""
    posted = [one for one in answer.channel.messages if one not in earlier]
    return "\n".join([answer.text, *(one.text for one in posted if answer.source.ephemeral)])


def _is_complete(answer, earlier, words):
    return words in _said(answer, earlier) or answer.text.startswith("Sorry")


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=KINDS)
async def scenes(request, tmp_path_factory):
    async with (
        patient_discord() as fake,
        empty_database(request.param, tmp_path_factory.mktemp("upgrade")) as database,
    ):
        await fill(database)
        scenes = {name: Scene(fake, saved) for name, saved in sample()["scenes"].items()}
        async with BotProcess.kitbash(fake, **database.for_bot):
            yield scenes


async def test_every_control_does_what_it_did(scenes):
    assert len({control for said in SAYS.values() for control, _ in said}) == CONTROL_NAMES
    await asyncio.gather(*(scenes[name].press_all(said) for name, said in SAYS.items()))


async def test_forms_that_were_left_open_are_taken(scenes):
    await scenes["forms"].press_all(FORMS_SAY)


async def test_the_log_is_filtered_and_made_polite(scenes):
    story = scenes["story"]
    assert "(undone) **Zo\\*ë** spends **5 gold** (ale)" in await story.hear("log", kind="spent")
    hers = await story.hear("log", character="Zo*ë", kind="rolls")
    assert "rolls Shit (Shitake)" in hers
    assert "Twin" not in hers
    gm = story.users[0]
    await (
        await gm.select(await (await gm.slash("campaign house-rules")).finished(30), "polite")
    ).finished(30)
    assert (
        "rolls Stuff (Shitake): **Failure**, margin −4\n-# Stuff 1 + charm 1"
        in await story.hear("log", kind="rolls")
    )


async def test_old_sessions_have_recaps(scenes):
    story, imported = scenes["story"], scenes["imported"]
    assert "Session 1\n-# 10 moves" in await story.hear("story recap", session=1)
    assert "**Fallen**\n• 💀 **Ghost** dies (a fall)." in await story.hear("story recap", session=2)
    assert "**Lost**\n• **Zed** uses up **pin**." in await imported.hear("story recap")
    assert "This campaign was imported" in await imported.hear("story recap", session=2)
    assert "no record of session 1" in await imported.hear("story recap", session=1)
