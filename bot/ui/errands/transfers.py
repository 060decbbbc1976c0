"""A campaign or a character as a file."""

import asyncio
from collections.abc import Sequence

from bot.rules.basics.text import bold
from bot.rules.campaign import imports
from bot.rules.core import Ref, Viewpoint
from bot.store import files, logbook
from bot.ui.drawing.messages import Attachment, Message
from bot.ui.errands import uploads
from bot.ui.path.exchange import Exchange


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
    portrait = imports.portrait(view, character)
    content = files.write_character(view.rules.key, portrait)
    text = (
        f"Here is {bold(portrait.name)}, without kitbashes or Story Points. "
        f"`/character import` opens it in any campaign of {view.rules.title}."
    )
    return Message([text], private=True, file=Attachment.named(portrait.name, ".json", content))
