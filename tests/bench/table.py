"""The people at one campaign. Scenes speak through it, and a meter may time each step."""

from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

from bot.rules.core.viewpoint import Actor
from bot.rules.engine import view_of
from tests.bench.campaigns import GM_ID, SHIT_AND_KIT, player_id
from tests.bench.step import Step
from tests.loopback import Answer, User, components
from tests.loopback.ids import new_id
from tests.loopback.interactions import Kind
from tests.loopback.world import Member

ATTEMPTS = 60


def action_of(control):
    return control.get("custom_id", "").partition(":")[0]


def controls_of(message, action):
    return [one for one in components.walk(message.components) if action_of(one) == action]


def offered(opened, field):
    """The values in a menu of the form that an answer opened."""
    [menu] = [one["component"] for one in opened.modal["components"] if one["label"] == field]
    return [option["value"] for option in menu["options"]]


class Table:
    """Ada plays `hero` and Bo `friend`. These, like `view`, are as the campaign began."""

    def __init__(self, stage, campaign, campaign_id, guild):
        self.stage, self.fake, self.id, self.guild = stage, stage.fake, campaign_id, guild
        self.game = campaign.setup.ruleset
        self.has_slots = self.game == SHIT_AND_KIT
        self.meter = None
        self.steps_taken = 0
        self.gm, self.ada, self.bo = map(self.user, (GM_ID, player_id(0), player_id(1)))
        self.view = view_of(campaign, Actor(GM_ID))
        party = {who.player: who for who in self.view.party}
        self.hero, self.friend = party[self.ada.id], party[self.bo.id]
        self.reserve = next(who for who in self.view.living if who.player == self.ada.id)
        self.foe = next(iter(self.view.foes), None)
        self.things = [one.name for one in self.hero.things if not one.holds and not one.coins]

    def user(self, user_id):
        """One whose actions give a Step instead of sending it."""

        async def draft(*parts):
            return Step(*parts)

        drafts = SimpleNamespace(
            commands=self.fake.commands,
            file_host=self.fake.file_host,
            interactions=SimpleNamespace(send=draft),
        )
        return User(drafts, Member(user_id, "Someone"), self.guild.general)

    def stranger(self):
        """Somebody new, in a new channel. One person may have only two files on their way."""
        return self.user(new_id()).at(self.fake.add_channel(self.guild))

    async def wake(self):
        await self.run(self.gm, "points show")
        return self

    @contextmanager
    def untimed(self):
        meter, self.meter = self.meter, None
        try:
            yield
        finally:
            self.meter = meter

    async def run(self, user, command, variant="", /, *, says=None, **options):
        step = await user.slash(command, **options)
        return await self._take(step, f"/{command}", variant, says=says)

    async def right_click(self, user, other, command):
        return await self._take(await user.right_click(other, command), f"right-click {command}")

    async def page(self, user, *labels):
        """Where these presses lead from `/table`. Getting there isn't timed."""
        with self.untimed():
            shown = await self.run(user, "table")
            for label in labels:
                shown = await self.press(user, shown, label)
        return shown

    async def suggest(self, user, command, option, typed="", *, may_be_empty=False, **filled):
        step = await user.autocomplete(command, **filled, **{option: typed})
        return await self._take(
            step, f"autocomplete /{command} {option}", may_be_empty=may_be_empty
        )

    async def press(self, user, where, label, **expected):
        message = await self._showing(where, lambda control: control.get("label") == label)
        step = await user.press(message, label)
        return await self._take(step, f"press {action_of(step.data)}", label, **expected)

    async def press_first(self, user, where, action):
        """For a button whose label differs from one campaign to the next."""
        message = await self._showing(where, lambda control: action_of(control) == action)
        step = await user.press(message, controls_of(message, action)[0]["custom_id"])
        return await self._take(step, f"press {action}")

    async def press_unseen(self, user, where, action, like):
        """A button of an older message or a reminder, with the arguments of the control `like`."""
        message = await self._showing(where, lambda control: action_of(control) == like)
        control = controls_of(message, like)[0]
        data = {"component_type": 2, "custom_id": control["custom_id"].replace(like, action, 1)}
        step = Step(Kind.COMPONENT, user.member, self.guild.general, data, message)
        return await self._take(step, f"press {action}")

    async def pick(self, user, where, action, which=0):
        """An option by its place, label or value. A long list runs over several menus."""
        message = await self._showing(where, lambda control: action_of(control) == action)
        options = [(menu, one) for menu in controls_of(message, action) for one in menu["options"]]
        if isinstance(which, str):
            which = [which in (one["label"], one["value"]) for _, one in options].index(True)
        menu, option = options[which]
        step = await user.select(message, option["value"], menu=menu["custom_id"])
        return await self._take(step, f"menu {action}")

    async def fill(self, user, opened, values=None, variant=""):
        step = await user.submit(opened, values)
        return await self._take(step, f"form {action_of(step.data)}", variant)

    async def until_offered(self, label, roll):
        """Dice are real, so roll and undo until the result has this button."""
        for _ in range(ATTEMPTS):
            answer = await roll()
            if any(label in one.buttons for one in (answer.shown, *answer.followups)):
                return answer
            await self.undo()
        raise AssertionError(f"{ATTEMPTS} rolls never offered {label!r}: {answer!r}")

    async def undo(self):
        with self.untimed():
            await self.press(self.gm, await self.run(self.gm, "undo"), "Undo")

    async def _showing(self, where, wanted):
        """The message with such a control: an answer's, or with None the channel's newest."""

        def found():
            if isinstance(where, Answer):
                messages = filter(None, [where.shown, *where.followups])
            else:
                messages = reversed(self.guild.general.messages)
            having = (one for one in messages if any(map(wanted, components.walk(one.components))))
            return next(having, None)

        try:
            return await self.fake.until(found, within=10)
        except TimeoutError:
            raise AssertionError(f"The next step's control is not on {where!r}") from None

    async def _take(self, step, covers, variant="", **expected):
        name = f"{covers} ({variant})" if variant else covers
        self.steps_taken += 1
        step = replace(step, name=name, covers=covers, **expected)
        return await (self.meter.take(self, step) if self.meter else step.send(self.fake))
