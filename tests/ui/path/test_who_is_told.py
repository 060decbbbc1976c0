"""Whoever a move concerns hears of it, and a secret reaches nobody else."""

from bot.demo.people import text_of


def public(table):
    return "\n".join(map(text_of, table.messages()))


async def offer(table, **options):
    card = await table.ada.run("kitbash request", item="hook", materials="scraps", **options)
    await table.gm.press(card, "Approve")
    return card


async def looks(table, notice, label, *, reader, stranger):
    """What the button shows its reader, having refused a stranger."""
    assert "not for you" in await table.refuses(stranger.press(notice, label))
    seen = await reader.press(notice, label)
    assert seen.private
    return seen.text


async def test_the_table_sees_who_paid_for_a_build_and_what_it_used_up(table):
    card = await offer(table, consumes="rope")
    await table.bo.press(card, "Chip in")
    assert f"{table.bo.mention} pays 1 of their 5" in card.text
    table.dice = [6]
    await table.ada.press(card, "Roll")
    assert f"{table.bo.mention}: Story Points 5 → 4 · by {table.ada.mention}" in public(table)
    assert "uses up **rope**" in public(table)
    await table.ada.press(card, "Spend 1 point")
    assert f"{table.ada.mention}: Story Points 5 → 4" in text_of(table.latest())


async def test_a_gms_press_that_takes_a_players_point_says_so(table):
    card = await offer(table)
    table.dice = [6]
    for label, change in (("Roll", "5 → 4"), ("Spend 1 point", "4 → 3")):
        await table.gm.press(card, label)
        receipt = f"{table.ada.mention}: Story Points {change} · by {table.gm.mention}"
        assert receipt in text_of(table.latest())


async def test_a_gms_withdrawal_is_announced_as_the_gms_and_pings_the_player(table):
    card = await offer(table)
    earlier = len(table.pings())
    await table.gm.follow(card, "More…", "Withdraw")
    assert "The GM withdraws **Mira**'s request" in text_of(table.latest())
    assert table.pings()[earlier:] == [table.ada.member.id]


async def test_a_repriced_offer_goes_back_to_the_gm_and_the_table_is_told(table):
    card = await offer(table)
    await table.bo.press(card, "Chip in")
    earlier = len(table.pings())
    await table.gm.follow(card, "More…", "Reprice")
    assert "takes back the offer" in text_of(table.latest())
    assert table.pings()[earlier:] == [table.ada.member.id, table.bo.member.id]
    await table.gm.press(card, "2 points")
    await table.gm.press(card, "Approve")
    assert f"{table.ada.mention} pays 2 of their 5" in card.text


async def test_a_repairs_price_says_how_to_pay_it(table):
    await table.ada.run("item add", name="charm", pool="shit")
    await table.ada.pick(await table.gm.run("hit", target="Mira"), "charm")
    form = await table.gm.press(await table.ada.run("item repair", item="charm"), "Name a price")
    await table.gm.fill(form, {"Cost or procedure": "5 gold"})
    assert "Pay it in coins or in the story" in text_of(table.latest())
    assert "next step is on the card" not in public(table)


async def test_a_hidden_challenge_that_times_out_on_a_players_press_reaches_the_gm(adventure):
    table = adventure
    await table.gm.run("challenge add", name="Fuse", challenge_points=5, timed=1, hidden=True)
    table.dice = [5, 2]
    await table.gm.run("initiative start")
    await table.ada.run("initiative next")
    earlier = len(table.pings())
    notice = await table.bo.run("initiative next")
    assert table.gm.member.id in table.pings()[earlier:]
    assert "Fuse" not in notice.text + public(table)
    seen = await looks(table, notice, "Look", reader=table.gm, stranger=table.bo)
    assert "Time is up: **Fuse** is failed" in seen


async def test_a_hidden_challenge_that_a_player_overcomes_reaches_the_gm(adventure):
    table = adventure
    await table.gm.run("challenge add", name="Trap", challenge_points=2, hidden=True)
    await table.gm.run(
        "call", difficulty="3", attribute="strength", against="Trap", character="Mira"
    )
    table.dice = [7]
    notice = await table.ada.press(table.latest("Roll"), "Roll")
    assert table.pings()[-1] == table.gm.member.id
    assert "Trap" not in notice.text + public(table)
    seen = await looks(table, notice, "Look", reader=table.gm, stranger=table.ada)
    assert "**Trap** is overcome" in seen


async def test_a_players_secret_dice_can_be_looked_at_by_a_gm(table):
    table.dice = [87]
    await table.ada.run("dice", expression="d100", secret=True)
    notice = table.latest(saying="rolls dice in secret")
    assert "**87**" not in public(table)
    assert "**87**" in await looks(table, notice, "Look (GM)", reader=table.gm, stranger=table.bo)


async def test_a_gms_secret_dice_leave_no_trace_for_the_players(table):
    before = public(table)
    table.dice = [87]
    assert (await table.gm.run("dice", expression="d100", secret=True)).private
    assert public(table) == before


async def test_a_strike_on_a_secret_roll_reaches_its_player(table):
    table.dice = [4]
    await table.ada.run("roll", die="d6", using="rope", secret=True)
    await table.gm.pick(await table.gm.press(table.latest("Look (GM)"), "Look (GM)"), "rope")
    assert table.pings() == [table.ada.member.id]
    seen = await looks(table, table.latest("Look"), "Look", reader=table.ada, stranger=table.bo)
    assert "strikes **rope** from **Mira**'s roll: **Failure**" in seen
    assert "Failure" not in public(table)


async def test_a_finished_build_asks_for_no_next_step(table):
    await table.kitbash()
    assert "next step" not in text_of(table.latest(saying="finishes **hook**"))


async def test_a_look_at_a_secret_that_was_undone_says_so(table):
    table.dice = [4]
    await table.ada.run("roll", die="d6", secret=True)
    notice = table.latest("Look (GM)")
    await table.gm.press(await table.gm.run("undo"), "Undo")
    assert (await table.gm.press(notice, "Look (GM)")).text.startswith("(undone)")


async def test_editing_a_wounded_group_gives_each_members_points_in_private(adventure):
    gm = adventure.gm
    await gm.run("initiative add", name="Troll", score=4, count=2, challenge_points=9, armor=0)
    await gm.run("hit", target="Troll 1", amount=4)
    edited = await gm.run("challenge edit", challenge="Troll", defense="7", armor=2)
    assert edited.private
    assert "**Troll 1** now has 5 Challenge Points, Defense 7, Body Armor 2" in edited.text
    assert "**Troll 2** now has 9 Challenge Points" in edited.text
    assert "Defense" not in (await adventure.ada.run("log")).text


async def test_the_turn_of_the_unconscious_pings_the_gm_instead(adventure):
    table = adventure
    table.dice = [2, 5, 1]
    await table.gm.run("initiative start")
    await table.gm.run("hit", target="Mira", amount=20)
    await table.gm.run("heal", target="Mira", stabilise=True)
    earlier = len(table.pings())
    assert "**Mira**'s turn" in (await table.bo.run("initiative next")).text
    assert table.pings()[earlier:] == [table.gm.member.id]
