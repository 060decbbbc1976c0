"""The application's settings in the Developer Portal, and its commands."""

import discord

from bot.hosting import registration
from bot.hosting.check.findings import Finding, Verdict, judged
from bot.rules.basics.text import listing
from bot.ui.delivery import access
from bot.ui.delivery.channels import invite_link
from bot.ui.path.base_bot import BaseBot


async def findings(bot: BaseBot) -> list[Finding]:
    application = bot.application
    assert application
    registration.fit_to_application(bot)
    changed = registration.changed(bot, await registration.fetch(bot))
    servers = [server async for server in bot.fetch_guilds(limit=1)]
    return [
        Finding("Token", Verdict.PASSED, f"Logged in as {bot.user}"),
        judged(
            "Interactions",
            not application.interactions_endpoint_url,
            "On the portal's General Information page, clear Interactions Endpoint URL.",
        ),
        judged(
            "Invite link",
            not application.bot_require_code_grant,
            "On the portal's Bot page, turn off Requires OAuth2 Code Grant.",
        ),
        _server_install(application.guild_integration_config),
        judged(
            "User install",
            application.user_integration_config,
            "For /dice and /help anywhere, tick User Install on the portal's Installation page, "
            "and restart the bot.",
            Verdict.NOTE,
        ),
        judged(
            "Commands",
            not changed,
            f"Not registered as they are here: {listing(changed, room=40)}. "
            "Start `kitbash run`, which registers them.",
        ),
        judged("In a server", servers, f"Invite the bot: {invite_link(bot)}"),
    ]


def _server_install(settings: discord.IntegrationTypeConfig | None) -> Finding:
    subject = "Server install"
    if settings is None:
        return judged(subject, False, "On the portal's Installation page, tick Guild Install.")
    defaults = settings.oauth2_install_params
    lacking = []
    if defaults:  # without them, Discord offers no Add App button of its own
        lacking = [] if "bot" in defaults.scopes else ["the bot scope"]
        lacking += access.lacking_from(defaults.permissions)
    remedy = (
        "Discord's Add App button gives less than the bot's invite link. On the portal's "
        f"Installation page, under Guild Install, add {listing(lacking)}."
    )
    return judged(subject, not lacking, remedy, Verdict.NOTE)
