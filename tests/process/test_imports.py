"""No file, and no number of them, takes the bot from everyone else."""

import asyncio
import json
import re
import resource
from pathlib import Path

import pytest

from bot.rules.basics import limits
from bot.store.budget import MIB
from tests.loopback import BotProcess, File
from tests.loopback.databases import empty_database
from tests.process.table import Table


def filled_with(value, count=None):
    count = count or (limits.IMPORT_BYTES.most - 2) // (len(value) + 1)
    return b"[" + b",".join([value] * count) + b"]"


def kibibytes(bot, measure):
    return int(Path(f"/proc/{bot.pid}/status").read_text().partition(f"{measure}:")[2].split()[0])


async def said(table, action):
    answer = await action
    await table.fake.until(lambda: answer.text, within=30)
    return answer.text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_hostile_files_at_once_are_refused_under_a_memory_cap(fake):
    hostile = {
        filled_with(b"[]"): "Values in an imported file",
        filled_with(b"[]").decode()[: 4 * MIB].encode("utf-16-le"): "Values in an imported file",
        filled_with(b'{"a":{}}', limits.IMPORT_VALUES.most // 3): "isn't a file",
        json.dumps("🎲" + "ab " * 2_700_000).encode(): "over 300 characters",
        filled_with(json.dumps("🎲" + "ab " * 1000, ensure_ascii=False).encode()): "isn't a file",
        b'"' + b'\\"' * 4_000_000: "over 300 characters",
    }
    async with BotProcess.kitbash(fake) as bot:
        table = await Table(fake).begin()
        cap = kibibytes(bot, "VmData") * 1024 + 256 * MIB
        resource.prlimit(bot.pid, resource.RLIMIT_DATA, (cap, cap))
        senders = [fake.add_user("Eve", table.channel) for _ in hostile]

        answers = await asyncio.gather(
            *(
                said(table, sender.slash("campaign import", file=File("x.json", content)))
                for sender, content in zip(senders, hostile, strict=True)
            )
        )

        for answer, cause in zip(answers, hostile.values(), strict=True):
            assert cause in answer
        assert kibibytes(bot, "VmHWM") * 1024 < 300 * MIB
        assert await table.points() == 5


async def test_a_member_has_only_two_places_in_the_queue(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot):
        table = await Table(fake, database).begin()
        [file] = (await table.hear(table.gm.slash("campaign export"))).message.files

        def send(user):
            elsewhere = user.at(fake.add_channel(table.channel.guild))
            return asyncio.create_task(said(table, elsewhere.slash("campaign import", file=file)))

        async with database.stalled():  # so that no import can end
            anothers, flood = send(table.bo), [send(table.ada) for _ in range(5)]
            await fake.until(lambda: sum(one.done() for one in flood) == 3)
            assert all("of one person" in one.result() for one in flood if one.done())
        await asyncio.gather(anothers, *flood)
        await fake.quiet(0.2)

        assert await database.run("SELECT count(*) FROM campaigns") == [(4,)]


async def test_the_queue_has_an_end(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot),
    ):
        table = await Table(fake, database).begin()
        [file] = (await table.hear(table.gm.slash("campaign export"))).message.files
        senders = [Table(fake).gm for _ in range(limits.IMPORTS_WAITING.most + 1)]

        async with database.stalled():
            sent = [said(table, one.slash("campaign import", file=file)) for one in senders]
            first, others = await asyncio.wait(
                map(asyncio.create_task, sent), return_when=asyncio.FIRST_COMPLETED
            )
        await asyncio.wait(others)

        assert ["Try again in a minute" in one.result() for one in first] == [True]


async def test_play_goes_on_from_any_next_id_that_an_import_accepts(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot):
        table = await Table(fake, database).begin()
        [export] = (await table.hear(table.gm.slash("campaign export"))).message.files
        saved = json.loads(export.data) | {"game": {}}

        async def bring_in(next_id):
            file = File("x.json", json.dumps(saved | {"next_id": next_id}).encode())
            table = Table(fake, database)
            return table, await table.hear(table.gm.slash("campaign import", file=file))

        assert "An id: the limit is" in (await bring_in(2**52 + 1))[1].text
        for next_id in (2**31 - 1, 2**52):
            table, _ = await bring_in(next_id)
            await table.hear(table.ada.slash("character create", name="Mira"))
            card = await table.offer()
            await table.hear(table.ada.press(card, "Roll"))
            await table.start_turns()

            assert await table.stored_points() == 4
            assert (await table.stored()).next_id > next_id
            sent = json.dumps([message.payload for message in table.channel.messages])
            assert 0 < max(map(len, re.findall(r'"custom_id": "(.*?)"', sent))) <= 100
