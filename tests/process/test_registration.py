"""What is registered with Discord, and when."""

import discord
import pytest

from bot.client import Kitbash
from bot.hosting import registration
from bot.settings import Settings

pytestmark = pytest.mark.usefixtures("calling_the_fake")

COMMANDS = "/applications/*/commands"


@pytest.fixture
def start(fake, tmp_path):
    async def start():
        async with Kitbash(Settings(f"sqlite:///{tmp_path / 'kitbash.db'}")) as bot:
            await bot.login(fake.token)
            return bot

    return start


def registered(fake, name):
    return fake.commands.path_to(name)[0]


async def test_only_what_works_outside_a_server_is_offered_there(fake, start):
    await start()

    places = {
        one["name"]: (one["contexts"], one["integration_types"]) for one in fake.commands.payload()
    }
    assert {name: place for name, place in places.items() if place != ([0], [0])} == {
        "dice": ([0, 1, 2], [0, 1]),
        "help": ([0, 1, 2], [0, 1]),
        "privacy": ([0, 1], [0]),
    }


async def test_a_change_in_any_field_is_noticed_and_nothing_else_is(fake, tmp_path):
    async with Kitbash(Settings(f"sqlite:///{tmp_path / 'kitbash.db'}")) as bot:
        await bot.login(fake.token)

        async def changed_by(definition, **fields):
            before = dict(definition)
            definition.update(fields)
            found = registration.changed(bot, await registration.fetch(bot))
            definition.clear()
            definition.update(before)
            return found

        dice = registered(fake, "dice")
        assert await changed_by(dice, contexts=[2, 1, 0], version="9") == []
        for field in (
            {"contexts": None},
            {"integration_types": [0]},
            {"nsfw": True},
            {"default_member_permissions": "0"},
        ):
            assert await changed_by(dice, **field) == ["dice"], field
        assert await changed_by(dice["options"][0], min_length=0) == ["dice"]


async def test_a_host_who_has_turned_user_installs_off_still_gets_every_command(fake, start):
    del fake.application["integration_types_config"]["1"]

    await start()
    await start()

    assert [call.status for call in fake.calls("PUT", COMMANDS)] == [200]
    assert registered(fake, "dice")["integration_types"] == [0]


async def test_mentions_outlive_a_restart_that_registers_nothing(fake, start):
    await start()
    mentions = (await start()).command_mentions

    assert len(fake.calls("PUT", COMMANDS)) == 1
    assert mentions["item add"] == f"</item add:{registered(fake, 'item add')['id']}>"
    assert mentions["dice"] == f"</dice:{registered(fake, 'dice')['id']}>"
    assert "item" not in mentions


async def test_a_rejected_registration_logs_the_code_the_command_and_the_field(fake, start, caplog):
    fields = {"0.options.0.description": ("BASE_TYPE_BAD_LENGTH", "Must be 1 to 100 in length.")}
    fake.fail("PUT", COMMANDS, code=50035, fields=fields)

    with pytest.raises(discord.HTTPException):
        await start()

    assert "code 50035, 0.options.0.description: BASE_TYPE_BAD_LENGTH" in caplog.text
    assert repr(fake.calls("PUT", COMMANDS)[0].body[0]["name"]) in caplog.text
