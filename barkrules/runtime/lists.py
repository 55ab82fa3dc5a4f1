"""Numbers and lists as the card language computes them: within limits, and counted as work."""

from __future__ import annotations

from collections.abc import Container
from typing import Final

from barkrules.runtime.budget import COPIES_IN_A_STEP, Overstep
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.state import State
from barkrules.vocabulary import limits

Items = tuple[Value, ...]
_HIGHEST: Final = limits.NUMBER
SHORT_LIST: Final = 16
"""Going through a list no longer than this counts as no work."""


_COMPARISONS_IN_A_STEP: Final = 4


def whole(number: int) -> int:
    if number > _HIGHEST or number < -_HIGHEST:
        raise Overstep(f"a number is beyond ±{limits.NUMBER:,}")
    return number


def divisor(number: int) -> int:
    if not number:
        raise Overstep("a division by zero")
    return number


def present(value: Value, kind: str | None) -> Value:
    """A value that was tested earlier, and must still pass that test."""
    if value is None or (kind and value.kind != kind):
        raise Overstep("a value has changed since it was tested")
    return value


def _room_for(g: State, size: int) -> None:
    if size > limits.LIST_ITEMS:
        raise Overstep(f"a list has more than {limits.LIST_ITEMS:,} items")
    g.spend(size // COPIES_IN_A_STEP)


def handled(g: State, items: Items) -> Items:
    """A list that a built-in function is about to go through."""
    g.spend(len(items) // _COMPARISONS_IN_A_STEP)
    return items


def converted(g: State, items: Items) -> Items:
    """A list of walkers or walks that is about to be stored or fetched, item by item."""
    g.spend(len(items))
    return items


def joined(g: State, first: Items, second: Items) -> Items:
    size = len(first) + len(second)
    if size >= COPIES_IN_A_STEP:
        _room_for(g, size)
    return first + second


def without(g: State, items: Items, unwanted: Items) -> Items:
    gone: Container[Value] = unwanted
    if len(items) + len(unwanted) > SHORT_LIST:
        g.spend(len(items) + len(unwanted))
        gone = set(unwanted)
    kept = []
    for item in items:
        if item not in gone:
            kept.append(item)
    return tuple(kept)


def numbers(g: State, low: int, high: int) -> Items:
    if high < low:
        return ()
    _room_for(g, high - low + 1)
    g.spend(high - low)
    return tuple(range(low, high + 1))


def or_default(*values: Value) -> Value:
    return next((value for value in values if value is not None), None)


def as_list(value: Value) -> Items:
    return () if value is None else (value,)


def item_at(items: Items, place: int) -> Value:
    return items[place - 1] if 1 <= place <= len(items) else None


def first_of(items: Items, amount: int | None = None) -> Value:
    return item_at(items, 1) if amount is None else items[: max(amount, 0)]


def last_of(items: Items, amount: int | None = None) -> Value:
    return item_at(items, len(items)) if amount is None else items[max(len(items) - amount, 0) :]


def position(items: Items, item: Value) -> int:
    return items.index(item) + 1 if item in items else 0


def distinct(items: Items) -> Items:
    count = len(items)
    if count == 2:
        return items[:1] if items[0] == items[1] else items
    return items if count < 2 or len(set(items)) == count else tuple(dict.fromkeys(items))


def design_of(card: Card | None) -> Card | None:
    return None if card is None else card.design


def designs_of(g: State, cards: tuple[Card, ...]) -> Items:
    g.spend(len(cards))
    return tuple([card.design for card in cards])


def is_kind(card: Card | None, kind: str) -> bool:
    return card is not None and card.kind == kind


def without_designs(g: State, cards: tuple[Card, ...], unwanted: tuple[Card, ...]) -> Items:
    g.spend(len(cards) + len(unwanted))
    return tuple([card for card in cards if card.design not in unwanted])


def ranked(pairs: list[tuple[int, Value]]) -> Items:
    """Items by their numbers, the least first. Equal ones keep their order."""
    places = sorted([(pair[0], place) for place, pair in enumerate(pairs)])
    return tuple([pairs[place][1] for _, place in places])


def prize(g: State, prizes: tuple[int, ...], number: int, numbers: tuple[int, ...]) -> int:
    g.spend(len(numbers))
    ahead = len([each for each in numbers if each > number])
    level = max(1, numbers.count(number))
    return sum(prizes[ahead : ahead + level]) // level
