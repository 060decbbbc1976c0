"""Installed outside the checkout, in each way that the docs offer, it plays."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.loopback import BotProcess
from tests.process.table import Table

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Into a new virtual environment, whose `bin` it returns."""
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    pip = folder / "venv/bin/pip"
    run(pip, "install", "-c", CHECKOUT / "constraints.txt", requirement, cwd=folder)
    return pip.parent


async def play_a_kitbash(fake, bot):
    table = await Table(fake).begin()
    card = await table.offer()
    await table.hear(table.ada.press(card, "Roll"))
    await table.hear(table.gm.press(card, "Work until done"))
    assert "3 uses left" in card.text
    assert await table.points() == 4
    assert await bot.stop() == 0


async def test_the_wheel_runs_the_demo_and_the_bot(fake, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, cwd=tmp_path)
    [wheel] = tmp_path.glob("kitbash-*.whl")
    programs = install(f"{wheel}[demo]", tmp_path)
    empty = tmp_path / "empty"
    empty.mkdir()

    scene = run(programs / "kitbash", "demo", "--print", cwd=empty, env={"HOME": str(empty)})

    assert "Grappling hook falls apart" in scene
    assert not list(empty.iterdir())
    async with BotProcess.kitbash(fake, python=programs / "python") as bot:
        await play_a_kitbash(fake, bot)


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="needs a git checkout")
async def test_a_git_url_installs_the_bot_without_its_extras(fake, tmp_path):
    python = install(f"git+{CHECKOUT.as_uri()}", tmp_path) / "python"

    async with BotProcess.kitbash(fake, python=python) as bot:
        await play_a_kitbash(fake, bot)
    async with BotProcess(fake, "bot.cli:main", "demo", python=python, wait=False) as demo:
        assert await demo.exited(within=60) == 1
        assert 'pip install ".[demo]"' in demo.output


async def test_the_images_steps_give_a_healthy_bot(fake, tmp_path):
    """No container is made: the build stage and the settings are replayed under `tmp_path`."""
    source, data = tmp_path / "source", tmp_path / "data"
    source.mkdir()
    data.mkdir()
    for name in re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
            CHECKOUT / name, source / name
        )
    recipe = (CHECKOUT / "Dockerfile").read_text()
    recipe = re.sub(r"/(opt/kitbash|data|tmp/)", rf"{tmp_path}/\1", recipe)
    (tmp_path / "tmp").mkdir()
    _, build, image = recipe.split("FROM ")
    for step in re.findall(r"^RUN (.+)", build, re.MULTILINE):
        run(
            *[sys.executable if word == "python" else word for word in shlex.split(step)],
            cwd=source,
        )
    shutil.rmtree(source)
    env = dict(re.findall(r"^ENV (\w+)=(.+)", image, re.MULTILINE))
    python = shutil.which("python", path=env["PATH"])

    async with BotProcess(fake, "bot.cli:main", "run", python=python, env=env, cwd=data) as bot:
        await fake.until(Path(env["KITBASH_HEALTH_FILE"]).exists)
        assert run("kitbash", "health", cwd=data, env=env) == "Healthy\n"
        await play_a_kitbash(fake, bot)
    assert (data / "kitbash.db").exists()
