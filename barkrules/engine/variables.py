"""The state that packs declare: variables, and the piles and decks that are kept in them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from barkrules.engine.cards import Card, Value
from barkrules.engine.live import recount_hand, recount_table
from barkrules.engine.options import Text
from barkrules.engine.state import EVERYONE, Overstep, Secret, State, exhausted
from barkrules.engine.values import SHORT_LIST
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import Type

_MOST_STORED = limits.STORED_ITEMS
_FEW_OWNERS = 63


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
    is_market: bool = False
    is_plain: bool = field(init=False)
    """Whether it holds one small thing in the open, so that the log can say all of it."""

    def __post_init__(self) -> None:
        is_bulky = self.is_many or self.type.name == "text"
        self.is_plain = not (is_bulky or self.secret)

    def __repr__(self) -> str:
        return f"<{self.id}>"

    def knowers(self, owner: Value) -> int:
        """Who knows what a secret variable holds."""
        return 1 << owner if self.per == "walker" else 0


class Pile:
    """A place for cards. With no variable, it is the leash of the walk numbered `owner`."""

    __match_args__ = ("variable", "owner")
    __slots__ = (
        "index", "is_live", "is_market", "is_of_one_kind", "is_on_card", "is_secret", "owner",
        "seat", "variable", "watchers",
    )  # fmt: skip

    def __init__(self, variable: Variable | None, owner: Value = None) -> None:
        self.variable = variable
        self.owner = owner
        self.index = -1
        self.seat: int | None = None
        self.watchers = EVERYONE
        self.is_live = owner is not None
        self.is_market = self.is_of_one_kind = self.is_on_card = self.is_secret = False
        if variable is not None:
            self.index, self.is_live = variable.index, variable.live
            self.is_market, self.is_of_one_kind = variable.is_market, variable.type.name != "card"
            self.is_on_card, self.is_secret = variable.on_cards, variable.secret
            self.seat = owner if variable.per == "walker" else None
            self.watchers = variable.knowers(owner) if variable.secret else EVERYONE

    def __eq__(self, other: object) -> bool:
        return type(other) is Pile and self.variable is other.variable and self.owner == other.owner

    def __hash__(self) -> int:
        return hash((self.variable, self.owner))


@lru_cache(maxsize=256)
def leash_of(walk: int) -> Pile:
    return Pile(None, walk)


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
    is_plain: bool = True
    """False if one of its cards has its own rule on whether the deck holds it."""
    all_suit: int = 1
    """From this many players on, none of its cards is discarded when drawn, by its own text."""
    marks: tuple[Variable, ...] = ()
    """The variables that can be set on its cards."""
    parts: Mapping[str, Pile] = field(init=False)

    def __post_init__(self) -> None:
        self.parts = {"top": self.top, "bottom": self.bottom, "discards": self.discards}


def load(g: State, variable: Variable, owner: Value = None) -> Value:
    value = g.variables[variable.index]
    return value if variable.per is None else value.get(owner, variable.default)


def store(g: State, variable: Variable, owner: Value, value: Value) -> Value:
    """Gives what it held before."""
    index = variable.index
    before = g.variables[index]
    if variable.per is None:
        g.variables[index] = value
        return before
    g.variables[index] = by_owner = before.copy()
    if variable.per != "walker" and len(by_owner) > _FEW_OWNERS:
        g.spend(len(by_owner) >> 6)
    if value == variable.default:
        return by_owner.pop(owner, value)
    before = by_owner.get(owner, variable.default)
    by_owner[owner] = value
    return before


def assign(g: State, this: Card, variable: Variable, owner: Value, value: Value) -> None:
    """A card's assignment of a detached value to a variable."""
    before = store(g, variable, owner, value)
    if variable.is_many:
        g.spend(len(value) >> 4)
        g.room -= len(value) - len(before)
    # An entry only when a secret changes would tell the table that it did.
    if value == before and not variable.secret:
        return
    told = value if variable.is_plain else _told(variable, owner, value)
    source = g.cite(this) if this in g.known else this
    if variable.per == "walker":
        g.log.append(("variable", owner, source, variable, owner, told))
    else:
        card = owner.dog if variable.per == "pet" else owner
        whose = Secret(g.known[card], owner) if card in g.known else owner
        g.log.append(("variable", None, source, variable, whose, told))
    if len(g.log) > g.room:
        check_storage(g)
    if variable.live:
        if variable.per:
            recount_hand(g, g.walkers[owner])
        else:
            recount_table(g)


def _told(variable: Variable, owner: Value, value: Value) -> Value:
    """What the log says of a bulky or secret value."""
    if (variable.is_many or type(value) is str) and len(value) > limits.LOGGED_ITEMS:
        return Secret(0, None)
    return Secret(variable.knowers(owner), value) if variable.secret else value


def check_storage(g: State, more: int = 0) -> None:
    """Verbs that run all the time call this only once the log is longer than `g.room`."""
    # A full log would stop every rule, so switching one off makes room to go on.
    excess = len(g.log) + more - g.room
    if excess > 0 and excess > len(g.disabled) * _MOST_STORED // 10:
        raise Overstep(f"the game and its log hold more than {_MOST_STORED:,} items")
    if g.work < 0:
        exhausted()


def clear_cards(g: State, cards: tuple[Card, ...], marks: tuple[Variable, ...]) -> None:
    """Take the tokens off cards that go back to their deck or are discarded."""
    if len(marks) > SHORT_LIST:
        g.spend(len(marks) >> 1)
    for variable in marks:
        by_card = g.variables[variable.index]
        if by_card and not by_card.keys().isdisjoint(cards):
            g.variables[variable.index] = by_card = by_card.copy()
            g.spend(len(by_card) >> 6)
            for card in cards:
                if card in by_card:
                    held = by_card.pop(card)
                    if variable.is_many:
                        g.room += len(held) - len(variable.default)
