"""Where the secrets of a ruleset can lie, and each seat's sight of them."""

from __future__ import annotations

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Source
from barkrules.checker.program import CardSpec
from barkrules.checker.secrecy.passes import secrecy_of
from barkrules.knowledge.sight import Sight
from barkrules.runtime.box import Box
from barkrules.vocabulary import limits
from barkrules.vocabulary.primitives import Effects


class Secrets:
    """One for a ruleset, shared by its games."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self.catalogue = catalogue
        self.box = box
        self.stock: object = None
        """What samples have worked out so far."""
        self.knowing = knowing = secrecy_of(catalogue).knowing
        self.dependencies, hiding = knowing.dependencies, knowing.hiding
        self.effects = frozenset(box.cards[card.id] for card in hiding.effects)
        """Those that a card can begin while face down. Only their own walker knows them."""
        rules = {
            key: box.cards[card.id]
            for card in catalogue.cards.values()
            if hiding.can_be_live_unseen(card)
            or any(hiding.runs_unseen(card, each) for each in card.rules)
            for key in _rule_keys(card)
        }
        self.sights: dict[int | None, Sight] = {
            seat: Sight(box, seat, self.effects, rules) for seat in (None, *range(limits.PLAYERS))
        }

    def reads_one(self, source: Source) -> bool:
        """Whether a routine itself reads a secret, or a hook can have a rule that is one."""
        if isinstance(source, str):
            rules = self.dependencies.rules_on.get(source, {})
            return any(self.knowing.is_hidden(rule.routine) for rule in rules)
        return bool(self.knowing.label(source).owners) or any(
            Effects.SECRET in term.effects
            or (term.op in ("variable", "pile") and self._may_lie_face_down(term.data.per))
            for term in source.terms()
        )

    def _may_lie_face_down(self, owner: str | None) -> bool:
        return owner == "pet" or self.catalogue.is_card(owner or "")


def _rule_keys(card: CardSpec) -> list[str]:
    return [rule.routine.key for rule in card.rules] + [offer.id for offer in card.offers]
