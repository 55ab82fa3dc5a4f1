"""Linking the covers of what a hidden card, or a walker's secret, may ask and offer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import CardSpec
from barkrules.checker.secrecy import passes
from barkrules.rulebook.covers import Hand, OfferCover, PhaseCovers, TriggerCover
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Compiled, Offer, Rule
from barkrules.runtime.rule_index import CHEAP_OFFERS, GROUPS, OFFERS, RuleIndex, idle_posting
from barkrules.vocabulary import limits

_MOST_TESTS = 4
"""Of more silent triggers on one moment, it is simply taken that one may run."""


def _kinds_that_borrow(catalogue: Catalogue) -> set[str]:
    borrowing = {
        routine
        for routine in catalogue.routines()
        if any(term.applies("borrow") for term in routine.terms())
    }
    # A def runs for cards of any kind.
    is_in_a_def = any(routine.rule is None for routine in borrowing)
    return {
        card.offered_by or card.kind
        for card in catalogue.cards.values()
        if is_in_a_def
        or (card.offer and card.offer.do in borrowing)
        or any(rule.routine in borrowing for rule in card.rules)
    }


class CoverLinker:
    def __init__(self, catalogue: Catalogue, box: Box, link: Callable[[Any], Any]) -> None:
        self._catalogue, self._box, self._link, self._compile = catalogue, box, link, box.compile
        self._secrecy = passes.secrecy_of(catalogue)
        self._piles = [each for each in box.held_variables if each.secret]
        self._effects = frozenset(map(link, self._secrecy.knowing.hiding.effects))
        self._copies: dict[Card, list[Card]] = defaultdict(list)
        for card in box.cards.values():
            self._copies[card.design].append(card)
        self._borrowing_kinds = _kinds_that_borrow(catalogue) if box.models else set()

    def fill_box(self) -> None:
        rules = list(self._triggers())
        by_phase: dict[str, list[OfferCover]] = defaultdict(list)
        for offer, cover in self._offers():
            for phase in offer.action.during:
                by_phase[phase].append(cover)
                for hook in (OFFERS[phase], CHEAP_OFFERS[phase]):
                    rule = Rule(f"*{offer.rule.key}", hook, cover.weigh, offer.rule.span)
                    rules.append((rule, offer.card))
        self._box.cover_rules = tuple(rules)
        self._box.must_stop = PhaseCovers(dict(by_phase)).stop if by_phase else None
        hooks = self._box.no_rules.hooks
        for group in (GROUPS[phase] for phase in by_phase if phase in GROUPS):
            hooks[group] = (idle_posting(group, bool),)
        self._box.no_rules = RuleIndex(hooks)

    def _hand(self, specs: list[CardSpec]) -> Hand:
        piles = tuple(each for each in self._piles if each.type.name in (specs[0].kind, "card"))
        cards = tuple(card for spec in specs for card in self._copies[self._link(spec)])
        cards = () if specs[0].kind in self._borrowing_kinds else cards
        return Hand(piles, cards, self._effects if specs[0].kind == "effect" else frozenset())

    def _triggers(self) -> Iterator[tuple[Rule, Card]]:
        groups: dict[object, list[tuple[CardSpec, passes.TriggerCover]]] = defaultdict(list)
        for spec in sorted(self._catalogue.cards.values(), key=lambda spec: spec.id):
            for rule in spec.rules if spec.in_play else ():
                if cover := self._secrecy.triggers.get(rule.routine):
                    groups[rule.hook, rule.routine.shared, rule.own, spec.kind].append(
                        (spec, cover)
                    )
        for group in groups.values():
            asking = [each for each in group if each[1].asks][: limits.HIDDEN_QUESTIONS]
            for each in asking:
                yield from self._trigger([each], True)
            if silent := [each for each in group if each not in asking]:
                yield from self._trigger(silent, False)

    def _trigger(
        self, group: list[tuple[CardSpec, passes.TriggerCover]], asks: bool
    ) -> Iterator[tuple[Rule, Card]]:
        spec, first = group[0]
        # Each test is run with the first card as `this`.
        is_testable = len(group) == 1 or (
            len(group) <= _MOST_TESTS and not any(cover.test.uses("this") for _, cover in group)
        )
        tests = tuple(self._compile(cover.test) for _, cover in group) if is_testable else ()
        hand = self._hand([spec for spec, _ in group])
        card: Card = self._link(spec)
        key, own = first.rule.routine.key, (each.rule for on in card.about.values() for each in on)
        real = next(rule for rule in (*card.rules, *card.shared_rules, *own) if rule.key == key)
        seals = any(cover.seals for _, cover in group)
        cover = TriggerCover(hand, tests, seals, real if asks else None, first.rule.own)
        # The marks sort them before and after the rule's own key.
        runs: dict[str, Compiled] = {
            "*": cover.before if first.rule.routine.form == "block" else cover.fold
        }
        if asks and not first.rule.own and spec.kind != "effect":
            runs["~"] = cover.after
        for mark, run in runs.items():
            rule = Rule(mark + key, real.hook, run, real.span)
            rule.rank, rule.position, rule.shared = real.rank, real.position, real.shared
            rule.place, rule.uses_walker, rule.is_cover = real.place, True, True
            rule.reads_route = real.reads_route
            yield rule, card

    def _offers(self) -> Iterator[tuple[Offer, OfferCover]]:
        specs = {self._link(action): action for action in self._secrecy.offers}
        for offer in self._box.offers.values():
            action, card = specs.get(offer.action), offer.card
            if action is None or card.design is not card or not card.in_play:
                continue
            cover, spec = self._secrecy.offers[action], self._catalogue.cards[card.id]
            is_hidden = action in self._secrecy.knowing.hiding.offers
            hand = self._hand([spec]) if is_hidden else None
            test, piles = self._compile(cover.test), self._link(cover.piles)
            yield offer, OfferCover(offer, test, hand, piles, cover.seals)
