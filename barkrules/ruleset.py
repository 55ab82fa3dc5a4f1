"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal, TypeVar

from barkrules.arguments import shown, whole_number
from barkrules.engine import day
from barkrules.engine.rules import Rules
from barkrules.engine.state import State
from barkrules.engine.switches import rule_keys
from barkrules.errors import SetupError
from barkrules.game import Game, guarded
from barkrules.history import History
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import PHASES

if TYPE_CHECKING:
    from barkrules.language.catalogue import Catalogue
    from barkrules.language.packs import Sources
    from barkrules.saves.index import Index
    from barkrules.table import info
    from barkrules.table.contents import Contents
    from barkrules.table.explainer import Explainer
    from barkrules.table.notes import Note
    from barkrules.table.view import View
    from barkrules.table.viewer import Viewer

T = TypeVar("T")


def chance_key(seed: int | None) -> bytes:
    if seed is None:
        return os.urandom(16)
    number = whole_number(seed)
    if number is None:
        raise SetupError(f"a seed is a whole number, not {shown(seed)}")
    return blake2b(hex(number).encode(), digest_size=16).digest()


class Ruleset:
    """Checked and compiled packs, from `load`. It never changes; share it between threads."""

    __slots__ = (
        "_catalogue", "_described", "_explained", "_rules", "_save_index", "_sources", "_viewed",
    )  # fmt: skip

    def __init__(self, sources: Sources, catalogue: Catalogue, rules: Rules) -> None:
        self._sources = sources
        self._catalogue = catalogue
        self._rules = rules
        self._described: Contents | None = None
        self._explained: Explainer | None = None
        self._viewed: Viewer | None = None
        self._save_index: Index | None = None

    # These three are imported and built on first use, so that plain play starts without them.
    @property
    def _contents(self) -> Contents:
        if self._described is None:
            from barkrules.table.contents import Contents

            self._described = Contents(self, self._catalogue, self._rules)
        return self._described

    @property
    def _viewer(self) -> Viewer:
        if self._viewed is None:
            from barkrules.table.viewer import Viewer

            self._viewed = Viewer(self._catalogue, self._rules)
        return self._viewed

    @property
    def _explainer(self) -> Explainer:
        if self._explained is None:
            from barkrules.table.explainer import Explainer

            self._explained = Explainer(self._catalogue, self._rules, self._viewer.secrets)
        return self._explained

    @property
    def packs(self) -> Mapping[str, info.PackInfo]:
        """The loaded packs by id, each after those that it needs."""
        return self._contents.packs

    @property
    def cards(self) -> Mapping[str, info.CardInfo]:
        """Every card by id, with copies, offers, and those that a pack has removed."""
        return self._contents.cards

    @property
    def dogs(self) -> Mapping[str, info.DogInfo]:
        """The dog cards among `cards`."""
        return self._contents.dogs

    @property
    def dice(self) -> Mapping[str, info.DieInfo]:
        """The dice among `cards`."""
        return self._contents.dice

    @property
    def actions(self) -> Mapping[str, info.ActionInfo]:
        """The actions and offers among `cards`."""
        return self._contents.actions

    @property
    def neighborhoods(self) -> Mapping[str, info.NeighborhoodInfo]:
        """The neighborhoods among `cards`, on the board or not."""
        return self._contents.neighborhoods

    @property
    def board(self) -> info.BoardInfo:
        """The board that is played on."""
        return self._contents.board

    @property
    def decks(self) -> Mapping[str, info.DeckInfo]:
        """The decks by id."""
        return self._contents.decks

    @property
    def settings(self) -> Mapping[str, info.SettingInfo]:
        """What `new_game` can be told, by id."""
        return self._contents.settings

    @property
    def variables(self) -> Mapping[str, info.VariableInfo]:
        """The declared variables and piles by id."""
        return self._contents.variables

    @property
    def enums(self) -> Mapping[str, tuple[str, ...]]:
        """The words of each enum, by the name that a variable's `type` gives it."""
        return {id_: enum.members for id_, enum in self._catalogue.enums.items()}

    @property
    def option_ids(self) -> tuple[str, ...]:
        """Every option id that can be known in advance, in a fixed order, with those of chance.

        Only the choice of a number, a text or a walk has an id that is not among them.
        """
        return self._contents.option_ids

    def most_decisions(self, players: int) -> int:
        """How many decisions the seats can make in one game before the limits would end it."""
        players = _require("players", players, range(1, limits.PLAYERS + 1))
        # Set-up and each gap between rounds count like a turn; ending a phase is not counted.
        return (limits.ROUNDS * (players + 1) + 1) * (limits.DECISIONS_IN_A_TURN + len(PHASES))

    def is_current(self) -> bool:
        """Whether the packs' files still say what they said when they were loaded."""
        from barkrules.language.packs import is_unchanged

        return all(map(is_unchanged, self._sources.files))

    def name(self, id: str) -> str:
        """What people call a card or a pet. Anything else, such as a space, goes by its id."""
        if not isinstance(id, str):
            raise SetupError(f"an id is text, not {shown(id)}")
        return self._contents.names.get(id, id)

    def notes(self, view: View) -> tuple[Note, ...]:
        """A view's variables in words, but for those that are empty or secret."""
        from barkrules.table.notes import Notes

        return tuple(Notes(self, view))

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


def check_ruleset(rules: object) -> None:
    if not isinstance(rules, Ruleset):
        raise SetupError(f"`rules` is what `barkrules.load` gives, not {shown(rules)}")
