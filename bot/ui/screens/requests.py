"""The controls that every request to the GM has, and the card for a strong item or a repair."""

from bot.rules.basics import limits
from bot.rules.basics.text import escape, listing, tally
from bot.rules.core import Move, Viewpoint, waiting
from bot.rules.model import Approval, Wish
from bot.rules.things import gains
from bot.ui.drawing.controls import button, form
from bot.ui.drawing.messages import (
    PAGE_BUDGET,
    Accent,
    Button,
    Field,
    Form,
    Message,
    Style,
    card,
    fit,
    lines,
)


def waiting_for_gm(view: Viewpoint) -> str:
    if gms := listing(view.gm_mentions, "or"):
        return f"waiting for the GM, {gms}"
    return "waiting for a GM, whom a server manager can name with `/campaign gm`"


def _deny_form(view: Viewpoint, request: int) -> Form:
    view.require_gm("deny a request")
    waiting.unspent_request(view, request)
    reason = Field(
        "reason", "Reason", hint="The table sees it.", longest=limits.NOTE.most, required=False
    )
    return Form("Deny the request", deny(request), [reason])


@form("deny", _deny_form)
def deny(move: Move, answers: dict[str, str], request: int) -> None:
    waiting.deny(move, request, answers.get("reason", ""))


def _price_form(view: Viewpoint, request: int) -> Form:
    view.require_gm("name the price of a repair")
    price = view.pending(Approval, request).price
    field = Field(
        "price",
        "Cost or procedure",
        price,
        example="50 gold and a night's work",
        longest=limits.NOTE.most,
    )
    return Form("What does the repair take?", name_price(request), [field])


@form("price", _price_form)
def name_price(move: Move, answers: dict[str, str], request: int) -> None:
    gains.name_price(move, request, answers["price"])


withdraw = button("withdraw", waiting.withdraw)
approve = button("approve", gains.approve)


def approval_card(view: Viewpoint, asked: Approval) -> Message:
    who, first = view.anyone(asked.character), asked.things[0]
    buttons = [
        Button("Approve", approve(asked.id), Style.GO),
        Button("Deny", deny(asked.id), Style.DANGER),
        Button("Withdraw", withdraw(asked.id)),
    ]
    if asked.wish is Wish.REPAIR:
        buttons.insert(1, Button("Name a price", name_price(asked.id)))
        body = lines(
            f"{who} wants {gains.summary(view, first)} repaired.",
            f"**It takes:** {escape(asked.price)}" if asked.price else None,
            "-# GM: name what it takes, and approve once that is done.",
        )
    else:
        was = next((f"{one} to be" for one in who.things if one.id == first.id), "it to be")
        # What needs the GM's eye comes first, in case a long list is cut short.
        why_ask = view.rules.gear.why_ask
        notable = sorted(
            asked.things, key=lambda t: (-t.bonus, -t.holds, not why_ask(view, t, None))
        )
        body = lines(
            f"{who} wants {'to add' if asked.wish is Wish.ADD else was}:",
            fit(
                [f"• {one}" for one in tally(gains.summary(view, t) for t in notable)], PAGE_BUDGET
            ),
            f"-# Needs approval: {escape(asked.why)}.",
        )
    title = "Repair" if asked.wish is Wish.REPAIR else "Item request"
    return card(Accent.WAITING, f"🎒 {title}", f"Requested · {waiting_for_gm(view)}", body, buttons)
