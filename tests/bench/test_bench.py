from tests.bench import coverage
from tests.bench.meters import Meter
from tests.bench.scenes import rehearse
from tests.bench.stage import empty_stage


async def test_the_scenes_exercise_every_command_autocomplete_and_action():
    meter = Meter()
    async with empty_stage(seed=1) as stage, stage.running():
        await rehearse(stage, meter)
        assert coverage.unexercised(stage.fake, meter.steps.values()) == []
        assert [call for call in stage.fake.calls() if call.status == 400] == []
