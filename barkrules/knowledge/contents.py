"""What a ruleset's packs declare, which is all that notes and pictures need of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.text import Text, as_typed

if TYPE_CHECKING:
    from barkrules.checker.catalogue import Catalogue
    from barkrules.knowledge import info
    from barkrules.knowledge.describer import Describer
    from barkrules.knowledge.model import Pictured
    from barkrules.knowledge.notes import Note
    from barkrules.knowledge.texts.translation import Templates
    from barkrules.knowledge.view import View
    from barkrules.packs.art import Art
    from barkrules.runtime.box import Box

_T = TypeVar("_T")


class Contents(ABC):
    __slots__ = ("_box", "_catalogue", "_described")

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self._catalogue = catalogue
        self._box = box
        self._described: Describer | None = None

    @property
    def _describer(self) -> Describer:
        # Imported on first use, so that plain play starts without pydantic.
        if self._described is None:
            from barkrules.knowledge.describer import Describer

            self._described = Describer(self, self._catalogue, self._box)
        return self._described

    @abstractmethod
    def _picture(self, subject: Pictured) -> str: ...

    @property
    def packs(self) -> Mapping[str, info.PackInfo]:
        """The loaded packs by id, each after those that it needs."""
        return self._describer.packs

    @property
    def cards(self) -> Mapping[str, info.CardInfo]:
        """Every card by id, with copies, offers, and those that a pack has removed."""
        return self._describer.cards

    @property
    def dogs(self) -> Mapping[str, info.DogInfo]:
        """The dog cards among `cards`."""
        return self._describer.dogs

    @property
    def dice(self) -> Mapping[str, info.DieInfo]:
        """The dice among `cards`."""
        return self._describer.dice

    @property
    def actions(self) -> Mapping[str, info.ActionInfo]:
        """The actions and offers among `cards`."""
        return self._describer.actions

    @property
    def neighborhoods(self) -> Mapping[str, info.NeighborhoodInfo]:
        """The neighborhoods among `cards`, on the board or not."""
        return self._describer.neighborhoods

    @property
    def board(self) -> info.BoardInfo:
        """The board that is played on."""
        return self._describer.board

    @property
    def decks(self) -> Mapping[str, info.DeckInfo]:
        """The decks by id."""
        return self._describer.decks

    @property
    def settings(self) -> Mapping[str, info.SettingInfo]:
        """What `new_game` can be told, by id."""
        return self._describer.settings

    @property
    def variables(self) -> Mapping[str, info.VariableInfo]:
        """The declared variables and piles by id."""
        return self._describer.variables

    @property
    def enums(self) -> Mapping[str, tuple[str, ...]]:
        """The words of each enum, by the name that a variable's `type` gives it."""
        return {id_: enum.members for id_, enum in self._catalogue.enums.items()}

    @property
    def option_ids(self) -> tuple[str, ...]:
        """Every option id that can be known in advance, in a fixed order, with those of chance.

        Only the choice of a number, a text or a walk has an id that is not among them.
        """
        return self._describer.option_ids

    def name(self, id: str) -> Text:
        """What people call a card, a pet or a named option. A space or the like goes by its id."""
        if not isinstance(id, str):
            raise SetupError(f"an id is text, not {shown(id)}")
        return self._describer.names.get(id) or as_typed(id)

    def templates(self) -> dict[str, str]:
        """The English template of every text that a player of these packs can read, by its key."""
        return dict(self._describer.templates)

    def translate(self, what: _T, templates: Templates) -> _T:
        """A `Text` in a host's own templates. A key that they lack stays English.

        Given a view, a log entry or any other model, an option, or a tuple, list or dict of them,
        it gives a copy with each text translated.
        """
        from barkrules.knowledge.texts.translation import Translator

        translated: _T = Translator(templates, self._describer.templates).any(what)
        return translated

    def art(self, id: str) -> Art | None:
        """The picture that a card's `art` names, or None if it has none.

        Raises:
            SetupError: There is no card with that id.
        """
        if not isinstance(id, str) or id not in self._box.cards:
            raise SetupError(f"there is no card {shown(id)}")
        return self._describer.art(id)

    def notes(self, view: View) -> tuple[Note, ...]:
        """A view's variables in words, but for those that are empty, secret or quiet."""
        from barkrules.knowledge.notes import Notes

        return tuple(Notes(self, view))


def check_ruleset(rules: object) -> None:
    if not isinstance(rules, Contents):
        raise SetupError(f"`rules` is what `barkrules.load` gives, not {shown(rules)}")
