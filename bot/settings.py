"""Settings, from the environment or a `.env` file in the working folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import click
import platformdirs
from dotenv import dotenv_values


class BadSetting(click.ClickException):
    """Its message names the setting and says what to put there."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    token: str = field(default="", repr=False)
    rate_limit: int = 30
    server_budget_mib: int = 500
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    edit_pause: float = 0.5
    """Seconds between edits of one card. Moves made meanwhile are folded into the next edit."""
    health_file: Path | None = None


def load() -> Settings:
    given = [*_dotenv().items(), *os.environ.items()]
    values = {name: value.strip() for name, value in given if value and value.strip()}
    health_file = values.get("KITBASH_HEALTH_FILE")
    count = _numbers(values, "KITBASH_SHARD_COUNT")
    ids = _numbers(values, "KITBASH_SHARD_IDS", several=True)
    budget = next(iter(_numbers(values, "KITBASH_SERVER_BUDGET_MIB")), Settings.server_budget_mib)
    if not budget:
        raise BadSetting("KITBASH_SERVER_BUDGET_MIB must be 1 or more.")
    if count == [0]:
        raise BadSetting(
            "KITBASH_SHARD_COUNT must be 1 or more. Leave it out to let Discord choose."
        )
    if ids and (not count or max(ids) >= count[0]):
        raise BadSetting("KITBASH_SHARD_IDS needs a KITBASH_SHARD_COUNT above each of its numbers.")
    return Settings(
        database_url=values.get("DATABASE_URL") or _default_database(),
        token=values.get("DISCORD_TOKEN", ""),
        rate_limit=next(iter(_numbers(values, "KITBASH_RATE_LIMIT")), Settings.rate_limit),
        server_budget_mib=budget,
        shard_count=count[0] if count else None,
        shard_ids=sorted(set(ids)) or None,
        health_file=Path(health_file) if health_file else None,
    )


def _dotenv() -> Mapping[str, str | None]:
    try:
        return dotenv_values(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:  # Windows PowerShell writes UTF-16
        raise BadSetting("Could not read .env. Save it again as UTF-8 text.") from None
    except OSError as error:
        raise BadSetting(f"Could not read .env: {error.strerror}.") from None


def _numbers(values: Mapping[str, str], name: str, several: bool = False) -> list[int]:
    words = values.get(name, "").replace(",", " ").split()
    if not all(word.isdecimal() for word in words) or (words[1:] and not several):
        wanted = "whole numbers, such as 0,1" if several else "a whole number"
        raise BadSetting(f"{name} must be {wanted}, not {values[name]!r}.")
    return [int(word) for word in words]


def _default_database() -> str:
    try:
        folder = platformdirs.user_data_path("kitbash", appauthor=False, ensure_exists=True)
    except OSError as error:
        raise BadSetting(
            f"Could not make the data folder {error.filename}: {error.strerror}. "
            "Set DATABASE_URL to sqlite:///path/to/kitbash.db, in a folder that can be written to."
        ) from None
    return f"sqlite:///{quote(str(folder / 'kitbash.db'))}"
