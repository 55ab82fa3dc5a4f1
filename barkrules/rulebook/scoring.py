"""Final scoring and ties."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.cards import Card, Rule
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
    cards = (card, *loans(g, (card,)), *effects)
    lines = _lines(g, w, cards, True)
    return _sum(_widened(g, w, lines, True, card) if g.box.has_wide_scores else lines)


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
    lines = _lines(g, w, tuple(cards) + table_cards(g), with_last)
    return _widened(g, w, lines, with_last, None) if g.box.has_wide_scores else lines


def _widened(
    g: State, w: Walker, lines: list[tuple[Card, int]], with_last: bool, only: Card | None
) -> list[tuple[Card, int]]:
    """With what `score always` and `score anyone` add, of all cards or of one."""
    for holder in g.walkers:
        done: tuple[Card, ...] = tuple([walk.dog for walk in holder.finished])
        done += loans(g, done)
        cards = done + held_cards(g, holder) + (table_cards(g) if holder is w else ())
        g.spend(len(cards))
        for place, card in enumerate(cards):
            if only is not None and card.actor is not only and card.origin is not only.design:
                continue
            is_early = card.kind == "dog" and place >= len(done)
            is_walked = card.actor in holder.dogs
            g.spend(len(card.scores))
            for rule in card.scores:
                # The plain lines of one card are counted wherever it lies.
                is_wide = rule.shared or (is_early and holder is w and only is None)
                counts = not is_early or (rule.counts_on_leash and is_walked)
                if is_wide and counts and (with_last or not rule.is_last):
                    _add(g, lines, card, rule, holder, w)
    return lines


def _add(
    g: State, lines: list[tuple[Card, int]], card: Card, rule: Rule, holder: Walker, w: Walker
) -> None:
    if rule.key in g.disabled:
        return
    run, this = rule.run, card.actor
    amount: int | None = run(g, holder, this, w) if rule.shared else run(g, holder, this)
    if amount is None:
        return
    g.spend(len(lines))
    for place, (each, line) in enumerate(lines):
        if each is card:
            lines[place] = card, line + amount
            return
    lines.append((card, amount))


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
