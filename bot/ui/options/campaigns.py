"""Naming one of a server's campaigns. Two may share a name, so each says where and since when."""

from collections import Counter
from datetime import UTC, datetime

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, listing, shorten
from bot.rules.core import names
from bot.rules.model import Named
from bot.store.directory import Listing
from bot.ui.path import boundary, inputs
from bot.ui.path.base_bot import Interaction


async def labelled(interaction: Interaction) -> dict[str, Listing]:
    """Those that the asker may know of, oldest first, by a label that no other has."""
    found: dict[str, Listing] = {}
    seen: Counter[str] = Counter()
    for one in await boundary.within_reach(interaction, inputs.actor_of(interaction)):
        began = f"begun {datetime.fromtimestamp(one.began, UTC):%Y-%m-%d %H:%M} UTC"
        label = names.HINT_MARK.join((shorten(one.name, 40), _where(interaction, one), began))
        seen[label] += 1
        found[label + (f" ({seen[label]})" if seen[label] > 1 else "")] = one
    return found


async def pick(interaction: Interaction, typed: str | None) -> int:
    """By default this channel's, or else the only one that the asker looks after."""
    if typed is None and (here := await boundary.campaign_here(interaction)):
        return here
    known = await labelled(interaction)
    if not known:
        raise Refusal(
            "Only a GM or a server manager can do that, and you look after no campaign in this "
            "server. `/campaign start` begins one."
        )
    if typed is not None:
        picked = {label: one for label, one in known.items() if typed in (label, value_of(one))}
        named = [Named(one.id, one.name) for one in known.values()]
        ids = {one.id for one in names.matching(named, typed)}
        if not picked and not ids:
            names.pick(named, typed, "You look after no campaign")
        known = picked or {label: one for label, one in known.items() if one.id in ids}
    if len(known) > 1:
        raise Refusal(
            f"Which campaign: {listing(map(bold, known), 'or')}? "
            "Pick one from the list that `campaign` suggests."
        )
    return next(iter(known.values())).id


def value_of(campaign: Listing) -> str:
    return f"#{campaign.id}"


def _where(interaction: Interaction, campaign: Listing) -> str:
    if not campaign.channels:
        return "no channel"
    known = (getattr(interaction.client.get_channel(id), "name", "") for id in campaign.channels)
    return next((f"#{shorten(name, 20)}" for name in known if name), "a thread")
