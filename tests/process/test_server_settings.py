"""Installs, permissions, threads and roles, as real servers have them."""

import pytest
from discord import ChannelType

from bot.ui.path.exchange import QUICK_UPLOAD_BYTES
from tests.process.table import PINS, POSTS, Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def table(shared_table):
    return shared_table


@pytest.fixture
def fake(shared_bot):
    return shared_bot[0]


async def advice_after(table, action):
    """The private message that follows the reply."""
    answer = await table.hear(action)
    [advice] = await table.fake.until(lambda: [one for one in answer.followups if one.ephemeral])
    return advice.text


def pin_attempts(table):
    return [
        call.status for call in table.fake.calls("PUT", PINS.replace("*", str(table.channel.id), 1))
    ]


async def test_dice_and_help_work_from_a_user_install_and_reach_no_campaign(table, fake):
    before = await table.stored()
    fake.remove_app(table.channel.guild)
    cy = fake.add_user("Cy", table.channel, has_app=True)

    for where in (cy, cy.at(fake.add_direct_messages(with_bot=False))):
        assert "🎲" in (await table.hear(where.slash("dice", expression="d6"))).text
        for asked in ({}, {"topic": "privacy"}):
            said = (await table.hear(where.slash("help", **asked))).text
            assert "add me to a server" in said
            assert "</dice:" in said
            assert "/privacy" not in said
        assert (await where.autocomplete("help", topic="turn")).choices
        assert not (await where.autocomplete("help", topic="privacy")).choices
        with pytest.raises(LookupError, match="doesn't offer"):
            await where.slash("points show")
    assert await table.stored() == before


@pytest.mark.parametrize("obstacle", [None, "known", "unforeseen"])
async def test_a_panels_public_result_goes_to_the_channel_or_else_follows_up(table, fake, obstacle):
    posts = POSTS.replace("*", str(table.channel.id))
    if obstacle == "known":
        fake.permit(table.channel, send_messages=False)
    elif obstacle:
        fake.fail("POST", posts, code=50013)
    await table.hear(table.award())
    question = await table.hear(table.gm.slash("undo"))
    before = table.channel.messages

    await table.hear(table.gm.press(question, "Undo"))

    [result] = await fake.until(lambda: table.channel.messages[len(before) :])
    assert result.replies_to_nothing == bool(obstacle)
    assert len(fake.calls("POST", posts)) == (obstacle != "known")


async def test_only_a_large_file_is_deferred_and_that_before_it_is_uploaded(
    table, fake, monkeypatch
):
    assert not (await table.gm.slash("campaign export")).deferred
    for batch in range(8):
        things = "\n".join(f"{'縄' * 50}{batch}x{number}" for number in range(50))
        form = await table.gm.slash("item paste", ground=True)
        await table.hear(table.gm.submit(form, {"Things": things}))
    monkeypatch.setattr(fake, "upload_speed", QUICK_UPLOAD_BYTES * 4)

    answer = await table.gm.slash("campaign export")

    assert answer.deferred
    assert answer.ephemeral
    [file] = (await answer.finished()).message.files
    assert len(file.data) > QUICK_UPLOAD_BYTES


async def test_a_gm_role_that_cant_be_notified_is_named_with_the_remedy(table, fake):
    guild = table.channel.guild
    loud, quiet, other = (fake.add_role(guild, "GM", mentionable=on) for on in (True, False, False))
    fine = [await table.hear(table.gm.slash("campaign gm", role=loud))]

    advice = await advice_after(table, table.gm.slash("campaign gm", role=quiet))
    assert f"<@&{quiet.id}>" in advice
    assert "Allow anyone to @mention this role" in advice

    fine.append(await table.hear(table.gm.slash("campaign gm", role=quiet, remove=True)))
    fake.permit(table.channel, mention_everyone=True)
    fine.append(await table.hear(table.gm.slash("campaign gm", role=other)))
    await fake.quiet()
    assert not any(answer.followups for answer in fine)


async def test_starting_importing_and_linking_name_just_what_the_bot_lacks(table, fake):
    guild = table.channel.guild
    first, second, third = (fake.add_channel(guild) for _ in range(3))
    fake.permit(first, send_messages=False, read_message_history=False)
    fake.permit(second, pin_messages=False)
    fake.permit(third, view_channel=False)
    [file] = (await table.hear(table.gm.slash("campaign export"))).message.files

    linked = await advice_after(table, table.gm.slash("campaign link", channel=third))
    started = await advice_after(table, table.gm.at(first).slash("campaign start", name="Two"))
    imported = await advice_after(table, table.gm.at(second).slash("campaign import", file=file))

    assert f"Give me **Send Messages** and **Read Message History** in <#{first.id}>." in started
    assert f"Give me **Pin Messages** in <#{second.id}>." in imported
    assert f"Give me **View Channel** in <#{third.id}>." in linked


@pytest.mark.parametrize(("trait", "cause"), [("private", "Mention me"), ("locked", "Unlock it")])
async def test_a_private_or_locked_thread_isnt_taken_for_a_missing_permission(fake, trait, cause):
    table = Table(fake)
    table.channel = fake.add_thread(table.channel, **{trait: True})
    gm = table.gm.at(table.channel)

    advice = await advice_after(table, gm.slash("campaign start", name="Rust Belt"))
    await table.hear(gm.slash("initiative add", name="Eel", score=3))
    await table.hear(gm.slash("initiative start"))
    await fake.quiet()
    fake.messages.delete(
        next(one for one in table.channel.messages if "Eel" in one.text and not one.content)
    )
    await table.hear(gm.slash("initiative next"))

    for said in (advice, (await table.shows("I can't post")).text):
        assert cause in said
        assert "Give me" not in said


async def test_a_refused_pin_names_its_cause_and_is_tried_again_once_that_changes(table, fake):
    fake.permit(table.channel, read_message_history=False)
    await table.hear(table.gm.slash("initiative start"))
    assert "Give me **Read Message History** in" in (await table.shows("can't pin")).text
    await table.hear(table.gm.slash("initiative next"))
    await table.shows("Round 1 · Tobin's turn")

    fake.permit(table.channel, read_message_history=True)
    await table.hear(table.award())

    await fake.until(lambda: table.channel.pins)
    assert pin_attempts(table) == [403, 204]


async def test_an_archived_thread_or_a_voice_chat_can_be_linked_and_unlinked(table, fake):
    guild = table.channel.guild
    thread = fake.add_thread(fake.add_channel(guild), archived=True)
    voice = fake.add_channel(guild, kind=ChannelType.voice)

    for channel in (thread, voice):
        linked = await table.hear(table.gm.slash("campaign link", channel=channel))
        assert f"now played in <#{channel.id}>" in linked.text
    await table.hear(table.gm.slash("campaign unlink", channel=thread))
    await table.hear(table.gm.at(voice).slash("initiative start"))
    await fake.quiet()

    assert (await table.stored()).setup.channels == (table.channel.id, voice.id)
    assert any("Round 1" in message.text for message in voice.messages)
    assert not linked.followups
    assert not fake.calls("PUT", f"/channels/{voice.id}/*")  # it has no pins


async def test_a_gm_cant_link_a_thread_that_they_may_not_post_in(table, fake):
    parent = fake.add_channel(table.channel.guild)
    fake.permit(parent, table.gm, send_messages_in_threads=False)
    thread = fake.add_thread(parent, archived=True)

    refusal = await table.hear(table.gm.slash("campaign link", channel=thread))

    assert "you can't link it" in refusal.text
