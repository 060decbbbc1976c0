"""`/table`, with what has happened since a player's last move."""

from bot.ui.path.exchange import Exchange
from bot.ui.path.router import answers
from bot.ui.screens import navigation
from bot.ui.screens.table import home


@answers(navigation.table)
async def show(exchange: Exchange) -> None:
    view = await exchange.view()
    journal = exchange.bot.store.history
    news = [] if view.is_gm else await journal.since_last_move(view, home.NEWS_LINES + 1)
    await exchange.show(home.with_news(view, news))
