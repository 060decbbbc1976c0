from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules import games
from bot.rules.campaign import setup as campaign_setup
from bot.ui.errands import advice, imports, keeping, transfers
from bot.ui.options import types as options
from bot.ui.options.channels import Playable
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering, look, make, play, start_campaign
from bot.ui.screens import campaign as cards
from bot.ui.screens.house_rules import house_rules_panel
from bot.ui.screens.players import removal_panel


class Campaign(commands.GroupCog, name="campaign", description="Start and run a campaign"):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot

    @app_commands.command()
    async def start(
        self, interaction: Interaction, name: str, ruleset: options.Ruleset | None = None
    ) -> None:
        """Start a campaign in this channel, with you as its GM

        Args:
            name: What the campaign is called
            ruleset: The game that it plays
        """
        async with answering(interaction) as exchange:
            await start_campaign(
                exchange, name, games.read_ruleset(ruleset).key, campaign_setup.start
            )
            await advice.on_channel(exchange)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this channel's campaign: its GMs, channels, party and clock"""
        await look(interaction, cards.overview)

    @app_commands.command()
    async def gm(
        self,
        interaction: Interaction,
        user: options.Person | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
        replace: bool = False,
    ) -> None:
        """GM or server manager: name another GM, or remove one

        Args:
            user: The person
            role: Or everyone with this role
            remove: Take the GM's seat away instead
            replace: Make them the only GM (alone: make yourself the only one)
        """
        role_id = role.id if role else None
        rule = partial(
            campaign_setup.name_gms, user=user, role=role_id, remove=remove, only=replace
        )
        async with answering(interaction) as exchange:
            await make(exchange, rule)
            if role and not remove:
                await advice.on_gm_role(exchange, role)

    @app_commands.command()
    async def link(
        self,
        interaction: Interaction,
        campaign: options.CampaignName | None = None,
        channel: Playable | None = None,
    ) -> None:
        """GM or server manager: play a campaign in another channel too

        Args:
            campaign: The campaign to bring here (default: this channel's, or the server's only one)
            channel: The channel, thread or forum to link (default: this one)
        """
        async with answering(interaction) as exchange:
            await keeping.link(exchange, campaign, channel)
            await advice.on_channel(exchange, channel.id if channel else None)

    @app_commands.command()
    async def unlink(
        self,
        interaction: Interaction,
        channel: Playable | None = None,
    ) -> None:
        """GM or server manager: stop playing the campaign in a channel; nothing is deleted

        Args:
            channel: The channel, thread or forum to unlink (default: this one)
        """
        await play(interaction, campaign_setup.unlink, channel.id if channel else None)

    @app_commands.command()
    async def rename(
        self, interaction: Interaction, name: str, campaign: options.CampaignName | None = None
    ) -> None:
        """GM or server manager: give a campaign another name

        Args:
            name: The new name
            campaign: Which one (default: this channel's)
        """
        async with answering(interaction) as exchange:
            await keeping.rename(exchange, campaign, name)

    @app_commands.command(name="remove-player")
    async def remove_player(self, interaction: Interaction) -> None:
        """GM: pick a player who has left, and free their seat"""
        await look(interaction, removal_panel)

    @app_commands.command(name="house-rules")
    async def house_rules(self, interaction: Interaction) -> None:
        """See the house rules; a GM can change them here"""
        await look(interaction, house_rules_panel)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the whole campaign as a file, in private"""
        async with answering(interaction) as exchange:
            await transfers.export_campaign(exchange, await exchange.view())

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Start a campaign here from an exported one, with you as its GM

        Args:
            file: What /campaign export gave
        """
        async with answering(interaction) as exchange:
            await imports.import_campaign(exchange, file)
            await advice.on_channel(exchange)

    @app_commands.command()
    async def delete(
        self, interaction: Interaction, campaign: options.CampaignName | None = None
    ) -> None:
        """GM or server manager: delete a campaign for good; you are asked first

        Args:
            campaign: Which one (default: this channel's)
        """
        async with answering(interaction) as exchange:
            await keeping.ask_deletion(exchange, campaign)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await keeping.forget_channel(self._bot, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await keeping.forget_channel(self._bot, event.guild_id, event.thread_id)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Campaign(bot))
