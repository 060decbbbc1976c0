"""Users' text on its way in (`clean`) and out (`escape`), and small pieces of English."""

import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal

# Control characters, lone surrogates, and the invisible marks that hide or reorder text.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# Markdown, mentions, emoji codes and masked links.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#@:]|(?<=\])\(|^[-+]")
_LINK = re.compile(
    r"https://(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,63}"
    r"(?:[/?][\w\-.~:/?#@!$&'()*+,;=%]*)?",
    re.IGNORECASE | re.ASCII,
)
_ADDRESS = re.compile(r"://|\w\.\w+/")


def clean(typed: str) -> str:
    """One line of visible text with single spaces."""
    visible = typed if typed.isprintable() else _UNSEEN.sub("", typed)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def read_name(typed: str, limit: limits.Limit = limits.NAME) -> str:
    name = read_note(typed, limit)
    if not name:
        raise Refusal("That name is blank. Type at least one character.")
    return name


def read_note(typed: str | None, limit: limits.Limit = limits.NOTE) -> str:
    note = clean(typed or "")
    limit.require(len(note), "Shorten it.")
    return note


def read_number(typed: str, limit: limits.Limit) -> int:
    digits = clean(typed).replace("−", "-").replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Refusal(f"{limit.what}: {quote(typed)} isn't a whole number. Type one, such as 2.")
    return limit.require(int(digits))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Markdown that shows `text` exactly as it was typed."""
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    return escaped.replace("/", "\\/") if _ADDRESS.search(text) else escaped


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def quote(typed: str, most: int = limits.NAME.most) -> str:
    return f"“{escape(shorten(clean(typed), most))}”"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def mention(user: int) -> str:
    return f"<@{user}>"


def mention_role(role: int) -> str:
    return f"<@&{role}>"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def story_points(count: int) -> str:
    return plural(count, "Story Point")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """One decimal, which never rounds a slim chance to none or to a certainty."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{chance + 1e-12:.1%}"  # the nudge rounds an exact half up, as people do


def tally(items: Iterable[object]) -> list[str]:
    """Each item once, with a count before any that came more often."""
    counts = Counter(map(str, items))
    return [f"{count}× {item}" if count > 1 else item for item, count in counts.items()]


def listing(items: Iterable[object], last: str = "and", room: int = 700) -> str:
    """English for a list, cut short to about `room` characters so that it fits a message."""
    words = tally(items)
    fitting = max(1, bisect(list(accumulate(len(word) + 2 for word in words)), room))
    if words[fitting:]:
        words[fitting:] = [f"{len(words) - fitting} more"]
    return f" {last} ".join([", ".join(words[:-1]), words[-1]]) if words[1:] else "".join(words)


def because(reason: str) -> str:
    return f" ({escape(reason)})" if reason else ""


def require_clean(limit: limits.Limit, text: str) -> None:
    """Refuse stored text that could not have been typed."""
    if text != read_note(text, limit):
        raise Refusal(f"{quote(text)} has stray spaces or unprintable characters.")


def above(text: str, small_print: str) -> str:
    return f"{text}\n-# {small_print}" if small_print else text


def read_link(typed: str) -> str:
    """Discord refuses a whole message for one ill-formed address, so this is strict."""
    link = read_note(typed, limits.LINK).strip("<>")
    if link and not _LINK.fullmatch(link):
        raise Refusal(
            f"{quote(link)} isn't a link that I can show. "
            "Give a picture's whole address, which starts with `https` and has no spaces."
        )
    return link[:5].lower() + link[5:]
