"""Export files, and the samples of each released format, which must always open."""

import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.rules import engine
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import imports, setup
from bot.rules.core import waiting
from bot.rules.games import RULESETS
from bot.store import files
from bot.ui.screens.cards import draw as draw_card
from tests.rules.sandbox import ADA, GM, Sandbox
from tests.sizes import assert_fits

SAMPLES = Path(__file__).with_name("samples") / "format-1"
SAMPLE = (SAMPLES / "shit-and-kit.json").read_text(encoding="utf-8")


def edited(change):
    saved = json.loads(SAMPLE)
    change(saved, {thing["name"]: thing for thing in saved["game"]["characters"][0]["things"]})
    return json.dumps(saved).encode()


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
        (lambda _, t: t["rope"].update(pool="sack"), r"value 'sack'.*things\\\[\d\\\]\.pool"),
        (lambda _, t: t["rope"].update(kind="coins"), r"value 'coins'.*things\\\[\d\\\]\.kind"),
        (lambda saved, _: saved["game"]["house"].update(polite="x"), "Expected bool.*polite"),
        (lambda saved, _: saved["game"]["pending"][4].update(type="death"), r"death.*pending\\\[4"),
        (lambda _, t: t["rope"].update(name="x" * 61), "limit is 60"),
        (lambda saved, _: saved.update(format=3, game=None), "newer Kitbash, in format 3"),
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
        (b"", "isn.t a file that I exported"),
        (b"\x89PNG\r\n\x1a\n\xff", "isn.t a file that I exported"),
        (b"[" * 100_000, "can't import"),
        (b" " * (8 * 2**20 + 1), "limit is 8,388,608"),
    ],
    ids=["cut short", "empty", "a picture", "endless nesting", "oversized"],
)
def test_what_is_no_export_at_all_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        files.read_campaign(content)


def exported_again(content):
    saved = files.read_campaign(content)
    blank = setup.blank(1, 7, GM, saved.name, saved.ruleset)
    return files.write_campaign(replace(blank, game=saved.game, next_id=saved.next_id))


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ({"slots": "big"}, r"Expected int.*things\\\[2\\\]\.part\.slots"),
        ({"armor": 1}, r"unknown field armor.*things\\\[2\\\]\.part"),
        ({"slots": 21}, "rope.*limit is 20"),
        ({"pool": "kit"}, "rope.*only what is usual"),
    ],
)
def test_a_damaged_part_is_refused_with_the_place_and_the_cause(part, cause):
    saved = json.loads(exported_again(SAMPLE.encode()))
    saved["game"]["characters"][0]["things"][2]["part"] = part
    with pytest.raises(Refusal, match=cause):
        files.read_campaign(json.dumps(saved).encode())


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("format", [1, 2])
@given(st.data())
def test_a_file_with_any_one_value_changed_is_refused_or_can_be_drawn(ruleset, format, data):
    content = (SAMPLES / f"{ruleset}.json").read_bytes()
    saved = json.loads(content if format == 1 else exported_again(content))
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
            assert_fits(view.campaign, draw_card(view, subject))
