"""The built package holds all that a game needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]

PLAY = """
import barkrules
game = barkrules.load("five_boroughs").new_game(players=2, seed=1)
while not game.over:
    game.play(game.options[0])
print(barkrules.__file__, game.round)
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_from_the_sdist_passes_twine_and_plays(tmp_path):
    published = {**os.environ, "BARKRULES_REPOSITORY": "https://example.org/me/barkrules"}
    python("-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT, env=published)
    python("-m", "twine", "check", "--strict", *(tmp_path / "dist").iterdir())
    site = tmp_path / "site"
    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    metadata = next(site.glob("*.dist-info/METADATA")).read_text(encoding="utf-8")
    assert "Project-URL: Repository, https://example.org/me/barkrules\n" in metadata
    assert "](https://example.org/me/barkrules/blob/" in metadata
    assert "](docs/" not in metadata
    assert (site / "barkrules/py.typed").exists()
    assert (site / "barkrules/_data/schemas/view.schema.json").exists()
    played = python("-c", PLAY, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)})
    assert played.strip() == f"{site / 'barkrules' / '__init__.py'} 17"
