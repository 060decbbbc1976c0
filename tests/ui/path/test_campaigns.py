"""Where a campaign lives, who may do what, and what goes wrong."""

import re

import discord
import pytest
import simcord

from bot.demo.people import Reply, text_of
from bot.rules.basics.text import escape
from bot.rules.core import points
from bot.ui.path.rate_limit import RateLimit
from tests.ui.table import Guest

HOSTILE = "# @everyone **x** [a](https://example.com) `<@1>"


async def test_a_newcomer_gets_from_nothing_to_a_character_by_the_buttons_alone(empty):
    welcome = await empty.gm.run("campaign start", name="Tower")
    made = await empty.ada.fill(
        await empty.ada.press(welcome, "Create a character"), {"Name": "Mira"}
    )
    packed = await empty.ada.fill(await empty.ada.press(made, "Pack your bag"), {"Things": "rope"})
    assert "**Mira** gains **rope**" in packed.text
    assert not packed.private


@pytest.mark.parametrize("kind", ["thread", "forum post"])
async def test_threads_and_forum_posts_use_their_parents_campaign(table, kind):
    parent = table.channel
    if kind == "forum post":
        parent = table.server.create_forum_channel("scenes")
        await table.gm.run("campaign link", channel=parent)
    thread = await table.thread(parent)
    card = await table.ada.at(thread).run("kitbash request", item="hook", materials="wire")
    await table.gm.press(card, "Approve")
    assert "Offered" in text_of(table.messages(thread)[0])
    assert not any("hook" in text_of(message) for message in table.messages())


async def test_a_thread_can_have_a_campaign_of_its_own(table):
    thread = await table.thread(table.channel)
    await table.bo.at(thread).run("campaign start", name="Side quest")
    assert "Side quest" in (await table.ada.at(thread).run("campaign show")).text
    assert "Tower" in (await table.ada.run("campaign show")).text


async def test_one_player_alternates_between_two_games_with_no_switching(table):
    other = table.server.create_text_channel("other")
    await table.bo.at(other).run("campaign start", name="Vale", ruleset="Open Adventure")
    await table.ada.at(other).run("character create", name="Sir Oswin")
    for _ in range(2):
        table.dice = [2, 5]
        assert "**Mira** rolls Kit" in (await table.ada.run("roll", die="d6")).text
        there = await table.ada.at(other).run("check", attribute="strength", difficulty="3")
        assert "**Sir Oswin** rolls Strength" in there.text
    assert "`/check`" in (await table.ada.at(other).run("roll")).text
    assert "`/roll`" in await table.refuses(table.ada.run("check"))


async def test_a_channel_has_one_campaign_and_a_campaign_can_move(table):
    assert "already has a campaign" in await table.refuses(
        table.bo.run("campaign start", name="Two")
    )
    other = table.server.create_text_channel("other")
    assert "Only a GM" in await table.refuses(table.ada.at(other).run("campaign link"))
    await table.gm.run("campaign unlink")
    assert "no campaign in this channel" in (await table.ada.run("points show")).text
    await table.gm.at(other).run("campaign link", campaign="tow")
    assert "Mira" in (await table.ada.at(other).run("character show")).text


async def test_a_gm_role_counts_and_a_server_manager_can_take_over(table):
    role = table.server.create_role("Keepers")
    await table.gm.run("campaign gm", role=role)
    assert "Session 1" in (await table.guest("Hal", [role]).run("story start-session")).text
    admins = table.server.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    await table.guest("Ida", [admins]).run("campaign gm", user=table.bo.member, replace=True)
    assert "Only a GM" in await table.refuses(table.gm.run("story start-session"))


async def test_mistakes_get_a_private_sentence_that_says_what_to_do(table):
    assert "Did you mean **rope**" in await table.refuses(table.ada.run("item drop", item="rpoe"))
    assert "/points award" in await table.refuses(table.ada.run("points spend", amount=6))
    assert "/character create" in await table.refuses(table.guest("Cy").run("roll", die="d6"))
    assert "`character` option" in await table.refuses(table.gm.run("roll", die="d6"))
    elsewhere = table.ada.at(table.server.create_text_channel("chat"))
    assert "/campaign start" in await table.refuses(elsewhere.run("roll", die="d6"))


async def test_a_direct_message_can_roll_dice_and_is_pointed_to_a_server(table):
    user = table.ada.member.user
    table.dice = [4]
    assert "**6**" in Reply(await user.slash("dice", expression="d6+2")).text
    assert "add me to a server" in Reply(await user.slash("help")).text


async def test_another_servers_member_cannot_use_a_button_of_this_one(table):
    card, _ = (await table.ada.run("kitbash request", item="hook", materials="wire")).messages
    elsewhere = table.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    same_gm = Guest(elsewhere.add_member(table.gm.member.user), channel)
    (copy,) = (await same_gm.run("campaign start", name="Mine")).messages
    stored = table.env.backend.get_message(channel.id, copy.id)
    stored.components, stored.flags, stored.content = card.components, card.flags.value, ""
    forwarded = simcord.ResponseMessage(table.env, stored)
    assert "another server" in await table.refuses(same_gm.press(forwarded, "Approve"))


async def test_an_unexpected_error_gets_a_reference_that_finds_it_in_the_log(
    table, trouble, monkeypatch, caplog
):
    monkeypatch.setattr(points, "pay", lambda *_: 1 / 0)
    apology = await table.refuses(table.ada.run("points spend"))
    assert "Nothing was changed" in apology
    reference = re.search("`([0-9a-f]+)`", apology)[1]
    (record,) = [record for record in caplog.records if reference in record.getMessage()]
    assert record.exc_info[0] is ZeroDivisionError


async def test_a_flood_from_one_user_is_slowed_and_others_are_not(table):
    table.bot.rate_limit = RateLimit(2)
    for _ in range(2):
        await table.ada.run("points show")
    assert "Slow down" in await table.refuses(table.ada.run("points spend"))
    assert "Slow down" in await table.refuses(
        table.ada.press(table.latest("Pack your bag"), "Pack your bag")
    )
    assert not (await table.bo.run("points spend")).private


async def test_hostile_text_is_shown_as_typed_and_pings_nobody(empty):
    gm, ada, text = empty.gm, empty.ada, HOSTILE
    empty.dice = [1, 2]
    replies = [
        await gm.run("campaign start", name=text),
        await ada.run("character create", name=text),
        await ada.run("item add", name=text, note=text),
        await ada.run("coins add", amount=5, denomination="**x** <@1>"),
        await ada.run("roll", die="d6", using=text, reason=text),
        await ada.run("character edit", note=text),
        await gm.run("initiative add", name=text, score=1, count=2),
        await gm.run("initiative start"),
        await ada.run("initiative effect", name=text),
        await gm.run("call", difficulty="d4", reason=text),
        await ada.run("points spend", reason=text),
        await ada.run("item drop", item="x " + text),
        card := await ada.run(
            "kitbash request", item=text, materials=text, purpose=text, consumes=text
        ),
    ]
    seen = [card.text]
    await gm.press(card, "Approve")
    seen.append(card.text)
    await ada.press(card, "Roll")
    await gm.press(card, "Work until done")
    replies.append(await gm.run("hit", target=f"{text}", reason=text))
    views = ["character show", "character list", "campaign show", "kitbash list", "initiative show"]
    replies += [await ada.run(command) for command in (*views, "log", "story recap")]

    seen += [reply.text for reply in replies]
    assert all(escape("**x**") in text for text in seen)
    everything = "\n".join(
        [*seen, *map(text_of, empty.messages()), empty.attached(replies[-1]).decode()]
    )
    assert not re.search(
        r"(?<!\\)(@everyone|<@1>|\[a)|\*\*x\*\*|://(?!discord.com/chan)", everything
    )
    assert set(empty.pings()) <= {gm.member.id, ada.member.id}


async def test_the_polite_house_rule_changes_every_message_and_suggestion(table):
    panel = await table.gm.run("campaign house-rules")
    await table.gm.pick(panel, "Messages call the second pool Stuff")
    await table.ada.run("item add", name="amulet", pool="Stuff")
    shown = [await table.ada.run(command) for command in ("character show", "help", "roll", "log")]
    assert all(
        "Stuff" in reply.text or "Stuff" in str(reply.messages[0].components) for reply in shown
    )
    assert not any("Shit" in str(reply.messages[0].components) for reply in shown)
    choices = await table.ada.member.autocomplete(table.channel, "roll", "pool", "stu")
    assert [choice["name"] for choice in choices] == ["Stuff"]


async def test_house_rules_are_one_panel_that_only_a_gm_can_change(table):
    panel = await table.gm.run("campaign house-rules")
    await table.gm.pick(panel, "Start with 8 Story Points")
    await table.gm.pick(panel, "Nudge after 12 hours")
    await table.gm.pick(
        panel, "Strong items and repairs need no approval", "Kit items may help Shit rolls"
    )
    read = await table.ada.run("campaign house-rules")
    for rule in ("points` **8**", "hours` **12**", "`trust_players` **on**", "`polite` **off**"):
        assert rule in read.text
    with pytest.raises(LookupError):
        await table.ada.pick(read, "No nudges")


async def test_help_fits_the_game_and_the_askers_role(adventure):
    assert "Open Adventure, for the GM" in (await adventure.gm.run("help")).text
    assert "Open Adventure, for a player" in (await adventure.ada.run("help")).text
    topics = await adventure.ada.suggestions("help", "topic")
    assert "Stunts" in topics
    assert "Nesting" not in topics
    assert "as many as it missed by" in (await adventure.ada.run("help", topic="stunts")).text
