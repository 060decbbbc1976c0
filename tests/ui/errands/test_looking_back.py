"""The log's filters and the recap, which both read the receipts."""

import json


def sections(recap):
    found = {}
    for line in recap.text.splitlines():
        if line.startswith("**"):
            section = found[line.strip("*")] = []
        elif line.startswith("• "):
            section.append(line.removeprefix("• "))
    return found


async def log(reader, **filters):
    return (await reader.run("log", **filters)).text


async def test_the_log_finds_a_move_by_what_it_changed_and_whom(table):
    await table.kitbash()
    await table.ada.run("item give", item="rope", to="Tobin")
    await table.gm.run("points award", amount=2, player=table.bo.member)
    spent = await log(table.bo, kind="spent")
    assert "sets to work on **hook**" in spent
    assert "awards" not in spent
    assert "**Mira** gains" in await log(table.bo, kind="gained")
    tobins = await log(table.ada, character="Tobin")
    assert "**Tobin**: +rope" in tobins
    assert "Story Points 5 → 7" in tobins
    assert "hook" not in tobins
    assert "Nothing like that" in await log(table.ada, character="Tobin", kind="spent")


async def test_no_filter_of_the_log_gives_a_secret_away(adventure):
    table = adventure
    await table.gm.run("challenge add", name="Trap", challenge_points=2, hidden=True)
    table.dice = [7, 2]
    secret = {"attribute": "strength", "difficulty": "3", "secret": True}
    await table.gm.run("check", against="Trap", character="Mira", stunt=True, **secret)
    await table.ada.press(await table.ada.run("check", reason="theft", **secret), "Spend 1 point")
    kinds = await table.bo.suggestions("log", "kind")
    for filters in ({}, {"character": "Mira"}, *({"kind": kind} for kind in kinds)):
        seen = await log(table.bo, **filters)
        assert not any(word in seen for word in ("Trap", "theft", "margin", "• -#")), filters
    assert "Nothing like that" in await log(table.bo, kind="deaths")
    assert "**Trap** is overcome" in await log(table.gm, kind="deaths")
    assert "**Mira**: Body Points 8 → 7" in await log(table.bo, kind="harm")
    assert "spends a Story Point on a secret roll" in await log(table.bo, kind="spent")
    assert "theft" in await log(table.ada, character="Mira")

    recap = await table.gm.run("story recap")
    assert sections(recap) == {"Spent": [f"{table.ada.mention}: 1 Story Point"]}
    assert not any(word in table.attached(recap).decode() for word in ("Trap", "theft", "margin"))


async def test_the_recap_has_builds_loot_losses_spending_wounds_and_the_fallen(adventure):
    table, gm = adventure, adventure.gm
    await gm.run("story start-session")
    await table.kitbash(dice=[5])
    await table.pack(gm, "crown\n30 gold", ground=True)
    await table.bo.pick(await table.bo.run("item ground"), "crown", "30 gold")
    await table.bo.run("coins spend", amount=12)
    await gm.run("kitbash break", item="hook")
    await gm.run("hit", target="Tobin", amount=20, nonlethal=True)
    await gm.run("initiative add", name="Troll", score=4, challenge_points=3, armor=0)
    await gm.run("hit", target="Troll", amount=3)
    await gm.run("character kill", character="Mira")
    assert sections(await gm.run("story recap")) == {
        "Built": ["**Mira**: hook"],
        "Gained": ["**Tobin**: 30 gold and crown"],
        "Lost": ["**Mira**: hook"],
        "Spent": [f"{table.ada.mention}: 1 Story Point", "**Tobin**: 12 gold"],
        "Injuries": ["**Tobin**: 1 Body Wound"],
        "Fallen": ["💀 **Mira** dies.", "**Troll**: defeated"],
    }


async def test_the_recap_counts_an_npc_that_died_but_not_one_that_only_left(table):
    await table.gm.run("initiative add", name="Rat", score=1, count=2)
    await table.gm.run("hit", target="Rat 1")
    await table.gm.run("initiative remove", who="Rat 2")
    assert sections(await table.gm.run("story recap"))["Fallen"] == ["**Rat 1**: defeated"]


async def test_the_recap_counts_neither_an_undone_move_nor_its_undoing(table):
    await table.gm.run("story start-session")
    await table.ada.run("points spend", amount=2)
    for command, options in (("item use-up", {"item": "rope"}), ("points spend", {})):
        await table.ada.run(command, **options)
        await table.undo()
    recap = await table.gm.run("story recap")
    assert sections(recap) == {"Spent": [f"{table.ada.mention}: 2 Story Points"]}


async def test_any_earlier_session_can_be_recapped_even_after_a_start_was_undone(table):
    gm = table.gm
    assert "No session has begun" in await table.refuses(gm.run("story recap", session=1))
    for item in ("rope", "torch"):
        await gm.run("story start-session")
        await table.undo()
        await gm.run("story start-session")
        await table.ada.run("item use-up", item=item)
    recaps = [sections(await gm.run("story recap", session=number)) for number in range(3)]
    assert recaps == [
        {"Gained": ["**Mira**: rope, torch, dagger and belt"]},
        {"Lost": ["**Mira**: rope"]},
        {"Lost": ["**Mira**: torch"]},
    ]
    for number in (-1, 3):
        assert "from 1 to 2" in await table.refuses(gm.run("story recap", session=number))


async def test_after_an_import_the_recap_says_that_the_earlier_record_is_not_there(table):
    for _ in range(2):
        await table.gm.run("story start-session")
    saved = json.loads(table.attached(await table.gm.run("campaign export")))
    file = ("tower.json", json.dumps(saved | {"log": []}).encode())
    gm = table.gm.at(table.server.create_text_channel("other"))
    await gm.run("campaign import", file=file)
    recap = await gm.run("story recap")
    assert "Session 2" in recap.text
    assert "the record of what came before isn't here" in recap.text
    assert sections(recap) == {}
    assert "no record of session 1" in (await gm.run("story recap", session=1)).text
    await gm.run("story start-session")
    assert "imported" in (await gm.run("story recap", session=2)).text
    assert "imported" not in (await gm.run("story recap", session=3)).text


async def test_the_recap_counts_no_gain_for_taking_back_ones_own_under_any_name(table):
    await table.ada.run("coins add", amount=10)
    await table.gm.run("story start-session")
    await table.ada.run("item add", name="cup")
    await table.ada.run("character edit", name="Myra")
    await table.gm.run("character kill", character="Myra")
    await table.gm.run("character revive", character="Myra")
    await table.ada.run("item add", name="cup", pool="shit")
    recap = (await table.gm.run("story recap")).text
    assert "**Gained**\n• **Myra**: 2× cup\n**Fallen**" in recap


async def test_the_recap_counts_gifts_and_no_loss_for_what_was_kept_or_repaired(table):
    await table.ada.run("item add", name="charm", pool="shit")
    await table.gm.run("story start-session")
    await table.ada.run("coins add", amount=50)
    await table.ada.run("coins give", amount=20, to="Tobin")
    await table.ada.run("item give", item="rope", to="Tobin")
    await table.ada.pick(await table.gm.run("hit", target="Mira"), "charm")
    await table.gm.run("item repair", item="charm", character="Mira")
    await table.kitbash()
    await table.gm.press(await table.gm.run("story end-encounter"), "Keep")
    recap = (await table.gm.run("story recap")).text
    assert "**Gained**\n• **Mira**: 30 gold\n• **Tobin**: 20 gold and rope\n**Spent**" in recap


async def test_the_recap_follows_a_renamed_thing_and_counts_no_gain_for_a_revival(table):
    await table.gm.run("character kill", character="Mira")
    await table.gm.run("story start-session")
    await table.gm.run("character revive", character="Mira")
    await table.bo.run("item add", name="gem")
    await table.bo.run("item edit", item="gem", name="ruby")
    await table.bo.run("item give", item="ruby", to="Mira")
    await table.ada.run("character edit", name="Myra")
    recap = (await table.gm.run("story recap")).text
    assert "**Gained**\n• **Myra**: ruby\n**Fallen**\n• **Myra**: back in play" in recap
