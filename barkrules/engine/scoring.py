"""Final scoring and ties."""

from __future__ import annotations

from operator import itemgetter

from barkrules.engine.cards import Card
from barkrules.engine.hooks import read, settle
from barkrules.engine.live import held_cards, suits_table, table_cards
from barkrules.engine.state import State, Walker
from barkrules.vocabulary.hooks import NUMBERS

_AMOUNT = itemgetter(1)
_TIE_BREAK, _WINS = NUMBERS["game.tie_break"], NUMBERS["game.wins"]


def _line(g: State, w: Walker, card: Card) -> int | None:
    line = None
    for rule in card.scores:
        g.work -= 1
        if rule.key not in g.disabled and (amount := rule.run(g, w, card)) is not None:
            line = amount if line is None else line + amount
    return line


def scored(g: State, w: Walker, card: Card) -> int:
    return _line(g, w, card) or 0


def score_lines(g: State, w: Walker) -> list[tuple[Card, int]]:
    """A dog's own `score` counts once it is delivered; any other card's while it is live."""
    cards = [card for card in g.rules.scoring if not card.traits["players"] or suits_table(g, card)]
    for walk in w.finished:
        cards.append(walk.dog)
    for card in held_cards(g, w):
        if card.kind != "dog":
            cards.append(card)
    cards += table_cards(g)
    g.spend(len(cards))
    return [
        (card, line) for card in cards if card.scores and (line := _line(g, w, card)) is not None
    ]


def total(g: State, w: Walker) -> int:
    return sum(map(_AMOUNT, score_lines(g, w)))


def leaders(g: State) -> list[Walker]:
    standings = [(total(g, w), read(g, w, _TIE_BREAK, ())) for w in g.walkers]
    best = max(standings)
    return [w for w in g.walkers if standings[w.seat] == best]


def winners(g: State) -> tuple[int, ...]:
    best = leaders(g)
    return tuple([w.seat for w in g.walkers if settle(g, w, _WINS, w in best, ())])
