"""What this table has built before, and on what terms."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import listing, shorten
from bot.rules.core import Move, Viewpoint, names
from bot.rules.kitbash import bans
from bot.rules.model import Recipe, Request, Thing


def remember(move: Move, agreed: Request, used_up: Sequence[Thing]) -> None:
    recipe = Recipe(
        agreed.id,
        agreed.name,
        agreed.character,
        "" if agreed.materials == as_materials(used_up) else agreed.materials,
        tuple(thing.name for thing in used_up),
        agreed.difficulty,
        agreed.cost,
        agreed.uses,
        agreed.purpose,
        agreed.shape,
    )
    others = [one for one in move.game.recipes if not bans.same_item(one.name, agreed.name)]
    move.update(recipes=(*others[1 - limits.RECIPES.most :], recipe))


def as_materials(things: Iterable[Thing]) -> str:
    return shorten(listing(sorted(thing.name for thing in things)), limits.NOTE.most)


def same_scraps(recipe: Recipe, scraps: Sequence[Thing]) -> list[int]:
    """Of what it used up last time, the like of whatever is to hand."""
    wanted, found = Counter(map(names.fold, recipe.used_up)), []
    for thing in scraps:
        if wanted[names.fold(thing.name)] and not thing.coins:
            wanted[names.fold(thing.name)] -= 1
            found.append(thing.id)
    return found


def recall(view: Viewpoint, name: str) -> Recipe | None:
    return next((one for one in view.game.recipes if bans.same_item(one.name, name)), None)


def on_old_terms(view: Viewpoint, asked: Request) -> Request:
    """Aids, Benefits and Drawbacks belong to the occasion, so they aren't carried over."""
    if (old := recall(view, asked.name)) is None:
        return asked
    return replace(asked, cost=old.cost, uses=old.uses, difficulty=old.difficulty, shape=old.shape)


def repeatable(view: Viewpoint) -> list[Recipe]:
    """The latest first."""
    banned = set(map(bans.essence, view.game.bans))
    return [one for one in reversed(view.game.recipes) if bans.essence(one.name) not in banned]


def key_of(recipe: Recipe) -> int:
    """For a control. Unlike the id, it stays the same when the item is built again."""
    return names.digest(bans.essence(recipe.name))
