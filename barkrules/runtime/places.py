"""Where a game keeps things: the variables that packs declare, and the piles and decks in them."""

from __future__ import annotations

from barkrules.runtime.cards import Card, Value
from barkrules.runtime.state import EVERYONE
from barkrules.vocabulary.phrases import printed, the, worded
from barkrules.vocabulary.types import Type


class Variable:
    """Its value is `g.variables[index]`; with `per`, that is a dict by owner, never changed."""

    def __init__(
        self, index: int, id_: str, name: str, form: str, type_: Type, default: Value
    ) -> None:
        self.index = index
        self.id = id_
        self.name = name
        self.label = printed("label", id_, name)
        self.form = form
        """`var`, `setting` or `pile`; or `top`, `bottom` or `discards`, for the parts of a deck."""
        self.type = type_
        self.is_many = type_.is_many
        self.is_of_one_kind = type_.name != "card"
        self.has_length = type_.is_many or type_.name == "text"
        self.default = default
        self.per: str | None = None
        """An owner's key is a walker's seat, a walk's number, or else the thing itself."""
        self.text = ""
        self.live = False
        self.secret = False
        self.quiet = False
        self.front = False
        """Whether cards enter the pile at its front."""
        self.is_row = False
        """Whether it can matter in which place of the pile a copy lies."""
        self.on_cards = False
        self.is_market = False
        self.is_built_in = False
        self.is_listed = True
        """Whether it is among a view's variables. The engine's own have fields there instead."""

    def __repr__(self) -> str:
        return f"<{self.id}>"

    def knowers(self, owner: Value) -> int:
        """Who knows what a secret variable holds."""
        return 1 << int(owner) if self.per == "walker" else 0


class Pile:
    """A place for cards. With no variable, it is the leash of the walk numbered `owner`."""

    __slots__ = (
        "front", "index", "is_live", "is_market", "is_on_card", "is_secret", "owner", "seat",
        "variable", "watchers",
    )  # fmt: skip

    def __init__(self, variable: Variable | None, owner: Value = None) -> None:
        self.variable = variable
        self.owner = owner
        self.index = -1
        self.seat: int | None = None
        self.watchers = EVERYONE
        self.is_live = owner is not None
        self.is_market = False
        self.front = False
        self.is_on_card = False
        self.is_secret = False
        if variable is not None:
            self.index, self.is_live = variable.index, variable.live
            self.is_market, self.front = variable.is_market, variable.front
            self.is_on_card, self.is_secret = variable.on_cards, variable.secret
            self.seat = owner if variable.per == "walker" else None
            self.watchers = variable.knowers(owner) if variable.secret else EVERYONE

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pile)
            and self.variable is other.variable
            and bool(self.owner == other.owner)
        )

    def __hash__(self) -> int:
        return hash((self.variable, self.owner))


class Deck:
    def __init__(
        self, id_: str, name: str, cards: tuple[Card, ...], top: Pile, bottom: Pile, discards: Pile
    ) -> None:
        self.id = id_
        self.name = name
        self.label = printed("label", id_, name)
        self.cards = cards
        """By id, so that a seed deals the same cards whatever the files are called."""
        self.top = top
        self.bottom = bottom
        self.discards = discards
        self.prompt = worded("prompt.draw", {"deck": id_}, deck=the(self.label))
        self.min_players = 1
        """With fewer, some of its cards are not dealt."""
        self.is_ruled = False
        """Whether any of its cards has a rule of its own on being in it, or on being drawn."""
        self.marks: tuple[Variable, ...] = ()
        """The variables that can be set on its cards."""
