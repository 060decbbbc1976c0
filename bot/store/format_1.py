"""Reads what Kitbash 0.1.0 stored and exported. Nothing else knows of format 1.

That format had both games' fields on each shared record. Here the campaign's own game gets its
fields as a `part`, and the other's are dropped. A file may have been edited by hand, so whatever
has an unexpected shape is left as it is, for the decoder to refuse with its place.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import (
    BigInteger,
    Boolean,
    ColumnElement,
    Connection,
    bindparam,
    column,
    select,
    table,
    tuple_,
)

from bot.rules.basics import marks
from bot.rules.basics.text import bold
from bot.rules.model import Campaign, Roll

Json = dict[str, Any]

_SHIT_AND_KIT, _OPEN_ADVENTURE = "shit-and-kit", "open-adventure"
_BOLD = r"\*\*(?:\\.|[^*\\])+\*\*"
_SWITCHES = ("trust_players", "kit_helps_shit", "polite")
_MARKABLE = re.compile(rf"{_BOLD}|\bShit\b")
_GIFT = re.compile(rf"{_BOLD} gives .* to (?P<receiver>{_BOLD})\.$")
_AIM = re.compile(rf"🎲 {_BOLD} rolls [\w ]+ against (?P<target>{_BOLD})")
_ARRIVAL = re.compile(rf"A Challenge: ({_BOLD})|({_BOLD})[^*]* (?:joins the|will join when) turns")
_BATCH_ROWS = 2_000
_JOURNAL = table(
    "journal",
    *(
        column(name, BigInteger)
        for name in ("campaign", "revision", "position", "audience", "character", "card", "amount")
    ),
    *map(column, ("people", "topic", "text", "small_print", "dice")),
    column("undone", Boolean),
)
# The fields whose key is not their old label.
_FIELD_KEYS = {
    "cost_or_procedure": "price",
    "the_finished_item": "shape",
    "drawbacks_when_it_is_used": "item_drawbacks",
    "mo_and_its_score": "mo",
    "the_mo_adds_to": "mo_defense",
    "bonuses_to_points": "points",
    "bonuses_to_defenses": "defenses",
    "bonus_to_reaction": "reaction",
    "bonus_to_death_checks": "death_checks",
}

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


def convert_journal(connection: Connection, campaign: Campaign) -> None:
    """Format 1 kept finished sentences, so their names and figures are found in them, this once."""
    lines, of_campaign = _Lines(campaign), _JOURNAL.c.campaign == campaign.id
    for rows in _batches(connection, of_campaign & (_JOURNAL.c.topic == "characters")):
        for row in rows:
            lines.learn_names(row)
    one_row = _JOURNAL.update().where(
        of_campaign,
        _JOURNAL.c.revision == bindparam("of_revision"),
        _JOURNAL.c.position == bindparam("at_position"),
    )
    for rows in _batches(connection, of_campaign & (_JOURNAL.c.text != "")):
        connection.execute(one_row, [lines.convert(row) for row in rows])
    for who in campaign.game.characters:
        if who.last_roll:
            _tie_to_roll(connection, of_campaign & (_JOURNAL.c.character == who.id), who.last_roll)


def field_key(name: str) -> str:
    """A form that 0.1.0 opened, or text that it kept from one, names each field by its label."""
    key = name.replace(" ", "_").lower()
    return _FIELD_KEYS.get(key, key)


def reword(fault: str) -> str:
    """A fault in a converted file, with its place as the file itself has it."""
    for now, then in {"part": "", "any_purse": ".any_pool", "detail": ".specialization"}.items():
        fault = re.sub(rf"\.{now}\b", then, fault)
    return fault


def _batches(connection: Connection, which: ColumnElement[bool]) -> Iterator[Sequence[Any]]:
    keys = _JOURNAL.c.revision, _JOURNAL.c.position
    query = first = _JOURNAL.select().where(which).order_by(*keys).limit(_BATCH_ROWS)
    while rows := connection.execute(query).all():
        yield rows
        if len(rows) < _BATCH_ROWS:
            return
        query = first.where(tuple_(*keys) > (rows[-1].revision, rows[-1].position))


def _tie_to_roll(connection: Connection, theirs: ColumnElement[bool], roll: Roll) -> None:
    """Second thoughts redraw a roll's message from the lines that carry its id, as none did."""
    line = _JOURNAL.c
    rolls = theirs & (line.topic == "rolls") & line.card.is_(None) & ~line.undone
    thrown = select(line.revision).where(
        rolls, line.dice == msgspec.json.encode(roll.dice).decode()
    )
    if revision := connection.scalar(thrown.order_by(line.revision.desc()).limit(1)):
        amends = (line.revision > revision) & line.dice.is_(None) & line.text.startswith("🎲")
        told = rolls & (line.revision >= revision) & ((line.revision == revision) | amends)
        connection.execute(
            _JOURNAL.update().where(told, line.audience == roll.audience).values(card=roll.id)
        )


class _Lines:
    """A line recorded the character that it was about, and the player of each that it named.

    Any other name in it is an item's or an NPC's, however it is spelt. The exception is a roll's
    target, who is taken for a character unless an NPC of that name is in the Encounter.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._terms = campaign.setup.ruleset == _SHIT_AND_KIT
        self._names: set[tuple[int, str]] = set()  # all that each character was ever called
        self._played: dict[tuple[str, str], int] = {}  # characters, by their player and a name
        self._latest: dict[str, int] = {}  # the last character to go by each name
        self._foes: set[str] = set()
        for who in campaign.game.characters:  # no line introduces those that were imported
            self._learn(who.id, bold(who.name), [str(who.player)])

    def learn_names(self, row: Any) -> None:
        for name in re.findall(rf"(?:^| is now called | now plays )({_BOLD})", row.text):
            self._learn(row.character, name, re.findall("[0-9]+", row.people))

    def convert(self, row: Any) -> Json:
        players = re.findall("[0-9]+", row.people)
        gift = _GIFT.search(row.text) if players[1:] else None
        aim = _AIM.search(row.text) if row.topic in ("rolls", "undo") else None
        if not players:
            self._follow_foes(row)

        def marked(found: re.Match[str]) -> str:
            word = found[0]
            if not word.startswith("**"):
                return marks.term(word) if self._terms else word
            if aim and found.start() == aim.start("target"):
                character = None if word in self._foes else self._latest.get(word)
            elif gift and found.start() == gift.start("receiver"):
                character = self._played.get((players[1], word))
            elif not players or (gift and found.start() != gift.start()):
                character = None
            elif (row.character, word) in self._names:
                character = self._played[players[0], word] = self._latest[word] = row.character
            else:  # an undo quotes a line, but kept only its players
                character = self._played.get((players[0], word)) if row.topic == "undo" else None
            return marks.character(character, word) if character else word

        text, _, small_print = _MARKABLE.sub(marked, row.text).partition("\n-# ")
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

    def _follow_foes(self, row: Any) -> None:
        if row.topic == "story" and row.text.startswith("Encounter "):
            self._foes.clear()
        elif arrival := _ARRIVAL.match(row.text):
            self._foes.add(arrival[1] or arrival[2])

    def _learn(self, character: int, name: str, players: list[str]) -> None:
        self._names.add((character, name))
        self._latest.setdefault(name, character)
        for player in players:
            self._played.setdefault((player, name), character)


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
