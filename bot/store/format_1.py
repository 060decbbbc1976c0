"""Reads what Kitbash 0.1.0 stored and exported. Nothing else knows of format 1.

That format had both games' fields on each shared record. Here the campaign's own game gets its
fields as a `part`, and the other's are dropped. A file may have been edited by hand, so whatever
has an unexpected shape is left as it is, for the decoder to refuse with its place.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Connection, bindparam, column, table

from bot.rules.basics import marks

Json = dict[str, Any]

_SHIT_AND_KIT, _OPEN_ADVENTURE = "shit-and-kit", "open-adventure"
_BOLD = r"\*\*(?:\\.|[^*\\])+\*\*"
_SWITCHES = ("trust_players", "kit_helps_shit", "polite")

# Each game's fields, with the defaults that a part must leave out.
_ITEM: Json = {"pool": "kit", "kind": "item", "slots": 1, "goes_first": False}
_GEAR: Json = {"effect": 0, "armor": 0, "armor_type": "body"}
_ATTACK: Json = {"aspect": None, "effect": 0}
_IMPACT: Json = {"effect": 0}
_AFTERMATH: Json = {"dealt": 0, "paid": False, "closed": False, "purpose": ""}
_REACTIONS: Json = {"reactions": {}}
_CHALLENGE: Json = {
    "points": 0,
    "full_points": 0,
    "defenses": {},
    "armor": {},
    "resists": [],
    "immune": [],
    "escalating": 0,
    "rounds_left": None,
}


def convert_document(document: bytes) -> bytes:
    campaign = msgspec.json.decode(document)
    campaign["setup"] = setup = campaign.pop("table")
    converter = _Converter(setup["ruleset"])
    converter.game(campaign["game"])
    for panel in _under(setup, "panels"):
        converter.intent(panel)
    return msgspec.json.encode(campaign)


def convert_file(file: Json) -> None:
    """Converts an exported campaign or character, in place."""
    converter = _Converter(file["ruleset"])
    for game in _under(file, "game"):
        converter.game(game)
    for character in _under(file, "character"):
        converter.character(character, "$.character")


def convert_journal(connection: Connection, campaign: int, ruleset: str) -> None:
    """Format 1 kept finished sentences, so their names and figures are found in them, this once."""
    columns = ("campaign", "revision", "position", "character", "people", "topic", "text")
    numbers = [column(name, BigInteger) for name in (*columns[:4], "amount")]
    journal = table("journal", *numbers, *map(column, (*columns[4:], "small_print")))
    keys = journal.c.revision, journal.c.position
    rows = journal.select().where(journal.c.campaign == campaign, journal.c.text != "")
    lines = _Lines(ruleset)
    converted = [lines.convert(row) for row in connection.execute(rows.order_by(*keys))]
    one_row = journal.update().where(
        journal.c.campaign == campaign,
        keys[0] == bindparam("of_revision"),
        keys[1] == bindparam("at_position"),
    )
    if converted:
        connection.execute(one_row, converted)


def reword(fault: str) -> str:
    """A fault in a converted file, with its place as the file itself has it."""
    for now, then in {"part": "", "any_purse": ".any_pool", "detail": ".specialization"}.items():
        fault = re.sub(rf"\.{now}\b", then, fault)
    return fault


class _Lines:
    """A name is taken for a character's only in a line that was recorded as their player's."""

    def __init__(self, ruleset: str) -> None:
        self._terms = ruleset == _SHIT_AND_KIT
        self._characters: dict[tuple[str, str], int] = {}  # by their player and their name

    def convert(self, row: Any) -> Json:
        players = re.findall("[0-9]+", row.people)
        if row.character and players and row.topic == "characters":
            renamed = re.findall(rf"is now called ({_BOLD})", row.text)
            for name in (*re.findall(rf"^{_BOLD}", row.text), *renamed):
                self._characters[players[0], name] = row.character

        def marked(found: re.Match[str]) -> str:
            if not found[0].startswith("**"):
                return marks.term(found[0]) if self._terms else found[0]
            known = (self._characters.get((player, found[0])) for player in players)
            character = next(filter(None, known), None)
            return marks.character(character, found[0]) if character else found[0]

        text, _, small_print = re.sub(rf"{_BOLD}|Shit", marked, row.text).partition("\n-# ")
        session = row.topic == "sessions" and re.match("Session ([0-9]+)", text)
        imported = row.revision == 1 and "** carries on here, " in text
        return {
            "of_revision": row.revision,
            "at_position": row.position,
            "topic": "import" if imported else row.topic,
            "text": text,
            "small_print": small_print,
            "amount": int(session[1]) if session else None,
        }


class _Converter:
    def __init__(self, ruleset: str) -> None:
        self._ruleset = ruleset

    def game(self, game: Json) -> None:
        for house in _under(game, "house"):
            on = [name for name in _SWITCHES if _take_switch(house, name)]
            house["switches"] = on if self._ruleset == _SHIT_AND_KIT else []
        for index, character in enumerate(_under(game, "characters")):
            self.character(character, f"$.game.characters[{index}]")
        for thing in (*_under(game, "ground"), *_under(game, "spared", "thing")):
            self._thing(thing)
        for item in _under(game, "pending"):
            self._pending(item)
        for encounter in _under(game, "encounter"):
            self._gather(encounter, _OPEN_ADVENTURE, _REACTIONS)
        for foe in _under(game, "encounter", "foes"):
            self._gather(foe, _OPEN_ADVENTURE, _CHALLENGE)

    def character(self, character: Json, place: str) -> None:
        for sheet in _under(character, "sheet"):
            if sheet.pop("game", self._ruleset) != self._ruleset:
                raise ValueError(f"The sheet is of another game - at {place}.sheet")
        for thing in _under(character, "things"):
            self._thing(thing)
        for roll in _under(character, "last_roll"):
            self._roll(roll)

    def intent(self, record: Json) -> None:
        """Converts whichever a record has of an approach and terms."""
        for approach in _under(record, "approach"):
            _rename(approach, "specialization", "detail")
        for terms in _under(record, "terms"):
            if _take_switch(terms, "stunt") and self._ruleset == _OPEN_ADVENTURE:
                terms["manner"] = "stunt"
            self._gather(terms, _OPEN_ADVENTURE, _ATTACK)

    def _thing(self, thing: Json) -> None:
        if thing.get("kind") == "coins" and thing.get("coins"):
            del thing["kind"]
        self._gather(thing, _SHIT_AND_KIT, _ITEM)
        self._gather(thing, _OPEN_ADVENTURE, _GEAR)

    def _roll(self, roll: Json) -> None:
        self.intent(roll)
        self._gather(roll, _OPEN_ADVENTURE, _AFTERMATH)
        for check in _under(roll, "check"):
            self._gather(check, _OPEN_ADVENTURE, _IMPACT)

    def _pending(self, item: Json) -> None:
        self.intent(item)
        match item.get("type"), self._ruleset:
            case "kitbash", _:
                shape = f"{item.pop('pool', 'kit')} {_whole(item.pop('bonus', 1))}"
                if self._ruleset == _SHIT_AND_KIT and shape != "kit 1":
                    item["shape"] = shape
                for roll in _under(item, "roll"):
                    self._roll(roll)
            case "approval", _:
                _rename(item, "any_pool", "any_purse")
                for thing in _under(item, "things"):
                    self._thing(thing)
            case ("hit", "shit-and-kit") | ("death", "open-adventure"):
                part = {name: item.pop(name) for name in ("eligible", "reason") if name in item}
                item |= {"type": "peril", "part": part}

    def _gather(self, record: Json, ruleset: str, defaults: Json) -> None:
        """Takes one game's fields out of a record, and into its part if that game is played."""
        found = {name: record.pop(name) for name in defaults if name in record}
        part = {
            name: value
            for name, value in found.items()
            if str(_whole(value)) != str(defaults[name])
        }
        if part and ruleset == self._ruleset:
            record["part"] = part


def _under(record: Json, key: str, *deeper: str) -> Iterator[Json]:
    """The records at a path of keys, each of which may hold one or a list."""
    found = record.get(key)
    for inner in found if isinstance(found, list) else [found]:
        if isinstance(inner, dict):
            yield from _under(inner, *deeper) if deeper else [inner]


def _rename(record: Json, old: str, new: str) -> None:
    if old in record:
        record[new] = record.pop(old)


def _take_switch(record: Json, name: str) -> bool:
    try:
        return msgspec.convert(record.pop(name, False), bool, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error} - at {name}") from None


def _whole(number: object) -> object:
    """Some editors save every number as a double."""
    return int(number) if isinstance(number, float) and number.is_integer() else number
