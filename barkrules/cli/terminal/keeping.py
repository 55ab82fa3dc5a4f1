"""Saves a terminal's game to files, and never over a file that is not that game's."""

from __future__ import annotations

import itertools
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from barkrules import Game, Replay, Ruleset, SaveError, load
from barkrules.saves.documents import pack_ids
from barkrules.tools.atomic import NotWritten, write_files
from barkrules.vocabulary.limits import SAVE_BYTES

_STEM = "barkrules-save"


class SaveFiles:
    """The files that one game has been saved to, or was resumed from."""

    def __init__(self) -> None:
        self._own: dict[Path, bytes] = {}
        self._latest: Path | None = None

    def resume(self, path: Path, packs: Sequence[str], accept_changes: bool) -> Game:
        data, rules = _read(path, packs)
        try:
            game = rules.restore(data, accept_changes=accept_changes)
        except SaveError as error:
            advice = str(error).replace("accept_changes=True", "--accept-changes")
            raise SaveError(f"{path}: {advice}") from None
        self._remember(path, data)
        return game

    def _remember(self, path: Path, data: bytes) -> None:
        self._own[path.resolve()], self._latest = data, path

    def save(self, game: Game, path: Path) -> None:
        if not path.parent.is_dir():
            raise SaveError(f"there is no folder {path.parent}")
        data = game.save().encode()
        advice = "it is not this game's, so choose another name"
        write_files([(path, data)], replace=self._is_own, advice=advice)
        self._remember(path, data)

    def rescue(self, game: Game) -> Path:
        """A file that holds the game as it stands. One that a person named is left as it was."""
        latest = self._latest
        if latest and self._is_own(latest):
            if latest.name.startswith(_STEM):
                with suppress(NotWritten):
                    self.save(game, latest)
            if self._own[latest.resolve()] == game.save().encode():
                return latest
        try:
            self.save(game, path := _unused(Path()))
        except NotWritten:
            self.save(game, path := _unused(Path(tempfile.mkdtemp())))
        return path

    def _is_own(self, path: Path) -> bool:
        data = self._own.get(path.resolve())
        return data is not None and path.is_file() and path.read_bytes() == data


def open_replay(path: Path, packs: Sequence[str]) -> Replay:
    data, rules = _read(path, packs)
    try:
        return Replay(rules, data)
    except SaveError as error:
        raise SaveError(f"{path}: {error}") from None


def _read(path: Path, packs: Sequence[str]) -> tuple[bytes, Ruleset]:
    """Without `packs`, those that the save or record names are looked for by name."""
    with path.open("rb") as file:
        data = file.read(SAVE_BYTES + 1)
    return data, load(*(packs or pack_ids(data)))


def _unused(folder: Path) -> Path:
    names = (f"{_STEM}{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
