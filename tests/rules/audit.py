"""What must hold after any move. It works out the changes for itself, without the ledger."""

from collections import Counter

from bot.rules.basics import marks
from bot.rules.basics.text import escape, mention
from bot.rules.campaign import consistency
from bot.rules.core import EVERYONE, GMS, waiting
from bot.rules.model import coins_in
from bot.store import documents
from bot.ui.path import replies
from bot.ui.screens import accounts, cards
from tests.sizes import assert_fits


def audit(view, result):
    campaign = result.campaign
    consistency.check(view)
    stored = documents.encode(campaign)
    assert documents.decode(documents.FORMAT, stored) == campaign
    assert b"\\u0001" not in stored, "a mark was stored"
    for subject in waiting.cards(view.game).values():
        assert_fits(campaign, cards.draw(view, subject))
    # As a command, and as a press on a card that the move speaks of.
    for pressed in [0, *[event.card for event in result.events if event.card][:1]]:
        if pressed and pressed not in waiting.cards(result.before.game):
            continue
        messages = replies.compose(view, result, pressed)
        for message in messages:
            assert_fits(campaign, message)
        audit_telling(view, result, messages)


def audit_telling(view, result, messages):
    public = [one for one in messages if not one.private]
    if result.before.revision:
        _players_see_their_changes(result, public)
    _secrets_reach_whom_they_concern(view, result, public)


def _players_see_their_changes(result, public):
    lines = "\n".join(p for one in public for p in one.parts if isinstance(p, str)).splitlines()
    if any(line.endswith("more in `/log`") for line in lines):
        told = [one for one in result.receipts if one.audience == EVERYONE]
        lines = accounts.of_receipts((one.subject, one.change) for one in told)
    expected = dict(_changes(result.before.game, result.campaign.game, result.actor))
    for (subject, player), figures in expected.items():
        line = " ".join(line for line in lines if line.startswith(f"-# {subject}: "))
        signature = [f"by {mention(result.actor)}"] if result.actor not in (0, player) else []
        for figure in (*figures, *signature):
            assert figure in line, f"{figure!r} is missing from {marks.shown(line)!r}"
    changed = {subject for subject, _ in expected}
    assert {one.subject for one in result.receipts if one.player} == changed


def _changes(before, after, actor):
    """For each player and character that changed, the figures that must be shown."""
    points = {player.id: player.points for player in before.players}
    for player in after.players:
        if (had := points.get(player.id)) != player.points:
            figure = str(player.points) if had is None else f"{had} → {player.points}"
            yield (mention(player.id), player.id), [figure]
    earlier = {who.id: who for who in before.characters}
    for who in after.characters:
        was = earlier.pop(who.id, None)
        fields = [field for field in who.__struct_fields__ if not field.startswith("last_")]
        if was is None or any(getattr(was, field) != getattr(who, field) for field in fields):
            yield (str(who), (was or who).player), list(_figures(was, who))
    for gone in earlier.values() if actor else ():
        yield (str(gone), gone.player), ["off the roster"]


def _figures(was, who):
    things = was.things if was else ()
    had, has = coins_in(things), coins_in(who.things)
    yield from (f"{escape(k)} {had[k]:,} → {has[k]:,}" for k in had | has if had[k] != has[k])
    old, new = ({one.id: one for one in held if not one.coins} for held in (things, who.things))
    for sign, some, others in (("−", old, new), ("+", new, old)):
        moved = Counter(escape(one.name) for id, one in some.items() if id not in others)
        if moved:
            yield sign
            yield from moved if sum(map(len, moved)) < 100 else ()
    for id in old.keys() & new.keys():
        if old[id].broken != new[id].broken:
            yield "broken" if new[id].broken else "repaired"
        elif old[id].rigged and old[id].rigged.left != new[id].rigged.left:
            yield f"{old[id].rigged.left} → {new[id].rigged.left} use"
    for name, gauge in who.sheet.gauges().items() if was else ():
        if (value := was.sheet.gauges()[name].value) != gauge.value:
            yield f"{name} {value} → {gauge.value}"
    if was and was.alive and not who.alive:
        yield who.status.value


def _secrets_reach_whom_they_concern(view, result, public):
    notes = [one for one in public if any(b.control == "look" for b in one.bindings)]
    pinged = {user for note in notes for user in note.pings}
    for event in result.events:
        if not event.topic or event.audience == EVERYONE:
            continue
        assert notes or view.is_gm, "no GM can get at it"
        if event.audience == GMS and not view.is_gm:
            assert pinged >= set(view.gms_on_call)
        elif event.audience not in (GMS, view.actor.id):
            assert event.audience in pinged
