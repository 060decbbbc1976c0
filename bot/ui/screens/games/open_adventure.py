"""Open Adventure's own cards: the sheet and its forms, a death, and rolls."""

from bot.rules.basics import limits
from bot.rules.basics.text import above, escape, mention, plural, signed, tally
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.games.open_adventure import (
    editing,
    harm,
    results,
    sheets,
    wounds,
)
from bot.rules.games.open_adventure.parts import ASPECT_OF, GROUPS, Aspect
from bot.rules.model import Character, Foe, Peril, Roll
from bot.rules.rolls import checks
from bot.ui.drawing.controls import button, form
from bot.ui.drawing.messages import (
    Accent,
    Block,
    Button,
    Field,
    Form,
    Message,
    Option,
    Style,
    card,
    lines,
    private,
)
from bot.ui.screens import things
from bot.ui.screens.game_screens import GameScreens, fresh_roll
from bot.ui.screens.games import adventure_foes
from bot.ui.screens.navigation import to_character
from bot.ui.screens.requests import waiting_for_gm

_WELCOME = "**Quick start** gives an MO and its gear. Until then, the 20 points are spread evenly."

_MOS = "Cleric, Druid, Mountebank, Ranger, Scholar, Sorcerer, Thief, Warrior, Wizard or any other"


def _fresh_roll(view: Viewpoint, roll: int, *_: int) -> Message:
    return fresh_roll(view, roll, _under_roll)


def _fresh_breath(view: Viewpoint, character: int, _roll: int) -> Message:
    return private(_breath_button(view, view.character(character)))


_catch_breath = button("breath", wounds.catch_breath, then=to_character, fresh=_fresh_breath)
_rule_on_death = button("death", harm.rule_on_death)
_boost = button("roll.boost", results.boost, amends=True, fresh=_fresh_roll)
_accept = button("roll.accept", results.accept, amends=True, fresh=_fresh_roll)


def sheet_buttons(view: Viewpoint, who: Character) -> list[Button]:
    return [
        Button("Edit attributes", _attributes(who.id)),
        Button("Edit bonuses", _bonuses(who.id)),
        Button("Add gear", things.paste_list(who.id)),
    ]


def sheet_summary(view: Viewpoint, who: Character) -> str:
    sheet = sheets.of(view, who)
    return f"{escape(sheet.mo)} {sheet.mo_score} · Reaction {sheets.reaction(sheet)}"


def sheet_lines(view: Viewpoint, who: Character) -> list[str]:
    sheet = sheets.of(view, who)
    rows = [_group(who, sheet, aspect) for aspect in Aspect]
    if sheet.specializations:
        rows.append(f"**Specializations:** {', '.join(map(escape, sheet.specializations))}")
    if bonus := sheet.bonuses.get("death_checks"):
        rows.append(f"**Death Checks:** {signed(bonus)}")
    entries = (
        lines(things.thing_line(view, 0, t, mark=""), things.note_line(0, t)) for t in who.things
    )
    gear = [f"• {one}" for one in tally(entries)]
    return [*rows, "**Gear**" if gear else "**Gear:** none yet", *gear]


def glance(view: Viewpoint, who: Character) -> list[str]:
    return [
        *(_points_line(who, sheets.of(view, who), aspect) for aspect in Aspect),
        things.in_brief(who.things),
    ]


def _health(view: Viewpoint, who: Character) -> str:
    """Lost points are in their condition, which follows."""
    sheet = sheets.of(view, who)
    if wounded := sum(sheet.wounds.values()):
        return plural(wounded, "Wound")
    return "" if any(sheet.lost.values()) or sheet.plight() else "unhurt"


def breath_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, _breath_button(view, view.anyone(event.subject))])


def death_card(view: Viewpoint, death: Peril) -> Message:
    who = view.anyone(death.character)
    rounds = sheets.of(view, who).dying_rounds
    return card(
        Accent.HARM,
        f"🩸 {escape(who.name)} is Dying",
        f"{plural(rounds, 'Round') if rounds else 'No time'} left · {waiting_for_gm(view)}",
        f"{mention(who.player)}'s {who} dies unless somebody stabilises them in time. "
        "The GM has the last word.",
        [
            Button("Confirm death", _rule_on_death(death.id, True), Style.DANGER),
            Button("Stabilise", _rule_on_death(death.id, False), Style.GO),
        ],
    )


def _breath_button(view: Viewpoint, who: Character) -> list[Button]:
    catch = Button("Catch breath", _catch_breath(who.id, wounds.latest_roll(who)), Style.GO)
    return [catch] if wounds.can_catch_breath(sheets.of(view, who)) else []


def _group(who: Character, sheet: sheets.AdventureSheet, aspect: Aspect) -> str:
    attributes = (f"{one.title()} {sheet.attributes[one]}" for one in GROUPS[aspect])
    return above(_points_line(who, sheet, aspect), ", ".join(attributes))


def _points_line(who: Character, sheet: sheets.AdventureSheet, aspect: Aspect) -> str:
    left, full = sheets.points(sheet, aspect), sheets.full_points(sheet, aspect)
    armor, wounded = sheets.armor(who, aspect), sheet.wounds.get(aspect)
    state = [
        f"**{aspect.title()} {left}/{full}**",
        f"Defense {sheets.defense(sheet, aspect)}",
        *([f"Armor {armor}"] if armor else []),
        *([plural(wounded, "Wound")] if wounded else []),
    ]
    return " · ".join(state)


def _attributes_form(view: Viewpoint, character: int) -> Form:
    sheet = sheets.of(view, view.character(character))
    groups = [
        Field(
            aspect.value,
            aspect.title(),
            " ".join(str(sheet.attributes[one]) for one in group),
            ", ".join(map(str.title, group)),
        )
        for aspect, group in GROUPS.items()
    ]
    specializations = Field(
        "specializations",
        "Specializations",
        "\n".join(sheet.specializations),
        "One on each line.",
        longest=(limits.NAME.most + 1) * limits.SPECIALIZATIONS.most,
        required=False,
    )
    fields = [
        *groups,
        Field("mo", "MO and its score", f"{sheet.mo} {sheet.mo_score}", _MOS),
        specializations,
    ]
    return Form(
        f"Attributes: {sheets.STARTING_POINTS} points in all", _attributes(character), fields
    )


@form("sheet.attributes", _attributes_form, then=to_character)
def _attributes(move: Move, answers: dict[str, str], character: int) -> None:
    groups = {aspect: answers[aspect] for aspect in Aspect}
    editing.set_attributes(
        move, character, groups, answers["mo"], answers.get("specializations", "")
    )


def _bonuses_form(view: Viewpoint, character: int) -> Form:
    sheet = sheets.of(view, view.character(character))
    given = [str(sheet.bonuses.get(name, 0)) for name in sheets.BONUSES]
    defenses = [Option(f"{a.title()} Defense", a, chosen=a is sheet.mo_defense) for a in Aspect]
    fields = [
        Field("mo_defense", "The MO adds to", options=defenses, required=False),
        Field("points", "Bonuses to points", " ".join(given[:3]), "Body, Mind, Spirit"),
        Field("defenses", "Bonuses to Defenses", " ".join(given[3:6]), "Body, Mind, Spirit"),
        Field("reaction", "Bonus to Reaction", given[6]),
        Field("death_checks", "Bonus to Death Checks", given[7]),
    ]
    return Form("Bonuses from lineage and abilities", _bonuses(character), fields)


@form("sheet.bonuses", _bonuses_form, then=to_character)
def _bonuses(move: Move, answers: dict[str, str], character: int) -> None:
    mo_defense = answers.get("mo_defense") or sheets.of(move, move.anyone(character)).mo_defense
    typed = (answers[key] for key in ("points", "defenses", "reaction", "death_checks"))
    editing.set_bonuses(move, character, mo_defense, *typed)


def _under_roll(view: Viewpoint, roll: Roll) -> list[Block]:
    spend = Button("Spend 1 point", _boost(roll.id, roll.points))
    buttons = [spend] if view.rules.checks.open_to_points(view, roll) else []
    if not wounds.owes(view, roll):
        return [buttons]
    price = plural(-checks.outcome(view, roll).margin, f"{ASPECT_OF[roll.trait].title()} Point")
    accept = Button("Accept", _accept(roll.id, roll.points), Style.DANGER)
    return [f"As it stands, the Stunt costs {price}.", [*buttons, accept]]


def _unpaid_stunt(view: Viewpoint, who: Character) -> list[Block]:
    roll = who.last_roll
    unpaid = roll and wounds.owes(view, roll) and view.may_hear(roll.audience)
    return _under_roll(view, roll) if roll and unpaid else []


SCREENS = GameScreens(
    _WELCOME,
    sheet_summary,
    sheet_lines,
    sheet_buttons,
    cards={Peril: death_card, Foe: adventure_foes.challenge_card},
    own_step=breath_step,
    under_sheet=lambda view, who: [_breath_button(view, who), *_unpaid_stunt(view, who)],
    under_roll=_under_roll,
    under_story=lambda view, who: [_breath_button(view, who)],
    glance=glance,
    state=_health,
    tending=adventure_foes.tending,
)
