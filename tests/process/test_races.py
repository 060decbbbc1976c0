"""Many presses at once, on each kind of database, with one process and with two."""

import asyncio

from bot.rules.model import coins_in
from tests.loopback import BotProcess
from tests.process.table import Table, acted, patient_discord


async def press_roll_at_once(table, times):
    card = await table.offer()
    before, screen = (await table.stored()).revision, card.snapshot()

    answers = await table.together(table.ada.press(screen, "Roll") for _ in range(times))

    assert (await table.stored()).revision == before + 1
    assert await table.stored_points() == 4
    await table.fake.until(lambda: "Roll" not in card.buttons)
    return answers


async def a_burst_on_one_button_acts_once(table, times):
    answers = await press_roll_at_once(table, times)
    assert len(acted(answers)) == 1
    assert sum("Here is what happened" in answer.text for answer in answers) == times - 1


async def player_and_gm_end_one_turn_together(table):
    tracker = await table.start_turns()
    turn = (await table.shows(f"turn, {table.ada.mention}")).snapshot()

    answers = await table.together(who.press(turn, "End turn") for who in (table.ada, table.gm))

    assert len(acted(answers)) == 1
    await table.fake.until(lambda: "Round 1 · Tobin's turn" in tracker.text)
    assert len((await table.stored()).game.encounter.turns.done) == 1


async def two_offers_compete_for_too_few_points(table):
    await table.hear(table.ada.slash("character create", name="Wren"))
    builds = {"Hook": "Mira", "Raft": "Wren"}
    cards = [await table.offer(item, "3 points", character=who) for item, who in builds.items()]

    answers = await table.together(table.ada.press(card, "Roll") for card in cards)

    [(refusal, unpaid)] = [pair for pair in zip(answers, cards, strict=True) if pair[0].ephemeral]
    assert refusal.text.startswith("That takes 3 Story Points, and you have 2")
    assert "Roll" in unpaid.buttons
    assert await table.stored_points() == 2
    stages = sorted(request.stage for request in (await table.stored()).game.pending)
    assert stages == ["building", "offered"]


async def press_twice(table, user, shown, label):
    """Only one of the presses makes a move. Gives the game as that leaves it."""
    before, screen = await table.stored(), shown.snapshot()

    answers = await table.together(user.press(screen, label) for _ in range(2))

    after = await table.stored()
    assert after.revision == before.revision + 1
    assert not any("Sorry" in answer.text for answer in answers)
    await table.fake.quiet()
    return after.game


async def quick_start(table):
    page = await table.page(table.ada)
    game = await press_twice(table, table.ada, page, "Quick start")
    assert game.characters[0].things
    assert len(table.showing("sets out")) == 1


async def land_the_hit(table):
    await table.hear(table.gm.slash("initiative add", name="Rat", score=5, count=2))
    await table.hear(table.gm.slash("item add", name="axe", bonus=3, character="Mira"))
    await table.hear(table.gm.slash("item add", name="saw", character="Mira"))
    sure_to_hit = {"die": "d4", "using": "axe", "against": "Rat 1"}
    roll = await table.hear(table.ada.slash("roll", **sure_to_hit))
    game = await press_twice(table, table.gm, roll.message, "Land the hit")
    assert [foe.name for foe in game.encounter.foes] == ["Rat 2"]


async def an_npcs_action(table):
    await table.hear(table.gm.slash("initiative add", name="Ogre", score=20))
    await table.start_turns()
    await table.hear(table.gm.slash("initiative goto", who="Ogre"))
    game = await press_twice(table, table.gm, await table.page(table.gm, "Act"), "d4")
    assert len(game.pending) == len(table.showing("**Ogre** attacks")) == 1


async def again(table):
    await table.start_turns()
    await table.hear(table.ada.slash("roll", die="d6"))
    await press_twice(table, table.ada, await table.page(table.ada, "Act"), "Again")
    assert len(table.showing("**Mira** rolls")) == 2


async def again_with_the_panel_set_to_something_else(table):
    await table.hear(table.ada.slash("roll", die="d10", pool="shit"))
    await press_twice(table, table.ada, await table.page(table.ada, "Roll"), "Again")
    assert len(table.showing("**Mira** rolls")) == 2


async def a_prepared_encounter_and_its_loot(table):
    gm = table.gm
    page = await table.hear(gm.slash("prep add", encounter="Cellar", name="Rat", score=3, count=2))
    form = await gm.press(page, "Opening and loot…")
    await table.hear(gm.submit(form, {"Loot": "goblet", "Scraps": "plank"}))

    game = await press_twice(table, gm, page.message, "Start")
    assert len(game.encounter.foes) == 2
    assert [thing.name for thing in game.ground] == ["plank"]

    game = await press_twice(table, gm, await table.page(gm), "Hand out the loot")
    assert [thing.name for thing in game.ground] == ["plank", "goblet"]


async def spend_coins(table):
    await table.hear(table.gm.slash("coins add", amount=30, character="Mira"))
    purse = await table.hear(table.ada.select(await table.page(table.ada), "30 gold"))
    await table.hear(table.ada.select(purse, "5 gold"))
    game = await press_twice(table, table.ada, purse.message, "Spend 5 gold")
    assert coins_in(game.characters[0].things) == {"gold": 25}


DOUBLE_PRESSES = (
    quick_start,
    land_the_hit,
    an_npcs_action,
    again,
    again_with_the_panel_set_to_something_else,
    a_prepared_encounter_and_its_loot,
    spend_coins,
)


async def test_a_double_press_happens_once(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot):
        for race in DOUBLE_PRESSES:
            await race(await Table(fake, database).begin())


async def test_presses_at_once_act_once(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot):
        await a_burst_on_one_button_acts_once(await Table(fake, database).begin(), 5)
        await a_burst_on_one_button_acts_once(await Table(fake, database).begin(), 50)
        await player_and_gm_end_one_turn_together(await Table(fake, database).begin())
        await two_offers_compete_for_too_few_points(await Table(fake, database).begin())


async def test_two_processes_wrongly_serving_one_campaign_act_once(fake, database):
    bots = [BotProcess.kitbash(fake, **database.for_bot, wait=False) for _ in range(2)]
    async with bots[0], bots[1]:
        await asyncio.gather(*(bot.ready() for bot in bots))

        fake.gateway.rivals = "alternate"
        await a_burst_on_one_button_acts_once(await Table(fake, database).begin(), 50)
        table = await Table(fake, database).begin()
        assert len(acted(await table.together(table.award() for _ in range(20)))) == 20
        assert await table.stored_points() == 25

        table = await Table(fake, database).begin()
        fake.gateway.rivals = "both"
        await table.hear(table.award())
        await fake.quiet(0.3)
        assert await table.stored_points() == 6
        assert len(table.showing("The GM awards")) == 1


async def test_two_shards_that_start_together_migrate_once_and_split_the_servers(database):
    async with patient_discord(shard_count=2) as fake:
        options = {**database.for_bot, "shard_count": 2, "wait": False}
        bots = [BotProcess.kitbash(fake, shard_ids=[shard], **options) for shard in range(2)]
        async with bots[0], bots[1]:
            async with database.stalled("CREATE TABLE alembic_version ()"), asyncio.timeout(60):
                await fake.until(lambda: all("Database:" in bot.output for bot in bots), 60)
                await asyncio.sleep(0.2)
                while not database.file and await database.blocked_sessions() < 2:
                    await fake.quiet(0.05)
                assert not fake.calls()
            await asyncio.gather(*(bot.ready() for bot in bots))
            assert sum(bot.output.count("Migrating the database") for bot in bots) == 1

            first, second = [await Table(fake, database).begin() for _ in range(2)]
            await bots[0].kill()
            await fake.until(lambda: [one.shard for one in fake.gateway.sessions.values()] == [1])
            await second.hear(second.award())
            assert (await first.stored_points(), await second.stored_points()) == (5, 6)
