"""Puts the packs' variables into words, so that a client can show a pack it has never met."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.knowledge.info import VariableInfo
from barkrules.knowledge.model import Model, Scalar, Value, Words
from barkrules.knowledge.view import View
from barkrules.runtime.naming import HIDDEN_CARD, plainly
from barkrules.text import Text
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import NOTHING, abridged, quoted, spoken, worded

if TYPE_CHECKING:
    from barkrules.knowledge.contents import Contents


class Note(Model):
    """What one variable or pile holds for one owner, in words."""

    variable: str
    label: Words
    per: str | None
    """The type of its owner, such as `walker`, `walk`, `space` or `dog`; None for the game."""
    owner: int | str | None
    owner_name: Words
    """Empty for the game."""
    text: Words
    """Empty for a flag that is set: its label says all."""
    cards: tuple[str, ...]
    """The cards that it holds face up."""
    spaces: tuple[str, ...]
    """Where a token for it lies: on its owner or its value. A neighborhood's is on one space."""


def check_view(rules: Contents, view: object) -> None:
    if not isinstance(view, View):
        raise SetupError(f"a view comes from `game.view(seat)`; this is {shown(view)}")
    dogs = (walk.dog for walk in view.walks)
    spaces = [walker.space for walker in view.walkers] + [option.space for option in view.options]
    goals = (goal for walker in view.walkers for goal in walker.goals)
    if not (
        all(id_ in rules.cards for id_ in (*view.market, *dogs, *goals, view.event) if id_)
        and all(id_ in rules.board.spaces for id_ in spaces if id_)
        and all(each.id in rules.variables for each in view.variables)
        and view.decks.keys() == rules.decks.keys()
    ):
        raise SetupError("this view is of a game with other packs")


class Notes:
    def __init__(self, rules: Contents, view: View) -> None:
        check_view(rules, view)
        self._rules, self._view, self._enums = rules, view, rules.enums
        self._dogs = {walk.number: walk.dog for walk in view.walks}

    def __iter__(self) -> Iterator[Note]:
        for (id_, owner), value in sorted(self._values().items()):
            variable = self._rules.variables[id_]
            is_blank = value in (None, ()) or not (value or value != variable.default)
            if not (is_blank or variable.quiet):
                yield self._note(variable, owner, value)

    def _values(self) -> dict[tuple[str, int | str | None], Value]:
        """Those in the view, and the defaults that it leaves out for the cards that they hold."""
        rules = self._rules
        values = {(each.id, each.owner): each.value for each in self._view.variables}
        filled = [each for each in rules.variables.values() if each.default and not each.secret]
        by_kind = defaultdict(list)
        for variable in filled:
            by_kind[variable.per].append(variable)
        room = limits.STORED_ITEMS
        for card in dict.fromkeys(card for value in values.values() for card in self._cards(value)):
            for variable in by_kind[rules.cards[card].kind]:
                values.setdefault((variable.id, card), variable.default)
                room -= len(_items(variable.default))
                if room < 0:
                    raise SetupError(
                        f"this view has more than {limits.STORED_ITEMS:,} things to note"
                    )
        return values

    def _cards(self, value: Value) -> tuple[str, ...]:
        return tuple(
            id_ for id_ in _items(value) if isinstance(id_, str) and id_ in self._rules.cards
        )

    def _note(self, variable: VariableInfo, owner: int | str | None, value: Value) -> Note:
        held = () if variable.type == "text" else _items(value)
        words = (self._said(item, variable.type) for item in _items(value))
        return Note(
            variable=variable.id,
            label=variable.label,
            per=variable.per,
            owner=owner,
            owner_name=self._said(owner, variable.per) if variable.per else NOTHING,
            text=NOTHING if value is True else abridged(words),
            cards=self._cards(held),
            spaces=tuple(dict.fromkeys(filter(None, map(self._space, (owner, *held))))),
        )

    def _said(self, item: Scalar, type_: str) -> Text:
        if item is None:
            return HIDDEN_CARD
        if isinstance(item, str):
            if type_ == "text":
                return quoted(item)
            return spoken(item) if type_ in self._enums else self._rules.name(item)
        if type_ == "walker":
            return self._view.walkers[item].name
        if type_ == "walk":
            return self._rules.name(self._dogs[item]) if item in self._dogs else worded("a_walk")
        return plainly(item)

    def _space(self, item: Scalar) -> str | None:
        board = self._rules.board
        if isinstance(item, str) and item in board.neighborhoods:
            return board.neighborhoods[item].spaces[-1]
        return item if isinstance(item, str) and item in board.spaces else None


def _items(value: Value) -> tuple[Scalar, ...]:
    return value if isinstance(value, tuple) else (value,)
