"""Outside its channels, a campaign is known only to its keepers, and only in private."""

import json

import discord
import pytest

from bot.demo.people import text_of
from tests.ui.table import wire_text


@pytest.fixture
def den(table):
    return table.server.create_text_channel("den")


@pytest.fixture
def manager(table):
    admins = table.server.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    return table.guest("Ida", [admins])


def everything_in(table, channel=None):
    return json.dumps([[one.content, one.components] for one in table.messages(channel)])


async def offered(who, command="campaign link", typed=""):
    found = await who.member.autocomplete(who.channel, command, "campaign", typed)
    return {one["name"]: one["value"] for one in found}


async def test_cards_follow_play_out_of_an_unlinked_channel_and_its_old_controls_refuse(table, den):
    loot = await table.pack(table.gm, "crown", ground=True)
    ground = await table.ada.press(loot, "Loot")
    await table.ada.run("kitbash request", item="hook", materials="wire")
    turn = (await table.gm.run("initiative start")).messages[-1]
    await table.gm.run("campaign link", channel=den)
    await table.gm.run("campaign unlink")
    left_behind = everything_in(table)
    assert not table.pinned()
    assert "Kitbash requested" not in left_behind
    assert "Tobin's turn" in text_of(table.pinned(den)[0])
    assert "Kitbash requested" in everything_in(table, den)

    before = await table.campaign(den)
    for reply in (
        await table.gm.press(turn, "End turn"),
        await table.bo.press(loot, "Loot"),
        await table.ada.pick(ground, "crown"),
    ):
        assert reply.private
        assert "has left this channel" in reply.text
        assert "Tower" not in reply.text
    assert await table.campaign(den) == before

    await table.gm.at(den).run("initiative next")
    assert "Mira's turn" in text_of(table.pinned(den)[0])
    assert everything_in(table) == left_behind


async def test_a_campaign_with_no_channel_leaves_its_old_one_to_the_next(table, den):
    turn = (await table.gm.run("initiative start")).messages[-1]
    await table.gm.run("campaign unlink")
    await table.gm.run("campaign start", name="Anew")
    assert not table.pinned()
    assert "has left this channel" in await table.refuses(table.gm.press(turn, "End turn"))
    await table.gm.at(den).run("campaign link", campaign="Tower")
    assert "Tobin's turn" in text_of(table.pinned(den)[0])


async def test_cards_in_a_thread_leave_with_its_parent_even_after_a_restart(table, den):
    thread = await table.thread(table.channel)
    await table.ada.at(thread).run("kitbash request", item="hook", materials="wire")
    await table.restart()
    await table.gm.run("campaign link", channel=den)
    assert "hook" in everything_in(table, thread)
    assert "name it in `channel`" in (await table.gm.at(thread).run("campaign unlink")).text
    await table.gm.at(thread).run("campaign unlink", channel=table.channel)
    assert "Approve" not in everything_in(table, thread)
    assert "hook" in everything_in(table, den)


async def test_a_thread_can_have_its_own_campaign_unless_its_parents_is_played_there(table, den):
    thread = await table.thread(table.channel)
    await table.ada.at(thread).run("kitbash request", item="hook", materials="wire")
    await table.bo.at(den).run("campaign start", name="Vale")
    for claim in (
        table.bo.at(thread).run("campaign start", name="Side quest"),
        table.bo.at(den).run("campaign link", channel=thread),
    ):
        assert "Another campaign is being played" in await table.refuses(claim)

    await table.gm.run("pending")
    await table.gm.run("points award", amount=1)
    assert "begins" in (await table.bo.at(thread).run("campaign start", name="Side quest")).text
    assert "Approve" not in everything_in(table, thread)


async def test_nobody_links_a_channel_where_they_cannot_post(table):
    muted = {table.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = table.server.create_text_channel("news", overwrites=muted)
    assert "can't link it" in await table.refuses(table.gm.run("campaign link", channel=news))


async def test_delete_asks_again_if_the_campaign_is_no_longer_the_one_it_described(table):
    question = await table.gm.run("campaign delete")
    await table.gm.run("campaign rename", name="Main game")
    again = await table.gm.press(question, "Delete")
    assert "nothing was deleted" in again.text
    assert "Main game" in again.text
    assert "Deleted" in (await table.gm.press(again, "Delete")).text


async def test_linking_from_outside_posts_nothing_where_it_was_typed(table, den):
    await table.gm.run("initiative start")
    await table.ada.run("kitbash request", item="hook", materials="wire")
    lobby = table.server.create_text_channel("lobby")
    await table.delete(table.channel)
    reply = await table.gm.at(lobby).run("campaign link", campaign="Tower", channel=den)
    assert reply.private
    assert table.messages(lobby) == []
    assert len(table.pinned(den)) == 1
    assert "hook" in everything_in(table, den)
    assert (await table.campaign(den)).setup.channels == (den.id,)


async def test_renaming_and_deleting_from_outside_are_told_only_inside(table, den):
    await table.gm.run("initiative start")
    gm = table.gm.at(den)
    assert (await gm.run("campaign rename", name="Spire")).private
    question = await gm.run("campaign delete", campaign="spire")
    assert b"Mira" in table.attached(await gm.press(question, "Export first"))
    await gm.press(question, "Delete")
    assert table.messages(den) == []
    assert "**Tower** is now called **Spire**" in everything_in(table)
    assert "**Spire** has been deleted" in text_of(table.latest())
    assert not table.pinned()


@pytest.mark.parametrize("command", ["campaign link", "campaign delete"])
async def test_only_its_keepers_learn_of_a_campaign_from_outside(table, den, manager, command):
    outsider = table.ada.at(den)
    assert await offered(outsider, command) == {}
    [value] = (await offered(table.gm.at(den), command)).values()
    assert list((await offered(manager.at(den), command)).values()) == [value]
    await outsider.at(table.server.create_text_channel("hers")).run("campaign start", name="Vale")
    for typed in ("Tower", "Towr", "T", value):
        refusal = wire_text(await outsider.run(command, campaign=typed))
        assert "**Tower**" not in refusal
        assert str(table.gm.member.id) not in refusal
        assert "You look after no campaign called" in refusal


async def test_namesakes_are_told_apart_by_where_and_since_when_they_are_played(table, den):
    export = table.attached(await table.gm.run("campaign export"))
    old = await table.campaign()
    await table.gm.run("campaign unlink")
    await table.gm.run("campaign import", file=("tower.json", export))
    gm = table.gm.at(den)
    choices = await offered(gm, typed="tow")
    assert sorted(label.split(" · ")[1] for label in choices) == ["#table", "no channel"]
    assert "Which campaign" in (await gm.run("campaign link", campaign="Tower")).text
    [unlinked] = [label for label in choices if "no channel" in label]
    await gm.run("campaign link", campaign=unlinked)
    assert (await table.campaign(den)).id == old.id
    await gm.press(await table.gm.run("campaign delete", campaign=choices[unlinked]), "Delete")
    assert len(await offered(gm)) == 1


async def test_channels_deleted_while_the_bot_was_off_make_way_for_new_links(table):
    for _ in range(24):
        gone = table.server.create_text_channel("scene")
        await table.gm.run("campaign link", channel=gone)
    spare = table.server.create_text_channel("spare")
    assert "limit is 25" in await table.refuses(table.gm.run("campaign link", channel=spare))
    await table.bot.remove_cog("campaign")
    await table.delete(gone)
    await table.restart()
    assert "is now played in" in (await table.gm.run("campaign link", channel=spare)).text


async def test_a_gm_frees_the_seat_of_a_player_who_has_left(table):
    offer = await table.ada.run("kitbash request", item="hook", materials="wire")
    await table.gm.press(offer, "Approve")
    await table.bo.press(offer, "Chip in")
    await table.gm.run("initiative start")
    said = await table.gm.pick(await table.gm.run("campaign remove-player"), "2. Tobin")
    assert "Retired with all they carry: **Tobin**" in said.text
    assert "**Mira**'s turn" in said.text
    assert table.bo.mention not in (await table.ada.run("points show")).text + offer.text
    await table.gm.run("character revive", character="Tobin")
    assert table.bo.mention in (await table.ada.run("points show")).text
