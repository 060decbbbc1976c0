"""A database that 0.1.0 filled, migrated. The sample is its own work, and never changes.

It has every row of the database, and a scene for each campaign: its people, the messages that have
controls, and presses to make on them. `xz -dc` shows it.
"""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from bot.rules import engine
from bot.rules.basics import marks
from bot.rules.campaign import consistency, undo
from bot.rules.core.viewpoint import Actor
from bot.store import erasure, format_1, upgrades
from tests.store.shelf import opened


@cache
def sample():
    path = Path(__file__).with_name("samples") / "format-1-tables.json.xz"
    return json.loads(lzma.decompress(path.read_bytes()))


def campaign_of(scene):
    channel = sample()["scenes"][scene]["channel"]
    return next(row["campaign"] for row in sample()["rows"]["channels"] if row["id"] == channel)


async def fill(database, *scenes):
    """Leaves the database as 0.1.0 did, with these scenes' campaigns or with all."""
    wanted = set(map(campaign_of, scenes or sample()["scenes"]))

    def load(connection):
        command.upgrade(upgrades.alembic_config(connection), "0001")
        (metadata := MetaData()).reflect(connection)
        for table, rows in sample()["rows"].items():
            kept = [
                row | {"document": row["document"].encode()} if table == "states" else row
                for row in rows
                if (row.get("campaign") or row["id"]) in wanted
            ]
            if kept:
                connection.execute(metadata.tables[table].insert(), kept)

    loader = create_async_engine(database.address, poolclass=NullPool)
    async with loader.begin() as connection:
        await connection.run_sync(load)


async def log_of(database, scene):
    """Each move's lines, with a marked name as `Mira#1` and people by their first names."""
    moves, users = {}, sample()["scenes"][scene]["users"]
    for row in await database.journal(campaign_of(scene)):
        text = row.text
        for id in marks.characters_in(text):
            before, _, after = text.partition(marks.opening(id))
            text = before + after.replace("\x03", f"#{id}", 1)
        text = marks.with_people_named(text, dict(zip(users, ("Gwen", "Ada", "Bo"), strict=True)))
        moves.setdefault(row.revision, []).append(marks.shown(text).replace("**", ""))
    return {revision: " ".join(lines).strip() for revision, lines in moves.items()}


def part(log, expected):
    return {revision: log[revision] for revision in expected}


async def test_old_lines_know_whom_they_name_and_erasing_takes_only_that_person(
    database, monkeypatch
):
    monkeypatch.setattr(format_1, "_BATCH_ROWS", 7)
    await fill(database, "story", "imported", "duel")
    async with opened(database.url) as shelf:
        rows = await database.journal(campaign_of("story"))
        assert [(row.revision, row.amount) for row in rows if row.amount] == [
            (4, 1),
            (14, 2),
            (16, 2),
        ]
        roll = next(row for row in rows if row.revision == 6)
        assert [marks.shown(one, {"Shit": "Stuff"}) for one in (roll.text, roll.small_print)] == [
            "🎲 **Mira** rolls Stuff (Shitake): **Failure**, margin −4",
            "Stuff 1 + charm 1 = 2, to roll under on a d6 · rolled **5**",
        ]
        for scene, expected in NAMED.items():
            assert part(await log_of(database, scene), expected) == expected

        for scene in ("story", "duel"):
            ada = sample()["scenes"][scene]["users"][1]
            await erasure.erase_person(shelf.store, ada, lambda server: True)
            for table in sample()["rows"]:
                assert str(ada) not in str(await everything_in(database, table))
        for scene, expected in ERASED.items():
            assert part(await log_of(database, scene), expected) == expected
        for row in await database.journal(campaign_of("story")):
            assert {row.character, *marks.characters_in(row.text)} <= {None, 2, 11, 17}
        stored = str([await everything_in(database, table) for table in ("journal", "states")])
        assert [name for name in ("Zo", "Zed", "Shitake", "Heir") if name in stored] == ["Heir"]


async def everything_in(database, table):
    return [tuple(row) for row in await database.run(f"SELECT * FROM {table}")]


# Ada's Mira becomes Zoë, and then Zed; Heir goes to Bo and Gift comes from him; Ghost is deleted;
# each has a Twin. Mira is also an item and a Challenge, Ghost an NPC, and Gift an effect.
NAMED = {
    "story": {
        7: "Tobin#2 gains Mira (Kit).",
        8: "Tobin#2 gives Mira to Mira#1. Mira#1 now has Mira#1.",
        9: "Mira#1 gives Mira to Tobin#2. Tobin#2 now has Mira.",
        10: "Mira#1 is now called Zo\\*ë#1.",
        13: "↩️ Gwen undoes this: Zo\\*ë#1 spends 5 gold (ale): 25 gold left.",
        28: "Twin#17 gives cup to Twin#16. Twin#16 now has cup.",
        29: "↩️ Gwen undoes this: Twin#17 gives cup to Twin#16.",
        35: "Gift is on Ghost until the Encounter ends.",
    },
    "imported": {
        3: "Tobin#2 gives map to Gift#14. Gift#14 now has map.",
        4: "Zo\\*ë#1 gains pin (Kit).",
        7: "Zed#1 uses up pin.",
    },
}
ERASED = {
    "story": {
        2: "",
        6: "",
        7: "Tobin#2 gains Mira (Kit).",
        9: "*somebody* gives Mira to Tobin#2. Tobin#2 now has Mira.",
        10: "",
        13: "↩️ Gwen undoes this: *somebody* spends 5 gold (ale): 25 gold left.",
        18: "Heir#11 gains ring (Kit).",
        19: "Heir#11 is now played by Bo.",
        20: "*somebody* joins the party, played by Bo, who has 7 Story Points.",
        23: "💀 *somebody* dies (a fall).",
        24: "",
        28: "Twin#17 gives cup to *somebody*. *somebody* now has cup.",
        34: "Ghost joins the turns.",
        35: "Gift is on Ghost until the Encounter ends.",
    },
    "imported": {3: "Tobin#2 gives map to *somebody*. *somebody* now has map.", 4: "", 5: ""},
    "duel": {
        4: "🎲 Tobin#2 rolls Strength against *somebody*: Success, margin +3 "
        "*somebody* takes 3 damage: 5/8 Body Points.",
        5: "↩️ Gwen undoes this: 🎲 Tobin#2 rolls Strength against *somebody*: Success, margin +3",
        8: "A Challenge: Mira, with 9 Challenge Points, Defense 3.",
        9: "🎲 Tobin#2 rolls Strength against Mira: Success, margin +4 "
        "Mira loses 4 (4 Effect): 5 left.",
    },
}


async def test_every_undo_step_is_kept(database):
    steps = {"endings": 16, "rolls": 11}
    await fill(database, *steps)
    async with opened(database.url) as shelf:
        for scene, count in steps.items():
            id, gm = campaign_of(scene), Actor(sample()["scenes"][scene]["users"][0], 0)
            campaign = await shelf.store.read(id)
            for depth in range(count, 0, -1):
                assert campaign.depth == depth
                campaign = (await shelf.store.make_move(id, gm, undo_latest, rewinds=True)).campaign
                consistency.check(engine.view_of(campaign, gm))
            assert (campaign.game.characters, campaign.setup.name) == ((), scene.title())


def undo_latest(move):
    undo.undo(move, move.campaign.step.revision, move.campaign.step.at, None)


@pytest.mark.parametrize(
    ("name", "key"),
    [("Other Benefits", "other_benefits"), ("Cost or procedure", "price"), ("price", "price")],
)
def test_a_field_is_known_by_its_old_label(name, key):
    assert format_1.field_key(name) == key
