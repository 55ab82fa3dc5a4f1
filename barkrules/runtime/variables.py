"""Reading and writing the variables that packs declare."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import COPIES_IN_A_STEP, FEW, Overstep
from barkrules.runtime.cards import Card, Dog, Secret, Thing, Value
from barkrules.runtime.live_cards import recount, recount_hand, recount_table
from barkrules.runtime.places import Variable
from barkrules.runtime.state import EVERYONE, State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import UNHELD_KINDS

_MOST_STORED: Final = limits.STORED_ITEMS
_CHARACTERS_IN_AN_ITEM: Final = 100


def load(g: State, variable: Variable, owner: Value = None) -> Value:
    value = g.variables[variable.index]
    return value if variable.per is None else value.get(owner, variable.default)


def store(g: State, variable: Variable, owner: Value, value: Value) -> Value:
    """Gives what it held before."""
    before = g.variables[variable.index]
    if variable.per is None:
        g.variables[variable.index] = value
        return before
    by_owner: dict[Value, Value] = before
    g.variables[variable.index] = by_owner = by_owner.copy()
    if len(by_owner) > COPIES_IN_A_STEP:
        g.spend(len(by_owner) // COPIES_IN_A_STEP)
    if value == variable.default:
        return by_owner.pop(owner, value)
    before = by_owner.get(owner, variable.default)
    by_owner[owner] = value
    return before


def assign(g: State, this: Card | None, variable: Variable, owner: Value, value: Value) -> None:
    """A card's assignment of a detached value to a variable."""
    before = store(g, variable, owner, value)
    if variable.is_many:
        if len(value) > COPIES_IN_A_STEP:
            g.spend(len(value) // COPIES_IN_A_STEP)
        g.room -= len(value) - len(before)
    # Who knows the card that the variable is kept on.
    knowers = EVERYONE
    if variable.on_cards or variable.per == "pet":
        knowers = g.knowers(owner if variable.on_cards else owner.dog)
    # An entry only when a secret changes would tell the table that it did.
    if value == before and not variable.secret and knowers == EVERYONE:
        return
    if variable.secret or not variable.quiet:
        seat = owner if variable.per == "walker" else None
        whose = owner if knowers == EVERYONE else Secret(knowers, owner)
        told = _told(variable, owner, value) if variable.secret or variable.has_length else value
        if variable.is_many:
            g.bulk += bulk_of(told)
        g.note(("variable", seat, this, variable, whose, told))
    elif variable.is_many:
        g.check_storage()
    if variable.live:
        if variable.per:
            recount_hand(g, g.walkers[owner])
        else:
            recount_table(g)


def reset(g: State, this: Card | None, variable: Variable, w: Walker | None) -> None:
    """Put a variable back as it started: for one walker, or for all its owners."""
    held = g.variables[variable.index]
    owners = [None] if variable.per is None else list(held) if w is None else [w.seat]
    g.spend(len(owners))
    if variable.secret:
        # No view shows it, and samples must know which changes still stand.
        g.note(("reset", None if w is None else w.seat, None, variable))
    for owner in owners:
        if load(g, variable, owner) != variable.default:
            if variable.is_many:
                g.room += len(load(g, variable, owner)) - len(variable.default)
            store(g, variable, owner, variable.default)
            if variable.live:
                recount(g)


def borrow(g: State, this: Card, model: Card | None) -> None:
    assert g.box.models is not None
    if this.kind in UNHELD_KINDS:
        raise Overstep(f"a {this.kind} lies in no pile, so it cannot borrow")
    if model is not None and model.kind != this.kind:
        raise Overstep(f"{this.name} can borrow only from a card of its own kind")
    assign(g, this, g.box.models, this, None if model is this else model)
    recount(g)


def _told(variable: Variable, owner: Value, value: Value) -> Value:
    """What the log says of a value, which may be bulky or secret."""
    if isinstance(value, (tuple, str)) and variable.has_length and len(value) > limits.LOGGED_ITEMS:
        return Secret(0, None)
    return Secret(variable.knowers(owner), value) if variable.secret else value


def bulk_of(value: Value) -> int:
    """A value in the log is put into words for every reader, so it counts by its size."""
    if isinstance(value, Secret):
        return bulk_of(value.value)
    if type(value) is tuple:
        bulk = len(value)
        for item in value:
            bulk += 0 if isinstance(item, Thing) else bulk_of(item)
        return bulk
    return len(value) // _CHARACTERS_IN_AN_ITEM if isinstance(value, str) else 0


def room_for_log(g: State) -> int:
    """`State.room`, counted afresh."""
    count = 0
    for variable in g.box.variables:
        if variable.is_many and variable.form == "var":
            value = g.variables[variable.index]
            for items in value.values() if variable.per else (value,):
                count += len(items) - len(variable.default)
    return _MOST_STORED - count


def clear_cards(g: State, cards: tuple[Card, ...], marks: tuple[Variable, ...]) -> list[Card]:
    """Take the tokens off cards that leave play, and give the cards that lie on them."""
    if len(marks) > FEW:
        g.spend(len(marks))
    carried: list[Card] = []
    for variable in marks:
        if by_owner := g.variables[variable.index]:
            for owner in _pets_on(cards) if variable.per == "pet" else cards:
                if owner not in by_owner:
                    continue
                if variable.form == "pile":
                    carried += by_owner[owner]
                    continue
                if variable.is_many:
                    g.room += len(by_owner[owner]) - len(variable.default)
                store(g, variable, owner, variable.default)
    return carried


def _pets_on(cards: tuple[Card, ...]) -> tuple[Value, ...]:
    return tuple([pet for card in cards if isinstance(card, Dog) for pet in card.pets])
