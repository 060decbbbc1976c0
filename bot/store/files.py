"""Export files: a campaign, a character or what a GM has prepared, as readable, versioned JSON."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import clean, escape, shorten
from bot.rules.campaign import consistency
from bot.rules.campaign.imports import PastLine, PastMove, SavedCharacter
from bot.rules.core import NOBODY, Topic
from bot.rules.engine import view_of
from bot.rules.games import read_ruleset
from bot.rules.model import NO_LIBRARY, Campaign, Game, Library, Record, Setup
from bot.store import documents, format_1, logbook

_WRITTEN_BYTES = limits.IMPORT_BYTES.most * 0.9  # it must fit an attachment, and import again
_WRITTEN_VALUES = limits.IMPORT_VALUES.most * 0.9
# A text, even an unfinished one, or else a mark that a value follows.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]', re.DOTALL)
_LEFT_OUT = PastLine(Topic.IMPORT, "Older lines of the log were left out of the file.")


class _Header(msgspec.Struct):
    format: int
    kitbash: Literal["campaign", "character", "prep"]
    ruleset: str = ""


class CampaignFile(Record, frozen=True):
    kitbash: str
    format: int
    name: str
    ruleset: str
    next_id: int
    game: Game
    library: Library = NO_LIBRARY
    log: tuple[PastMove, ...] = ()


class CharacterFile(Record, frozen=True):
    kitbash: str
    format: int
    ruleset: str
    character: SavedCharacter


class PrepFile(Record, frozen=True):
    kitbash: str
    format: int
    ruleset: str
    library: Library


F = TypeVar("F", CampaignFile, CharacterFile, PrepFile)


class LogRoom:
    """What a campaign's file has left for its log, which is offered from the newest move back."""

    def __init__(self, campaign: Campaign) -> None:
        self.is_full = False
        self._moves: list[PastMove] = []
        self._census = logbook.Census()
        self._bytes = self._values = 0
        self._count(_file_of(campaign))
        self._admit(PastMove(0, (_LEFT_OUT,)))

    def fill(self, moves: Sequence[PastMove]) -> None:
        for move in moves:
            if not self._admit(move):
                self.is_full = True
                return
            self._moves.append(move)

    @property
    def log(self) -> list[PastMove]:
        """Oldest first."""
        gap = [PastMove(one.at, (_LEFT_OUT,)) for one in self._moves[-1:] if self.is_full]
        return [*gap, *reversed(self._moves)]

    def _admit(self, move: PastMove) -> bool:
        self._count(move)
        try:
            self._census.add(move)
        except Refusal:
            return False
        return self._bytes <= _WRITTEN_BYTES and self._values <= _WRITTEN_VALUES

    def _count(self, record: Record) -> None:
        written = documents.encode(record) + b","
        self._bytes += len(written)
        self._values += sum(length == 1 for length in token_lengths(written.decode()))


def token_lengths(text: str) -> Iterator[int]:
    """Of JSON that has not been parsed: 1 for each value, and the length of each text."""
    return (token.end() - token.start() for token in _TOKEN.finditer(text))


def write_campaign(campaign: Campaign, log: Sequence[PastMove] = ()) -> bytes:
    return _readable(replace(_file_of(campaign), log=tuple(log)))


def _file_of(campaign: Campaign) -> CampaignFile:
    name, ruleset = campaign.setup.name, campaign.setup.ruleset
    return CampaignFile(
        "campaign",
        documents.FORMAT,
        name,
        ruleset,
        campaign.next_id,
        campaign.game,
        campaign.library,
    )


def write_character(ruleset: str, saved: SavedCharacter) -> bytes:
    return _readable(CharacterFile("character", documents.FORMAT, ruleset, saved))


def read_campaign(content: bytes) -> CampaignFile:
    saved = _read(content, "campaign", CampaignFile)
    table = Setup(saved.name, saved.ruleset, 0, (), ())
    campaign = Campaign(0, table, saved.game, next_id=saved.next_id, library=saved.library)
    try:
        limits.IMPORTED_CAMPAIGN_BYTES.require(
            len(documents.state_of(campaign)), "Take something out of it."
        )
        consistency.check(view_of(campaign, NOBODY))
        saved = replace(saved, log=tuple(map(logbook.made_safe, saved.log)))
        logbook.people_in(saved.log)
    except Refusal as refusal:
        raise _damaged(refusal.sentence) from None
    return saved


def write_prep(campaign: Campaign) -> bytes:
    library = replace(campaign.library, favourites=())
    return _readable(PrepFile("prep", documents.FORMAT, campaign.setup.ruleset, library))


def read_prep(content: bytes) -> PrepFile:
    saved = _read(content, "prep", PrepFile)
    blank = Campaign(0, Setup("", saved.ruleset, 0, (), ()), Game())
    try:
        consistency.check_library(view_of(blank, NOBODY), saved.library)
    except Refusal as refusal:
        raise _damaged(refusal.sentence) from None
    return saved


def read_character(content: bytes) -> CharacterFile:
    return _read(content, "character", CharacterFile)


def require_size(size: int) -> None:
    limits.IMPORT_BYTES.require(size, "Attach the file that the bot exported.")


def _readable(file: Record) -> bytes:
    compact = documents.encode(file)
    text = msgspec.json.format(compact, indent=2) + b"\n"
    if len(text) > _WRITTEN_BYTES:
        return compact
    # Discord's ids go out as text, because an editor that is written in JavaScript rounds them.
    # One search of the whole text would keep every other thread waiting.
    pieces = iter(partial(io.BytesIO(text).readlines, 65_536), [])
    return b"".join(re.sub(rb" (\d{16,})(?=,?\n)", rb' "\1"', b"".join(one)) for one in pieces)


def _read(content: bytes, kind: str, shape: type[F]) -> F:
    require_size(len(content))
    outdated = False
    try:
        data = _parsed(content, kind)
        header = msgspec.convert(data, _Header, strict=False)
        documents.require_known(header.format, "That file")
        if header.kitbash != kind:
            held = "a GM's preparations" if header.kitbash == "prep" else f"a {header.kitbash}"
            raise Refusal(f"That file holds {held}. Use `/{header.kitbash} import`.")
        data["ruleset"] = ruleset = read_ruleset(header.ruleset).key
        if outdated := header.format < documents.FORMAT and kind != "prep":
            format_1.convert_file(data)
        return msgspec.convert(data, shape, strict=False, dec_hook=documents.part_reader(ruleset))
    except (ValueError, RecursionError) as error:  # bad JSON, bad text, or the wrong shape
        # A fault inside a part comes with two places: the one within it, then the part's own.
        cause = re.sub(r" - at \$(\S*) - at (\S+)", r" - at \2\1", str(error).replace("`", ""))
        cause = format_1.reword(cause) if outdated else cause
        raise _damaged(escape(shorten(cause, 300)) + ".") from None


def _parsed(content: bytes, kind: str) -> Any:
    foreign = Refusal(
        f"That isn't a file that I exported. Attach the `.json` from `/{kind} export`."
    )
    try:
        data = json.loads(content)
    except UnicodeDecodeError:
        raise foreign from None
    except json.JSONDecodeError as error:
        if '"kitbash"' not in error.doc:
            raise foreign from None
        place = f"line {error.lineno} column {error.colno}"
        raise _damaged(f"Its JSON breaks off or goes wrong at {place}.") from None
    if not isinstance(data, dict) or "kitbash" not in data:
        raise foreign
    # The log's lines hold marks, which `clean` would take out.
    return {key: value if key == "log" else _tidied(value) for key, value in data.items()}


def _tidied(value: object) -> object:
    """Text in a file is cleaned just as it would be if it were typed into a command."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {key: _tidied(inner) for key, inner in value.items()}
    return [_tidied(inner) for inner in value] if isinstance(value, list) else value


def _damaged(cause: str) -> Refusal:
    return Refusal(f"I can't import that file, and nothing was changed. Mend this in it:\n{cause}")
