"""The state that packs declare: variables, and the piles and decks that are kept in them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from barkrules.engine.cards import Card, Value
from barkrules.engine.live import recount
from barkrules.engine.options import Text
from barkrules.engine.state import Overstep, Secret, State, detach, exhausted
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import Type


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


def load(g: State, variable: Variable, owner: Value = None) -> Value:
    value = g.variables[variable.index]
    return value.get(owner, variable.default) if variable.per else value


def store(g: State, variable: Variable, owner: Value, value: Value) -> None:
    if not variable.per:
        g.variables[variable.index] = value
        return
    by_owner = g.variables[variable.index].copy()
    if value == variable.default:
        by_owner.pop(owner, None)
    else:
        by_owner[owner] = value
    g.variables[variable.index] = by_owner
    g.work -= len(by_owner) >> 6


def assign(g: State, this: Card, variable: Variable, owner: Value, value: Value) -> bool:
    """A card's assignment to a variable."""
    value = detach(value) if variable.type.name in ("walker", "walk") else value
    before = load(g, variable, owner)
    # An entry only when a secret changes would tell the table that it did.
    if value == before and not variable.secret:
        return False
    if variable.is_many:
        g.spend(len(value) >> 4)
        g.stored += len(value) - len(before)
    store(g, variable, owner, value)
    seat = owner if variable.per == "walker" else None
    shown = Secret(variable.knowers(owner), value) if variable.secret else value
    whose = g.cite(owner) if variable.on_cards else owner
    g.log.append(("variable", seat, g.cite(this), variable, whose, shown))
    check_storage(g)
    if variable.live:
        recount(g, (g.walkers[owner],) if variable.per else ())
    return False


def check_storage(g: State) -> None:
    if g.stored + len(g.log) > limits.STORED_ITEMS:
        raise Overstep(f"the game and its log hold more than {limits.STORED_ITEMS:,} items")
    if g.work < 0:
        exhausted()


def clear_cards(g: State, cards: tuple[Card, ...]) -> None:
    """Take the tokens off cards that go back to their deck or are discarded."""
    for variable in g.rules.card_variables:
        if not g.variables[variable.index].keys().isdisjoint(cards):
            for card in cards:
                if variable.is_many:
                    g.stored += len(variable.default) - len(load(g, variable, card))
                store(g, variable, card, variable.default)
