"""Packs for the adapters' tests."""

from pathlib import Path

import pytest

import barkrules

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
MODULES = ("double_dogs", "five_boroughs", "concrete_jungle")

LONG_CHOICE = """
var wish: int per walker secret
var luck: int
rule wishing {
  on game.setup {
    let number = random(1..200)
    if number != none { luck = number }
    may choose amount from 1..5000 "How many?"
    walker.wish = amount
  }
}
"""


@pytest.fixture(scope="session")
def all_packs():
    """Every module, and two outside packs."""
    return (*MODULES, str(EXAMPLES / "snow_day"), str(EXAMPLES / "buried_bones"))


@pytest.fixture(scope="session")
def all_rules(all_packs):
    return barkrules.load(*all_packs)


@pytest.fixture(scope="session")
def long_choice(tmp_path_factory):
    """A pack in which chance picks among 200 numbers, and each walker in secret among 5,000."""
    path = tmp_path_factory.mktemp("packs") / "wishes.bark"
    path.write_text('pack wishes { version: "1.0.0", needs: [base] }' + LONG_CHOICE, "utf-8")
    return path


@pytest.fixture(scope="session")
def long_rules(long_choice):
    return barkrules.load(long_choice)
