"""Looking after a campaign from any channel of its server: linking, renaming and deleting it."""

from contextlib import suppress
from functools import partial

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, listing, plural
from bot.rules.campaign import setup
from bot.rules.core import NOBODY, Viewpoint, names
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.ui.delivery import failures
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import Button, Message, Style, private
from bot.ui.errands import transfers
from bot.ui.options import campaigns
from bot.ui.options.channels import Playable, may_play_in
from bot.ui.path import boundary
from bot.ui.path.base_bot import BaseBot
from bot.ui.path.exchange import Exchange
from bot.ui.path.play import make
from bot.ui.path.router import answers

_export = Control[[]]("export")
_delete = Control[[int]]("delete")

_DELETE = "delete the campaign"


async def link(exchange: Exchange, typed: str | None, named: Playable | None) -> None:
    view, channel = await _chosen(exchange, typed), named.id if named else exchange.actor.channel
    if named and not may_play_in(named):
        raise Refusal(
            f"You can't both post and use commands in <#{channel}>, so you can't link it. "
            "Ask a server manager."
        )
    await boundary.require_unclaimed(exchange.interaction, view.actor, channel, view.campaign.id)
    deleted = await exchange.bot.channels.deleted_from(view.campaign)
    await make(exchange, partial(setup.link, channel=channel, deleted=deleted))


async def forget_channel(bot: BaseBot, server: int, channel: int) -> None:
    """The channel has been deleted."""
    if campaign := (await bot.store.directory.recall(server)).channels.get(channel):
        forget = partial(setup.forget_channels, gone=[channel])
        await bot.cards.show((await bot.store.make_move(campaign, NOBODY, forget)).campaign)


async def rename(exchange: Exchange, typed: str | None, name: str) -> None:
    await _chosen(exchange, typed)
    await make(exchange, partial(setup.rename, typed=name))


async def ask_deletion(exchange: Exchange, typed: str | None) -> None:
    await exchange.show(_deletion_question(await _chosen(exchange, typed)))


def _deletion_question(view: Viewpoint) -> Message:
    setup.require_keeper(view, _DELETE)
    characters = plural(len(view.game.characters), "character")
    channels = listing(f"<#{channel}>" for channel in view.setup.channels) or "no channel"
    return private(
        f"Delete {bold(view.setup.name)}, run by {listing(view.gm_mentions) or 'nobody'} in "
        f"{channels}, with its {characters} and its whole log? This can't be undone, but a GM's "
        "`/campaign export` can be imported later.",
        [
            *([Button("Export first", _export(), Style.MAIN)] if view.is_gm else []),
            Button("Delete", _delete(_as_asked(view.campaign)), Style.DANGER),
        ],
    )


def _as_asked(campaign: Campaign) -> int:
    characters = names.fingerprint(campaign.game.characters)
    return names.digest(campaign.setup.name, campaign.setup.channels, characters)


@answers(_export)
async def _export_first(exchange: Exchange) -> None:
    await transfers.export_campaign(exchange, await _asked_about(exchange))


@answers(_delete)
async def _delete_for_good(exchange: Exchange, asked: int | None = None) -> None:
    view = await _asked_about(exchange)
    doomed, bot = view.campaign, exchange.bot
    if asked != _as_asked(doomed):
        changed = "It has changed since you were asked, so nothing was deleted."
        return await exchange.show(_deletion_question(view).warning(changed))
    turns = doomed.game.encounter.turns
    tracker = turns and (await bot.cards.of(doomed.id)).place_of(turns.id)
    await bot.store.delete(
        doomed.id, lambda campaign: setup.require_keeper(view_of(campaign, exchange.actor), _DELETE)
    )
    exchange.campaign, exchange.saved = None, True
    bot.cards.forget(doomed.id)
    await exchange.show(private("✅ Deleted."))
    farewell = Message([f"{bold(doomed.setup.name)} has been deleted."])
    with suppress(*failures.UNREACHABLE):
        await (bot.channels.post(doomed, farewell) if exchange.outside else exchange.send(farewell))
    if tracker:
        with suppress(*failures.UNREACHABLE):
            await bot.channels.at(tracker).unpin()
    return None


async def _chosen(exchange: Exchange, typed: str | None) -> Viewpoint:
    return await exchange.view_from_anywhere(await campaigns.pick(exchange.interaction, typed))


async def _asked_about(exchange: Exchange) -> Viewpoint:
    assert exchange.address
    return await exchange.view_from_anywhere(exchange.address.campaign)
