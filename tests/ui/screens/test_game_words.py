"""A game's own options, and its terms as a polite table sees them."""

import pytest

from bot.store import documents
from bot.ui.screens import rulebook
from tests.ui.table import wire_text


@pytest.mark.parametrize(
    ("command", "options", "lacking"),
    [
        ("hit", {"target": "Mira", "amount": 3}, "`amount`"),
        ("hit", {"target": "Mira", "amount": 0, "type": "Mind"}, "`amount` or `type`"),
        ("item edit", {"item": "rope", "armor": 0, "character": "Mira"}, "`armor`"),
        ("call", {"difficulty": "d6", "against": "Mira"}, "`against`"),
        ("initiative add", {"name": "Rat", "score": 1, "defense": 0}, "`defense`"),
    ],
)
async def test_an_option_of_another_game_is_refused_by_name(table, command, options, lacking):
    refusal = await table.refuses(table.gm.run(command, **options))
    assert f"Shit & Kit has no {lacking} here" in refusal


async def test_coins_are_not_moved_between_pools_in_a_game_with_none(adventure):
    assert "no pools" in await adventure.refuses(
        adventure.ada.run("coins move", amount=1, pool="Kit")
    )


async def test_a_polite_table_never_hears_the_word_from_the_bot_but_keeps_its_own_names(table):
    gm, ada = table.gm, table.ada
    await gm.pick(await gm.run("campaign house-rules"), "Messages call the second pool Stuff")
    card = await ada.run("kitbash request", item="hook", materials="scraps")
    forms = [await gm.follow(card, "More…", "Other terms…"), await ada.run("item paste")]
    said = [
        await table.pack(ada, "Stuff:\namulet\nsleep (spell)\n5 gold"),
        await ada.run("item add", name="hex", kind="spell", pool="Kit"),
        await ada.run("item add", name="vault", pool="Stuff", slots=9),
        await ada.run("item edit", item="amulet", slots=9),
        await ada.run("coins move", amount=9, pool="Kit"),
        await ada.run("roll", pool="nonsense"),
        await ada.run("roll", pool="Stuff", using="rope"),
        await ada.run("roll", die="d7"),
        await ada.run("check"),
        await ada.run("item add", name="cannon", bonus=4),
        await ada.press(await gm.run("call", difficulty="d6", pool="Stuff"), "Roll with…"),
        await gm.run("campaign show"),
        await gm.run("campaign house-rules"),
        await gm.run("character slots", character="Mira", pool="Stuff", count=7),
        await gm.run("initiative start"),
        await gm.run("help"),
        *[await gm.run("help", topic=title) for title in await gm.suggestions("help", "topic")],
    ]
    table.dice += [1]
    said += [await ada.run("roll", pool="Stuff", die="d4"), await gm.run("hit", target="Mira")]
    everything = "".join([*map(wire_text, said), *(str(form.result.modal) for form in forms)])
    assert "Shit" not in everything
    assert "\\u0001" not in everything
    assert "\\x01" not in everything
    assert "**Shit shovel**" in (await table.bo.run("item add", name="Shit shovel")).text
    assert b"\\u0001" not in documents.encode(await table.campaign())


async def test_no_mark_reaches_a_suggestions_value(table):
    assert await table.ada.suggestions("roll", "pool") == ["Kit", "Shit"]
    assert (await table.ada.suggestions("help", "topic", "and kit"))[0] == "Shit and Kit rolls"
    assert "Shit and Kit rolls" not in rulebook.topics("shit-and-kit")
