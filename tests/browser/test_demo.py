import webbrowser

import pytest
import simcord.preview
from click.testing import CliRunner
from playwright.sync_api import expect

from bot.cli import main
from bot.rules.basics import marks
from bot.rules.games import RULESETS
from tests.browser.page import CHROMIUM, PHONE, demo


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The addresses that a browser was asked to open. None really is."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def printed(*options, charset="utf-8"):
    result = CliRunner(charset).invoke(main, ["demo", *options], catch_exceptions=False)
    return result.output


@pytest.mark.parametrize("game", RULESETS)
def test_the_opening_scene_is_printed_from_request_to_falling_apart(game, opened):
    scene = printed("--print", "--game", game)
    assert f"a game of {marks.shown(RULESETS[game].title)}" in scene
    stages = ["Kitbash requested", "Offered", "Building", "Ready ·", "falls apart", "Round 1"]
    assert sorted(stages, key=scene.index) == stages
    assert "┆" not in scene, "something in the scene was refused"
    assert not opened


def test_the_scene_survives_a_console_without_its_symbols():
    scene = printed("--print", charset="cp1252")
    for line in ("gold 0 -> 120", "Mira: -dagger", "3× dagger", "  | Grappling hook", "| > Mira"):
        assert line in scene
    assert "?" not in scene


def test_the_table_opens_in_the_browser(opened, monkeypatch):
    async def at_once(_preview):
        pass

    monkeypatch.setattr(simcord.preview.Preview, "wait_closed", at_once)
    scene = printed()
    [address] = opened
    assert f"  {address}\n" in scene


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
def test_a_kitbash_from_request_to_item_in_a_phones_browser():
    with demo(PHONE) as table:
        table.sit_as("Ada").run("kitbash request", item="Snorkel", materials="a reed")
        table.sit_as("Gwen").press("2 uses").press("Approve")
        table.sit_as("Ada").press("Roll")
        table.sit_as("Gwen").press("Work until done")
        expect(table.message("Ready · carried by Mira")).to_contain_text("2 uses left")
