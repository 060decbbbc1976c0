"""Erasing a person, at their request."""

from bot.store import erasure
from bot.ui.path.announcing import announce_unasked
from bot.ui.path.base_bot import BaseBot
from bot.ui.path.exchange import Exchange
from bot.ui.path.router import answers
from bot.ui.screens import privacy


@answers(privacy.ask_erasure)
async def _ask(exchange: Exchange) -> None:
    await exchange.show(privacy.erasure_question(await _run_alone(exchange)))


async def _run_alone(exchange: Exchange) -> list[str]:
    user = exchange.actor.id
    known = await exchange.bot.store.directory.with_person(user)
    return [one.name for one in known if one.gms == [user]]


@answers(privacy.erase)
async def _erase(exchange: Exchange, warned_of: int = 0) -> None:
    if len(await _run_alone(exchange)) > warned_of:
        await _ask(exchange)
        return
    bot = exchange.bot
    results = await erasure.erase_person(bot.store, exchange.actor.id, bot.serves)
    exchange.saved = bool(results)
    try:
        await exchange.show(privacy.erased(len(results)))
    finally:
        for result in results:
            await announce_unasked(bot, result)


async def catch_up(bot: BaseBot) -> None:
    """Take off this process's cards whoever was erased through another."""
    for campaign in await erasure.catch_up(bot.store, bot.serves):
        await bot.cards.show(await bot.store.read(campaign))
