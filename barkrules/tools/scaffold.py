"""Starts a pack: a few cards, their tests, a CI workflow and packaging."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path
from string import Template

from barkrules.arguments import path_from
from barkrules.diagnostics import Findings
from barkrules.errors import SetupError
from barkrules.packs.digest import default_name
from barkrules.packs.files import read_texts
from barkrules.packs.locate import ENTRY_POINT_GROUP, PackFinder
from barkrules.syntax.printer import quote
from barkrules.tools.atomic import file_errors_reported

_LONGEST_ID = 40
# These could name a pack, but another pack could not list it in `needs`.
_KEYWORDS = ("true", "false", "none", "not")
_TEMPLATES = {
    "pack.bark": """\
pack $id $name {
  version: "0.1.0"
  needs: [base]
}
""",
    "cards.bark": """\
dog waffles "Waffles" {
  home: lincoln_square
  size: medium
  likes: fetch
  speed: 4
  length: 3
  pay: 12
}

event tailwind "Tailwind" {
  text: "Everyone moves one space further."
  modify move.distance += 1
}

goal quick_paws "Quick Paws" {
  text: "$$3 for each card of speed 4 or more that you brought home."
  score 3 * count(dog in walker.delivered where dog.speed >= 4)
}
""",
    "tests.bark": """\
test "a tailwind adds a step" {
  given { players: 2, event: tailwind, at: lincoln_square, walking: [waffles] }
  expect move.distance == 5
}

test "quick paws pays for a fast dog" {
  given { players: 2, goals: [quick_paws], delivered: [waffles] }
  expect scored(quick_paws) == 3
}
""",
    "pyproject.toml": """\
# After `pip install .` here, barkrules finds this pack by its name: $id.
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "$distribution"
dynamic = ["version"]

[project.entry-points."$group"]
$id = "$module"

[tool.hatch.version]
path = "pack.bark"
pattern = 'version: *"(?P<version>[^"]+)"'

[tool.hatch.build.targets.wheel]
include = ["*.[Bb][Aa][Rr][Kk]", "*.json"]
sources = { "" = "$module" }
""",
    ".github/workflows/cards.yml": """\
# Set the repository variable BARKRULES_URL to the git URL that you install barkrules from, in the
# form git+https://HOST/OWNER/barkrules@TAG. It is on no package index, so a name will not do.
name: Cards

on: [push, pull_request]

permissions:
  contents: read

jobs:
  cards:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "barkrules @ $${BARKRULES_URL:?set this repository variable}"
        env:
          BARKRULES_URL: $${{ vars.BARKRULES_URL }}
      - run: barkrules check --strict --format github .
      - run: barkrules fmt --check .
      - run: barkrules test --play 20 .
""",
}


def pack_id(name: str) -> str:
    """A valid id that is as near to a folder's name as can be."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))
    id_ = "_".join(words)[:_LONGEST_ID].rstrip("_")
    if not id_[:1].isalpha() or id_ in PackFinder().bundled or id_ in _KEYWORDS:
        return f"my_{id_ or 'pack'}"
    return id_


@file_errors_reported()
def new_pack(folder: str | os.PathLike[str]) -> list[Path]:
    """Write a small pack into a folder, and return its files.

    Raises:
        SetupError: The folder already holds cards, or one of the files. Nothing is written.
        BarkError: A file cannot be written.
    """
    root = path_from(folder, "folder")
    id_ = pack_id(root.resolve().name)
    values = {
        "id": id_,
        "name": quote(default_name(id_)),
        "distribution": f"barkrules-pack-{id_.replace('_', '-')}",
        "module": f"barkrules_pack_{id_}",
        "group": ENTRY_POINT_GROUP,
    }
    files = {root / name: Template(text).substitute(values) for name, text in _TEMPLATES.items()}
    in_the_way = [
        *filter(os.path.lexists, files),
        *(path for file in files for path in file.parents if path.is_file()),
        *read_texts(root, Findings()).by_path,
    ]
    if in_the_way:
        raise SetupError(f"{in_the_way[0]} is already there; choose a new or an empty folder")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    return list(files)
