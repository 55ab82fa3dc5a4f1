"""What a player calls each value of a game."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Final

from barkrules.runtime.cards import Thing, Value
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Reference
from barkrules.text import Text, as_typed
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import abridged, spoken, the, worded

HIDDEN_CARD: Final = worded("hidden.card")
EVERYBODY: Final = worded("everyone")
_NONE: Final = worded("value.none")
_TRUTHS: Final = worded("value.no"), worded("value.yes")
_NUMBERED: Final = tuple([worded("walker", number=seat + 1) for seat in range(limits.PLAYERS)])
_as_typed: Final = lru_cache(maxsize=1024)(as_typed)


def walker_name(g: State, seat: int) -> Text:
    return _as_typed(g.names[seat]) if g.names else _NUMBERED[seat]


def plainly(value: int | str) -> Text:
    """A number, a truth value or a word."""
    if isinstance(value, bool):
        return _TRUTHS[value]
    return spoken(value) if isinstance(value, str) and value else as_typed(str(value))


def as_route(g: State, text: str) -> Text | None:
    """An answer to the route question is the ids of its spaces, with blanks between."""
    ids = text.split(" ")
    for id_ in ids:
        if id_ not in g.box.board.by_id:
            return None
    return worded("route", spaces=as_typed(", ".join(ids)))


def said(g: State, value: Value) -> Text:
    """A detached value, or a place for cards."""
    if isinstance(value, Thing):
        return value.label
    if value is None or value == ():
        return _NONE
    if type(value) is Reference:
        number: int = value.number
        return walker_name(g, number) if value.kind == "walker" else g.walks[number].dog.label
    if type(value) is tuple:
        return abridged(map(partial(said, g), value))
    if isinstance(value, str):
        return value if isinstance(value, Text) else as_route(g, value) or plainly(value)
    if isinstance(value, Variable):
        return value.label
    if isinstance(value, Deck):
        return the(value.label)
    return _place(g, value) if isinstance(value, Pile) else plainly(value)


def owner_name(g: State, variable: Variable, owner: Value) -> Text:
    is_numbered = variable.per in ("walker", "walk")
    return said(g, Reference(str(variable.per), owner) if is_numbered else owner)


def _place(g: State, pile: Pile) -> Text:
    variable, owner = pile.variable, pile.owner
    if variable is None:
        return worded("place.leash", walker=walker_name(g, g.walks[owner].seat))
    if variable.form in ("top", "bottom", "discards"):
        deck = next(each for each in g.box.decks if variable.id == f"{each.id}.{variable.form}")
        return worded(f"place.{variable.form}", deck=the(deck.label))
    name = variable.label
    if not variable.per:
        return the(name)
    whose = HIDDEN_CARD if owner is None else owner_name(g, variable, owner)
    if variable.per == "walker" and the(name) is not name:
        return worded("place.held", walker=whose, name=name)
    return worded("place.owned", name=name, owner=whose)
