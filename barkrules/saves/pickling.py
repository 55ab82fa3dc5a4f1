"""Generated functions do not pickle, so a ruleset travels as card text and a game as its save."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from barkrules.checker.passes import check_packs
from barkrules.diagnostics import Findings
from barkrules.loading import build
from barkrules.packs.folders import Folder
from barkrules.packs.header import PackFiles
from barkrules.packs.in_memory import Files
from barkrules.packs.reading import reread

if TYPE_CHECKING:
    from barkrules.game import Game
    from barkrules.ruleset import Ruleset

_Pack: TypeAlias = tuple[str, tuple[tuple[str, str], ...], bool, bool, Folder | None, Files | None]


def reduce_ruleset(ruleset: Ruleset) -> tuple[object, ...]:
    packs = tuple(
        (files.root, tuple(files.texts.items()), *files[2:]) for files in ruleset._sources.files
    )
    return revive_ruleset, (packs,)


def reduce_game(game: Game) -> tuple[object, ...]:
    return revive_game, (game.rules, game.save())


@lru_cache(maxsize=4)
def revive_ruleset(packs: tuple[_Pack, ...]) -> Ruleset:
    """Remembered, because a worker unpickles many games of one ruleset."""
    findings = Findings()
    files = (PackFiles(pack[0], dict(pack[1]), *pack[2:]) for pack in packs)
    sources = reread(files, findings)
    return build(sources, check_packs(sources.packs, findings), findings)


def revive_game(ruleset: Ruleset, text: str) -> Game:
    return ruleset.restore(text)
