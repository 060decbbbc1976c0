"""What needs the real process: missing bot users, restores, copies of cards, and other shards."""

import asyncio

from tests.loopback import BotProcess
from tests.loopback.databases import empty_database
from tests.process.table import CALLBACKS, Table, patient_discord


async def test_a_server_without_the_bot_user_is_given_the_invite_link(fake):
    async with BotProcess.kitbash(fake):
        table = Table(fake)
        fake.remove_guild(table.channel.guild)
        refusal = await table.hear(table.gm.slash("campaign start", name="Rust Belt"))
        assert refusal.ephemeral
        assert "oauth2/authorize?client_id=" in refusal.text


async def test_no_button_from_before_a_restore_reaches_what_was_made_after_it(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot) as bot:
        table = await Table(fake, database).begin()
        async with database.restored_afterwards():
            hook = (await table.offer("Hook")).snapshot()
            await bot.kill()
        await bot.start()
        cannon = await table.offer("Cannon", "3 points")
        assert (await table.hear(table.ada.press(hook, "Roll"))).ephemeral
        assert await table.stored_points() == 5
        assert "Roll" in cannon.buttons


async def test_two_pendings_at_once_leave_one_copy_and_an_orphan_does_nothing(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot),
    ):
        table = await Table(fake, database).begin()
        await table.request()
        fake.delay("POST", CALLBACKS, 0.2, times=2, after_effect=True)
        await table.together(table.gm.slash("pending") for _ in range(2))
        await fake.quiet(0.3)
        [orphan] = table.showing("🔧 Hook")

        fake.fail("DELETE", "/channels/*/messages/*", code=50013)
        card = (await table.hear(table.gm.slash("pending"))).message
        await fake.quiet(0.3)
        await table.hear(table.gm.press(card, "3 points"))
        refusal = await table.hear(table.gm.press(orphan, "Approve"))
        assert f"/{card.id}" in refusal.text
        assert (await table.stored()).game.pending[0].stage == "requested"
        await fake.until(lambda: orphan.deleted)


async def test_another_shard_stops_serving_a_person_before_they_are_told_it_is_done(database):
    async with patient_discord(shard_count=2) as fake:
        options = {**database.for_bot, "shard_count": 2, "wait": False}
        bots = [BotProcess.kitbash(fake, shard_ids=[shard], **options) for shard in range(2)]
        async with bots[0], bots[1]:
            await asyncio.gather(*(bot.ready() for bot in bots))
            here, there = [await Table(fake, database).begin() for _ in range(2)]
            tracker = await there.start_turns()
            ada = there.ada.at(here.channel)
            notice = await here.hear(ada.slash("privacy"))
            await here.hear(ada.press(notice, "Erase me"))
            await here.hear(ada.press(notice, "Erase everything"))
            assert "Mira" not in (await there.hear(there.bo.slash("character list"))).text
            await fake.until(lambda: "Mira" not in tracker.text)
            assert await there.shows("data was erased")
