"""The English of all that the library itself says to a player, by key, and ways to word it.

A `{name}` stands for a part: a number, or another text. `log.py` and `refusals.py` hold theirs.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence

from barkrules.text import Text, filled
from barkrules.vocabulary import limits
from barkrules.vocabulary.log import ENTRIES, HIDDEN_CARD, SUPPLIES, TOKENS, VARIANTS
from barkrules.vocabulary.refusals import REFUSALS

_DECISIONS = {
    "prompt.roll": "Anything before the roll?",
    "prompt.move": "Where do you move to?",
    "prompt.route": "Which way do you go?",
    "prompt.action": "What do you do here?",
    "prompt.track": "Anything before the tokens slide?",
    "prompt.dog": "Which dog?",
    "prompt.credit": "How many {supply} do you pay with something else?",
    "prompt.pass": "You have nothing to play here.",
    "prompt.pay": "Pay {amounts}?",
    "prompt.gain": "Take {amounts}?",
    "prompt.pay_to": "Pay {amounts} to {walker}?",
    "prompt.give": "Give {amounts} to {walker}?",
    "prompt.perform": "{action}?",
    "prompt.perform_with": "{action}: {dog}?",
    "prompt.choose": "Choose: one",
    "prompt.over": "The game is over.",
    "prompt.first": "Who goes first?",
    "prompt.die": "What does {die} show for {whom}?",
    "prompt.arrow": "Where does the arrow point for {whom}?",
    "prompt.draw": "Which card comes from {deck} for {whom}?",
    "prompt.random": "What does chance pick for {whom}?",
    "option.roll": "Go on with the turn",
    "option.move": "Move to {space}",
    "option.pick_up": "Pick up {card}",
    "option.pick_up_treating": "Pick up {card}, with a treat for {pets}",
    "option.drop_off": "Drop off {card}",
    "option.treat": "Give {pet} a treat",
    "option.take": "{action}",
    "option.end_turn": "End the turn",
    "option.track": "Slide the tokens",
    "option.choose": "{value}",
    "option.yes": "Yes",
    "option.decline": "No, thanks",
}

_ILLEGAL = {
    "illegal.over": "the game is over",
    "illegal.not_on_offer": "{option} is not on offer",
    "illegal.not_an_option": "an option is an Option or its id, not {given}",
    "illegal.not_a_move": "{option} is not a Move, so it has no route",
    "illegal.stale": "revision {given} is stale; the game is at {revision}",
    "illegal.other_seat": "seat {decider} decides now, not seat {given}",
    "illegal.chance": "chance decides now, not seat {given}",
    "illegal.nobody": "nobody decides now, not seat {given}",
    "illegal.in_use": "another call is using this game; make one at a time",
    "illegal.no_undo": "nothing has been decided since the last roll or reveal",
    "illegal.others_undo": "the last decision was not that of seat {given}",
    "illegal.record_over": "the record has no more decisions",
}

_EXPLANATIONS = {
    "explain.usual": "{value}, as usual",
    "explain.settled": "{value}, as was settled earlier",
    "explain.sum": "{value} = {steps}",
    "explain.usually": "usually {value}",
    "explain.speed": "speed {value}",
    "explain.rolled": "rolled {value}",
    "explain.tokens": "tokens {value}",
    "explain.stars": "stars {value}",
    "explain.printed": "printed {value}",
    "explain.input": "{start} ({card}: {account})",
    "explain.allows": "{card} allows it",
    "explain.forbids": "{card} forbids it",
    "explain.adds": "{card} +{amount}",
    "explain.takes": "{card} -{amount}",
    "explain.sets": "{card} makes it {value}",
    "explain.least": "at least {value}",
    "explain.most": "at most {value}",
    "explain.allowed": "allowed",
    "explain.forbidden": "forbidden",
}

_PIECES = {
    "walker": "Walker {number}",
    "everyone": "everyone",
    "space": "{id} ({neighborhood})",
    "a_walk": "a walk",
    "hidden.card": HIDDEN_CARD,
    "hidden.value": "a secret",
    "place.the": "the {name}",
    "place.top": "the top of {deck}",
    "place.bottom": "the bottom of {deck}",
    "place.discards": "{deck} discards",
    "place.leash": "{walker}'s leash",
    "place.held": "{walker}'s {name}",
    "place.owned": "{name} ({owner})",
    "why": " ({cards})",
    "aside": " {text}",
    "say.chosen": "{walker} has chosen {pick}.",
    "say.first": "{walker} is now the first walker.",
    "route": "{spaces}",
    "amounts": "{each}",
    "amount": "{count} {currency}",
    "list.comma": "{first}, {second}",
    "list.and": "{first} and {second}",
    "list.cut": "{first}, ...",
    "value.yes": "yes",
    "value.no": "no",
    "value.none": "none",
    **{f"word.{period}": period for period in ("turn", "round", "game")},
    **{f"token.{token}": noun for token, noun in TOKENS.items()},
    **{f"supply.{supply}": nouns[1] for supply, nouns in SUPPLIES.items()},
    **{
        f"amount.{supply}.{form}": f"{{count}} {noun}"
        for supply, nouns in SUPPLIES.items()
        for form, noun in zip(("one", "many"), nouns, strict=True)
    },
}

ENGLISH = {
    **_DECISIONS,
    **{f"log.{key}": english for key, (_, english) in ENTRIES.items()},
    **{f"log.{key}": english for key, english in VARIANTS.items()},
    **{f"refusal.{key}": english for key, english in REFUSALS.items()},
    **_ILLEGAL,
    **_EXPLANATIONS,
    **_PIECES,
}

NOTHING = Text("", "")
_ARTICLES = ("the ", "a ", "an ")
_COPY = re.compile(r"~\d+")
_WORDS_IN_A_KEY = 5


def worded(key: str, args: Mapping[str, str | int] | None = None, /, **parts: Text | int) -> Text:
    return filled(key, ENGLISH[key], parts, args)


def template(key: str) -> Text:
    """The library's own words, where card text gives none."""
    return Text(ENGLISH[key], key)


def sentence(key: str, parts: Mapping[str, Text | int]) -> Text:
    return filled(key, ENGLISH[key], parts)


def printed(sort: str, id_: str, english: str) -> Text:
    """A card's `name` or `text`. Copies share a key, and an effect's id, a place, is none."""
    if not english:
        return NOTHING
    if "#" in id_ or "/lasting" in id_:
        return written(sort, id_, english)
    return Text(english, f"{sort}.{_COPY.sub('', id_) if '~' in id_ else id_}")


def written(sort: str, rule: str, english: str) -> Text:
    """Words inside a rule have no id, so they go by their card and by what they say."""
    if isinstance(english, Text):
        return english
    owner = rule.partition("#")[0].partition("/")[0]
    start = "_".join(re.findall(r"[a-z0-9]+", english.lower())[:_WORDS_IN_A_KEY])[:40]
    digest = zlib.crc32(english.encode(errors="replace"))
    return Text(english, f"{sort}.{owner}/{start}.{digest:08x}")


def spoken(word: str) -> Text:
    """A word of an enum."""
    return Text(word.replace("_", " "), f"word.{word}")


def quoted(text: str) -> Text:
    """A value of the type `text`."""
    return Text(text, f"quote.{text}") if "_" in text else spoken(text) if text else NOTHING


def amount_of(supply: str, count: int) -> Text:
    return worded(f"amount.{supply}.{'one' if count == 1 else 'many'}", count=count)


def the(name: Text) -> Text:
    """A label with an article, unless it has its own."""
    return name if name.lower().startswith(_ARTICLES) else worded("place.the", name=name)


def why(cards: Text) -> Text:
    return worded("why", cards=cards) if cards else NOTHING


def listed(items: Sequence[Text], key: str = "list.comma") -> Text:
    """By halves, so that a long list is not a deep one."""
    if len(items) < 2:
        return items[0] if items else NOTHING
    half = len(items) // 2
    return worded(key, first=listed(items[:half], key), second=listed(items[half:], key))


def abridged(words: Iterable[Text]) -> Text:
    """As many as make a text of the longest sort, since a list can repeat one 50,000 times."""
    kept: list[Text] = []
    room = limits.TEXT_LENGTH
    for word in words:
        if kept and len(word) > room:
            return worded("list.cut", first=listed(kept))
        kept.append(word)
        room -= len(word) + len(", ")
    return listed(kept)
