"""What the samples of one ruleset share. Racing threads only ever store equal entries."""

from __future__ import annotations

from barkrules.checker.effects import Source
from barkrules.checker.pauses import Pauses
from barkrules.checker.secrecy.knowing import conditions_of, price_of
from barkrules.knowledge.sampling.guessing import Texts, cards_of_kind
from barkrules.knowledge.sampling.waiting import Pause
from barkrules.knowledge.secrets import Secrets
from barkrules.runtime.cards import Card


class Stock:
    def __init__(self, secrets: Secrets) -> None:
        self.secrets = secrets
        self.texts = Texts(secrets.catalogue, secrets.box)
        self.effects = tuple(
            [card for card in secrets.box.cards.values() if card in secrets.effects]
        )
        """Those that only their walker knows of."""
        variables = secrets.box.variables
        self.piles_on_cards = [each for each in variables if each.on_cards and each.form == "pile"]
        self.secrets_shape_options = _secrets_shape_options(secrets)
        self._pauses = Pauses(secrets.catalogue)
        self._known_pauses: dict[tuple[str, int], Pause] = {}
        self._kinds: dict[str, tuple[Card, ...]] = {}

    def pause(self, key: str, statement: int) -> Pause:
        pause = self._known_pauses.get((key, statement))
        if pause is None:
            pause = Pause(self.texts, self._pauses, key, statement)
            self._known_pauses[key, statement] = pause
        return pause

    def like(self, card: Card) -> tuple[Card, ...]:
        """The cards that have the same back."""
        if card.deck is not None and card.deck.cards:
            return card.deck.cards
        if card.kind not in self._kinds:
            self._kinds[card.kind] = cards_of_kind(self.secrets.box, card.kind)
        return self._kinds[card.kind]


def _secrets_shape_options(secrets: Secrets) -> bool:
    """Whether a phase may offer something else under other secrets."""
    knowing, catalogue = secrets.knowing, secrets.catalogue
    sources: list[Source] = [hook.id for hook in catalogue.hooks.values() if hook.form != "moment"]
    for card in catalogue.cards.values():
        if card.offer:
            if card in knowing.hiding.offers or price_of(card).owners:
                return True
            sources += conditions_of(card)
    sources = [each for each in sources if each not in ("game.wins", "game.tie_break")]
    labels = [knowing.label(each) for each in sources]
    return (
        bool(secrets.effects) or any(label.owners for label in labels) or not secrets.box.shortcuts
    )
