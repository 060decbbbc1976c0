"""A table's data on its way out or in: exports, imports and deletion."""

import asyncio
import re
from functools import partial

import discord

from bot.rules.basics.text import bold, plural
from bot.rules.campaign import imports, setup
from bot.rules.core.names import Ref
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.engine import view_of
from bot.store import files
from bot.ui.drawing.actions import action
from bot.ui.drawing.controls import page
from bot.ui.drawing.messages import Attachment, Button, Message, Style, private
from bot.ui.path.exchange import Exchange
from bot.ui.path.host import Interaction
from bot.ui.path.play import answering, make, start_campaign

_DELETE = "delete the campaign"


def file_name(name: str, ending: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()) or ["kitbash"]) + ending


def campaign_export(view: Viewpoint) -> Message:
    view.require_gm("export the campaign")
    file = Attachment(file_name(view.setup.name, ".json"), files.write_campaign(view.campaign))
    text = (
        f"Here is {bold(view.setup.name)}, hidden NPCs and all. `/campaign import` opens it in any "
        "channel. The log stays here; `/story recap` gives a session's."
    )
    return Message([text], private=True, file=file)


def character_export(view: Viewpoint, character: Ref | None) -> Message:
    portrait = imports.portrait(view, character)
    content = files.write_character(view.rules.key, portrait)
    text = (
        f"Here is {bold(portrait.name)}, without kitbashes or Story Points. "
        f"`/character import` opens it in any campaign of {view.rules.title}."
    )
    return Message(
        [text], private=True, file=Attachment(file_name(portrait.name, ".json"), content)
    )


async def import_campaign(exchange: Exchange, file: discord.Attachment) -> None:
    saved = await asyncio.to_thread(files.read_campaign, await _download(file))
    resume = partial(imports.resume_campaign, game=saved.game, next_id=saved.next_id)
    await start_campaign(exchange, saved.name, saved.ruleset, resume)


async def import_character(exchange: Exchange, file: discord.Attachment, user: int | None) -> None:
    await exchange.view()  # a wrong channel is refused before the download
    saved = await asyncio.to_thread(files.read_character, await _download(file))
    await make(
        exchange, lambda move: imports.add_character(move, saved.ruleset, saved.character, user)
    )


async def _download(file: discord.Attachment) -> bytes:
    files.require_size(file.size)
    return await file.read()


def deletion_question(view: Viewpoint) -> Message:
    setup.require_keeper(view, _DELETE)
    characters = plural(len(view.game.characters), "character")
    return private(
        f"Delete {bold(view.setup.name)}, with its {characters} and its whole log? "
        "This can't be undone, but an export can be imported later.",
        [
            *([Button("Export first", _export(), Style.MAIN)] if view.is_gm else []),
            Button("Delete", _delete(), Style.DANGER),
        ],
    )


_export = page("export", campaign_export)


@action("delete")
async def _delete(interaction: Interaction) -> None:
    async with answering(interaction) as exchange:
        doomed = (await exchange.view()).campaign.id
        deleted = await exchange.host.store.delete(
            doomed,
            lambda campaign: setup.require_keeper(view_of(campaign, exchange.actor), _DELETE),
        )
        exchange.campaign, exchange.saved = None, True
        exchange.host.boards.forget(doomed)
        await exchange.show(private("✅ Deleted."))
        await exchange.send(Message([f"{bold(deleted.setup.name)} has been deleted."]))
