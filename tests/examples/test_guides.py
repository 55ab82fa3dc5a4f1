"""The guides' commands work for someone who has only a clone. They need the package registries."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.docs.pages import ROOT, blocks_in

pytestmark = pytest.mark.skipif(
    not os.environ.get("BARKRULES_FRESH_INSTALLS"), reason="BARKRULES_FRESH_INSTALLS is not set"
)
CLEAN = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}


@pytest.fixture
def clone(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "site", "tests")
    return shutil.copytree(ROOT, tmp_path / "barkrules", ignore=unwanted)


def blocks_of(guide):
    return list(blocks_in((ROOT / f"docs/guides/{guide}.md").read_text(encoding="utf-8")))


def run(script, folder, environment=CLEAN):
    command = ["sh", "-ec", script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=900)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def test_the_tables_two_commands_give_an_address(clone):
    install, start = blocks_of("browser-table")[0].text.splitlines()
    run(install, clone)
    command = [*start.split(), "--port", "0"]
    with subprocess.Popen(
        command, cwd=clone, env=CLEAN, stdout=subprocess.PIPE, text=True
    ) as table:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", table.stdout.readline())[0]
            state = httpx.get(f"{address}api/state", timeout=120, trust_env=False).json()
        finally:
            table.kill()
    assert len(state["view"]["walkers"]) == 3


def test_a_game_in_javascript_is_the_game_that_python_plays(clone, base_rules):
    app = clone.parent / "app"
    run(f"{sys.executable} -m venv app/.venv", clone.parent)
    environment = CLEAN | {"PATH": f"{app}/.venv/bin{os.pathsep}{CLEAN['PATH']}"}
    for block in blocks_of("javascript"):
        if block.title:
            seeded = block.text.replace("players=2", "players=2, seed=7")
            (app / block.title).write_text(seeded, encoding="utf-8")
        else:
            run(block.text, app, environment)

    game = base_rules.new_game(players=2, seed=7)
    while not game.over:
        game.play(game.options[0])
    assert base_rules.restore((app / "game.json").read_bytes()).save() == game.save()
