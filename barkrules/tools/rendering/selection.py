"""Which cards of a pack are drawn, in which order, and under which names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from barkrules.diagnostics import Findings
from barkrules.knowledge.info import CardInfo
from barkrules.loading import PackName, build, examine

_DEALT = ("dog", "event", "goal")
_SHOWN_BY_THE_BOARD = ("activity", "neighborhood")
_LONGEST_NAME = 80


class Selection:
    """The cards in play that a pack declares or extends, one of each design."""

    def __init__(self, pack: PackName, needs: Sequence[PackName]) -> None:
        findings = Findings()
        sources, catalogue = examine((pack, *needs), findings)
        self.rules = rules = build(sources, catalogue, findings)
        assert catalogue is not None
        assert sources.first is not None
        self.pack = rules.packs[sources.first]
        own = [
            card
            for card in rules.cards.values()
            if card.in_play
            and card.design == card.id
            and "/" not in card.id
            and any(layer.pack == sources.first for layer in catalogue.cards[card.id].layers)
        ]
        on_the_board = {rules.board.id, *rules.board.neighborhoods}
        self.has_board = any(card.id in on_the_board for card in own)
        self.cards = sorted((card for card in own if card.kind != "board"), key=_printing_order)
        self.copies = Counter(card.design for card in rules.cards.values() if card.in_play)
        self.decks: dict[str, list[CardInfo]] = {}
        """By kind, those that are printed."""
        for card in self.cards:
            if card.kind not in _SHOWN_BY_THE_BOARD:
                self.decks.setdefault(card.kind, []).append(card)
        self.kind_stems = dict(zip(self.decks, file_stems(self.decks), strict=True))


def is_dealt(card: CardInfo) -> bool:
    return card.kind in _DEALT or card.deck is not None


def _printing_order(card: CardInfo) -> tuple[int, str, str]:
    """Cards that are dealt come first, then packs' own kinds, then those for reference."""
    rank = 0 if card.kind in _DEALT else 1 if ":" in card.kind else 2
    return rank, card.kind, card.id


def file_stems(*columns: Iterable[str]) -> Iterator[str]:
    """Names that every file system takes, and tells apart, each from one id of every column."""
    seen: Counter[str] = Counter()
    for ids in zip(*columns, strict=True):
        parts = (re.sub("[^a-z0-9]", "_", id_.rpartition(":")[2].lower()) for id_ in ids)
        stem = "-".join(parts)[:_LONGEST_NAME]
        seen[stem] += 1
        yield stem if seen[stem] == 1 else f"{stem}.{seen[stem]}"
