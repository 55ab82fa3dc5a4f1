"""Cards as the engine sees them. They never change, and all games on a ruleset share them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from barkrules.diagnostics import Span
    from barkrules.engine.board import Space
    from barkrules.engine.options import Option, Text
    from barkrules.engine.state import Secret
    from barkrules.engine.variables import Deck

Value: TypeAlias = Any
"""Anything that the card language can hold. The checker has proved its type."""

Compiled: TypeAlias = Callable[..., Any]


class Rule(NamedTuple):
    """One compiled `modify`, `allow`, `forbid`, `on`, `score` or `offer`."""

    key: str
    hook: int
    run: Compiled
    stage: int
    """0 for `=` and `allow`; 1 for what comes after them: `+=`, `-=` and `forbid`."""
    rank: int
    position: int
    shared: bool
    """Whether it is heard outside its walker's own hooks."""
    uses_walker: bool
    size: int
    span: Span


Posting: TypeAlias = tuple[Compiled, Value, tuple[Any, ...]]
"""A live rule: its function, its `this`, and its place in the order, which ends in the `Rule`."""

Patch: TypeAlias = tuple[int, tuple[Posting, ...], int, int]
"""Rules to add to a table: their hook, their postings in order, a flag's bit, and their size."""


class Thing:
    """Anything with an id that a player can choose."""

    __slots__ = ("id", "name", "option", "secrets")

    def __init__(self, id_: str, name: str) -> None:
        self.id = id_
        self.name = name
        self.option: Option | None = None
        """Made when it is first a candidate of a choice."""
        self.secrets: dict[int, Secret] = {}
        """As logs have named it, by who knew it."""

    def __repr__(self) -> str:
        return f"<{self.id}>"


class Card(Thing):
    __slots__ = (
        "about", "deck", "design", "has_live_rules", "in_play", "is_shared", "kind", "min_players",
        "offers", "pack", "patches", "rules", "scores", "shared_rules", "slug", "traits",
    )  # fmt: skip

    def __init__(self, id_: str, pack: str, kind: str, slug: str, name: str) -> None:
        super().__init__(id_, name)
        self.pack = pack
        self.kind = kind
        self.slug = slug
        self.design: Card = self
        """The first of this card's copies, which its name stands for."""
        self.in_play = True
        self.min_players = 1
        self.traits: Mapping[str, Value] = {}
        self.deck: Deck | None = None
        self.rules: tuple[Rule, ...] = ()
        self.shared_rules: tuple[Rule, ...] = ()
        self.is_shared = False
        """Whether it has such rules."""
        self.scores: tuple[Rule, ...] = ()
        self.offers: tuple[Offer, ...] = ()
        self.has_live_rules = False
        self.patches: tuple[Patch, ...] = ()
        self.about: Mapping[int, tuple[Posting, ...]] = {}


class Pet(Thing):
    __slots__ = ("avoids", "dog", "likes", "size", "solo")

    def __init__(self, id_: str, name: str, dog: Dog, traits: Mapping[str, Value]) -> None:
        super().__init__(id_, name)
        self.dog = dog
        self.size: str = traits["size"]
        self.likes: Card = traits["likes"]
        self.avoids: tuple[str, ...] = traits["avoids"]
        self.solo: bool = traits["solo"]


class Dog(Card):
    __slots__ = (
        "drop_off_option", "home", "homes", "length", "likes", "pay", "pets", "pick_up_option",
        "picky_pets", "speed",
    )  # fmt: skip
    home: Neighborhood
    speed: int
    length: int
    pay: int
    pets: tuple[Pet, ...]
    picky_pets: tuple[Pet, ...]
    likes: frozenset[Card]
    homes: frozenset[Card]
    """Its home alone, to join to those of a walker's other dogs."""
    pick_up_option: Option | None
    """This and the next are made when first offered."""
    drop_off_option: Option | None


class Face(Card):
    __slots__ = ("arrow", "is_idle")
    arrow: bool
    is_idle: bool
    """Whether it can do nothing but offer something for treats or coffee."""


class Die(Card):
    __slots__ = ("faces", "prompt")
    prompt: Text
    faces: tuple[Face, ...]


class Neighborhood(Card):
    __slots__ = ("local_offers", "open_shop", "park", "shop", "side", "spaces")
    side: str | None
    park: bool
    spaces: tuple[Space, ...]
    local_offers: Mapping[str, tuple[Offer, ...]]
    """What its icons open, by phase."""
    shop: tuple[Offer, ...]
    """Those that take an action in the Action phase. The others are indexed with live rules."""
    open_shop: Compiled
    """Adds the options of those that are open, unless rules bear on taking or pricing actions."""


class Action(Card):
    """Something that a walker can start: an `action` card, or an `offer` on another card."""

    __slots__ = (
        "actions", "coffee", "do", "during", "is_free", "key", "local", "once", "opening", "span",
        "tips", "treats", "when",
    )  # fmt: skip
    local: bool
    key: str
    span: Span
    during: tuple[str, ...]
    actions: int
    tips: int
    treats: int
    coffee: int
    is_free: bool
    """Whether it costs no tips, treats or coffee."""
    once: str | None
    when: Compiled | None
    opening: Compiled | None
    """Whether the choice that `do` opens with has a candidate."""
    do: Compiled


class Offer:
    """An action as one particular card offers it."""

    __slots__ = ("action", "card", "option", "rule")

    def __init__(self, action: Action, card: Card, option: Option, rule: Rule) -> None:
        self.action = action
        self.card = card
        self.option = option
        self.rule = rule
