"""Final scoring and ties."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.engine.cards import Card
from barkrules.engine.hooks import read, settle
from barkrules.engine.live import held_cards, table_cards
from barkrules.engine.state import State, Walker
from barkrules.vocabulary.hooks import NUMBERS

_TIE_BREAK, _WINS = NUMBERS["game.tie_break"], NUMBERS["game.wins"]


def _lines(g: State, w: Walker, cards: Iterable[Card]) -> list[tuple[Card, int]]:
    lines, work = [], 0
    for card in cards:
        line = None
        for rule in card.scores:
            work += 1
            if g.disabled and rule.key in g.disabled:
                continue
            if (amount := rule.run(g, w, card)) is not None:
                line = amount if line is None else line + amount
        if line is not None:
            lines.append((card, line))
        work += 1
    g.spend(work)
    return lines


def scored(g: State, w: Walker, card: Card) -> int:
    lines = _lines(g, w, (card,))
    return lines[0][1] if lines else 0


def score_lines(g: State, w: Walker) -> list[tuple[Card, int]]:
    """A dog's own `score` counts once it is delivered; any other card's while it is live."""
    cards = [*g.rules.scoring[g.players]]
    for walk in w.finished:
        cards.append(walk.dog)
    for card in held_cards(g, w):
        if card.kind != "dog":
            cards.append(card)
    cards += table_cards(g)
    return _lines(g, w, cards)


def total(g: State, w: Walker) -> int:
    amount = 0
    for _, line in score_lines(g, w):
        amount += line
    return amount


def leaders(g: State) -> list[Walker]:
    best: tuple[int, ...] = ()
    leading: list[Walker] = []
    for w in g.walkers:
        standing = total(g, w), read(g, w, _TIE_BREAK, ())
        if standing > best:
            best, leading = standing, [w]
        elif standing == best:
            leading.append(w)
    return leading


def winners(g: State) -> tuple[int, ...]:
    leading = leaders(g)
    return tuple([w.seat for w in g.walkers if settle(g, w, _WINS, w in leading, ())])
