"""Takes the manual's pictures from the demo: `python -m tests.browser.screenshots`."""

import io

from PIL import Image

from tests.browser.page import demo
from tests.manual import DOCS

TALL_PHONE = {"width": 430, "height": 1200}
GAP = 12
SHADOW = 12  # of the closed side bar


def shot(table, saying=""):
    message = table.message(saying)
    message.evaluate("element => element.scrollIntoView({block: 'center'})")
    table.page.mouse.move(0, 0)
    table.settled()
    picture = Image.open(io.BytesIO(message.screenshot())).convert("RGB")
    return picture.crop((SHADOW, 0, picture.width, picture.height - 1))


def save(name, *columns):
    """Columns of messages, side by side."""
    width = columns[0][0].width
    height = max(sum(one.height + GAP for one in column) for column in columns) + GAP
    background = columns[0][0].getpixel((width - 2, 2))
    sheet = Image.new("RGB", (width * len(columns), height), background)
    for index, column in enumerate(columns):
        top = GAP
        for one in column:
            sheet.paste(one, (index * width, top))
            top += one.height + GAP
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(DOCS / "images" / name, optimize=True)


def kitbash(table):
    requested = shot(table.press("2 points"), "Kitbash requested")
    offered = shot(table.press("Approve").sit_as("Bo"), "Offered")
    building = shot(table.press("Roll"), "Building")
    ready = shot(table.sit_as("Gwen").press("Work until done"), "Ready ·")
    save("kitbash.png", [requested], [offered], [building, ready])


def pages(table):
    players = shot(table.sit_as("Bo").run("table"))
    thing = shot(table.pick("hatchet"))
    gms = shot(table.sit_as("Gwen").run("table"))
    save("table.png", [players, thing], [gms, shot(table.press("Call a roll"))])


def carrying(table):
    table.run("item add", name="satchel", holds=3, character="Mira")
    table.sit_as("Ada").run("item move", item="book of knots", inside="satchel")
    sheet = shot(table.run("item add", name="lucky tooth", pool="shit").run("character show"))
    panel = shot(table.run("roll", reason="picking the lock", using="dagger"))
    result = shot(table.press("Roll"))
    hit = shot(table.sit_as("Gwen").run("hit", target="Mira", reason="a dart"), "Die instead")
    table.sit_as("Ada").pick("lucky tooth").sit_as("Gwen")
    save("shit-and-kit.png", [sheet], [panel], [result, hit])


def turns(table):
    table.run("initiative add", name="Eel", score=6, count=2)
    table.run("initiative add", name="Kraken", score=9, hidden=True).run("initiative start")
    table.run("initiative effect", name="soaked", who="Tobin", turns=2).press("End turn")
    save("turns.png", [shot(table, "a Round"), shot(table)], [shot(table.run("initiative show"))])


def open_adventure(table):
    table.run("campaign unlink").run("campaign start", name="Troll Bridge", ruleset="open")
    table.sit_as("Ada").run("character create", name="Oswin").press("Quick start")
    sheet = shot(table.run("character show"))
    table.sit_as("Gwen").run("challenge add", name="Towering Cliff")
    table.sit_as("Ada").press("Climb (5)").press("Roll")
    save("open-adventure.png", [sheet], [shot(table, "Climb (5)"), shot(table, "Oswin rolls")])


def prep(table):
    stat_block = shot(table.sit_as("Gwen").run("lookup", name="Troll"))
    table.run("prep add", encounter="The bridge", name="Troll", count=2).press("Opening and loot…")
    words = {"Opening line": "The planks groan.", "Loot": "18 gold", "Scraps": "frayed rope"}
    prepared = shot(table.fill(words))
    table.press("Start").run("table").pick("Troll 1")
    save(
        "prep.png",
        [stat_block],
        [prepared],
        [shot(table.press("Act")), shot(table.press("Club"), "uses Club")],
    )


if __name__ == "__main__":
    (DOCS / "images").mkdir(exist_ok=True)
    with demo(TALL_PHONE) as table:
        for scene in (kitbash, pages, carrying, turns, open_adventure, prep):
            scene(table)
