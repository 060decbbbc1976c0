"""The `kitbash` command. Each subcommand imports what it needs, so that `--help` is quick."""

import asyncio
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot import settings
from bot.rules.games import RULESETS

_skip_damaged = click.option(
    "--skip-damaged", is_flag=True, help="Leave out any campaign that can't be read."
)


@click.group()
@click.version_option(package_name="kitbash")
def main() -> None:
    """A Discord bot for tabletop groups: kitbashing, slot inventories and shared initiative."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack a card's or a path's letters
        sys.stdout.reconfigure(errors="replace")


@main.command()
def run() -> None:
    """Connect to Discord. Needs DISCORD_TOKEN, in the environment or in .env."""
    from bot.hosting import service

    service.run(settings.load())


@main.command()
@click.argument("channel", required=False)
def check(channel: str | None) -> None:
    """Test the bot's set-up against Discord. The bot can keep running.

    Given a CHANNEL's link or id, it also posts, edits, pins and deletes every kind of card there.
    """
    named = re.fullmatch(r"(?:https://\S+/channels/\d+/)?(\d{15,20})(?:/\d*)?", channel or "")
    if channel is not None and not named:
        raise click.ClickException("CHANNEL is a link or an id. Right-click one, and Copy Link.")
    from bot.hosting import service
    from bot.hosting.check import findings, running
    from bot.hosting.progress import progress_line

    loaded = settings.load()
    with service.calling_discord(loaded):
        checking = running.check(loaded.token, int(named[1]) if named else None, progress_line)
        found = asyncio.run(checking)
    click.echo(findings.table(found))
    if any(one.verdict is findings.Verdict.FAILED for one in found):
        sys.exit(1)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
@_skip_damaged
def backup(file: Path, overwrite: bool, skip_damaged: bool) -> None:
    """Copy the SQLite database to FILE. The bot can keep running."""
    from bot.hosting.progress import progress_line
    from bot.store import backups, database, fitness

    with _explaining():
        source = database.file_of(database.read_url(settings.load().database_url))
        if source is None:
            raise click.ClickException("DATABASE_URL names PostgreSQL. Back it up with pg_dump.")
        if file.exists() and file.stat().st_size and not overwrite:
            raise click.ClickException(f"{file} exists. Choose another name, or add --overwrite.")
        with backups.snapshot(source, file) as saved:
            damaged = fitness.check(saved, source, progress_line, skip_damaged)
            fitness.leave_out(saved, damaged)
            _see_it_through()
    click.echo(f"Copied {source} to {file}")
    _tell_left_out(damaged)


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_skip_damaged
def restore(file: Path, skip_damaged: bool) -> None:
    """Put the backup FILE in place of the SQLite database. Stop the bot first."""
    from bot.hosting.progress import progress_line
    from bot.store import database, restoring

    with _explaining():
        url = database.read_url(settings.load().database_url)
        kept, damaged = restoring.restore(file, url, progress_line, skip_damaged, _see_it_through)
    click.echo(f"Restored {file} to {database.describe(url)}")
    _tell_left_out(damaged)
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


@main.command()
@click.argument("url")
def copy(url: str) -> None:
    """Copy the whole database to the empty one at URL. Stop the bot first.

    Either may be SQLite or PostgreSQL. URL is written as DATABASE_URL is.
    """
    from bot.hosting.progress import progress_line
    from bot.store import copying, database

    try:
        target = database.read_url(url)
    except database.Unusable:
        raise click.ClickException(f"URL must look like {database.URL_SHAPES}.") from None
    with _explaining():
        source = database.read_url(settings.load().database_url)
        rows = asyncio.run(copying.copy(source, target, progress_line, _see_it_through))
    click.echo(f"Copied {rows:,} rows to {database.describe(target)}, and verified them.")
    click.echo("Set DATABASE_URL to it before you start the bot: later moves are not copied.")


@main.command()
def health() -> None:
    """Exit with 0 if the running bot reaches both Discord and its database."""
    from bot.hosting.health import is_fresh

    file = settings.load().health_file
    if file is None:
        raise click.ClickException("Set KITBASH_HEALTH_FILE, both for the bot and for this check.")
    if not is_fresh(file):
        raise click.ClickException("The bot is stopped, or can't reach Discord or its database.")
    click.echo("Healthy")


@main.command()
@click.option(
    "--game",
    type=click.Choice(list(RULESETS)),
    default=next(iter(RULESETS)),
    show_default=True,
    help="The game that the table plays.",
)
@click.option("--print", "print_only", is_flag=True, help="Stop after the opening scene.")
@click.option("--no-browser", is_flag=True, help="Print the table's address without opening it.")
def demo(game: str, print_only: bool, no_browser: bool) -> None:
    """Play in the browser, with no token and no network."""
    try:
        from bot.demo import table
    except ModuleNotFoundError as missing:
        raise click.ClickException(
            f'The demo needs {missing.name}. In the project\'s folder, run: pip install ".[demo]"'
        ) from None
    try:
        asyncio.run(table.run(game, serve=not print_only, open_browser=not no_browser))
    except KeyboardInterrupt:
        click.echo("\nThe table is closed.")


def _see_it_through() -> None:
    """From here on the work may be done already, so "Aborted!" could be untrue."""
    from bot.hosting import signals

    click.get_current_context().with_resource(signals.held("Too late to stop. Finishing."))


def _tell_left_out(campaigns: Iterable[object]) -> None:
    for campaign in campaigns:
        click.echo(f"Left out the damaged campaign {campaign}")


@contextmanager
def _explaining() -> Iterator[None]:
    from bot.store.database import Unusable

    try:
        yield
    except Unusable as problem:
        raise click.ClickException(str(problem)) from None
