"""Final scoring and ties."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.box import suits_players
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import Hook, WorkedOut, built_in
from barkrules.runtime.live_cards import (
    held_cards,
    table_cards,
)
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


class _TieBreak(WorkedOut[int]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> int:
        return w.stars


class _Wins(WorkedOut[bool]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        return w in _leaders(g)


TIE_BREAK: Final[Hook[int]] = built_in("game.tie_break", _TieBreak)
WINS: Final[Hook[bool]] = built_in("game.wins", _Wins)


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
    standings = [(total(g, w), TIE_BREAK.read(g, w, ())) for w in g.walkers]
    best = max(standings)
    return [w for w in g.walkers if standings[w.seat] == best]


def winners(g: State) -> tuple[int, ...]:
    leading = _leaders(g)
    return tuple([w.seat for w in g.walkers if WINS.settle(g, w, w in leading, ())])
