"""Every roll and draw goes through `pick`, or is asked for if chance is manual."""

from __future__ import annotations

import os
from hashlib import blake2b
from typing import Any, Final, TypeVar

from barkrules.arguments import shown, whole_number
from barkrules.errors import SetupError
from barkrules.runtime.cards import Card, Die, Secret, Value
from barkrules.runtime.naming import EVERYBODY, HIDDEN_CARD, said, walker_name
from barkrules.runtime.options import Text
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.questions import pose
from barkrules.runtime.state import Question, State, detach
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary.phrases import worded

_T = TypeVar("_T")
_PICK: Final = worded("prompt.random")
_LEAST_ENTROPY: Final[Any] = 1 << 64


def chance_key(seed: object) -> bytes:
    if seed is None:
        return os.urandom(16)
    number = whole_number(seed)
    if number is None:
        raise SetupError(f"a seed is a whole number, not {shown(seed)}")
    return blake2b(hex(number).encode(), digest_size=16).digest()


def pick(g: State, outcomes: tuple[_T, ...]) -> _T:
    """A keyed hash of a counter: it costs nothing to copy, and is the same on every Python."""
    if g.entropy < _LEAST_ENTROPY:
        g.hashes += 1
        g.entropy = int.from_bytes(blake2b(g.hashes.to_bytes(8, "big"), key=g.key).digest(), "big")
    parts: tuple[Any, int] = divmod(g.entropy, len(outcomes))
    g.entropy, place = parts
    g.sealed = g.decisions
    return outcomes[place]


def by_chance(
    g: State, prompt: Text, outcomes: tuple[Value, ...], this: Card | None = None
) -> bool:
    """Leave one of the equally likely outcomes in `g.result`."""
    if not g.manual and g.script is None:
        g.result = outcome = pick(g, outcomes)
        g.luck = (g.decisions, outcome, g.luck)
        return False
    if is_left_to_the_table(g, outcomes):
        return ask_the_table(g, prompt, outcomes, this or g.walker)
    g.result = settled(g, outcomes[0] if g.manual else pick(g, outcomes), outcomes)
    return False


def is_left_to_the_table(g: State, outcomes: tuple[Value, ...]) -> bool:
    """Whether real dice or cards decide. What can go only one way is not asked."""
    if not (g.manual and outcomes):
        return False
    g.sealed = g.decisions
    if g.script is not None and g.script.has_more():
        return False
    return g.stepwise or len(set(outcomes)) > 1


def ask_the_table(
    g: State, prompt: Text, outcomes: tuple[Value, ...], whom: Value, deck: Deck | None = None
) -> bool:
    return pose(g, Question(None, addressed(g, prompt, whom), None, detach(outcomes), deck))


def addressed(g: State, prompt: Text, whom: Value) -> Text:
    """A prompt of chance, with the walker, card or pile that the roll or draw is for."""
    seat = whom.seat if isinstance(whom, (Walker, Pile)) else None
    if seat is not None:
        name = walker_name(g, seat)
    elif whom is None:
        name = EVERYBODY
    else:
        card = whom.owner if isinstance(whom, Pile) else whom
        name = HIDDEN_CARD if isinstance(card, Card) and card in g.known else said(g, whom)
    arguments = {**prompt.args} if seat is None else {**prompt.args, "seat": seat}
    return worded(prompt.key, arguments, **prompt.parts, whom=name)


def settled(g: State, outcome: Value, source: object) -> Value:
    """Note for the record what chance gave, from some outcomes or a deck. A replay overrules it."""
    if g.script is not None:
        outcome = g.script.overrule(g, outcome, source)
    g.luck = (g.decisions, outcome, g.luck)
    return outcome


def roll(g: State, this: Card | None, die: Die) -> bool:
    return random(g, this, die.faces, die.prompt)


def random(g: State, this: Card | None, items: tuple[Value, ...], prompt: Text = _PICK) -> bool:
    if not items:
        g.result = None
        return False
    return g.later(note_random, this) if by_chance(g, prompt, items, this) else note_random(g, this)


def note_random(g: State, this: Card | None) -> bool:
    g.note(("random", None, this, Secret(0, detach(g.result))))
    return False


def tell_random(g: State) -> None:
    """Let everyone read the outcome that has just been noted, as its card does not keep it."""
    if g.result is not None:
        g.log[-1] = (*g.log[-1][:3], detach(g.result))
