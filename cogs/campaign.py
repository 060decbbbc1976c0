from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules import games
from bot.rules.campaign import setup as campaign_setup
from bot.ui.errands import transfers
from bot.ui.options import types as options
from bot.ui.path.host import BaseBot, Interaction
from bot.ui.path.play import answering, look, make, play, start_campaign
from bot.ui.screens import campaign as cards
from bot.ui.screens.house_rules import house_rules_panel


class Campaign(commands.GroupCog, name="campaign", description="Start and run a campaign"):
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

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this channel's campaign: its GMs, channels, party and clock"""
        await look(interaction, cards.overview)

    @app_commands.command()
    async def gm(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
        replace: bool = False,
    ) -> None:
        """GM or server manager: name another GM, or remove one

        Args:
            user: The person
            role: Or everyone with this role
            remove: Take the GM's seat away instead
            replace: Make them the only GM
        """
        user_id, role_id = (user.id if user else None), (role.id if role else None)
        await play(interaction, campaign_setup.name_gms, user_id, role_id, remove, replace)

    @app_commands.command()
    async def link(
        self,
        interaction: Interaction,
        campaign: options.CampaignName | None = None,
        channel: discord.TextChannel | discord.ForumChannel | discord.Thread | None = None,
    ) -> None:
        """GM or server manager: play a campaign in another channel too

        Args:
            campaign: The campaign to bring here (default: this channel's, or the server's only one)
            channel: The channel or forum to link (default: this one)
        """
        async with answering(interaction) as exchange:
            linked = channel.id if channel else exchange.actor.channel
            chosen = await exchange.campaign_named(campaign)
            await make(exchange, partial(campaign_setup.link, channel=linked), chosen)

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """GM or server manager: stop playing the campaign here; nothing is deleted"""
        await play(interaction, campaign_setup.unlink, interaction.channel_id or 0)

    @app_commands.command(name="house-rules")
    async def house_rules(self, interaction: Interaction) -> None:
        """See the house rules; a GM can change them here"""
        await look(interaction, house_rules_panel)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the whole campaign as a file, in private"""
        await look(interaction, transfers.campaign_export)

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Start a campaign here from an exported one, with you as its GM

        Args:
            file: What /campaign export gave
        """
        async with answering(interaction) as exchange:
            await transfers.import_campaign(exchange, file)

    @app_commands.command()
    async def delete(
        self, interaction: Interaction, campaign: options.CampaignName | None = None
    ) -> None:
        """GM or server manager: delete a campaign for good; you are asked first

        Args:
            campaign: Which one (default: this channel's)
        """
        async with answering(interaction) as exchange:
            view = await exchange.view(await exchange.campaign_named(campaign))
            await exchange.show(transfers.deletion_question(view))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Campaign())
