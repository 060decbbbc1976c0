"""Export files: a campaign or a character as readable, versioned JSON."""

import json
import re
from typing import Any, Literal, TypeVar

import msgspec

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import clean, escape, shorten
from bot.rules.campaign import consistency
from bot.rules.campaign.imports import Portrait
from bot.rules.core import NOBODY
from bot.rules.engine import view_of
from bot.rules.games import read_ruleset
from bot.rules.model import Campaign, Game, Record, Setup
from bot.store import documents, format_1


class _Header(msgspec.Struct):
    format: int
    kitbash: Literal["campaign", "character"]
    ruleset: str = ""


class CampaignFile(Record, frozen=True):
    kitbash: str
    format: int
    name: str
    ruleset: str
    next_id: int
    game: Game


class CharacterFile(Record, frozen=True):
    kitbash: str
    format: int
    ruleset: str
    character: Portrait


F = TypeVar("F", CampaignFile, CharacterFile)


def write_campaign(campaign: Campaign) -> bytes:
    name, ruleset = campaign.setup.name, campaign.setup.ruleset
    return _readable(
        CampaignFile("campaign", documents.FORMAT, name, ruleset, campaign.next_id, campaign.game)
    )


def write_character(ruleset: str, portrait: Portrait) -> bytes:
    return _readable(CharacterFile("character", documents.FORMAT, ruleset, portrait))


def read_campaign(content: bytes) -> CampaignFile:
    saved = _read(content, "campaign", CampaignFile)
    table = Setup(saved.name, saved.ruleset, 0, (), ())
    campaign = Campaign(0, table, saved.game, next_id=saved.next_id)
    try:
        limits.IMPORTED_CAMPAIGN_BYTES.require(
            len(documents.encode(campaign)), "Take something out of it."
        )
        consistency.check(view_of(campaign, NOBODY))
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
    if len(text) > limits.IMPORT_BYTES.most * 0.9:  # it must fit an attachment, and import again
        return compact
    # Discord's ids go out as text, because an editor that is written in JavaScript rounds them.
    return re.sub(rb" (\d{16,})(?=,?\n)", rb' "\1"', text)


def _read(content: bytes, kind: str, shape: type[F]) -> F:
    require_size(len(content))
    outdated = False
    try:
        data = _parsed(content, kind)
        header = msgspec.convert(data, _Header, strict=False)
        documents.require_known(header.format, "That file")
        if header.kitbash != kind:
            raise Refusal(f"That file holds a {header.kitbash}. Use `/{header.kitbash} import`.")
        data["ruleset"] = ruleset = read_ruleset(header.ruleset).key
        if outdated := header.format < documents.FORMAT:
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
        data = _tidied(json.loads(content))
    except UnicodeDecodeError:
        raise foreign from None
    except json.JSONDecodeError as error:
        if '"kitbash"' not in error.doc:
            raise foreign from None
        place = f"line {error.lineno} column {error.colno}"
        raise _damaged(f"Its JSON breaks off or goes wrong at {place}.") from None
    if not isinstance(data, dict) or "kitbash" not in data:
        raise foreign
    return data


def _tidied(value: object) -> object:
    """Text in a file is cleaned just as it would be if it were typed into a command."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {key: _tidied(inner) for key, inner in value.items()}
    return [_tidied(inner) for inner in value] if isinstance(value, list) else value


def _damaged(cause: str) -> Refusal:
    return Refusal(f"I can't import that file, and nothing was changed. Mend this in it:\n{cause}")
