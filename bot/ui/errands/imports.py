"""Bringing in a campaign, a character or a GM's preparations from a file."""

import asyncio

import discord

from bot.rules.campaign import imports
from bot.rules.prep import merging
from bot.store import files, logbook
from bot.ui.errands import uploads
from bot.ui.path.exchange import Exchange
from bot.ui.path.play import make, start_campaign


async def import_campaign(exchange: Exchange, file: discord.Attachment) -> None:
    async with uploads.opened(exchange, file, files.read_campaign) as saved:
        people = await asyncio.to_thread(logbook.people_in, saved.log)
        resume = imports.Resumption(saved.game, saved.next_id, saved.log, people, saved.library)
        await start_campaign(exchange, saved.name, saved.ruleset, resume)


async def import_character(exchange: Exchange, file: discord.Attachment, user: int | None) -> None:
    await exchange.view()  # a wrong channel is refused before the download
    async with uploads.opened(exchange, file, files.read_character) as saved:
        await make(
            exchange, lambda move: imports.add_character(move, saved.ruleset, saved.character, user)
        )


async def import_prep(exchange: Exchange, file: discord.Attachment) -> None:
    (await exchange.view()).require_gm("import what is prepared")
    async with uploads.opened(exchange, file, files.read_prep) as saved:
        await make(exchange, lambda move: merging.merge(move, saved.ruleset, saved.library))
