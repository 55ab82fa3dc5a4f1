"""Takes in a run's games, says what they show, and knows when they are enough."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from barkrules.tools.balance.advice import why_left_out
from barkrules.tools.balance.changes import Pairs, changed_cards
from barkrules.tools.balance.findings import Finding, cards_of, seats_of, spread_of
from barkrules.tools.balance.games import Failure, Outcome, Setup
from barkrules.tools.balance.intervals import CONFIDENCE
from barkrules.tools.balance.report import BalanceReport, Comparison, Estimate
from barkrules.tools.balance.tally import Tally

if TYPE_CHECKING:
    from barkrules import Ruleset

Trial: TypeAlias = Sequence[Outcome | Failure]
"""One seed's game, and then the old version's if there is one."""

STEP = 250
"""Games are tallied so many at a time, and the run can end only between two such steps."""
_PATIENCE = 1_000
"""No card is given up before so many games."""
_HOPE = 0.25
"""A card is given up if the most games would not do even were it this much of half its interval
further from the margin, which is about one standard error."""
_SMALL_CHANGE = 1 / 5
"""A share of the margin. A change that is surely less needs no more games."""


def looks_until(most: int) -> list[int]:
    """After how many games a run may stop. Each look widens the intervals, so they thin out."""
    steps = {STEP * size << power for size in (1, 3) for power in range(most.bit_length())}
    return sorted({look for look in steps if look < most} | {most})


def judged_cards(rules: Ruleset) -> frozenset[str]:
    """An author cannot mend the cards of a pack that theirs only needs."""
    packs = rules._sources.requested or rules.packs
    return frozenset(card.design for card in rules.cards.values() if card.pack in packs)


class Study:
    def __init__(self, setups: Sequence[Setup], bot: str, margin: float, looks: list[int]) -> None:
        """`setups` has the old version's second, if there is one."""
        self._setup, self._bot, self._margin, self._looks = setups[0], bot, margin, looks
        rules, players = self._setup.rules, self._setup.players
        changed = changed_cards(rules, setups[1].rules) if setups[1:] else []
        judged = judged_cards(rules).union(changed)
        self._tally = Tally(rules, players, judged)
        self._pairs = None
        if setups[1:]:
            self._pairs = Pairs(self._tally, Tally(setups[1].rules, players, judged), changed)

    def add(self, trials: Sequence[Trial]) -> None:
        games = [trial[0] for trial in trials]
        terms = self._tally.add(games)
        if self._pairs:
            self._pairs.add(games, terms, [trial[1] for trial in trials])

    def look(self) -> tuple[BalanceReport, bool]:
        """The report as things stand, and whether more games would be in vain."""
        setup, tally, looks = self._setup, self._tally, len(self._looks)
        findings = cards_of(tally, self._margin, looks)
        cards = tuple(finding.card for finding in findings)
        against = self._pairs.comparison(cards, self._margin, looks) if self._pairs else None
        judged = [finding for finding in findings if finding.card.judged]
        is_done = not tally.games or (
            (all(map(self._is_settled, judged)) if judged else tally.games >= _PATIENCE)
            and (against is None or self._is_compared(against))
        )
        report = BalanceReport(
            packs=tuple(setup.rules.packs),
            players=setup.players,
            bot=self._bot,
            seed=setup.seed,
            settings=dict(setup.settings),
            games=tally.games,
            faulted=tally.faulted,
            unplayed=0,
            margin=self._margin,
            confidence=CONFIDENCE,
            scores=spread_of(tally),
            dogs=tally.counts["dogs"],
            dogs_on_time=tally.counts["dogs on time"],
            seats=seats_of(tally, looks),
            cards=cards,
            faults=tuple(tally.faults.values()),
            against=against,
        )
        return report, is_done

    def _is_settled(self, finding: Finding) -> bool:
        if finding.card.verdict not in ("unclear", "unseen"):
            return True
        card = self._setup.rules.cards[finding.card.id]
        if finding.card.verdict == "unseen" and why_left_out(card, self._setup.players):
            return True
        played = self._tally.games + self._tally.faulted
        growth = finding.evidence.growth(_HOPE)
        return played >= _PATIENCE and (growth is None or played * growth > self._looks[-1])

    def _is_compared(self, against: Comparison) -> bool:
        """Where no dealt card has changed, only the scores can show what the change did."""
        if not against.games:
            return True
        dealt = [card for card in against.cards if card.before or card.after]
        paired = [card for card in dealt if card.before and card.after]
        rows = [(card.taker, card.table) for card in paired] if dealt else [(against.score,)]
        return all(self._is_known([*filter(None, row)]) for row in rows)

    def _is_known(self, changes: Sequence[Estimate]) -> bool:
        if not changes:
            return self._tally.games >= _PATIENCE
        small = _SMALL_CHANGE * self._margin
        return any(each.low > 0 or each.high < 0 for each in changes) or all(
            max(-each.low, each.high) <= small for each in changes
        )
