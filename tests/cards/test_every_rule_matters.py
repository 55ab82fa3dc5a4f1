"""With any one rule of a bundled pack switched off, one of that pack's card tests fails."""

from pathlib import Path

import pytest

from barkrules.tools.testing.runner import Suite

PACKS = sorted(path.parent.name for path in Path(__file__).parents[2].glob("cards/*/pack.bark"))


def rules_of(catalogue, pack):
    """The key of each rule and offer that a pack has written, with a card that has it."""
    cards = catalogue.cards.values()
    offers = {card.id: card for card in cards if card.offer and card.pack == pack}
    rules = {rule.routine.key: card for card in cards for rule in card.rules if rule.pack == pack}
    return offers | rules


def likeliest_first(tests, card):
    slug, file = card.slug.partition("#")[0], Path(card.span.path).name
    return sorted(
        tests, key=lambda test: (slug not in test.words, Path(test.routine.span.path).name != file)
    )


@pytest.mark.parametrize("pack", PACKS)
def test_no_rule_can_go_unnoticed(pack):
    suite = Suite([pack])
    rules = rules_of(suite.tests[0].catalogue, pack)
    unnoticed = [
        key
        for key, card in rules.items()
        if all(suite.run(test, [key]).passed for test in likeliest_first(suite.tests, card))
    ]
    assert rules
    assert unnoticed == []
