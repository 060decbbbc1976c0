"""What is stored of a person, and the question before it is erased."""

from collections.abc import Sequence

from bot.rules.basics.text import bold, listing, plural
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import Button, Message, Style, lines, panel, private

ask_erasure = Control[[]]("erase?")
erase = Control[[int]]("erase")


def notice(days_kept: int) -> Message:
    return panel(
        "🔒 Privacy",
        "",
        lines(
            "**What is stored:** your Discord id, your characters and Story Points, what you type "
            "into my commands and forms, and a log of your moves and dice. I can't read your "
            "messages, and I keep no usernames.",
            "**Who sees it:** your table, its GMs, and whoever hosts this bot.",
            f"**For how long:** until a GM deletes the campaign, or {days_kept} days after I am "
            "removed from its server. The host's backups can be older.",
        ),
        [Button("Erase me", ask_erasure(), Style.DANGER)],
    )


def erasure_question(run_alone: Sequence[str]) -> Message:
    """`run_alone` names the campaigns of which the asker is the only GM."""
    warning = (
        f"⚠️ You are the only GM of {listing(map(bold, run_alone))}. Name another with "
        "`/campaign gm` first, or nobody can run it until a server manager does."
    )
    return private(
        "Erase you from **every campaign in every server**? Your characters go, with the things "
        "that you added to them; coins and whatever else they carry fall to the ground. You lose "
        "your Story Points, your GM seats and your own lines in each log, and those tables lose "
        "their undo history. This can't be undone; `/character export` saves a character first.",
        warning if run_alone else "",
        [Button("Erase everything", erase(len(run_alone)), Style.DANGER)],
    )


def erased(campaigns: int) -> Message:
    done = (
        f"You are erased from {plural(campaigns, 'campaign')}."
        if campaigns
        else "I had nothing of yours."
    )
    return private(f"✅ {done} Old messages are the server's to delete.")
