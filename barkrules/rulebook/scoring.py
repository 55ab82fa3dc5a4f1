"""Final scoring and ties."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.box import suits_players
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.live_cards import (
    held_cards,
    table_cards,
)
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


def _line(g: State, w: Walker, card: Card) -> int | None:
    """None if none of the card's `score` rules applies."""
    g.spend(1 + len(card.scores))
    line: int | None = None
    for rule in card.scores:
        run = rule.run
        amount: int | None = None if rule.key in g.disabled else run(g, w, card)
        if amount is not None:
            line = amount + (line or 0)
    return line


def scored(g: State, card: Card, w: Walker) -> int:
    return _line(g, w, card) or 0


def score_lines(g: State, w: Walker) -> list[tuple[Card, int]]:
    """A dog's own `score` counts once it is delivered; any other card's while it is live."""
    cards = [rule for rule in g.box.scoring if suits_players(rule, g.players)]
    cards += [walk.dog for walk in w.finished]
    cards += [card for card in held_cards(g, w) if card.kind != "dog"]
    cards += table_cards(g)
    return [(card, line) for card in cards if (line := _line(g, w, card)) is not None]


def total(g: State, w: Walker) -> int:
    return sum([line for _, line in score_lines(g, w)])


def _leaders(g: State) -> list[Walker]:
    standings = [(total(g, w), tie_break(g, w)) for w in g.walkers]
    best = max(standings)
    return [w for w in g.walkers if standings[w.seat] == best]


def winners(g: State) -> tuple[int, ...]:
    leading = _leaders(g)
    return tuple([w.seat for w in g.walkers if WINS.settle(g, w, w in leading, ())])
