"""Final scoring and ties."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.live_cards import held_cards, loans, table_cards
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


def tie_break(g: State, w: Walker) -> int:
    start = w.stars
    return TIE_BREAK.settle(g, w, start, ()) if w.rules.hooks[TIE_BREAK.number] else start


def wins(g: State, w: Walker) -> bool:
    start = w in _leaders(g)
    return WINS.settle(g, w, start, ()) if w.rules.hooks[WINS.number] else start


TIE_BREAK: Final[Hook[int]] = built_in("game.tie_break", tie_break)
WINS: Final[Hook[bool]] = built_in("game.wins", wins)


def _lines(g: State, w: Walker, cards: tuple[Card, ...], with_last: bool) -> list[tuple[Card, int]]:
    """A card has a line if any of its `score` rules applies."""
    lines = []
    g.spend(len(cards))
    for is_last in (False, True) if with_last and g.box.has_last_scores else (False,):
        for card in cards:
            line: int | None = None
            if len(card.scores) > 1:
                g.spend(len(card.scores))
            for rule in card.scores:
                if rule.is_last == is_last and rule.key not in g.disabled:
                    run = rule.run
                    amount: int | None = run(g, w, card.actor)
                    line = line if amount is None else amount + (line or 0)
            if line is not None:
                lines.append((card, line))
    return lines


def scored(g: State, card: Card, w: Walker) -> int:
    effects = [each for each in held_cards(g, w) if each.origin is card.design]
    return _sum(_lines(g, w, (card, *loans(g, (card,)), *effects), True))


def score_lines(g: State, w: Walker, with_last: bool = True) -> list[tuple[Card, int]]:
    """A dog's own `score` counts once it is delivered; any other card's while it is live."""
    cards = list(g.box.scoring[g.players])
    for walk in w.finished:
        cards.append(walk.dog)
    if g.box.models is not None:
        cards.extend(loans(g, tuple(cards)))
    for card in held_cards(g, w):
        if card.scores and card.kind != "dog":
            cards.append(card)
    return _lines(g, w, tuple(cards) + table_cards(g), with_last)


def _sum(lines: list[tuple[Card, int]]) -> int:
    amount = 0
    for _, line in lines:
        amount += line
    return amount


def total(g: State, w: Walker) -> int:
    return _sum(score_lines(g, w))


def subtotal(g: State, w: Walker) -> int:
    """The total without the lines that come last."""
    return _sum(score_lines(g, w, False))


def _leaders(g: State) -> list[Walker]:
    standings = [(total(g, w), tie_break(g, w)) for w in g.walkers]
    best = max(standings)
    return [w for w in g.walkers if standings[w.seat] == best]


def winners(g: State) -> tuple[int, ...]:
    leading = _leaders(g)
    return tuple([w.seat for w in g.walkers if WINS.settle(g, w, w in leading, ())])
