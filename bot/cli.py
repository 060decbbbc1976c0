"""The `kitbash` command. Each subcommand imports what it needs, so that `--help` is quick."""

import asyncio

import click


@click.group()
@click.version_option(package_name="kitbash")
def main() -> None:
    """A Discord bot for tabletop groups: kitbashing, slot inventories and shared initiative."""


@main.command()
def run() -> None:
    """Connect to Discord. Needs DISCORD_TOKEN, in the environment or in .env."""
    from bot import service

    service.run()


@main.command()
@click.option("--print", "print_only", is_flag=True, help="Stop after the opening scene.")
def demo(print_only: bool) -> None:
    """Play in the browser, with no token and no network."""
    try:
        from bot.demo import table
    except ModuleNotFoundError as missing:
        raise click.ClickException(
            f'The demo needs {missing.name}. In the project\'s folder, run: pip install ".[demo]"'
        ) from None
    try:
        asyncio.run(table.run(serve=not print_only))
    except KeyboardInterrupt:
        click.echo("\nThe table is closed.")
