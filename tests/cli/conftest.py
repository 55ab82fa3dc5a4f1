from pathlib import Path

import pytest
from click.testing import CliRunner

from barkrules.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Calls the command in an empty folder. Any exception that it lets out fails the test."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, **options):
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    return call


@pytest.fixture
def pack(run):
    """Writes a pack of some cards, and gives its folder's name."""

    def write(cards, name="mine"):
        Path(name).mkdir()
        Path(name, "pack.bark").write_text(f"pack {name} {{ needs: [base] }}\n")
        Path(name, "cards.bark").write_bytes(cards.encode())
        return name

    return write
