"""The campaign itself: starting it, its GMs, its channels and its house rules."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.events import GMS, Offer, Topic
from bot.rules.model import Campaign, Game, Table
from bot.rules.move import Move
from bot.rules.refusal import Refusal
from bot.rules.text import bold, listing, read_name
from bot.rules.view import Actor, View


def blank(campaign_id: int, server: int, gm: Actor, name: str, ruleset: str) -> Campaign:
    """What a campaign is before its first move."""
    table = Table(read_name(name), ruleset, server, channels=(gm.channel,), gms=(gm.id,))
    return Campaign(campaign_id, table, Game())


def start(move: Move) -> None:
    move.say(
        Topic.CAMPAIGN,
        f"{bold(move.table.name)} begins, a game of {move.rules.title} "
        f"run by {listing(move.gm_mentions)}.",
        offer=Offer.FIRST_CHARACTER,
    )


def require_keeper(view: View, deed: str) -> None:
    """A server's managers can always take a campaign over, so none is ever orphaned."""
    if not view.actor.manages_server:
        view.require_gm(deed)


def name_gms(
    move: Move, user: int | None, role: int | None, remove: bool = False, only: bool = False
) -> None:
    require_keeper(move, "change the GMs")
    if user is None and role is None:
        raise Refusal(f"The GMs are {listing(move.gm_mentions)}. Give a `user` or `role` to add.")
    if role == move.table.server:
        raise Refusal("That role is the whole server. Pick a smaller role, or one user.")
    if remove and only:
        raise Refusal("Choose either `remove` or `replace`, not both.")

    def edited(current: tuple[int, ...], named: int | None) -> tuple[int, ...]:
        others = () if only else tuple(other for other in current if other != named)
        return others if remove or named is None else (*others, named)

    gms, roles = edited(move.table.gms, user), edited(move.table.gm_roles, role)
    if not gms and not roles:
        raise Refusal("A campaign needs a GM. Name another before you remove the last.")
    limits.GMS.require(len(gms) + len(roles), "Remove one first, or use a role.")
    move.update_table(gms=gms, gm_roles=roles)
    move.say(Topic.CAMPAIGN, f"The GMs are now {listing(move.gm_mentions)}.")


def link(move: Move, channel: int) -> None:
    require_keeper(move, "link a channel to that campaign")
    if channel in move.table.channels:
        raise Refusal(f"<#{channel}> is already linked. `/campaign show` lists the channels.")
    limits.CHANNELS.require(len(move.table.channels) + 1, "Unlink one first.")
    move.update_table(channels=(*move.table.channels, channel))
    move.say(Topic.CAMPAIGN, f"{bold(move.table.name)} is now played in <#{channel}>.")


def unlink(move: Move, channel: int) -> None:
    require_keeper(move, "unlink a channel")
    channels = tuple(other for other in move.table.channels if other != channel)
    if channels == move.table.channels:
        raise Refusal(f"<#{channel}> has no link of its own. Unlink its parent channel instead.")
    move.update_table(channels=channels)
    move.say(
        Topic.CAMPAIGN,
        f"{bold(move.table.name)} has left <#{channel}>. Nothing is lost: "
        "`/campaign link` brings it to any channel.",
    )


def set_house_rules(move: Move, **rules: int | bool) -> None:
    move.require_gm("change the house rules")
    before = move.game.house
    house = replace(before, **rules)
    limits.AMOUNT.require(house.starting_points)
    limits.NUDGE_HOURS.require(house.nudge_hours)
    move.update(house=house)
    move.prompt(Offer.HOUSE_RULES)
    changes = [
        f"`{rule}` is {('on' if value else 'off') if isinstance(value, bool) else value}"
        for rule, value in rules.items()
        if value != getattr(before, rule)
    ]
    if changes:
        move.say(Topic.CAMPAIGN, f"House rules: {listing(changes)}.")


def warn(move: Move, warning: str) -> None:
    """Tell the GMs of a problem with the bot's set-up, once in the campaign's life."""
    if warning not in move.table.warnings:
        move.update_table(warnings=(*move.table.warnings, warning))
        move.say(None, warning, ping=(GMS,))
