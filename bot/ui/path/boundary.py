"""Which campaign an interaction may reach. Every command and control comes through here.

Outside its channels and their threads a campaign is never shown, changed or named, except to its
keepers: its GMs, and the server's managers.
"""

from bot.rules.basics.refusal import Refusal
from bot.rules.core import Actor
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.store.directory import Listing
from bot.ui.path import inputs
from bot.ui.path.base_bot import Interaction


async def campaign_here(interaction: Interaction) -> int | None:
    """Threads and forum posts use their parent's campaign, unless they have their own."""
    server, channel, bot = interaction.guild_id, interaction.channel_id, interaction.client
    if server is None or channel is None:
        return None
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return None  # a server that has removed the bot keeps its campaigns for a while
    return await bot.store.directory.locate(server, channel, _noted_parent(interaction))


def _noted_parent(interaction: Interaction) -> int:
    if (parent := inputs.parent_of(interaction)) and interaction.channel_id:
        interaction.client.channels.note_thread(interaction.channel_id, parent)
    return parent


async def played_here(interaction: Interaction, named: int) -> Campaign:
    """This channel's campaign. If a control has `named` one, it must be that."""
    server, store = inputs.server_of(interaction), interaction.client.store
    here = await campaign_here(interaction)
    if here and named in (0, here):
        return await store.read(here)
    if not named:
        raise Refusal(
            "There is no campaign in this channel. Go to your campaign's channel, start one "
            "here with `/campaign start`, or have its GM use `/campaign link`."
        )
    if (await store.read(named)).setup.server != server:
        raise Refusal("That belongs to a campaign in another server. Use it there.")
    raise Refusal(
        "That belongs to a campaign that has left this channel. "
        "Go to where it is played now; `/pending` there shows its cards."
    )


async def within_reach(interaction: Interaction, actor: Actor) -> list[Listing]:
    """The server's campaigns that the actor may know of from here."""
    server = await interaction.client.store.directory.recall(inputs.server_of(interaction))
    here = server.channels.get(actor.channel) or server.channels.get(actor.parent)
    seats = {actor.id, *actor.roles}
    return [
        one
        for one in server.campaigns
        if one.id == here or actor.manages_server or not seats.isdisjoint(one.gms)
    ]


async def require_unclaimed(
    interaction: Interaction, actor: Actor, thread: int, claimant: int = 0
) -> None:
    """A campaign that starts in a thread, or links it, takes it from its parent's campaign."""
    bot, server = interaction.client, inputs.server_of(interaction)
    _noted_parent(interaction)  # Discord won't say whose a private thread is when asked
    parent = await bot.channels.parent_of(thread)
    there = parent and await bot.store.directory.locate(server, parent)
    if not there or there == claimant:
        return
    view = view_of(await bot.store.read(there), actor)
    holds_cards = thread in (await bot.cards.of(there)).channels()
    if holds_cards or (view.setup.last_channel == thread and not view.is_keeper):
        raise Refusal(f"Another campaign is being played in <#{thread}>. Use a new thread.")
