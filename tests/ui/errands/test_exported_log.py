"""A campaign's log goes out in its export, and comes back with it."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.rules.basics.limits import Limit
from bot.store import files, logbook


async def export(table, gm=None):
    gm = gm or table.gm
    reply = await gm.run("campaign export")
    return reply.text, json.loads(table.attached(reply))


async def bring_in(table, saved):
    channel = table.server.create_text_channel("other")
    file = ("tower.json", json.dumps(saved).encode())
    return channel, await table.gm.at(channel).run("campaign import", file=file)


def journal(table):
    with closing(sqlite3.connect(table.database)) as connection:
        return str(connection.execute("SELECT * FROM journal").fetchall())


def one_line(**line):
    return [{"at": 1, "lines": [{"topic": "story", "text": "Once"} | line]}]


async def test_recaps_and_pages_of_the_log_come_back(table):
    for name in ("cup", "[rope](https://example.com/a)"):
        await table.gm.run("story start-session")
        await table.ada.run("item add", name=name)
    await table.ada.run("coins add", amount=7)
    await table.undo()
    for _ in range(12):
        await table.gm.run("points award", amount=1)
    said, saved = await export(table)
    assert "whole log" in said

    other, _ = await bring_in(table, saved)

    gm = table.gm.at(other)
    for session in (0, 1):
        old, new = [await one.run("story recap", session=session) for one in (table.gm, gm)]
        assert (new.text, table.attached(new)) == (old.text, table.attached(old))
    log = await gm.run("log")
    assert "as the imported file told it" in log.text
    await gm.press(log, "Older")
    assert "(undone)" in log.text
    await gm.press(log, "Newer")
    assert "as the imported file told it" in log.text
    assert "cup" in (await gm.run("log", character="Mira", kind="gained")).text
    assert (await export(table, gm))[1]["log"][:-1] == saved["log"]


async def test_a_secret_keeps_its_audience(table):
    table.dice = [3]
    await table.ada.run("roll", die="d6", secret=True, reason="xyzzy")
    other, _ = await bring_in(table, (await export(table))[1])

    logs = [await one.at(other).run("log") for one in (table.gm, table.ada, table.bo)]
    assert ["xyzzy" in log.text for log in logs] == [True, True, False]
    assert b"xyzzy" not in table.attached(await table.gm.at(other).run("story recap"))


async def test_somebody_who_is_only_in_the_log_can_be_erased_and_deleting_takes_the_rest(table):
    cy = table.guest("Cy")
    table.dice = [3]
    await cy.run("dice", expression="d6", reason="xyzzy")
    other, _ = await bring_in(table, (await export(table))[1])
    assert journal(table).count("xyzzy") == 2

    question = await cy.press(await cy.run("privacy"), "Erase me")
    assert "2 campaigns" in (await cy.press(question, "Erase everything")).text
    assert "xyzzy" not in journal(table)
    assert str(cy.member.id) not in journal(table)

    for gm in (table.gm, table.gm.at(other)):
        await gm.press(await gm.run("campaign delete"), "Delete")
    assert journal(table) == "[]"


@pytest.mark.parametrize(
    ("module", "name", "most"),
    [
        (logbook, "LINES", Limit("Lines", 8)),
        (files, "_WRITTEN_BYTES", None),
        (files, "_WRITTEN_VALUES", None),
    ],
)
async def test_a_log_that_doesnt_fit_keeps_its_newest_lines(table, monkeypatch, module, name, most):
    table.dice = [3] * 6
    for number in range(6):
        await table.ada.run("dice", expression="d6", reason=f"throw {number}")
    _, whole = await export(table)
    compact = json.dumps(whole, separators=(",", ":"))
    sizes = {
        "_WRITTEN_BYTES": len(compact.encode()) - 500,
        "_WRITTEN_VALUES": list(files.token_lengths(compact)).count(1) - 9,
    }
    monkeypatch.setattr(module, name, most or sizes[name])
    monkeypatch.setattr(logbook, "_MOVES_AT_ONCE", 2)

    said, saved = await export(table)
    other, _ = await bring_in(table, saved)

    assert "older lines were left out" in said
    recap = await table.gm.at(other).run("story recap")
    assert "what came before isn't here" in recap.text
    assert b"throw 5" in table.attached(recap)
    assert b"begins, a game of" not in table.attached(recap)


async def test_an_edited_line_can_hold_no_link_and_nothing_unseen(table):
    text = "[free]\x01\x03(https:\x01\x03//example.com/x) a\x00\u202e\ud800b"
    other, _ = await bring_in(table, (await export(table))[1] | {"log": one_line(text=text)})

    shown = (await table.gm.at(other).run("log")).text
    assert r"[free]\(https:\/\/example.com\/x) ab" in shown


async def test_a_bad_log_is_refused_with_its_cause(table):
    _, saved = await export(table)
    crowd = "".join(f"<@{id}>" for id in range(2, 1100))
    for log, cause in [
        (one_line(topic="gossip"), "gossip"),
        (one_line(audience=2**63), "An id in the log"),
        (one_line(people=[-1]), "An id in the log"),
        (one_line(text="\x01" + "9" * 5000), "Digits in an id"),
        (one_line(text="<@\x01\x03" + "9" * 5000), "Digits in an id"),
        (one_line(text="x" * 20_001), "Characters in a line"),
        (one_line(text=crowd), "People in an imported log"),
        (one_line(amount=2**63), "amount"),
        ([one_line()[0] | {"at": 2**40}], ".at"),
        (one_line() * 20_001, "Lines in an imported log"),
    ]:
        _, reply = await bring_in(table, saved | {"log": log})
        assert "nothing was changed" in reply.text
        assert cause in reply.text


async def test_an_imported_log_counts_against_the_servers_budget(table):
    _, saved = await export(table)
    table.bot.store._budget._most = 200_000
    table.bot.store._budget._accounts.clear()

    _, reply = await bring_in(table, saved | {"log": one_line() * 1000})
    assert "storage budget" in reply.text
    assert "carries on" in (await bring_in(table, saved))[1].text
