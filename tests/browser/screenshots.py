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
    requested = shot(table.press("2 points").pick("Decent tools"), "Kitbash requested")
    offered = shot(table.press("Approve").sit_as("Bo"), "Offered")
    building = shot(table.press("Roll"), "Building")
    ready = shot(table.sit_as("Gwen").press("Work until done"), "Ready ·")
    save("kitbash.png", [requested], [offered], [building, ready])


def carrying(table):
    table.run("item add", name="satchel", holds=3, character="Mira")
    table.sit_as("Ada").run("item move", item="book of knots", inside="satchel")
    sheet = shot(table.run("item add", name="lucky tooth", pool="shit").run("character show"))
    panel = shot(table.run("roll", reason="picking the lock", using="dagger"))
    result = shot(table.press("Roll"))
    hit = shot(table.sit_as("Gwen").run("hit", target="Mira", reason="a dart"))
    table.sit_as("Ada").pick("lucky tooth").sit_as("Gwen")
    save("shit-and-kit.png", [sheet], [panel], [result, hit])


def turns(table):
    table.run("initiative add", name="Eel", score=6, count=2)
    table.run("initiative add", name="Kraken", score=9, hidden=True).run("initiative start")
    table.run("initiative effect", name="soaked", who="Tobin", turns=2).press("End turn")
    save("turns.png", [shot(table, "a Round"), shot(table)], [shot(table.run("initiative show"))])


def open_adventure(table):
    table.run("campaign unlink").run("campaign start", name="Troll Bridge", ruleset="open")
    table.sit_as("Ada").run("character create", name="Oswin").press("Edit attributes")
    table.fill({"Body": "3 3 3", "Mind": "2 1 3", "Spirit": "3 1 1", "MO and its": "Warrior 1"})
    table.press("Add gear").fill({"Things": "greataxe (effect 4)\nmail (armor 2)\n25 gold"})
    sheet = shot(table.run("character show"))
    table.sit_as("Gwen").run("challenge add", name="Barred gate", challenge_points=30, defense=3)
    table.sit_as("Ada").run("check", attribute="strength", using="greataxe", against="Barred gate")
    save("open-adventure.png", [sheet], [shot(table, "Challenge ·"), shot(table)])


if __name__ == "__main__":
    (DOCS / "images").mkdir(exist_ok=True)
    with demo(TALL_PHONE) as table:
        for scene in (kitbash, carrying, turns, open_adventure):
            scene(table)
