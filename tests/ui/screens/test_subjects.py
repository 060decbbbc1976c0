"""A suggestion or a control means the one thing that it showed."""


async def choices(who, command, option):
    found = await who.member.autocomplete(who.channel, command, option, "")
    return {one["name"].partition(" · ")[2]: one["value"] for one in found}


async def test_two_rafts_are_suggested_by_owner_and_the_chosen_one_is_changed(table):
    miras = await table.kitbash("Raft")
    await table.ada.run("item give", item="Raft", to="Tobin")
    tobins, miras = miras, await table.kitbash("Raft")
    rafts = await choices(table.gm, "kitbash edit", "item")
    await table.gm.run("kitbash edit", item=rafts["Tobin's, 3 uses left"], uses=1)
    assert ("3 uses left" in miras.text, "1 use left" in tobins.text) == (True, True)
    rafts = await choices(table.gm, "kitbash break", "item")
    await table.gm.run("kitbash break", item=rafts["Tobin's, 1 use left"])
    assert (miras.buttons, tobins.buttons) == (["Use"], [])
    again = table.gm.run("kitbash break", item=rafts["Tobin's, 1 use left"])
    assert "any more" in await table.refuses(again)


async def test_a_dagger_in_hand_and_one_in_a_sack_are_both_suggested(table):
    await table.gm.run("item add", name="sack", holds=2, character="Mira")
    await table.ada.run("item add", name="dagger", inside="sack")
    offered = await table.ada.suggestions("item drop", "item", "dagger")
    assert len(offered) == 2
    packed = (await choices(table.ada, "item drop", "item"))["in sack, Kit"]
    await table.ada.run("item drop", item=packed)
    things = (await table.view()).anyone("Mira").things
    assert [thing.inside for thing in things if thing.name == "dagger"] == [None]


async def test_an_old_clear_the_ground_spares_what_fell_later_and_shows_it(table):
    await table.pack(table.gm, "bone", ground=True)
    ground = await table.gm.run("item ground")
    await table.gm.run("character kill", character="Mira")
    fresh = await table.gm.press(ground, "Clear the ground")
    assert "nothing was cleared" in fresh.text
    assert "dagger" in fresh.text
    assert len((await table.campaign()).game.ground) == 5
    await table.gm.press(fresh, "Clear the ground")
    assert (await table.campaign()).game.ground == ()


async def test_effects_are_seen_and_removed_between_fights(adventure):
    ada, gm = adventure.ada, adventure.gm
    gate = await gm.run("challenge add", name="Gate", challenge_points=5)
    await gm.run("initiative effect", name="burning", who="Gate")
    await ada.run("initiative effect", name="poisoned")
    assert "burning" in gate.text
    assert "poisoned" in (await ada.run("character show")).text
    assert await ada.suggestions("initiative effect", "name") == ["poisoned", "burning"]
    await ada.run("initiative effect", name="poisoned", remove=True)
    assert "poisoned" not in (await ada.run("character show")).text


async def test_keep_offers_what_is_left_once_some_have_been_kept(table):
    hook, raft = await table.kitbash("hook"), await table.kitbash("raft")
    ending = await table.gm.run("story end-encounter")
    await table.gm.pick(ending, "hook")
    fresh = await table.gm.press(ending, "Keep")
    assert "nothing was kept.\nStill to keep: **raft**" in fresh.text
    await table.gm.press(fresh, "Keep")
    assert hook.buttons == raft.buttons == ["Use"]
    assert "no longer there" in await table.refuses(table.gm.press(ending, "Keep"))
