"""Every limit on what a table may store or ask for."""

from msgspec import Struct

from bot.rules.basics.refusal import Refusal


class Limit(Struct, frozen=True):
    what: str
    most: int
    least: int = 0

    def require(self, value: int, advice: str = "") -> int:
        if value > self.most:
            raise Refusal(f"{self.what}: the limit is {self.most:,}, and that makes {value:,}. "
                          f"{advice or 'Try a smaller number.'}")  # fmt: skip
        if value < self.least:
            raise Refusal(f"{self.what}: give a number from {self.least:,} to {self.most:,}.")
        return value


NAME = Limit("Characters in a name", 60)
NOTE = Limit("Characters in a note or description", 300)
LINE = Limit("Characters in a line of a stat block", 200)
LIST = Limit("Characters in a list", 4000)
LINK = Limit("Characters in a link", 500)
OPENING = Limit("Characters in an opening line", 600)
DENOMINATION = Limit("Characters in a coin's name", 20)

CAMPAIGNS = Limit("Campaigns in a server", 50)
OWN_CAMPAIGNS = Limit("Campaigns that one member starts in a server", 10)
CHANNELS = Limit("Channels of a campaign", 25)
GMS = Limit("GMs and GM roles of a campaign", 10)
CHARACTERS = Limit("Characters in a campaign", 60)
PLAYERS = Limit("Players in a campaign", 100)

CARRIED = Limit("Things on one character", 200)
GROUND = Limit("Things on the ground", 500)
POOL_SLOTS = Limit("Slots in a pool", 20)
THING_SLOTS = Limit("Slots that one thing fills", 20, least=1)
CONTAINER_SLOTS = Limit("Slots in a container", 20)
NESTING = Limit("Depth of nesting", 6)
ITEM_BONUS = Limit("An item's bonus in Shit & Kit", 3)
COINS = Limit("Coins in one move", 1_000_000, least=1)
DENOMINATIONS = Limit("Kinds of coin on one character", 10)

COMBATANTS = Limit("Combatants and Challenges", 60)
EFFECTS = Limit("Effects on one combatant", 10)
EFFECT_TURNS = Limit("Turns that an effect lasts", 100, least=1)
REQUESTS = Limit("Open requests of one player", 5)
HITS = Limit("Unsettled hits on one character", 10)
CALLS = Limit("Open calls for a roll", 10)
OPENINGS = Limit("Rolls that wait for the GM's ruling (the latest are kept)", 10)
FAVOURITES = Limit("Favourite actions of one character", 5)
RECIPES = Limit("Kitbashes whose terms are remembered (the latest are kept)", 25)

TEMPLATES = Limit("Saved NPCs, Challenges and items", 100)
SCENES = Limit("Prepared encounters", 25)
PLACINGS = Limit("Groups and Challenges in a prepared encounter", 20)
PREPARED_THINGS = Limit("Lines of loot, or of scraps, in a prepared encounter", 30)
ARRIVAL = Limit("The Round of an arrival", 99, least=1)
ACTIONS = Limit("Actions of an NPC or Challenge", 10)
POWERS = Limit("Notes, or triggers, of an NPC or Challenge", 12)
LIBRARY_BYTES = Limit("Bytes of saved entries and prepared encounters", 512 * 1024)

SCORE = Limit("A score", 40)
DIFFICULTY = Limit("A difficulty", 100)
MODIFIER = Limit("A modifier", 20, least=-20)
BENEFITS = Limit("Benefits", 20)
DRAWBACKS = Limit("Drawbacks", 20)
AMOUNT = Limit("Damage, Armor, Effect, points or a total", 999)
ATTRIBUTE = Limit("An attribute", 20)
MO_SCORE = Limit("An MO score", 10)
SHEET_BONUS = Limit("A bonus on a character sheet", 10, least=-10)
GEAR_BONUS = Limit("A piece of gear's bonus", 10)
SPECIALIZATIONS = Limit("Specializations of one character", 10)

COST = Limit("A kitbash's cost in Story Points", 3, least=1)
USES = Limit("A kitbash's uses", 20, least=1)
MATERIALS = Limit("Things that one kitbash uses up", 10)
BUILD_CHECKS = Limit("Checks in a normal build", 5, least=1)
AWARD = Limit("Story Points in one award", 999, least=-999)
YEARS_PASSED = Limit("Years passed in one move", 1_000)
NUDGE_HOURS = Limit("Hours before a nudge", 720)

DICE_EXPRESSION = Limit("Characters in a dice expression", 100)
DICE = Limit("Dice in one expression", 1_000)
DIE_SIDES = Limit("Sides of a die", 1_000, least=1)

CAMPAIGN_BYTES = Limit("Bytes in a campaign that gains or lengthens things", 4 * 1024 * 1024)
# Play adds rolls, turns and cards. A full campaign has room for them, even once it is imported.
IMPORTED_CAMPAIGN_BYTES = Limit("Bytes in an imported campaign", 4608 * 1024)
PLAYED_CAMPAIGN_BYTES = Limit("Bytes in a campaign, with all that play adds", 5 * 1024 * 1024)
IMPORT_BYTES = Limit("Bytes in an imported file", 8 * 1024 * 1024)
IMPORT_VALUES = Limit("Values in an imported file", 400_000)
IMPORTS_WAITING = Limit("Imports and exports waiting their turn", 25)
IMPORTS_OF_ONE = Limit("Imports and exports of one person waiting their turn", 2)
UNDO = Limit("Moves that can be undone", 50)
RECAP = Limit("Entries in a recap (the latest are kept)", 5_000)
