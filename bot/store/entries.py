"""A move's rows in the journal: its events, and then its receipts."""

from bot.rules.basics.text import mention
from bot.rules.core.events import Event, Receipt
from bot.rules.engine import Result
from bot.store import documents
from bot.store.writer import Row

_SILENT = Event(None, "")


def rows_of(result: Result, interaction: int) -> list[Row]:
    """Always at least one, as its key is what stops a second writer of the revision."""
    kept = [event for event in result.events if event.topic or event.card] or [_SILENT]
    after = result.campaign
    move = of_move(after.id, after.revision, result.at, result.actor, interaction)
    rows = [*map(of_event, kept), *map(_of_receipt, result.receipts)]
    return [move | row | {"position": position} for position, row in enumerate(rows)]


def of_move(campaign: int, revision: int, at: int, actor: int, interaction: int) -> Row:
    return {
        "campaign": campaign,
        "revision": revision,
        "at": at,
        "actor": actor,
        "interaction": interaction,
        "undone": False,
    }


def of_event(event: Event) -> Row:
    return {
        "topic": event.topic and event.topic.value,
        "audience": event.audience,
        "character": event.character,
        "card": event.card,
        "people": "".join(map(mention, event.people)),
        "text": event.text,
        "small_print": event.small_print,
        "dice": documents.encode(event.dice).decode() if event.dice else None,
        "what": None,
        "amount": None,
    }


def _of_receipt(receipt: Receipt) -> Row:
    people = (receipt.player,) if receipt.player else ()
    line = Event(receipt.topic, receipt.subject, receipt.audience, receipt.character, people)
    return of_event(line) | {
        "small_print": receipt.change,
        "what": receipt.what,
        "amount": receipt.amount,
    }
