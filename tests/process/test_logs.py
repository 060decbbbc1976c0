"""The log holds no token and nothing that a player typed, yet a reference finds its traceback."""

import asyncio
import gc
import io
import logging
import re

import pytest

from bot.hosting.logs import Discreet
from tests.loopback import BotProcess
from tests.process.table import Table

TYPED = "xyzzy"
# The real bot, with a bug whose exception quotes what was typed.
BUGGY_BOT = """
from bot.cli import main
from bot.rules.core import points

points.award = lambda move, amount, user, reason: int(reason)
main()
"""


@pytest.fixture
def written():
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    handler.setFormatter(Discreet("the-token"))
    logging.root.addHandler(handler)
    yield stream.getvalue
    logging.root.removeHandler(handler)


async def test_an_apologys_reference_finds_a_traceback_without_the_players_text(fake, tmp_path):
    script = tmp_path / "buggy.py"
    script.write_text(BUGGY_BOT)
    async with BotProcess(fake, script, "run") as bot:
        table = await Table(fake).begin()

        apology = await table.hear(table.award(reason=TYPED))

        assert apology.ephemeral
        assert "Nothing was changed" in apology.text
        await fake.until(lambda: "ValueError" in bot.output)
        entry = bot.output.partition(re.search(r"`(\w+)`", apology.text)[1])[2]
        assert re.match(r"\nTraceback.*buggy\.py\", line 5.*\nValueError\n", entry, re.DOTALL)
        for secret in (TYPED, "Rust Belt", "Mira", fake.token, apology.token):
            assert secret not in bot.output


def test_causes_groups_notes_and_arguments_lose_their_messages(written):
    try:
        try:
            raise OSError(28, TYPED, TYPED)
        except OSError as cause:
            cause.add_note(TYPED)
            raise ExceptionGroup(TYPED, [KeyError(TYPED)]) from cause
    except ExceptionGroup as error:
        logging.exception("Failed with %r, using the-token", error)

    assert "Failed with 'ExceptionGroup', using [token]" in written()
    assert "OSError (No space left on device)" in written()
    assert "KeyError" in written()
    assert TYPED not in written()


async def test_asyncios_own_reports_lose_their_messages(written):
    async def fail():
        raise ValueError(TYPED)

    asyncio.get_running_loop().call_soon(int, TYPED)
    await asyncio.wait([asyncio.create_task(fail())])
    await asyncio.sleep(0)
    gc.collect()

    assert "Exception in callback int" in written()
    assert "Task exception was never retrieved" in written()
    assert TYPED not in written()
