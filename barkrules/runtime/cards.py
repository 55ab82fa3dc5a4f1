"""Cards as the engine sees them. They never change, and all games on a ruleset share them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

from barkrules.diagnostics import Span
from barkrules.runtime.options import Option, Text
from barkrules.vocabulary.phrases import printed, written

if TYPE_CHECKING:
    from barkrules.runtime.board import Space
    from barkrules.runtime.places import Deck

Value: TypeAlias = Any
"""Anything that the card language can hold. The checker has proved its type."""
Compiled: TypeAlias = Callable[..., Any]
NOBODY: Final = -1


class Rule:
    """One compiled `modify`, `allow`, `forbid`, `on`, `score` or `offer`."""

    def __init__(self, key: str, hook: int, run: Compiled, span: Span) -> None:
        self.key = key
        self.hook = hook
        self.run = run
        self.span = span
        self.stage = 0
        """0 for `=` and `allow`; 1 for what comes after them: `+=`, `-=` and `forbid`."""
        self.rank = 0
        self.position = 0
        self.shared = False
        """Whether it is heard outside its walker's own hooks."""
        self.uses_walker = False
        self.uses_other = False
        self.place: tuple[object, ...] | None = None
        """Where it stands among a moment's triggers, if it is `before` or `after` a card."""
        self.minds_step: Compiled | None = None
        """For a trigger on steps: what it makes of one, so far as that can set routes apart."""
        self.only: Card | None = None
        """The one action that it can apply to, if its text names one."""
        self.reads_route = False
        self.is_last = False
        self.counts_on_leash = False
        self.is_cover = False


class Posting:
    """A rule as one live card holds it."""

    __slots__ = ("card", "offer", "only", "order", "rule", "run", "seat")

    def __init__(
        self, rule: Rule, card: Card, order: tuple[object, ...], seat: int, offer: Offer | None
    ) -> None:
        self.rule = rule
        self.run: Compiled = rule.run
        if seat != NOBODY and (rule.uses_walker or rule.uses_other):
            self.run = partial(_for_seat, rule.run, seat)
        self.only = rule.only
        self.card = card
        self.order = order
        self.seat = seat
        """The walker of a shared rule. With `NOBODY`, it runs for the hook's own walker."""
        self.offer = offer


def _for_seat(run: Compiled, seat: int, g: Value, other: Value, *rest: Value) -> Value:
    return run(g, g.walkers[seat], *rest, other)


class Patch:
    """Rules to add to an index: all on one hook, and in order."""

    __slots__ = ("hook", "postings")

    def __init__(self, hook: int, postings: tuple[Posting, ...]) -> None:
        self.hook = hook
        self.postings = postings


class Secret(NamedTuple):
    """A part of a log entry that only some seats may see."""

    knowers: int
    value: Any


class Thing:
    """Anything with an id that a player can choose."""

    __slots__ = ("id", "label", "name", "option", "secrets")

    def __init__(self, id_: str, name: str) -> None:
        self.id = id_
        self.name = str(name)
        self.label = name if isinstance(name, Text) else printed("name", id_, name)
        """Its name as a player reads it."""
        self.option: Option | None = None
        """Made when it is first a candidate of a choice."""
        self.secrets: dict[int, object] = {}

    def known_to(self, knowers: int) -> object:
        """The `Secret` that stands for it in a log. All logs share it."""
        secret = self.secrets.get(knowers)
        if secret is None:
            secret = self.secrets[knowers] = Secret(knowers, self)
        return secret

    def __repr__(self) -> str:
        return f"<{self.id}>"


class Card(Thing):
    __slots__ = (
        "about", "actor", "copies", "deck", "design", "has_live_rules", "in_play", "is_shared",
        "kind", "min_players", "offers", "origin", "pack", "patches", "phases", "rules", "scores",
        "shared_rules", "slug", "traits",
    )  # fmt: skip

    def __init__(self, id_: str, pack: str, kind: str, slug: str, name: str) -> None:
        super().__init__(id_, name)
        self.pack = pack
        self.kind = kind
        self.slug = slug
        self.in_play = True
        self.min_players = 1
        self.traits: dict[str, Value] = {}
        self.deck: Deck | None = None
        self.rules: tuple[Rule, ...] = ()
        self.shared_rules: tuple[Rule, ...] = ()
        self.is_shared = False
        """Whether it has such rules."""
        self.scores: tuple[Rule, ...] = ()
        self.offers: tuple[Offer, ...] = ()
        self.has_live_rules = False
        self.patches: tuple[Patch, ...] = ()
        """What it adds to the index of a walker for whom it is live."""
        self.about: dict[int, tuple[Posting, ...]] = {}
        """Its rules on hooks that are about it."""
        self.copies: tuple[Card, ...] = ()
        """All the copies of its design, if there are several."""
        self.phases: tuple[str, ...] | None = None
        """Those of a turn that its rules bear on, once some card has asked."""
        self.origin: Card | None = None
        """For a lasting effect: the card whose text begins it."""
        self.actor: Card = self
        """What `this` is in its rules. That is another card only for borrowed rules."""
        self.design: Card = self
        """The first of this card's copies, which its name stands for."""


class Pet(Thing):
    __slots__ = ("avoids", "dog", "likes", "size", "solo", "treat_option")

    def __init__(self, id_: str, name: str, dog: Dog, traits: dict[str, Value]) -> None:
        super().__init__(id_, name)
        self.dog = dog
        self.size: str = traits["size"]
        self.likes: Card = traits["likes"]
        self.avoids: tuple[str, ...] = traits["avoids"]
        self.solo: bool = traits["solo"]
        self.treat_option: Option | None = None


class Dog(Card):
    __slots__ = (
        "drop_off_option", "home", "length", "pay", "pets", "pick_up_option", "picky_pets", "speed",
    )  # fmt: skip

    home: Neighborhood
    speed: int
    length: int
    pay: int
    pets: tuple[Pet, ...]
    picky_pets: tuple[Pet, ...]
    pick_up_option: Option | None
    """This and the next are made when first offered."""
    drop_off_option: Option | None


class Face(Card):
    __slots__ = ("arrow",)

    arrow: bool


class Link(Card):
    """A way between two spaces that the grid does not give."""

    __slots__ = ("open",)

    open: bool


class Die(Card):
    __slots__ = ("faces", "prompt")

    prompt: Text
    faces: tuple[Face, ...]


class Neighborhood(Card):
    __slots__ = ("local_offers", "open_shop", "park", "shop", "side", "spaces")

    side: str | None
    park: bool
    spaces: tuple[Space, ...]
    local_offers: dict[str, tuple[Offer, ...]]
    """What its icons open, by phase."""
    shop: tuple[Offer, ...]
    """Those that take an action in the Action phase. The others are indexed with live rules."""
    open_shop: Compiled


class Action(Card):
    """Something that a walker can start: an `action` card, or an `offer` on another card."""

    __slots__ = (
        "actions", "coffee", "costs", "do", "during", "has_costs", "is_open_to_all", "key", "local",
        "once", "opening", "other_costs", "span", "tips", "treats", "when",
    )  # fmt: skip

    local: bool
    is_open_to_all: bool
    """Whether every walker may take it while one of them holds its card."""
    key: str
    span: Span
    during: tuple[str, ...]
    actions: int
    tips: int
    treats: int
    coffee: int
    other_costs: tuple[tuple[Value, int], ...]
    """All but actions and tips: treats, coffee, and variables that packs keep for each walker."""
    costs: tuple[tuple[Value, int], ...]
    """Those, after any tips."""
    has_costs: bool
    """Whether it costs anything but actions."""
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


class Choice(Thing):
    """One named option of a `choose { }`."""

    __slots__ = ()

    def __init__(self, id_: str, word: str, label: str) -> None:
        super().__init__(id_, written("answer", id_, label))
        self.option = Option(f"choose:{id_}", self.label, "choose", value=word)
