"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal, TypeVar

from barkrules.arguments import shown, whole_number
from barkrules.compiler.linker import Linker
from barkrules.engine import day
from barkrules.engine.state import State
from barkrules.engine.switches import rule_keys
from barkrules.errors import SetupError
from barkrules.game import Game, guarded
from barkrules.history import History
from barkrules.knowledge.contents import Contents
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import PHASES

if TYPE_CHECKING:
    from barkrules.checker.catalogue import Catalogue
    from barkrules.knowledge.explainer import Explainer
    from barkrules.knowledge.model import Pictured
    from barkrules.knowledge.viewer import Viewer
    from barkrules.packs.reading import Sources
    from barkrules.saves.index import Index

T = TypeVar("T")


def chance_key(seed: int | None) -> bytes:
    if seed is None:
        return os.urandom(16)
    number = whole_number(seed)
    if number is None:
        raise SetupError(f"a seed is a whole number, not {shown(seed)}")
    return blake2b(hex(number).encode(), digest_size=16).digest()


class Ruleset(Contents):
    """Checked and compiled packs, from `load`. It never changes; share it between threads."""

    __slots__ = ("_explained", "_save_index", "_sources", "_viewed")

    def __init__(self, sources: Sources, catalogue: Catalogue) -> None:
        super().__init__(catalogue, Linker(catalogue).rules)
        self._sources = sources
        self._explained: Explainer | None = None
        self._viewed: Viewer | None = None
        self._save_index: Index | None = None

    def _picture(self, subject: Pictured) -> str:
        from barkrules.pictures.subjects import draw

        return draw(self, subject)

    @property
    def _viewer(self) -> Viewer:
        if self._viewed is None:
            from barkrules.knowledge.viewer import Viewer

            self._viewed = Viewer(self._catalogue, self._rules)
        return self._viewed

    @property
    def _explainer(self) -> Explainer:
        if self._explained is None:
            from barkrules.knowledge.explainer import Explainer

            self._explained = Explainer(self._catalogue, self._rules, self._viewer.secrets)
        return self._explained

    def most_decisions(self, players: int) -> int:
        """How many decisions the seats can make in one game before the limits would end it."""
        players = _require("players", players, range(1, limits.PLAYERS + 1))
        # Set-up and each gap between rounds count like a turn; ending a phase is not counted.
        return (limits.ROUNDS * (players + 1) + 1) * (limits.DECISIONS_IN_A_TURN + len(PHASES))

    def is_current(self) -> bool:
        """Whether the packs' files still say what they said when they were loaded."""
        from barkrules.packs.reading import is_unchanged

        return all(map(is_unchanged, self._sources.files))

    def new_game(
        self,
        players: int,
        seed: int | None = None,
        *,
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
            settings: Values for the packs' settings, by name.
            chance: With "manual", each roll and draw is a decision with no seat.
            first: The seat that goes first in every round, or None to leave it to chance.
            disabled: Rules to switch off from the start, as `RuleFault.rule` names them.

        Raises:
            SetupError: An argument is not valid. The message lists the valid values.
            RuleFault: A card misbehaved in set-up.
        """
        rules = self._rules
        most = min(limits.PLAYERS, len(rules.board.spaces))
        players = _require("players", players, range(1, most + 1))
        _require("chance", chance, ("automatic", "manual"))
        if first is not None:
            first = _require("first", first, range(players))
        key = chance_key(seed)
        values = {} if settings is None else self._settle(settings)
        if type(disabled) is not tuple or disabled:
            known = rule_keys(rules)
            if not isinstance(disabled, Collection) or not all(
                isinstance(rule, str) and rule in known for rule in disabled
            ):
                raise SetupError("`disabled` is a list of rules, as `RuleFault.rule` names them")
        off = frozenset(disabled)

        def set_up() -> State:
            g = State(rules, players, key, chance == "manual")
            g.disabled = off
            for index in values:
                g.variables[index] = values[index]
            guarded(g, lambda g: day.start(g, first))
            return g

        return Game(self, set_up(), History(set_up, []))

    def _settle(self, settings: Mapping[str, str | int | bool]) -> dict[int, object]:
        """By variable. A plain name sets that setting in every pack; `pack:name` in one."""
        if not isinstance(settings, Mapping):
            raise SetupError("`settings` is a dict of names and values")
        declared, values = self._rules.settings, {}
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
        """The game that `Game.save` wrote.

        Raises:
            SaveError: The save is damaged, cut off, too large or not a save; or it was played
                with other packs. With `accept_changes`, edited packs will do if the game fits them.
        """
        from barkrules.saves.reading import restore

        return restore(self, text, accept_changes)

    def __reduce__(self) -> tuple[object, ...]:
        from barkrules.saves.pickling import reduce_ruleset

        return reduce_ruleset(self)

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    def __repr__(self) -> str:
        return f"<Ruleset of {', '.join(pack.id for pack in self._sources.packs)}>"


def _require(name: str, value: object, valid: Sequence[T]) -> T:
    """The valid value that is meant, also by an array's integer or a member of a `StrEnum`."""
    given = whole_number(value) if type(valid[0]) is int else value
    if isinstance(given, type(valid[0])) and given in valid:
        return valid[valid.index(given)]
    is_long = isinstance(valid, range) and len(valid) > limits.PLAYERS
    listed = (
        f"from {valid[0]} to {valid[-1]}" if is_long else "one of " + ", ".join(map(repr, valid))
    )
    raise SetupError(f"{name} must be {listed}, not {shown(value)}")
