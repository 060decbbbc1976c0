"""The ledger in words. Replies, the log's filters and the recap all get their numbers here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.rules.basics.text import escape, listing, mention, plural, story_points
from bot.rules.core import ledger
from bot.rules.core.events import EVERYONE, GMS, Receipt, Topic
from bot.rules.core.move import Move
from bot.rules.core.times import name_clock
from bot.rules.model import GROUND, Character, Foe, Game, Request, Status, Thing

_ROOM = 150  # for one list of things
_FATES = {Status.ALIVE: "back in play", Status.DEAD: "dead", Status.RETIRED: "retired"}


def of(move: Move, before: Game) -> list[Receipt]:
    if not (changes := ledger.between(before, move.game)):
        return []
    receipts = list(_Wording(move, before, changes).receipts())
    if move.undoes:  # it takes back what the recap had counted, and adds nothing to it
        receipts = [replace(one, topic=Topic.UNDO, what="", amount=None) for one in receipts]
    lasts = {one.subject: at for at, one in enumerate(receipts) if one.player}
    for at in lasts.values() if move.actor.id else ():
        if (last := receipts[at]).player != move.actor.id:
            receipts[at] = replace(last, change=_signed(move, last.change))
    return receipts


def _signed(move: Move, change: str) -> str:
    by = f"{'turn passed ' if move.turn_passed else ''}by {mention(move.actor.id)}"
    if change:
        return f"{change} · {by}"
    return by if move.turn_passed else f"changed {by}"


class _Wording:
    def __init__(self, move: Move, before: Game, changes: Sequence[ledger.Change]) -> None:
        self._move, self._before, self._changes = move, before, changes
        # Only the story can say whether what is gone was spent, lost or taken away.
        self._topics = {event.topic for event in move.events}
        self._origins = {one.id: Topic.BUILT for one in before.pending if isinstance(one, Request)}
        self._origins |= {one.thing.id: Topic.RESTORED for one in before.spared}
        self._about: defaultdict[int, list[Receipt]] = defaultdict(list)
        self._lists: defaultdict[tuple[int, Topic, str], list[Thing]] = defaultdict(list)
        self._coins_made: Counter[str] = Counter()
        for change in changes:
            if isinstance(change, ledger.CoinsChange):
                self._coins_made[change.denomination] += change.after - change.before

    def receipts(self) -> Iterator[Receipt]:
        for change in self._changes:
            match change:
                case ledger.PointsChange():
                    yield self._points(change)
                case ledger.ThingChange():
                    self._sort(change)
                case ledger.CoinsChange():
                    self._about[change.holder].append(self._coins(change))
                case ledger.HealthChange(who=Character(id=who)):
                    self._about[who].append(self._health(change))
                case ledger.HealthChange(who=Foe() as foe):
                    yield replace(
                        self._health(change), subject=str(foe), audience=self._audience(foe)
                    )
                case ledger.CharacterChange():
                    yield from self._character(change)
                case ledger.Defeat(foe):
                    audience = GMS if foe.hidden else EVERYONE
                    yield Receipt(Topic.DEATHS, str(foe), "", "defeated", audience=audience)
                case ledger.ClockChange(before, after) if not self._move.turn_passed:
                    yield Receipt(
                        Topic.STORY, "Clock", f"{name_clock(before)} → {name_clock(after)}"
                    )
                case ledger.SessionChange(number):
                    yield Receipt(Topic.SESSIONS, "", "", amount=number)
        for receipt in self._held_by(GROUND):
            if receipt.topic is Topic.KITBASH:
                yield replace(receipt, subject="On the ground")
            elif receipt.topic in (Topic.BUILT, Topic.LOST, Topic.RESTORED):
                # The story has said so already.
                yield replace(receipt, subject="On the ground", change="")

    def _points(self, change: ledger.PointsChange) -> Receipt:
        user, before, after = change
        player, start = self._move.player(user), self._move.game.house.starting_points
        receipt = Receipt(
            Topic.AWARDS, mention(user), f"Story Points {before} → {after}", player=user
        )
        receipt = replace(receipt, character=player.active if player else None)
        if before is None and self._move.undoes:
            return replace(receipt, change=f"back with {story_points(after)}")
        if before is None:
            now = "" if after == start else f", now {after}"
            return replace(receipt, change=f"{story_points(start)} to start with{now}")
        if after < before and Topic.AWARDS not in self._topics:
            return replace(receipt, topic=Topic.SPENT, what="Story Point", amount=before - after)
        return receipt

    def _coins(self, change: ledger.CoinsChange) -> Receipt:
        _, name, before, after = change
        receipt = Receipt(Topic.ITEMS, "", f"{escape(name)} {before:,} → {after:,}")
        if after < before and self._coins_made[name] < 0:
            topic = Topic.SPENT if Topic.SPENT in self._topics else Topic.LOST
            amount = min(before - after, -self._coins_made[name])
        else:
            topic, amount = Topic.GAINED if after > before else Topic.ITEMS, abs(after - before)
        return replace(receipt, topic=topic, what=escape(name), amount=amount)

    def _health(self, change: ledger.HealthChange) -> Receipt:
        now, full, injury = change.after
        of_full = "" if full is None else f" of {full}"
        receipt = Receipt(Topic.HARM, "", f"{change.gauge} {change.before} → {now}{of_full}")
        if injury and now > change.before:
            return replace(receipt, topic=Topic.INJURIES, what=injury, amount=now - change.before)
        return receipt

    def _audience(self, foe: Foe) -> int:
        """Those who heard of the harm."""
        heard = [event.audience for event in self._move.events if event.topic is Topic.HARM]
        return min(heard, default=EVERYONE) if self._move.public().sees_gauges(foe) else GMS

    def _sort(self, change: ledger.ThingChange) -> None:
        was, now = change
        if was and now and was.holder == now.holder:
            if now.thing.broken and not was.thing.broken:
                self._lists[now.holder, Topic.LOST, "{} broken"].append(now.thing)
            elif was.thing.broken and not now.thing.broken:
                self._lists[now.holder, Topic.RESTORED, "{} repaired"].append(was.thing)
            elif (
                was.thing.rigged
                and now.thing.rigged
                and was.thing.rigged.left != now.thing.rigged.left
            ):
                uses = f"{was.thing.rigged.left} → {plural(now.thing.rigged.left, 'use')}"
                self._about[now.holder].append(
                    Receipt(Topic.KITBASH, "", f"{escape(now.thing.name)} {uses}")
                )
            return
        if was:
            self._lists[was.holder, Topic.ITEMS if now else Topic.LOST, "−{}"].append(was.thing)
        if now:
            topic = Topic.GAINED if was else self._origins.get(now.thing.id, Topic.GAINED)
            self._lists[now.holder, topic, "+{}"].append(now.thing)

    def _held_by(self, holder: int) -> list[Receipt]:
        receipts = []
        for (owner, topic, wording), things in self._lists.items():
            if owner == holder:
                names = listing((escape(thing.name) for thing in things), room=_ROOM)
                each = (f"{escape(t.name)}{' (broken)' * t.broken}\t{t.id}" for t in things)
                receipts.append(Receipt(topic, "", wording.format(names), "\n".join(each)))
        return [*receipts, *self._about[holder]]

    def _character(self, change: ledger.CharacterChange) -> Iterator[Receipt]:
        was, now = change
        if now is None and not self._move.actor.id:
            return  # erased, so not to be named again
        receipts = self._held_by(change.who.id)
        if now is None:
            receipts = [Receipt(Topic.CHARACTERS, "", "off the roster")]
        elif was and was.status != now.status:
            topic = Topic.DEATHS if Status.DEAD in (was.status, now.status) else Topic.CHARACTERS
            # What the dead drop, and the revived take back, is neither lost nor gained.
            receipts = [replace(one, topic=Topic.ITEMS, what="", amount=None) for one in receipts]
            receipts.insert(0, Receipt(topic, "", _FATES[now.status], _FATES[now.status]))
        elif now.alive and (state := self._state(was, now)):
            receipts.append(Receipt(receipts[-1].topic if receipts else Topic.ITEMS, "", state))
        for receipt in receipts or [Receipt(Topic.CHARACTERS, "", "")]:
            yield replace(
                receipt,
                subject=str(change.who),
                character=change.who.id,
                player=(was or change.who).player,
            )

    def _state(self, was: Character | None, now: Character) -> str:
        """How they are left: what they carry, or what ails them."""
        before = was.sheet.plight() if was else ""
        after = now.sheet.plight()
        plight = after if was is None or was.sheet != now.sheet else ""
        load = self._move.rules.gear.load
        earlier = was or replace(now, things=())
        is_other_load = now.things != earlier.things and load(now) != load(earlier)
        states = [
            f"now {load(now)}" if is_other_load else "",
            f"{'still ' * (plight == before)}{plight}" if plight else "",
            f"no longer {before}" if before and not after else "",
        ]
        return " · ".join(filter(None, states))
