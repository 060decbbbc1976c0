"""Whoever must act is notified, in words: a card's own notification is blank."""

import pytest

from tests.loopback.messages import COMPONENTS_V2

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def notified_by(table, action):
    """The notifications that the action gives to each person who gets any."""
    await table.fake.quiet()
    table.channel.notifications.clear()
    await table.hear(action)
    await table.fake.until(lambda: table.channel.notifications)
    await table.fake.quiet(0.3)
    everyone = (table.gm, table.ada, table.bo)
    return {user: user.notifications for user in everyone if user.notifications}


async def test_a_card_that_mentions_somebody_gives_them_a_blank_notification(fake):
    channel = fake.add_guild().general
    ada, bo = (fake.add_user(name, channel) for name in ("Ada", "Bo"))
    words = f"{ada.mention} is hit, says {bo.mention}"
    only_ada = {"allowed_mentions": {"users": [ada.id]}}
    card = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": words}]}

    fake.messages.create(channel, card | only_ada)
    plain = fake.messages.create(channel, {"content": words} | only_ada)
    fake.messages.edit(plain, {"content": bo.mention})

    assert (ada.notifications, bo.notifications) == (["", words], [])


async def test_a_kitbash_request_tells_the_gm_and_its_approval_the_player(shared_table):
    table = shared_table
    asking = table.ada.slash("kitbash request", item="Hook", materials="scraps")

    [(who, [text])] = (await notified_by(table, asking)).items()
    assert who is table.gm
    assert "**Mira** asks to kitbash **Hook**" in text

    approving = table.gm.press(await table.shows("🔧 Hook"), "Approve")
    [(who, [text])] = (await notified_by(table, approving)).items()
    assert who is table.ada
    assert "approves **Hook**" in text


async def test_a_request_made_on_the_form_tells_the_gm(shared_table):
    table = shared_table
    form = await table.ada.press(await table.page(table.ada), "Kitbash")
    asking = table.ada.submit(form, {"Item": "Hook", "Materials": "scraps"})

    [(who, [text])] = (await notified_by(table, asking)).items()

    assert who is table.gm
    assert "**Mira** asks to kitbash **Hook**" in text


@pytest.mark.parametrize("way", ["command", "page"])
async def test_a_call_tells_every_player(shared_table, way):
    table = shared_table
    if way == "command":
        calling = table.gm.slash("call", difficulty="d6")
    else:
        calling = table.gm.press(await table.page(table.gm, "Call a roll"), "d6 (moderate)")

    notified = await notified_by(table, calling)

    assert notified.keys() == {table.ada, table.bo}
    for [text] in notified.values():
        assert "calls for" in text


@pytest.mark.parametrize("way", ["command", "page"])
async def test_a_hit_tells_its_victim(shared_table, way):
    table = shared_table
    if way == "command":
        hitting = table.gm.slash("hit", target="Tobin")
    else:
        page = await table.hear(table.gm.select(await table.page(table.gm, "Hit"), "Tobin"))
        hitting = table.gm.press(page, "Land the hit")

    [(who, [text])] = (await notified_by(table, hitting)).items()

    assert who is table.bo
    assert "**Tobin** is hit" in text
