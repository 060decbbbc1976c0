"""Any move at all, in either game, picked at random from what the campaign holds.

Names are as long as is allowed, and all markup, so that every card is drawn at its largest.
"""

from bot.rules.campaign import characters, house_rules, quick_start, story
from bot.rules.core import names, points, waiting
from bot.rules.games.open_adventure import actions, challenges, results, wounds
from bot.rules.games.open_adventure import harm as adventure_harm
from bot.rules.games.shit_and_kit import harm, striking
from bot.rules.kitbash import bans, builds, normal, requests
from bot.rules.model import GROUND
from bot.rules.prep import scenes
from bot.rules.rolls import calls, habits, rolling
from bot.rules.things import coins, gains, inventory, openings, paste, rigged
from bot.rules.turns import adding, effects, flow, foes, seating
from tests.rules.sandbox import ADA, BO, GM, blow, design

NOTE = "*" * 300


def any_move(view, chance):
    """An actor, and a rule with its arguments."""
    game, rules, pick = view.game, view.rules, chance.choice

    adventure = rules.key == "open-adventure"

    def one_of(records):
        return pick([record.id for record in records] or [-1])

    def maybe():
        return chance.random() < 0.4

    name = f"{chance.randrange(20):02}" + "_" * 58
    who = one_of(view.living if chance.random() < 0.9 else game.characters)
    thing = one_of(view.things(who) if who > 0 else ())
    anyone = one_of([*view.living, *view.foes])
    target = pick([foe.name for foe in view.foes] or [None])
    card = pick(game.pending) if game.pending else None
    id, stamp = getattr(card, "id", -1), getattr(card, "stamp", 0)
    roll = pick([one.last_roll for one in game.characters if one.last_roll] or [None])
    difficulty, trait = str(pick(rules.checks.DIFFICULTIES)), pick(list(rules.checks.TRAITS))
    intent = rolling.Intent(
        rules.checks.COMMAND,
        trait,
        difficulty,
        (thing if maybe() else None,),
        reason=NOTE,
        secret=maybe(),
        against=None if adventure else target,
    )
    aimed = rolling.Intent("check", trait, difficulty)
    made = pick([design(name, note=NOTE), design(name, bonus=2), design(name, "shit", holds=3)])
    money = coins.Sum(chance.randrange(1, 300))
    on_cards = [
        (requests.approve, id),
        (builds.roll, id, stamp),
        (builds.work_until_done, id),
        (builds.hurry, id, 0),
        (builds.abandon, id),
        (requests.chip_in, id, 0),
        (requests.stunt_instead, id),
        (normal.begin, id, 2, difficulty, 0, 1),
        (normal.roll, id, stamp),
        (normal.mend, id, stamp),
        (normal.rule_on_materials, id, maybe()),
        (gains.approve, id),
        (waiting.deny, id, NOTE),
        (harm.sacrifice, id, pick(getattr(getattr(card, "part", None), "eligible", ()) or [-1])),
        (harm.accept_death, id),
        (adventure_harm.rule_on_death, id, maybe()),
        (rolling.answer_call, id, True),
        (calls.waive, id),
    ]
    others = [
        (characters.create, name),
        (characters.retire, who),
        (characters.revive, one_of(game.characters)),
        (characters.delete, one_of(game.characters)),
        (points.award, 3, None, NOTE),
        (gains.add, made, None, who),
        (gains.edit, thing, made, who),
        (gains.repair, thing, who),
        (paste.paste, f'2x "{name}"\n300 gold', pick([who, GROUND])),
        (inventory.drop, thing, who),
        (inventory.give, thing, one_of(view.living), who),
        (inventory.take, [one_of(game.ground)], who),
        (inventory.discard, thing, who),
        (inventory.clear_ground, names.fingerprint(game.ground)),
        (coins.add, money, who),
        (coins.spend, money, NOTE, who),
        *[(requests.request, name, NOTE, NOTE, None, False, None, maybe(), who)] * 4,
        (rigged.keep_all,),
        (bans.unban, name),
        *[(rolling.roll, intent, who)] * 2,
        (
            actions.check,
            aimed,
            actions.CheckOptions(stunt=maybe(), score=7 if maybe() else None, against=target),
            who,
        ),
        (results.boost, getattr(roll, "id", -1), getattr(roll, "points", 0)),
        (results.accept, getattr(roll, "id", -1)),
        (striking.strike_from_roll, getattr(roll, "id", -1), thing),
        (
            calls.call,
            difficulty,
            {"attribute" if adventure else "pool": trait},
            None,
            0,
            NOTE,
            maybe(),
        ),
        *[(foes.hit, anyone, blow(chance.randrange(1, 9) if adventure else None), NOTE)] * 2,
        (wounds.catch_breath, who, getattr(roll, "id", 0)),
        (adventure_harm.heal, who, adventure_harm.Cure(points=2, stabilise=maybe())),
        (
            challenges.add,
            challenges.Traits(name, 6, "3", escalating=1, timed=2, note=NOTE),
            maybe(),
        ),
        (adding.add, name, 3, 2, maybe(), {"challenge_points": 5} if adventure else {}),
        (
            adding.add,
            *pick([(name, 3), *[(one.name, None) for one in rules.foes.book()]]),
            1,
            maybe(),
            {},
            pick([1, 1, 2]),
        ),
        (scenes.add, name, name, 2, maybe(), pick([1, 3]), 3),
        (scenes.start, one_of(view.library.scenes)),
        (habits.act,),
        (quick_start.roll, who, 0),
        (openings.land_hit, one_of(game.openings)),
        (foes.reveal, anyone),
        (foes.remove, anyone),
        (flow.start, "15 minutes"),
        *[(flow.end_turn,)] * 4,
        (flow.delay,),
        (flow.goto, anyone),
        (seating.join, who),
        (seating.place, anyone, 1),
        (effects.add, anyone, name, 2),
        (story.start_session,),
        (story.end_turns,),
        (coins.give, money, one_of(view.living), who),
        (rolling.roll, rolling.Intent(rules.checks.COMMAND, None, None), who),
        (story.pass_time, "1 day"),
        (story.end_encounter,),
        (story.end_adventure,),
        (lambda move: house_rules.change(move, nudge_hours=1),),
    ]
    rule, *arguments = pick(on_cards if card and chance.random() < 0.7 else others)
    return pick([GM, GM, GM, ADA, BO]), lambda move: rule(move, *arguments)
