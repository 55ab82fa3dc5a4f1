"""Two versions of some packs, played on the same seeds."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from barkrules.diagnostics import Findings
from barkrules.loading import PackName, load
from barkrules.packs.reading import Sources, read_packs
from barkrules.tools.balance import intervals
from barkrules.tools.balance.deals import host_of
from barkrules.tools.balance.effects import WHOSE, DeckTerms, change, moments
from barkrules.tools.balance.findings import cards_of, gauge_of
from barkrules.tools.balance.games import Failure, Outcome
from barkrules.tools.balance.report import CardBalance, CardChange, Comparison, Estimate
from barkrules.tools.balance.tally import Sums, Tally

if TYPE_CHECKING:
    from barkrules import Ruleset


def older_version(rules: Ruleset, packs: Sequence[PackName]) -> Ruleset:
    """Some older packs, with the others that `rules` was asked for.

    If none of them is another version of a pack that it was asked for, they stand alone.
    """
    older, newer = _roots(read_packs(packs, Findings())), _roots(rules._sources)
    if all(newer.get(id_, root) == root for id_, root in older.items()):
        return load(*packs)
    return load(*packs, *[root for id_, root in newer.items() if id_ not in older])


def _roots(sources: Sources) -> dict[str, str]:
    named = zip(sources.packs, sources.files, strict=True)
    return {pack.id: files.root for pack, files in named if files.requested}


def changed_cards(new: Ruleset, old: Ruleset) -> list[str]:
    """Cards that were added or removed, or whose rules or printed fields differ."""
    now, before = _essences(new), _essences(old)
    return sorted(id_ for id_ in now | before if now.get(id_) != before.get(id_))


def _essences(rules: Ruleset) -> dict[str, object]:
    """Without the added fields that are empty, as every card of a kind gets those at once."""
    return {
        card.id: (
            {name: value for name, value in card.fields.items() if value or ":" not in name},
            [(pet.size, pet.likes, pet.avoids, pet.solo) for pet in card.pets],
            card.rules,
        )
        for card in rules.cards.values()
        if card.in_play and card.id == card.design == host_of(card.id)
    }


class Pairs:
    """Sums over the seeds on which both versions were played to the end."""

    def __init__(self, new: Tally, old: Tally, changed: Collection[str]) -> None:
        self._new, self._old, self._changed = new, old, changed
        self._in_both = {
            design: deck
            for deck, designs in new.designs.items()
            for design in set(designs).intersection(old.designs.get(deck, ()), changed)
        }
        self._games = self._gain = self._gain_squared = 0
        self._moments = Sums()

    def add(
        self,
        new_games: Sequence[Outcome | Failure],
        new_terms: Sequence[Mapping[str, DeckTerms] | None],
        old_games: Sequence[Outcome | Failure],
    ) -> None:
        """Give the new version's games, what its tally made of them, and the old version's."""
        rows = zip(new_games, old_games, new_terms, self._old.add(old_games), strict=True)
        for new, old, now, before in rows:
            if isinstance(new, Failure) or isinstance(old, Failure) or not (now and before):
                continue
            gain = sum(new.scores) - sum(old.scores)
            self._games += 1
            self._gain += gain
            self._gain_squared += gain * gain
            for design, deck in self._in_both.items():
                both = (each[deck].dealt.get(design, each[deck].undealt) for each in (now, before))
                for whose, new_part, old_part in zip(WHOSE, *both, strict=True):
                    self._moments.add((design, whose), moments((*new_part, *old_part)))

    def comparison(self, cards: Sequence[CardBalance], margin: float, looks: int) -> Comparison:
        new, old = self._new, self._old
        after = {card.id: card for card in cards}
        before = {card.id: card for card, _ in cards_of(old, margin, looks)}
        at_once = (2 * len(self._in_both) + 1) * looks
        changes = []
        for id_ in self._changed:
            card = new.rules.cards.get(id_) or old.rules.cards[id_]
            is_new, is_gone = (not _has(each.rules, id_) for each in (old, new))
            taker, table = self._differences(id_, at_once)
            changes.append(
                CardChange(
                    id=id_,
                    name=card.name,
                    pack=card.pack,
                    change="added" if is_new else "removed" if is_gone else "changed",
                    before=before.get(id_),
                    after=after.get(id_),
                    taker=taker,
                    table=table,
                )
            )
        return Comparison(
            packs=tuple(old.rules.packs),
            games=self._games,
            faulted=old.faulted,
            score=intervals.mean(self._gain, self._gain_squared, self._games, at_once, new.players),
            cards=tuple(changes),
        )

    def _differences(self, design: str, at_once: int) -> tuple[Estimate | None, Estimate | None]:
        if design not in self._in_both or not self._games:
            return None, None
        gauge = gauge_of(design, self._in_both[design], self._new, self._old)
        gains = [
            change(self._moments[design, whose], self._games, at_once, gauge.divisor)
            for whose in gauge.whose
        ]
        return gains[0] if gauge.has_takers else None, gains[-1]


def _has(rules: Ruleset, id_: str) -> bool:
    return id_ in rules.cards and rules.cards[id_].in_play
