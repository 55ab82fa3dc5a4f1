"""Where the secrets of a ruleset can lie, and each seat's sight of them."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.program import CardSpec, Routine
from barkrules.knowledge.sight import Sight
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card
from barkrules.vocabulary import limits
from barkrules.vocabulary.primitives import Effects


class Secrets:
    """One for a ruleset, shared by its games."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self.catalogue = catalogue
        self.box = box
        self.stock: object = None
        """What samples have worked out so far."""
        self._kinds = {each.type.name for each in box.variables if each.live and each.secret}
        self.dependencies = Dependencies(catalogue)
        self.effects = self._secret_effects()
        """Those that a card held in secret can begin. Only their own walker knows them."""
        rules = {
            key: box.cards[card.id]
            for card in catalogue.cards.values()
            if self.can_be_live_unseen(card)
            for key in _rule_keys(card)
        }
        self.sights: dict[int | None, Sight] = {
            seat: Sight(box, seat, self.effects, rules) for seat in (None, *range(limits.PLAYERS))
        }

    def reads_one(self, source: Source) -> bool:
        """Whether a routine itself reads a secret, or a hook can have a rule that is one."""
        if isinstance(source, str):
            rules = self.dependencies.rules_on.get(source, {})
            return any(not rule.own and self.can_be_live_unseen(rules[rule]) for rule in rules)
        return any(
            Effects.SECRET in term.effects
            or (term.op in ("variable", "pile") and self._may_lie_face_down(term.data.per))
            for term in source.terms()
        )

    def _may_lie_face_down(self, owner: str | None) -> bool:
        return owner == "pet" or self.catalogue.is_card(owner or "")

    def can_be_live_unseen(self, card: CardSpec) -> bool:
        is_held_secretly = card.kind in self._kinds or "card" in self._kinds
        return is_held_secretly or self.box.cards[card.id] in self.effects

    def _secret_effects(self) -> frozenset[Card]:
        cards = self.catalogue.cards.values()
        waiting: list[CardSpec | Routine] = [
            card for card in cards if not self._kinds.isdisjoint((card.kind, "card"))
        ]
        seen = set(waiting)
        while waiting:
            new = set(_parts_of(waiting.pop())) - seen
            seen |= new
            waiting += new
        effects = (card for card in cards if card.kind == "effect" and card in seen)
        return frozenset(self.box.cards[card.id] for card in effects)


def _rule_keys(card: CardSpec) -> list[str]:
    return [rule.routine.key for rule in card.rules] + [offer.id for offer in card.offers]


def _parts_of(whole: CardSpec | Routine) -> Iterator[CardSpec | Routine]:
    """A card's rules and offers; or the defs that a rule calls and the effects that it begins."""
    if isinstance(whole, CardSpec):
        yield from whole.offers
        yield from (rule.routine for rule in whole.rules)
        if whole.offer and whole.offer.do:
            yield whole.offer.do
        return
    for term in whole.terms():
        if term.op == "call":
            yield term.data.routine
        elif isinstance(term.data, CardSpec) and term.data.kind == "effect":
            yield term.data
