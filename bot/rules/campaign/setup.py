"""The campaign itself: starting it, its GMs and its channels."""

from collections.abc import Collection

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, listing, read_name
from bot.rules.core import GMS, Actor, Move, NextStep, Topic, Viewpoint
from bot.rules.model import Campaign, Game, Setup

_WARNINGS_KEPT = 20


def blank(campaign_id: int, server: int, gm: Actor, name: str, ruleset: str) -> Campaign:
    """What a campaign is before its first move."""
    table = Setup(read_name(name), ruleset, server, channels=(gm.channel,), gms=(gm.id,))
    return Campaign(campaign_id, table, Game())


def start(move: Move) -> None:
    move.say(
        Topic.CAMPAIGN,
        f"{bold(move.setup.name)} begins, a game of {move.rules.title} "
        f"run by {listing(move.gm_mentions)}.",
        next_step=NextStep.FIRST_CHARACTER,
    )


def require_keeper(view: Viewpoint, deed: str) -> None:
    if not view.is_keeper:
        view.require_gm(deed)


def name_gms(
    move: Move, user: int | None, role: int | None, remove: bool = False, only: bool = False
) -> None:
    require_keeper(move, "change the GMs")
    if user is None and role is None and only:
        user = move.actor.id
    if user is None and role is None:
        gms_now = listing(move.gm_mentions) or "all gone"
        raise Refusal(f"The GMs are {gms_now}. Give a `user` or `role` to add.")
    if role == move.setup.server:
        raise Refusal("That role is the whole server. Pick a smaller role, or one user.")
    if remove and only:
        raise Refusal("Choose either `remove` or `replace`, not both.")

    def edited(current: tuple[int, ...], named: int | None) -> tuple[int, ...]:
        others = () if only else tuple(other for other in current if other != named)
        return others if remove or named is None else (*others, named)

    gms, roles = edited(move.setup.gms, user), edited(move.setup.gm_roles, role)
    if not gms and not roles:
        raise Refusal("A campaign needs a GM. Name another before you remove the last.")
    limits.GMS.require(len(gms) + len(roles), "Remove one first, or use a role.")
    move.update_setup(gms=gms, gm_roles=roles)
    move.say(Topic.CAMPAIGN, f"The GMs are now {listing(move.gm_mentions)}.")


def link(move: Move, channel: int, deleted: Collection[int] = ()) -> None:
    """Links to `deleted` channels make way for it."""
    require_keeper(move, "link a channel to that campaign")
    forget_channels(move, deleted)
    if channel in move.setup.channels:
        raise Refusal(f"<#{channel}> is already linked. `/campaign show` lists the channels.")
    limits.CHANNELS.require(len(move.setup.channels) + 1, "Unlink one first.")
    move.update_setup(channels=(*move.setup.channels, channel))
    move.say(Topic.CAMPAIGN, f"{bold(move.setup.name)} is now played in <#{channel}>.")


def unlink(move: Move, channel: int | None = None) -> None:
    """By default the actor's channel or, in a thread with no link of its own, its parent."""
    require_keeper(move, "unlink a channel")
    linked, actor = move.setup.channels, move.actor
    if channel is None and actor.channel not in linked:
        raise Refusal(
            f"This thread has no link of its own. To unlink <#{actor.parent}> and all its threads, "
            "name it in `channel`."
        )
    channel = channel or actor.channel
    if channel not in linked:
        raise Refusal(f"<#{channel}> isn't linked. `/campaign show` lists the channels.")
    forget_channels(move, [channel])
    move.say(
        Topic.CAMPAIGN,
        f"{bold(move.setup.name)} has left <#{channel}>. Nothing is lost: "
        "`/campaign link` brings it to any channel.",
    )


def forget_channels(move: Move, gone: Collection[int]) -> None:
    move.update_setup(channels=tuple(one for one in move.setup.channels if one not in gone))


def rename(move: Move, typed: str) -> None:
    require_keeper(move, "rename the campaign")
    old, new = move.setup.name, read_name(typed)
    if new == old:
        raise Refusal(f"It is already called {bold(old)}. Give another `name`.")
    move.update_setup(name=new)
    move.say(Topic.CAMPAIGN, f"{bold(old)} is now called {bold(new)}.")


def warn(move: Move, warning: str) -> None:
    """Tell the GMs of a problem with the bot's set-up, unless they have been told."""
    if warning not in move.setup.warnings:
        move.update_setup(warnings=(*move.setup.warnings, warning)[-_WARNINGS_KEPT:])
        move.say(None, warning, ping=(GMS,))
