"""Answers to `rules` and `card`: the turn that no pack changes, and the cards' own text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from barkrules import CardInfo
from barkrules.cli.terminal.menu import folded
from barkrules.cli.terminal.table import grid
from barkrules.cli.terminal.words import Words, plain

_AIM = "Pick dogs up, walk them and bring them home. The most dollars win. A turn has four phases:"
_PHASES = {
    "Roll": "If you have a dog, roll a die and do what it shows.",
    "Move": "With dogs, go exactly as far as the slowest one's speed. Without, you may stop early.",
    "Action": "Pick a dog up or drop it off at its home, or take an action of your neighborhood.",
    "Track": "Each dog's token slides on. Once its length is walked, the dog is ready to go home.",
}
# What is part of every game is on no card.
_TERMS = {
    **{phase.lower(): text for phase, text in _PHASES.items()},
    "tip": "A dog that goes home on time earns a tip each for a poop, a photo and its favorite "
    "activity. Tips also pay for some actions.",
    "treat": "For the rest of its walk, a dog with a treat accepts any company and does not slow "
    "you down. Giving one takes no action.",
    "coffee": "Coffee is counted in sips, and cards say what a sip does.",
    "star": "Each walker can unlock five stars. They break a tie, and cards say what each gives.",
    "ready": "A dog that has been walked for its length is ready, and can be dropped off at home.",
    "late": "A ready dog has as many turns as its length to get home; then it is late. A late dog "
    "still pays its fee, but earns no tips.",
}
_KINDRED = {"late": ("on time",)}
"""What else cards say when they speak of a term."""
_MOST_CARDS = 10
_MOST_RULES = 40


def how_to_play(words: Words) -> Iterator[RenderableType]:
    yield plain(_AIM)
    yield grid((Text(f"  {phase}", "bold cyan"), plain(text)) for phase, text in _PHASES.items())
    rules = [card for card in _designs(words) if card.kind == "rule" and _applies(card, words)]
    rules.sort(key=_time)
    yield plain("The cards add:")
    yield grid(
        (plain(f"  {card.name}", "bold"), plain(_when(card) + card.text))
        for card in rules[:_MOST_RULES]
    )
    yield from _more(len(rules) - _MOST_RULES)
    yield plain("For more, type `card` and a name or a word, such as treats, stars or late.")


def look_up(words: Words, typed: str) -> Iterator[RenderableType]:
    """What a word of the game means, and the cards that have it as their name or speak of it."""
    cards, word = _designs(words), typed.removesuffix("s") or typed
    term = _TERMS.get(word)
    found = [card for card in cards if typed == folded(card.name)]
    if typed and (term or not found):
        named = [] if term else [card for card in cards if typed in folded(card.name)]
        others = sorted(_mentioning(word, cards), key=lambda card: _relevance(card, typed))
        found = list({card.id: card for card in (*named, *others)}.values())
    if term:
        yield plain(term)
    elif not found:
        yield plain("Type `card` and a card's name, or a word of its name or text.", "yellow")
    yield from (words.card(card.id) for card in found[:_MOST_CARDS])
    yield from _more(len(found) - _MOST_CARDS)


def _mentioning(word: str, cards: list[CardInfo]) -> Iterator[CardInfo]:
    """Not an offer, which would only repeat the text of its card."""
    phrases = "|".join(map(re.escape, (word, *_KINDRED.get(word, ()))))
    mention = re.compile(rf"(?<!\w)(?:{phrases})s?(?!\w)")
    offers = {offer for card in cards for offer in card.offers}
    for card in cards:
        said = folded(f"{card.name} {card.text}")
        if card.in_play and card.id not in offers and mention.search(said):
            yield card


def _relevance(card: CardInfo, typed: str) -> tuple[object, ...]:
    """What is in every game comes before what may be dealt."""
    return typed != folded(card.name), card.deck is not None, _time(card)


def _designs(words: Words) -> list[CardInfo]:
    return [card for card in words.rules.cards.values() if card.design == card.id]


def _applies(rule: CardInfo, words: Words) -> bool:
    players = _numbers(rule, "players")
    return bool(rule.in_play and rule.text) and (not players or len(words.view.walkers) in players)


def _numbers(card: CardInfo, field: str) -> list[int]:
    value = card.fields.get(field)
    values = value if isinstance(value, tuple) else (value,)
    return sorted(each for each in values if isinstance(each, int) and each)


def _time(rule: CardInfo) -> tuple[list[int], list[int]]:
    """First what always holds, then what stars unlock, then the rounds in order."""
    return _numbers(rule, "rounds"), _numbers(rule, "stars")


def _when(rule: CardInfo) -> str:
    rounds = _numbers(rule, "rounds")
    return f"Round{'s' if len(rounds) > 1 else ''} {_listed(rounds)}: " if rounds else ""


def _listed(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return ", ".join(map(str, numbers))


def _more(left_out: int) -> Iterator[Text]:
    if left_out > 0:
        yield plain(f"... and {left_out:,} more.", "dim")
