"""The state that packs declare: variables, and the piles and decks that are kept in them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from barkrules.engine.cards import Card, Value
from barkrules.engine.live import recount
from barkrules.engine.options import Text
from barkrules.engine.state import Overstep, Secret, State, exhausted
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import Type

_MOST_STORED = limits.STORED_ITEMS


@dataclass(slots=True, eq=False, repr=False)
class Variable:
    """Its value is `g.variables[index]`; with `per`, that is a dict by owner, never changed."""

    index: int
    id: str
    name: str
    form: str
    """`var`, `setting` or `pile`; or `top`, `bottom` or `discards`, for the parts of a deck."""
    type: Type
    default: Value
    per: str | None = None
    """An owner's key is a walker's seat, a walk's number, or else the thing itself."""
    text: str = ""
    live: bool = False
    secret: bool = False
    on_cards: bool = False
    is_many: bool = False

    def __repr__(self) -> str:
        return f"<{self.id}>"

    def knowers(self, owner: Value) -> int:
        """Who knows what a secret variable holds."""
        return 1 << owner if self.per == "walker" else 0


class Pile(NamedTuple):
    """A place for cards. With no variable, it is the leash of the walk numbered `owner`."""

    variable: Variable | None
    owner: Value = None


@dataclass(slots=True, eq=False, repr=False)
class Deck:
    id: str
    name: str
    cards: tuple[Card, ...]
    """By id, so that a seed deals the same cards whatever the files are called."""
    top: Pile
    bottom: Pile
    discards: Pile
    prompt: Text
    top_index: int
    is_plain: bool = True
    """False if one of its cards has its own rule on whether the deck holds it."""
    is_choosy: bool = False
    """Whether one of its cards may be discarded when drawn, by its own text."""


def load(g: State, variable: Variable, owner: Value = None) -> Value:
    value = g.variables[variable.index]
    return value.get(owner, variable.default) if variable.per else value


def store(g: State, variable: Variable, owner: Value, value: Value) -> None:
    if variable.per is not None:
        by_owner = {**g.variables[variable.index], owner: value}
        if value == variable.default:
            del by_owner[owner]
        g.work -= len(by_owner) >> 6
        value = by_owner
    g.variables[variable.index] = value


def assign(g: State, this: Card, variable: Variable, owner: Value, value: Value) -> None:
    """A card's assignment of a detached value to a variable."""
    before = load(g, variable, owner)
    if variable.is_many:
        g.work -= len(value) >> 4
    # An entry only when a secret changes would tell the table that it did.
    if value == before and not variable.secret:
        g.spend(0)
        return
    if variable.is_many:
        g.stored += len(value) - len(before)
    store(g, variable, owner, value)
    known, per = g.known, variable.per
    if type(value) in (tuple, str) and len(value) > limits.LOGGED_ITEMS:
        value = Secret(0, None)
    elif variable.secret:
        value = Secret(variable.knowers(owner), value)
    whose = owner
    if (card := owner.dog if per == "pet" else owner) in known:
        whose = Secret(known[card], owner)
    source = g.cite(this) if this in known else this
    g.log.append(("variable", owner if per == "walker" else None, source, variable, whose, value))
    check_storage(g)
    if variable.live:
        recount(g, (g.walkers[owner],) if per else ())


def check_storage(g: State, more: int = 0) -> None:
    stored = g.stored + len(g.log) + more
    # A full log would stop every rule, so switching one off makes room to go on.
    if stored > _MOST_STORED and stored > _MOST_STORED + len(g.disabled) * _MOST_STORED // 10:
        raise Overstep(f"the game and its log hold more than {_MOST_STORED:,} items")
    if g.work < 0:
        exhausted()


def clear_cards(g: State, cards: tuple[Card, ...]) -> None:
    """Take the tokens off cards that go back to their deck or are discarded."""
    for variable in g.rules.card_variables:
        by_card = g.variables[variable.index]
        if by_card and (marked := by_card.keys() & cards):
            if variable.is_many:
                g.stored -= sum(len(by_card[card]) - len(variable.default) for card in marked)
            g.variables[variable.index] = by_card = by_card.copy()
            g.work -= len(by_card) >> 6
            for card in marked:
                del by_card[card]
