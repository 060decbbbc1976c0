"""The kitbash form, what the table remembers, and what follows a Critical Failure."""

from bot.demo.people import text_of


def options_of(form):
    (menu,) = [
        one["component"] for one in form.result.modal["components"] if one["label"] == "Use up"
    ]
    return {one["label"]: one["value"] for one in menu["options"]}


async def test_the_form_uses_up_what_is_carried_and_what_lies_about(table):
    await table.pack(table.gm, "2x plank\n9 gold", ground=True)
    form = await table.ada.at_table("Kitbash")
    offered = options_of(form)
    assert list(offered) == ["plank", "belt", "dagger", "torch", "rope"]
    await table.ada.fill(form, {"Item": "raft", "Use up": [offered["plank"], offered["rope"]]})
    card = table.latest("Approve")
    assert "from: plank and rope" in text_of(card)
    await table.ada.pick(await table.ada.press(card, "More…"), "plank", "another plank", "rope")
    await table.gm.press(card, "Approve")
    table.dice = [1]
    await table.ada.press(card, "Roll")
    view = await table.view()
    assert [thing.name for thing in view.game.ground] == ["9 gold"]
    assert "rope" not in [thing.name for thing in view.anyone("Mira").things]


async def test_a_refused_form_opens_again_with_its_picks(table):
    form = await table.ada.at_table("Kitbash")
    refusal = await table.ada.fill(form, {"Item": " ", "Use up": [options_of(form)["rope"]]})
    await table.ada.fill(await table.ada.press(refusal, "Edit and try again"), {"Item": "lasso"})
    assert "**Uses up:** rope" in text_of(table.latest("Approve"))


async def test_the_same_item_starts_from_the_last_terms_and_a_broken_one_is_rigged_again(table):
    card = await table.ada.run("kitbash request", item="Hook", materials="wire")
    await table.gm.follow(card, "2 points", "1 use", "Difficulty: d4 (easy)", "Approve")
    table.dice = [1]
    await table.ada.press(card, "Roll")
    await table.gm.press(card, "Work until done")
    assert "Use Hook" in (await table.ada.run("kitbash list")).buttons
    table.dice = [1]
    spent = await table.ada.follow(await table.ada.run("character show"), "Use Hook", "Roll")

    again = await table.bo.fill(await table.bo.press(spent, "Rig it again"), {"Item": "the hook"})
    assert "**Tobin** rigs it from: wire" in again.text
    assert "2 Story Points, 1 use, d4 (easy)**\n-# The terms agreed last time" in again.text
    await table.gm.press(again, "1 point")
    assert "Last time: 2 Story Points" in again.text


async def test_terms_that_were_undone_are_not_remembered(table):
    await table.kitbash()
    for _ in range(2):
        await table.undo()
    again = await table.bo.run("kitbash request", item="hook", materials="wire")
    assert "last time" not in again.text.lower()


async def test_after_a_critical_failure_the_gm_names_a_side_effect_or_lands_a_hit(table):
    await table.kitbash()
    table.dice = [20]
    broke = await table.ada.run("roll", die="d20", using="hook")
    assert broke.buttons == ["Side effect…", "Land a hit", "Rig it again"]
    late = await table.gm.at_table("hook broke")
    await table.gm.fill(
        await table.gm.press(broke, "Side effect…"), {"What else goes wrong?": "It rings"}
    )
    assert "As **hook** fails: It rings" in broke.text
    assert "may name" not in broke.text
    assert broke.buttons == ["Rig it again"]
    assert "already settled" in await table.refuses(table.gm.press(late, "Land a hit"))
    await table.undo()
    await table.gm.press(late, "Land a hit")
    assert "Mira is hit (hook)" in text_of(table.latest("Die instead"))


async def test_where_hits_have_an_amount_a_mishap_does_what_the_roll_missed_by(adventure):
    await adventure.kitbash(dice=[5])
    adventure.dice = [1]
    broke = await adventure.ada.run("check", attribute="strength", difficulty="4", using="hook")
    await adventure.gm.press(broke, "Land a hit of 3")
    assert "Body Points 8 → 5" in broke.text


async def test_rigging_again_picks_the_same_scraps_and_claims_none_that_are_gone(table):
    await table.pack(table.gm, "dagger", ground=True)
    form = await table.ada.at_table("Kitbash")
    own = [
        one.id
        for one in (await table.view()).anyone("Mira").things
        if one.name in ("rope", "dagger")
    ]
    await table.ada.fill(form, {"Item": "hook", "Use up": [*map(str, own)]})
    card = table.latest("Approve")
    await table.gm.press(card, "Approve")
    table.dice = [1]
    await table.ada.press(card, "Roll")
    await table.gm.press(card, "Work until done")
    await table.gm.run("kitbash break", item="hook")
    again = await table.ada.fill(await table.ada.press(card, "Rig it again"), {})
    assert "rigs it from: dagger\n**Uses up:** dagger" in again.text
