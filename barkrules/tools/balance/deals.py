"""What a finished game's log says of each card that chance dealt."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barkrules import CardInfo, Ruleset
    from barkrules.knowledge.trace import Trace

PRICES = {"tips": 2.0, "treats": 2.0, "coffee": 1.5}
"""Rules of thumb for supplies, in dollars."""
_WITHOUT_EFFECT = ("random", "choice", "show", "shuffle", "effect_end")


@dataclass(slots=True)
class Deal:
    """One card leaving its deck."""

    deck: str
    design: str
    start: int
    """Which of the game's forecasts was the last before the deal."""
    taker: int | None = None
    """The first walker to have the card."""
    is_declined: bool = False
    """Whether that walker gave it up at once, unused."""
    is_for_all: bool = False
    """Whether it went where its rules hold for every walker."""
    gifts: dict[int, float] = field(default_factory=dict)
    """By seat, the worth of the supplies that it gave other walkers, or took from them."""
    reaches_far: bool = False
    """Whether it may have done anything else to them."""

    @property
    def is_taken(self) -> bool:
        return self.taker is not None and not self.is_declined


@lru_cache(maxsize=4096)
def host_of(id_: str) -> str:
    """The card on which an offer, a pet or a lasting effect is written."""
    return re.split("[/@#]", id_)[0]


class DealReader:
    """Follows each dealt card through one game."""

    def __init__(self, rules: Ruleset, players: int, marks: Sequence[int]) -> None:
        """`marks` has the length of the log at each forecast."""
        self._rules = rules
        self._cards = rules.cards
        self._players = players
        self._marks = marks
        self._piles = _piles_of_decks(rules)
        self._known_elsewhere = known_elsewhere(rules)
        self._latest: dict[str, Deal] = {}
        self._by_design: dict[str, list[Deal]] = {}
        self._on_approval: set[str] = set()
        """Cards that walkers have got in this turn, and not yet used."""
        self.deals: list[Deal] = []
        self.used: set[str] = set()

    def read(self, traces: Iterable[Trace]) -> None:
        for trace in traces:
            if trace.key in ("turn", "round"):
                self._on_approval.clear()
            elif trace.key == "event" and trace.subject:
                self.used.add(self._cards[trace.subject].design)
            elif trace.key in ("card", "leash") and trace.subject:
                self._follow(self._cards[trace.subject], trace)
            if trace.source and (deal := self._deal_behind(trace.source, trace.seat)):
                self._on_approval.discard(host_of(trace.source))
                self._note_deed(deal, trace)
        self.used.update(deal.design for deal in self.deals if deal.is_taken)

    def _deal_behind(self, source: str, seat: int | None) -> Deal | None:
        """Copies share their offers and effects, so of those the walker's own copy is meant."""
        if source in self._latest:
            return self._latest[source]
        deals = reversed(self._by_design.get(host_of(source), ()))
        return max(deals, key=lambda deal: (deal.taker == seat, deal.is_taken), default=None)

    def _follow(self, card: CardInfo, trace: Trace) -> None:
        if trace.origin in self._piles and self._is_deal(card, trace.target):
            pile = self._rules.variables.get(trace.target or "")
            is_for_all = card.kind == "event" or bool(pile and pile.live and not pile.per)
            start = bisect_right(self._marks, trace.number) - 1
            dealt = Deal(str(card.deck), card.design, start, is_for_all=is_for_all)
            self.deals.append(dealt)
            self._latest[card.id] = dealt
            self._by_design.setdefault(card.design, []).append(dealt)
        if (deal := self._latest.get(card.id)) is None:
            return
        if trace.seat is None:
            deal.is_declined |= card.id in self._on_approval
            return
        if deal.taker is None:
            deal.taker = trace.seat
            self._on_approval.add(card.id)
            deal.reaches_far |= card.design in self._known_elsewhere
        if trace.key == "leash":
            self._on_approval.discard(card.id)

    def _is_deal(self, card: CardInfo, target: str | None) -> bool:
        """A card that may not be drawn goes straight to the discards. A pack may draw to them."""
        if target == f"{card.deck}.discards":
            is_own = not str(card.deck).startswith("core:")
            return is_own and int(str(card.fields["min_players"])) <= self._players
        return card.deck is not None and target not in self._piles

    def _note_deed(self, deal: Deal, trace: Trace) -> None:
        self.used.add(deal.design)
        if trace.key in _WITHOUT_EFFECT or (trace.seat is not None and trace.seat == deal.taker):
            return
        if trace.seat is not None and (price := PRICES.get(trace.subject or "")):
            deal.gifts[trace.seat] = deal.gifts.get(trace.seat, 0) + price * trace.gain
        else:
            deal.reaches_far = True


@lru_cache(maxsize=4)
def _piles_of_decks(rules: Ruleset) -> frozenset[str]:
    return frozenset(deck + part for deck in rules.decks for part in ("", ".top", ".bottom"))


@lru_cache(maxsize=4)
def known_elsewhere(rules: Ruleset) -> frozenset[str]:
    """Cards that other cards' rules can single out, so that the log would not credit them.

    Such a card is named there, or has a field that a pack has added to its kind.
    """
    namers: dict[str, set[str]] = {}
    for card in rules.cards.values():
        host = rules.cards.get(host_of(card.id), card).design
        for word in re.findall(r"\w+", " ".join(card.rules)):
            namers.setdefault(word, set()).add(host)
    return frozenset(
        card.design
        for card in rules.cards.values()
        if namers.get(card.design.rpartition(":")[2], set()) - {card.design}
        or any(value for name, value in card.fields.items() if ":" in name)
    )
