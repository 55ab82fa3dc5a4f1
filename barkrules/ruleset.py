"""Loaded packs, ready to start games."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from barkrules.arguments import safe, shown, whole_number
from barkrules.checker.passes import check_packs
from barkrules.compiler.linker import Linker
from barkrules.diagnostics import Findings
from barkrules.driver.disabling import rule_keys
from barkrules.driver.history import History
from barkrules.driver.journal import SetUp
from barkrules.errors import SetupError
from barkrules.game import Game
from barkrules.knowledge.contents import Contents
from barkrules.packs.header import PackFiles
from barkrules.packs.reading import Sources, is_unchanged, reread
from barkrules.runtime.chance import chance_key
from barkrules.runtime.faults import with_room
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import PHASES

if TYPE_CHECKING:
    from barkrules.checker.catalogue import Catalogue
    from barkrules.knowledge.explainer import Explainer
    from barkrules.knowledge.model import Pictured
    from barkrules.knowledge.viewer import Viewer
    from barkrules.saves.index import Index

T = TypeVar("T")


class Ruleset(Contents):
    """Checked and compiled packs, from `load`. It never changes; share it between threads."""

    __slots__ = ("_explained", "_indexed", "_sources", "_viewed")

    def __init__(self, sources: Sources, catalogue: Catalogue) -> None:
        super().__init__(catalogue, Linker(catalogue).box)
        self._sources = sources
        self._explained: Explainer | None = None
        self._viewed: Viewer | None = None
        self._indexed: Index | None = None

    def _picture(self, subject: Pictured) -> str:
        from barkrules.pictures.subjects import draw

        return draw(self, subject)

    @property
    def _viewer(self) -> Viewer:
        if self._viewed is None:
            from barkrules.knowledge.viewer import Viewer

            self._viewed = Viewer(self._catalogue, self._box)
        return self._viewed

    @property
    def _save_index(self) -> Index:
        if self._indexed is None:
            from barkrules.saves.index import Index

            self._indexed = Index(self._box, self._catalogue)
        return self._indexed

    @property
    def _explainer(self) -> Explainer:
        if self._explained is None:
            from barkrules.knowledge.explainer import Explainer

            self._explained = Explainer(self._catalogue, self._viewer.secrets)
        return self._explained

    def most_decisions(self, players: int) -> int:
        """How many decisions the seats can make in one game before the limits would end it."""
        players = _require("players", players, range(1, limits.PLAYERS + 1))
        # Set-up and each gap between rounds count like a turn; ending a phase is not counted.
        return (limits.ROUNDS * (players + 1) + 1) * (limits.DECISIONS_IN_A_TURN + len(PHASES))

    def is_current(self) -> bool:
        """Whether the packs' files still say what they said when they were loaded."""

        return all(map(is_unchanged, self._sources.files))

    def new_game(
        self,
        players: int,
        seed: int | None = None,
        *,
        names: Sequence[str] | None = None,
        settings: Mapping[str, str | int | bool] | None = None,
        chance: Literal["automatic", "manual"] = "automatic",
        first: int | None = 0,
        disabled: Collection[str] = (),
    ) -> Game:
        """Set a game up, as far as its first decision.

        Args:
            players: From 1 to 5.
            seed: The same seed and decisions give the same game. Without one, chance takes 128
                random bits.
            names: One for each seat, which every text and picture then calls it by.
            settings: Values for the packs' settings, by name.
            chance: With "manual", each roll and draw is a decision with no seat.
            first: The seat that goes first in every round, or None to leave it to chance.
            disabled: Rules to switch off from the start, as `RuleFault.rule` names them.

        Raises:
            SetupError: An argument is not valid. The message lists the valid values.
            RuleFault: A card misbehaved in set-up.
        """
        box = self._box
        most = min(limits.PLAYERS, len(box.board.spaces))
        players = _require("players", players, range(1, most + 1))
        _require("chance", chance, ("automatic", "manual"))
        if first is not None:
            first = _require("first", first, range(players))
        set_up = SetUp(box, players, chance_key(seed), chance == "manual", first)
        if names is not None:
            set_up.names = _seat_names(names, players)
        if settings is not None:
            set_up.settings = self._settle(settings)
        if type(disabled) is not tuple or disabled:
            known = rule_keys(box)
            if not isinstance(disabled, Collection) or not all(
                isinstance(rule, str) and rule in known for rule in disabled
            ):
                raise SetupError("`disabled` is a list of rules, as `RuleFault.rule` names them")
            set_up.disabled = frozenset(disabled)
        return Game(self, with_room(set_up), History(set_up, []))

    def _settle(self, settings: Mapping[str, str | int | bool]) -> dict[int, object]:
        """By variable. A plain name sets that setting in every pack; `pack:name` in one."""
        if not isinstance(settings, Mapping):
            raise SetupError("`settings` is a dict of names and values")
        declared, values = self._box.settings, {}
        for name, value in settings.items():
            named = [
                each
                for id_, each in declared.items()
                if isinstance(name, str) and name in (id_, id_.partition(":")[2])
            ]
            if not named:
                valid = ", ".join(sorted({id_.partition(":")[2] for id_ in declared})) or "none"
                raise SetupError(f"there is no setting {shown(name)}; the settings are: {valid}")
            for setting in named:
                values[setting.variable.index] = _require(name, value, setting.valid)
        return values

    def restore(self, text: str | bytes, *, accept_changes: bool = False) -> Game:
        """The game that `Game.save` wrote. Its `accepted` says how the packs differ from then.

        Raises:
            SaveError: The save is damaged, cut off, too large or not a save; or it was played
                by other rules. With `accept_changes`, edited packs will do if the game fits them.
        """
        from barkrules.saves.reading import restore

        state, history, revised, changes = restore(self._save_index, text, accept_changes)
        game = Game(self, state, history, revised)
        game._accepted = changes
        return game

    def replay(self, record: str | bytes, decisions: int | None = None) -> Game:
        """The game that `Game.record` wrote, after so many of its decisions or after all.

        A save will do as well, since it holds its game's record.

        Raises:
            SaveError: The record is damaged, too large or not a record; or it no longer fits the
                packs, and the message names the decision.
        """
        from barkrules.replay import Replay

        replay = Replay(self, record)
        return replay.seek(replay.length if decisions is None else decisions)

    def __reduce__(self) -> tuple[object, ...]:
        # Generated functions do not pickle, so a ruleset travels as card text.
        packs = tuple(
            (files.root, tuple(files.texts.items()), *files[2:]) for files in self._sources.files
        )
        return _revive, (packs,)

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    def __repr__(self) -> str:
        return f"<Ruleset of {', '.join(pack.id for pack in self._sources.packs)}>"


def _seat_names(names: object, players: int) -> tuple[str, ...]:
    if isinstance(names, (str, bytes)) or not isinstance(names, Sequence) or len(names) != players:
        raise SetupError(f"`names` is a list with one name for each seat, so {players} in all")
    for name in names:
        if not (isinstance(name, str) and name.strip() and len(name) <= limits.NAME_LENGTH):
            raise SetupError(
                f"a name is text of 1 to {limits.NAME_LENGTH} characters, not {shown(name)}"
            )
        if safe(name) != name:
            raise SetupError(f"a name is one line with no control characters, not {shown(name)}")
    return tuple(map(safe, names))


def _require(name: str, value: object, valid: Sequence[T]) -> T:
    """The valid value that is meant, also by an array's integer or a member of a `StrEnum`."""
    if type(value) is type(valid[0]) and value in valid:
        return value
    given = whole_number(value) if type(valid[0]) is int else value
    if isinstance(given, type(valid[0])) and given in valid:
        return valid[valid.index(given)]
    is_long = isinstance(valid, range) and len(valid) > limits.PLAYERS
    listed = (
        f"from {valid[0]} to {valid[-1]}" if is_long else "one of " + ", ".join(map(repr, valid))
    )
    raise SetupError(f"{name} must be {listed}, not {shown(value)}")


@lru_cache(maxsize=4)
def _revive(packs: tuple[tuple[Any, ...], ...]) -> Ruleset:
    """Remembered, because a worker unpickles many games of one ruleset."""
    findings = Findings()
    files = (PackFiles(root, dict(texts), *rest) for root, texts, *rest in packs)
    sources = reread(files, findings)
    return Ruleset(sources, check_packs(sources.packs, findings))
