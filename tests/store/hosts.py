"""The host's commands, and what they leave in a database."""

from click.testing import CliRunner

from bot.cli import main
from bot.store.database import connect, rows
from bot.store.tables import metadata


def kitbash(url, *arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), env={"DATABASE_URL": url})


async def contents(url):
    engine = connect(url, for_upkeep=True)
    try:
        return {
            table.name: await rows(engine, table.select().order_by(*table.primary_key))
            for table in metadata.sorted_tables
        }
    finally:
        await engine.dispose()
