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
from barkrules.extras import own_metadata
from barkrules.packs.digest import default_name
from barkrules.packs.files import SHEET_SUFFIXES, read_texts
from barkrules.packs.header import PackFiles, build_pack
from barkrules.packs.locate import ENTRY_POINT_GROUP, PackFinder
from barkrules.syntax import tree
from barkrules.syntax.printer import quote
from barkrules.tools.atomic import file_errors_reported, write_files

WORKFLOW = ".github/workflows/cards.yml"
_BUILD_HOOKS = Path(__file__).with_name("hatch_hooks") / "for_packs.py"
_LONGEST_ID = 40
# These could name a pack, but another pack could not list it in `needs`.
_KEYWORDS = ("true", "false", "none", "not")
_HEADER = """\
pack $id $name {
  version: "0.1.0"
  needs: [base]$sheets
}
"""
_SHEET = "dogs.csv"
# With a byte order mark, Excel reads it as UTF-8 and saves it so again.
_DOG_ROW = """\
\ufeffName,Home,Size,Likes,Speed,Length,Pay,Avoids,Solo,Count,Text,Art,Notes
Crouton,Lincoln Square,Medium,Fetch,4,3,12,,,1,,,
"""
_DOG_TEXT = """\
dog crouton "Crouton" {
  home: lincoln_square
  size: medium
  likes: fetch
  speed: 4
  length: 3
  pay: 12
}

"""
_CARDS = """\
event tailwind "Tailwind" {
  text: "Everyone moves one space further."
  modify move.distance += 1
}

goal quick_paws "Quick Paws" {
  text: "$3 for each card of speed 4 or more that you brought home."
  score 3 * count(dog in walker.delivered where dog.speed >= 4)
}
"""
_TESTS = """\
test "a tailwind adds a step" {
  given { players: 2, event: tailwind, at: lincoln_square, walking: [crouton] }
  expect move.distance == 5
}

test "quick paws pays for a fast dog" {
  given { players: 2, goals: [quick_paws], delivered: [crouton] }
  expect scored(quick_paws) == 3
}
"""
_TEST_FOR_ANY_CARDS = """\
test "a whole game can be played" {
  given { players: 2 }
  set_up()
  end_game()
  expect game_over()
}
"""
_PACKAGING = {
    "pyproject.toml": """\
# After `pip install .` here, barkrules finds this pack by its name: $id.
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "$distribution"
dynamic = ["version"]

[project.entry-points."$group"]
$id = "$module"

# hatch_build.py reads the version from the pack's header, and picks the pack's files.
[tool.hatch.metadata.hooks.custom]

[tool.hatch.build.targets.wheel]
bypass-selection = true
hooks.custom.package = "$module"

[tool.hatch.build.targets.sdist]
only-include = ["pyproject.toml"]
hooks.custom = {}
""",
    WORKFLOW: """\
name: Cards

on: [push, pull_request]

permissions:
  contents: read

env:
  # Where to install barkrules from, as git+https://HOST/OWNER/barkrules@TAG. A bare name will not
  # do, as it is on no package index. Nor will a variable, which pull requests from forks lack.
  BARKRULES_URL: "$source"

jobs:
  cards:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2 # A pull request is checked out as a merge, whose first parent is the base.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "barkrules[sheets] @ $${BARKRULES_URL:?fill this in at the top}"
      - run: barkrules check --strict --format github .
      - name: Show what the pull request changes
        if: github.event_name == 'pull_request'
        continue-on-error: true # The base may have a mistake, or no pack yet.
        run: |
          git worktree add --quiet --detach "$$RUNNER_TEMP/base" HEAD^1
          barkrules diff "$$RUNNER_TEMP/base" .
      - run: barkrules fmt --check .
      - run: barkrules test --play 20 .
""",
}


def own_source() -> str:
    """The git URL of this very barkrules, or nothing if its build did not know one."""
    pairs = (url.partition(", ") for url in own_metadata("Project-URL"))
    source = next((url for name, _, url in pairs if name == "Source"), "")
    repository, _, commit = source.rpartition("/tree/")
    return f"git+{repository}@{commit}" if repository else ""


def pack_id(name: str) -> str:
    """A valid id that is as near to a folder's name as can be."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))
    id_ = "_".join(words)[:_LONGEST_ID].rstrip("_")
    if not id_[:1].isalpha() or id_ in PackFinder().bundled or id_ in _KEYWORDS:
        return f"my_{id_ or 'pack'}"
    return id_


@file_errors_reported()
def new_pack(folder: str | os.PathLike[str], *, sheet: bool = False) -> list[Path]:
    """Write a small pack into a folder, and return its files.

    A folder that holds a pack already, as after `import_pack`, gets only the workflow and the
    packaging, and a first test if it has none.

    Args:
        folder: Its name gives the pack's id.
        sheet: Whether the dogs are kept in a spreadsheet. Any that lie in the folder are listed;
            if there are none, `dogs.csv` is written.

    Raises:
        SetupError: One of the files is there, or cards that are no pack. Nothing is written.
        BarkError: A file cannot be written.
    """
    root = path_from(folder, "folder")
    texts = read_texts(root, Findings()).by_path
    if not texts:
        id_ = pack_id(root.resolve().name)
        own = _starter(id_, _sheets_in(root) if sheet else None)
    else:
        id_, own = _for_own_cards(root, texts, sheet)
    values = {
        "id": id_,
        "distribution": f"barkrules-pack-{id_.strip('_').replace('_', '-')}",
        "module": f"barkrules_pack_{id_}",
        "group": ENTRY_POINT_GROUP,
        "source": own_source(),
    }
    packaging = {name: Template(text).substitute(values) for name, text in _PACKAGING.items()}
    files = {root / name: text for name, text in (own | packaging).items()}
    files[root / "hatch_build.py"] = _BUILD_HOOKS.read_text("utf-8")
    in_the_way = [
        *filter(os.path.lexists, files),
        *(path for file in files for path in file.parents if path.is_file()),
    ]
    if in_the_way:
        raise _already_there(in_the_way[0])
    return write_files(((path, text.encode()) for path, text in files.items()), inside=root)


def _starter(id_: str, sheets: list[str] | None) -> dict[str, str]:
    """`sheets` are the designer's own, or None for a pack of card text alone."""
    listed = "" if sheets is None else f"\n  sheets: [{', '.join(map(quote, sheets or [_SHEET]))}]"
    header = Template(_HEADER).substitute(id=id_, name=quote(default_name(id_)), sheets=listed)
    if sheets is None:
        return {"pack.bark": header, "cards.bark": _DOG_TEXT + _CARDS, "tests.bark": _TESTS}
    # No test names the sample dog, which is there to be typed over.
    sample = {} if sheets else {_SHEET: _DOG_ROW}
    return {"pack.bark": header, **sample, "tests.bark": _TEST_FOR_ANY_CARDS}


def _sheets_in(root: Path) -> list[str]:
    names = sorted(path.name for path in root.glob("[!.~]*"))
    return [name for name in names if name.lower().endswith(SHEET_SUFFIXES)]


def _for_own_cards(root: Path, texts: dict[str, str], sheet: bool) -> tuple[str, dict[str, str]]:
    """The id of the pack that is there, and what it lacks."""
    findings = Findings()
    pack = build_pack(PackFiles(str(root), texts, bundled=False, requested=True), findings, None)
    if pack is None or findings.failed or Path(pack.span.path).parent != root:
        raise _already_there(next(iter(texts)))
    if sheet and not pack.sheets:
        advice = f'add `sheets: ["{_SHEET}"]` to its header, and leave out `--sheet`'
        raise SetupError(f"{pack.span.path} is already there; {advice}")
    has_tests = any(isinstance(node, tree.Test) for node in pack.declarations)
    return pack.id, {} if has_tests else {"tests.bark": _TEST_FOR_ANY_CARDS}


def _already_there(path: str | Path) -> SetupError:
    return SetupError(f"{path} is already there; choose a new or an empty folder")
