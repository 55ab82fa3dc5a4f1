"""Reading and writing the variables that packs declare."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import COPIES_IN_A_STEP, Overstep
from barkrules.runtime.cards import Card, Secret, Value
from barkrules.runtime.live_cards import recount_hand, recount_table
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.vocabulary import limits

_MOST_STORED: Final = limits.STORED_ITEMS


def load(g: State, variable: Variable, owner: Value = None) -> Value:
    value = g.variables[variable.index]
    return value if variable.per is None else value.get(owner, variable.default)


def store(g: State, variable: Variable, owner: Value, value: Value) -> None:
    if variable.per is None:
        g.variables[variable.index] = value
        return
    before: dict[Value, Value] = g.variables[variable.index]
    g.variables[variable.index] = by_owner = before.copy()
    if len(by_owner) > COPIES_IN_A_STEP:
        g.spend(len(by_owner) // COPIES_IN_A_STEP)
    if value != variable.default:
        by_owner[owner] = value
    elif owner in by_owner:
        del by_owner[owner]


def assign(g: State, this: Card | None, variable: Variable, owner: Value, value: Value) -> None:
    """A card's assignment of a detached value to a variable."""
    before = load(g, variable, owner)
    store(g, variable, owner, value)
    if variable.is_many:
        g.spend(len(value) // COPIES_IN_A_STEP)
        g.room -= len(value) - len(before)
    # An entry only when a secret changes would tell the table that it did.
    if value == before and not variable.secret:
        return
    told = _told(variable, owner, value)
    if variable.per == "walker":
        g.log.append(("variable", owner, g.cite(this), variable, owner, told))
    else:
        card = owner.dog if variable.per == "pet" else owner
        whose = Secret(g.known[card], owner) if card in g.known else owner
        g.log.append(("variable", None, g.cite(this), variable, whose, told))
    check_storage(g)
    if variable.live:
        if variable.per:
            recount_hand(g, g.walkers[owner])
        else:
            recount_table(g)


def _told(variable: Variable, owner: Value, value: Value) -> Value:
    """What the log says of a value, which may be bulky or secret."""
    if (variable.is_many or isinstance(value, str)) and len(value) > limits.LOGGED_ITEMS:
        return Secret(0, None)
    return Secret(variable.knowers(owner), value) if variable.secret else value


def check_storage(g: State, more: int = 0) -> None:
    excess = len(g.log) + more - g.room
    # A full log would stop every rule, so switching one off makes room to go on.
    if excess > 0 and excess > len(g.disabled) * _MOST_STORED // 10:
        raise Overstep(f"the game and its log hold more than {_MOST_STORED:,} items")


def room_for_log(g: State) -> int:
    """`State.room`, counted afresh."""
    count = 0
    for variable in g.box.variables:
        if variable.is_many and variable.form == "var":
            value = g.variables[variable.index]
            for items in value.values() if variable.per else (value,):
                count += len(items) - len(variable.default)
    return _MOST_STORED - count


def clear_cards(g: State, cards: tuple[Card, ...], marks: tuple[Variable, ...]) -> None:
    """Take the tokens off cards that go back to their deck or are discarded."""
    g.spend(len(marks))
    for variable in marks:
        by_card: dict[Card, Value] = g.variables[variable.index]
        if by_card and not by_card.keys().isdisjoint(cards):
            g.variables[variable.index] = by_card = by_card.copy()
            g.spend(len(by_card) // COPIES_IN_A_STEP)
            for card in cards:
                held = by_card.pop(card, variable.default)
                if variable.is_many:
                    g.room += len(held) - len(variable.default)
