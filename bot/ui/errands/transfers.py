"""A campaign or a character as a file."""

from bot.rules.basics.text import bold
from bot.rules.campaign import imports
from bot.rules.core import Ref, Viewpoint
from bot.store import files
from bot.ui.drawing.messages import Attachment, Message


def campaign_export(view: Viewpoint) -> Message:
    view.require_gm("export the campaign")
    file = Attachment.named(view.setup.name, ".json", files.write_campaign(view.campaign))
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
    return Message([text], private=True, file=Attachment.named(portrait.name, ".json", content))
