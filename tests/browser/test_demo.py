import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from bot.cli import main
from tests.browser.page import CHROMIUM, PHONE, demo


def test_the_opening_scene_is_printed_from_request_to_falling_apart():
    scene = CliRunner().invoke(main, ["demo", "--print"], catch_exceptions=False).output
    stages = ["Kitbash requested", "Offered", "Building", "Ready", "falls apart", "Round 1"]
    assert sorted(stages, key=scene.index) == stages
    assert "┆" not in scene, "something in the scene was refused"


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
def test_a_kitbash_from_request_to_item_in_a_phones_browser():
    with demo(PHONE) as table:
        table.sit_as("Ada").run("kitbash request", item="Snorkel", materials="a reed")
        table.sit_as("Gwen").press("2 uses").press("Approve")
        table.sit_as("Ada").press("Roll")
        table.sit_as("Gwen").press("Work until done")
        expect(table.message("Ready · carried by Mira")).to_contain_text("2 uses left")
