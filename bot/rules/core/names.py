"""From what somebody typed to the thing that they meant."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, clean, listing, quote
from bot.rules.model import Named

Ref = int | str
"""An id from a button or menu, or a name as typed."""

N = TypeVar("N", bound=Named)
T = TypeVar("T")

HINT_MARK = " · "
"""Sets off the hint in a suggestion. Some clients send back the label in place of its value."""

_CLOSE_ENOUGH = 60  # of 100


def fold(text: str) -> str:
    return clean(text).casefold().replace("’", "'")


def unhinted(text: str) -> str:
    return text.partition(HINT_MARK)[0]


def pick(
    candidates: Sequence[N], ref: Ref, nothing: str, prefer: Callable[[N], bool] | None = None
) -> N:
    """The exact match, or else the only one that starts so.

    `nothing` opens the refusal, as in "Mira carries nothing". `prefer` settles a shared name.
    """
    matches = matching(candidates, ref)
    if prefer:
        matches = [match for match in matches if prefer(match)] or matches
    if len({match.likeness() for match in matches}) == 1:
        return matches[0]
    if isinstance(ref, int):
        raise Refusal(f"{nothing} like that any more. Look again and pick another.")
    if matches:
        options = listing(map(bold, handles(matches)), "or")
        raise Refusal(
            f"{quote(ref)} could be {options}. Type one in full, or pick it from the list."
        )
    raise Refusal(f"{nothing} called {quote(ref)}. {_nearest(ref, (c.name for c in candidates))}")


def matching(candidates: Sequence[N], ref: Ref) -> list[N]:
    if isinstance(ref, int):
        return [candidate for candidate in candidates if candidate.id == ref]
    folded = [(candidate.name.casefold().replace("’", "'"), candidate) for candidate in candidates]
    whole = fold(ref)
    for typed in (whole, whole.rpartition(HINT_MARK)[0]):
        numbered = re.fullmatch(r"(.+) #([0-9]{1,12})", typed)
        handle = (numbered[1], int(numbered[2])) if numbered else None
        exact = [c for name, c in folded if name == typed] or [
            c for name, c in folded if (name, c.id) == handle
        ]
        if exact:
            return exact
    return [c for name, c in folded if whole and name.startswith(whole)]


def handles(candidates: Iterable[N]) -> dict[str, N]:
    """Text that `pick` resolves to each candidate: its name, numbered if others share it."""
    namesakes: defaultdict[str, list[N]] = defaultdict(list)
    for candidate in candidates:
        namesakes[candidate.name.casefold()].append(candidate)
    found: dict[str, N] = {}
    for group in namesakes.values():
        if len(group) == 1 or len({member.likeness() for member in group}) == 1:
            found[group[0].name] = group[0]
        else:
            found |= {f"{member.name} #{member.id}": member for member in group}
    return found


def pick_word(words: Mapping[str, T], typed: str, what: str) -> T:
    """Like `pick`, for a fixed vocabulary. Several words may mean the same."""
    wanted = _letters(unhinted(typed))
    spelled = {_letters(word): meaning for word, meaning in words.items()}
    if wanted in spelled:
        return spelled[wanted]
    meanings = {meaning for word, meaning in spelled.items() if wanted and word.startswith(wanted)}
    if len(meanings) == 1:
        return meanings.pop()
    first_words = {meaning: word for word, meaning in reversed(list(words.items()))}
    options = listing((word for word in words if word in first_words.values()), "or")
    raise Refusal(f"{quote(typed)} isn't {what}. Choose {options}.")


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]+", "", fold(text))


def _nearest(typed: str, names: Iterable[str]) -> str:
    from rapidfuzz import process  # loaded on the first typo, to keep start-up small

    nearest = process.extract(typed, list(dict.fromkeys(names)), processor=fold, limit=3)
    if not nearest:
        return "There is nothing to choose from."
    options = listing((bold(name) for name, _, _ in nearest), "or")
    is_close = nearest[0][1] >= _CLOSE_ENOUGH
    return f"Did you mean {options}?" if is_close else f"The nearest: {options}."
