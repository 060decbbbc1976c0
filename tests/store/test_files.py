"""Export files, and the samples of each released format, which must always open."""

import json
import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import engine
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import consistency, imports, setup
from bot.rules.core import waiting
from bot.rules.games import RULESETS
from bot.store import files
from bot.ui.path import replies
from bot.ui.screens.catalogue import CATALOGUE
from tests.rules.sandbox import ADA, GM, Sandbox
from tests.sizes import assert_fits
from tests.store.shelf import opened

SAMPLES = Path(__file__).with_name("samples") / "format-1"
SAMPLE = (SAMPLES / "shit-and-kit.json").read_text(encoding="utf-8")


def edited(change):
    saved = json.loads(SAMPLE)
    change(saved, {thing["name"]: thing for thing in saved["game"]["characters"][0]["things"]})
    return json.dumps(saved).encode()


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_format_1_database_and_export_open_whole(tmp_path, ruleset):
    content = (SAMPLES / f"{ruleset}.json").read_bytes()
    shutil.copy(SAMPLES / f"{ruleset}.sqlite", tmp_path / "kitbash.db")
    async with opened(f"sqlite:///{tmp_path}/kitbash.db") as shelf:
        view = await shelf.view()
        consistency.check(view)
        assert files.read_campaign(content).game == view.game
        assert (
            json.loads(files.write_campaign(view.campaign))["game"] == json.loads(content)["game"]
        )
        assert "**Tower** begins" in (await shelf.store.history.page(view, 999))[0].text
        while (await shelf.view()).game.characters:
            await shelf.undo()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_format_1_character_opens_in_its_own_game_only(ruleset):
    saved = files.read_character((SAMPLES / f"{ruleset}-character.json").read_bytes())
    for playing in RULESETS:
        box = Sandbox(playing, party=())
        if playing == ruleset:
            box.do(GM, imports.add_character, saved.ruleset, saved.character)
            assert sorted(box.carried("Mira")) == sorted(t.name for t in saved.character.things)
        else:
            assert "another game" in box.refused(
                ADA, imports.add_character, saved.ruleset, saved.character
            )


@pytest.mark.parametrize(
    "saved_again",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        json.dumps(json.loads(SAMPLE, parse_int=float)).encode(),
        json.dumps(json.loads(SAMPLE), sort_keys=True, indent="\t").encode(),
        unicodedata.normalize("NFD", SAMPLE).replace('"rope"', '" rope "').encode(),
        SAMPLE.replace('"points": 5', '"points": "5"')
        .replace('"slots": 2', '"slots": 2.0')
        .encode(),
    ],
    ids=[
        "BOM and CRLF",
        "UTF-16",
        "numbers as doubles",
        "sorted, with tabs",
        "loose text",
        "loose numbers",
    ],
)
def test_a_file_saved_again_by_an_editor_loads_the_same(saved_again):
    assert files.read_campaign(saved_again) == files.read_campaign(SAMPLE.encode())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, t: t["sack"].update(inside=t["sack"]["id"]), "Mira.*sack.*inside itself"),
        (lambda _, t: t["sack"].update(inside=t["pouch"]["id"]), "inside itself, by way of"),
        (lambda _, t: t["rope"].update(id=t["sack"]["id"]), "more than one thing has the id"),
        (lambda _, t: t["rope"].update(slots=9), "too much is carried"),
        (lambda _, t: t["rope"].update(bonus="big"), r"Expected int.*things\\\[\d\\\].bonus"),
        (lambda _, t: t["rope"].update(colour="red"), "unknown field colour"),
        (lambda _, t: t["rope"].update(name="x" * 61), "limit is 60"),
        (lambda saved, _: saved.update(format=2, game=None), "newer Kitbash, in format 2"),
        (lambda saved, _: saved.update(ruleset="chess"), "isn't a game I know"),
        (lambda saved, _: saved.update(ruleset="open-adventure"), "sheet is of another game"),
        (lambda saved, _: saved.pop("game"), "missing required field game"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place_and_the_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        files.read_campaign(edited(change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE[:400].encode(), r"line \d+ column"),
        (b"", "line 1"),
        (b"\x89PNG\r\n\x1a\n\xff", "can't import"),
        (b"[" * 100_000, "can't import"),
        (b" " * (8 * 2**20 + 1), "limit is 8,388,608"),
    ],
    ids=["cut short", "empty", "a picture", "endless nesting", "oversized"],
)
def test_what_is_no_export_at_all_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        files.read_campaign(content)


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("ruleset", RULESETS)
@given(st.data())
def test_a_file_with_any_one_value_changed_is_refused_or_can_be_drawn(ruleset, data):
    saved = json.loads((SAMPLES / f"{ruleset}.json").read_bytes())
    places = list(places_in(saved["game"]))
    for _ in range(10):
        parent, key = places[data.draw(st.integers(0, len(places) - 1))]
        original = parent[key]
        parent[key] = data.draw(
            st.sampled_from([0, -1, 1, 7, 10**30, "", "\ud800", "x" * 999, None, [], {}])
        )
        content, parent[key] = json.dumps(saved).encode(), original
        try:
            file = files.read_campaign(content)
        except Refusal:
            continue
        blank = setup.blank(1, 7, GM, file.name, file.ruleset)
        result = engine.apply(
            blank, GM, None, 1, lambda m, f=file: imports.resume_campaign(m, f.game, f.next_id)
        )
        view = engine.view_of(result.campaign, GM)
        for subject in waiting.cards(view.game).values():
            assert_fits(view.campaign, replies.draw_card(CATALOGUE, view, subject))
