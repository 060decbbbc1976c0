"""From what somebody typed to the thing that they meant."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import TypeVar
from zlib import crc32

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import bold, clean, listing, quote
from bot.rules.model import Named

Ref = int | str
"""An id from a button or menu, or a name as typed."""

N = TypeVar("N", bound=Named)
T = TypeVar("T")

HINT_MARK = " · "
"""Sets off the hint in a suggestion. Some clients send back the label in place of its value."""

_NUMBERED = re.compile(r"(.+) #([0-9]{1,16})")
_CLOSE_ENOUGH = 60  # of 100


def fold(text: str) -> str:
    return clean(text).casefold().replace("’", "'")


def unhinted(text: str) -> str:
    return text.partition(HINT_MARK)[0]


def _anybodys(_: Named) -> str:
    return ""


def pick(
    candidates: Sequence[N],
    ref: Ref,
    nothing: str,
    prefer: Callable[[N], bool] | None = None,
    whose: Callable[[N], str] = _anybodys,
) -> N:
    """The exact match, or else the only one that starts so.

    `nothing` opens the refusal, as in "Mira carries nothing". `prefer` settles a shared name.
    Two that are alike but for `whose` they are, are not the same.
    """
    matches = matching(candidates, ref)
    if prefer:
        matches = [match for match in matches if prefer(match)] or matches
    if len({(match.likeness(), whose(match)) for match in matches}) == 1:
        return matches[0]
    if matches:
        distinct = handles(matches, whose).items()
        options = (
            bold(handle) + (f" ({whose(one)})" if whose(one) else "") for handle, one in distinct
        )
        raise Refusal(
            f"{quote(str(ref))} could be {listing(options, 'or')}. "
            "Type one in full, or pick it from the list."
        )
    if isinstance(ref, int) or _NUMBERED.fullmatch(unhinted(fold(ref))):
        raise TooLate(0, f"{nothing} like that any more. Look again and pick another.")
    raise Refusal(f"{nothing} called {quote(ref)}. {nearest(ref, (c.name for c in candidates))}")


def matching(candidates: Sequence[N], ref: Ref) -> list[N]:
    if isinstance(ref, int):
        return [candidate for candidate in candidates if candidate.id == ref]
    folded = [(candidate.name.casefold().replace("’", "'"), candidate) for candidate in candidates]
    whole = fold(ref)
    for typed in (whole, whole.rpartition(HINT_MARK)[0]):
        exact = [one for name, one in folded if name == typed]
        if not exact and (numbered := _NUMBERED.fullmatch(typed)):
            namesakes = [one for name, one in folded if name == numbered[1]]
            exact = [one for one in namesakes if str(one.id) == numbered[2]] or [
                one for one in namesakes if str(one.id).endswith(numbered[2])
            ]
        if exact:
            return exact
    return [c for name, c in folded if whole and name.startswith(whole)]


def whole(candidates: Iterable[N], typed: str) -> N | None:
    """The first with just that name, or whose suggestion it is. The start of a name won't do."""
    wanted = fold(unhinted(typed))
    return next((one for one in candidates if wanted in (fold(one.name), fold(exactly(one)))), None)


def handles(candidates: Iterable[N], whose: Callable[[N], str] = _anybodys) -> dict[str, N]:
    """Each distinct candidate by its name, with the end of its id if others share that."""
    namesakes: defaultdict[str, list[N]] = defaultdict(list)
    for candidate in candidates:
        namesakes[candidate.name.casefold()].append(candidate)
    found: dict[str, N] = {}
    for group in namesakes.values():
        distinct = {(one.likeness(), whose(one)): one for one in reversed(group) if group[1:]}
        if len(distinct) <= 1:
            found[group[0].name] = group[0]
            continue
        ids = {str(one.id) for one in group}
        digits = next(n for n in count(2) if len({id[-n:] for id in ids}) == len(ids))
        kept = {one.id for one in distinct.values()}
        found |= {f"{one.name} #{str(one.id)[-digits:]}": one for one in group if one.id in kept}
    return found


def exactly(record: Named) -> str:
    """What `pick` resolves to this record and no other, however alike."""
    return f"{record.name} #{record.id}"


def fingerprint(records: Iterable[Named]) -> int:
    """For a control that acts on all that its message listed, to tell if the list has changed."""
    return digest(*sorted(record.id for record in records))


def digest(*shown: object) -> int:
    return crc32(repr(list(shown)).encode())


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


def nearest(
    typed: str, names: Iterable[str], none: str = "There is nothing to choose from."
) -> str:
    from rapidfuzz import process  # loaded on the first typo, to keep start-up small

    found = process.extract(typed, list(dict.fromkeys(names)), processor=fold, limit=3)
    if not found:
        return none
    options = listing((bold(name) for name, _, _ in found), "or")
    is_close = found[0][1] >= _CLOSE_ENOUGH
    return f"Did you mean {options}?" if is_close else f"The nearest: {options}."
