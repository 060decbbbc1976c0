"""A campaign, a character or a GM's preparations as a file."""

import asyncio
from collections.abc import Sequence

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, plural
from bot.rules.campaign import imports
from bot.rules.core import Ref, Viewpoint
from bot.rules.prep import scenes
from bot.store import files, logbook
from bot.ui.drawing.messages import Attachment, Message
from bot.ui.errands import uploads
from bot.ui.path.exchange import Exchange
from bot.ui.screens.table import prep


async def export_campaign(exchange: Exchange, view: Viewpoint) -> None:
    """Only for a GM, who may read every line of the log."""
    view.require_gm("export the campaign")
    async with uploads.queued(exchange) as turn:
        async with turn:
            room = await asyncio.to_thread(files.LogRoom, view.campaign)
            async for moves in logbook.newest_first(exchange.bot.store.engine, view.campaign):
                await asyncio.to_thread(room.fill, moves)
                if room.is_full:
                    break
            message = await asyncio.to_thread(_campaign_file, view, room.log, room.is_full)
        await exchange.show(message)


def _campaign_file(view: Viewpoint, log: Sequence[imports.PastMove], is_cut: bool) -> Message:
    file = Attachment.named(view.setup.name, ".json", files.write_campaign(view.campaign, log))
    if not log:
        of_log = "Its log was left out."
    elif is_cut:
        of_log = f"Its log is there from <t:{log[0].at}:f> on; older lines were left out to fit."
    else:
        of_log = "Its whole log is there."
    text = (
        f"Here is {bold(view.setup.name)}, hidden NPCs, secret rolls and all. {of_log} "
        "`/campaign import` opens it in any channel."
    )
    return Message([text], private=True, file=file)


def character_export(view: Viewpoint, character: Ref | None) -> Message:
    saved = imports.saved_character(view, character)
    content = files.write_character(view.rules.key, saved)
    text = (
        f"Here is {bold(saved.name)}, without kitbashes or Story Points. "
        f"`/character import` opens it in any campaign of {view.rules.title}."
    )
    return Message([text], private=True, file=Attachment.named(saved.name, ".json", content))


@prep.export.shows
def prep_export(view: Viewpoint) -> Message:
    prepared, templates = scenes.every(view), view.library.templates
    if not prepared and not templates:
        raise Refusal("Nothing is saved or prepared yet. `/prep show` is the place to start.")
    text = (
        f"Here are {plural(len(templates), 'saved entry', 'saved entries')} and "
        f"{plural(len(prepared), 'prepared encounter')}. "
        f"`/prep import` adds them to any campaign of {view.rules.title}."
    )
    file = Attachment.named(f"{view.setup.name} prep", ".json", files.write_prep(view.campaign))
    return Message([text], private=True, file=file)
