"""Final scoring and ties."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.box import suits_players
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.live_cards import held_cards, loans, table_cards
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


def tie_break(g: State, w: Walker) -> int:
    start = w.stars
    return TIE_BREAK.settle(g, w, start, ()) if w.hooks[TIE_BREAK.number] else start


def wins(g: State, w: Walker) -> bool:
    start = w in _leaders(g)
    return WINS.settle(g, w, start, ()) if w.hooks[WINS.number] else start


TIE_BREAK: Final[Hook[int]] = built_in("game.tie_break", tie_break)
WINS: Final[Hook[bool]] = built_in("game.wins", wins)


def _line(g: State, w: Walker, card: Card, is_last: bool) -> int | None:
    """None if none of the card's `score` rules applies."""
    line: int | None = None
    if len(card.scores) > 1:
        g.spend(len(card.scores))
    for rule in card.scores:
        if rule.is_last == is_last and rule.key not in g.disabled:
            run = rule.run
            amount: int | None = run(g, w, card.actor)
            line = line if amount is None else amount + (line or 0)
    return line


def _lines(g: State, w: Walker, cards: list[Card], with_last: bool) -> list[tuple[Card, int]]:
    lines = []
    g.spend(len(cards))
    for is_last in (False, True) if with_last and g.box.has_last_scores else (False,):
        for card in cards:
            if card.scores and (line := _line(g, w, card, is_last)) is not None:
                lines.append((card, line))
    return lines


def scored(g: State, card: Card, w: Walker) -> int:
    cards = [card, *loans(g, [card])]
    cards += [each for each in held_cards(g, w) if each.origin is card.design]
    return sum([line for _, line in _lines(g, w, cards, True)])


def score_lines(g: State, w: Walker, with_last: bool = True) -> list[tuple[Card, int]]:
    """A dog's own `score` counts once it is delivered; any other card's while it is live."""
    cards = [rule for rule in g.box.scoring if suits_players(rule, g.players)]
    cards += [walk.dog for walk in w.finished]
    if g.box.models is not None:
        cards += loans(g, cards)
    cards += [card for card in held_cards(g, w) if card.kind != "dog"]
    cards += table_cards(g)
    return _lines(g, w, cards, with_last)


def total(g: State, w: Walker) -> int:
    return sum([line for _, line in score_lines(g, w)])


def subtotal(g: State, w: Walker) -> int:
    """The total without the lines that come last."""
    return sum([line for _, line in score_lines(g, w, False)])


def _leaders(g: State) -> list[Walker]:
    standings = [(total(g, w), tie_break(g, w)) for w in g.walkers]
    best = max(standings)
    return [w for w in g.walkers if standings[w.seat] == best]


def winners(g: State) -> tuple[int, ...]:
    leading = _leaders(g)
    return tuple([w.seat for w in g.walkers if WINS.settle(g, w, w in leading, ())])
