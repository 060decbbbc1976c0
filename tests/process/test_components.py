"""Context menus, pictures and forms with menus, and how much a card may hold."""

import pytest

from tests.loopback import components
from tests.loopback.errors import ApiError
from tests.loopback.messages import CARD_CHARACTERS, COMPONENTS_V2

pytestmark = pytest.mark.asyncio(loop_scope="module")


def card_with(characters):
    """Its controls have 30 more."""
    option = {"label": "label", "description": "described", "value": "not counted"}
    menu = {"type": 3, "custom_id": "menu", "placeholder": "Pick one…", "options": [option]}
    button = {"type": 2, "custom_id": "button", "label": "Approve"}
    rows = [{"type": 1, "components": [control]} for control in (menu, button)]
    container = {"type": 17, "components": [{"type": 10, "content": "x" * characters}, *rows]}
    return {"flags": COMPONENTS_V2, "components": [container]}


async def test_menus_and_buttons_count_towards_a_cards_characters(shared_table):
    messages, channel = shared_table.fake.messages, shared_table.channel
    full = messages.create(channel, card_with(CARD_CHARACTERS - 30))

    with pytest.raises(ApiError, match="Invalid Form Body"):
        messages.create(channel, card_with(CARD_CHARACTERS - 29))
    with pytest.raises(ApiError, match="Invalid Form Body"):
        messages.edit(full, card_with(CARD_CHARACTERS - 29))


async def test_a_card_whose_menus_would_overfill_it_is_cut_to_fit(shared_table):
    table, gm = shared_table, shared_table.gm
    bags = [f"bag {number} (holds 20)" for number in range(4)]
    things = [f"thing {number} ".ljust(58, "x") for number in range(66)]
    form = await gm.slash("item paste", character="Mira")
    await table.hear(gm.submit(form, {"Things": "\n".join(bags + things)}))

    await table.hear(gm.slash("hit", target="Mira"))

    card = await table.shows("💥 Mira is hit")
    menus = components.of_type(card.components, components.STRING_SELECT)
    labels = [option["label"] for menu in menus for option in menu["options"]]
    assert len(labels) == len(bags + things)
    assert sum(label.endswith("…") for label in labels) == len(things)


async def test_a_right_click_shows_a_members_sheet_with_its_portrait(shared_table):
    table, portrait = shared_table, "https://example.com/tobin.png"
    form = await table.bo.press(await table.page(table.bo, "Sheet"), "Name and notes")
    await table.hear(table.bo.submit(form, {"Portrait": portrait}))

    sheet = await table.hear(table.ada.right_click(table.bo, "Character sheet"))

    assert sheet.ephemeral
    assert sheet.text.startswith("### Tobin")
    assert sheet.message.thumbnails == [portrait]


async def test_a_forms_menu_takes_several_values(shared_table):
    table = shared_table
    for name in ("belt", "fork", "boot"):
        await table.hear(table.gm.slash("item add", name=name, character="Mira"))
    form = await table.ada.press(await table.page(table.ada), "Kitbash")

    await table.hear(table.ada.submit(form, {"Item": "Hook", "Use up": ["belt", "fork"]}))

    assert "**Uses up:** belt and fork" in (await table.shows("🔧 Hook")).text
