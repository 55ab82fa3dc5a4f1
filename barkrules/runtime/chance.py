"""Every roll and draw goes through `pick`, or is asked for if chance is manual."""

from __future__ import annotations

import os
from hashlib import blake2b
from typing import Any, Final, TypeVar

from barkrules.arguments import shown, whole_number
from barkrules.errors import SetupError
from barkrules.runtime.cards import Card, Die, Secret, Value
from barkrules.runtime.options import Text
from barkrules.runtime.places import Deck
from barkrules.runtime.questions import pose
from barkrules.runtime.state import Question, State, detach
from barkrules.runtime.variables import check_storage

_T = TypeVar("_T")
_PICK: Final = Text("What does chance pick?", "prompt.random")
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
    g: State, prompt: Text, outcomes: tuple[Value, ...], deck: Deck | None = None
) -> bool:
    """Leave one of the equally likely outcomes in `g.result`."""
    if not g.manual:
        g.result = pick(g, outcomes)
        return False
    g.sealed = g.decisions
    if len(set(outcomes)) == 1 and not g.stepwise:
        g.result = outcomes[0]
        return False
    return pose(g, Question(None, prompt, None, detach(outcomes), deck))


def roll(g: State, this: Card | None, die: Die) -> bool:
    return random(g, this, die.faces, die.prompt)


def random(g: State, this: Card | None, items: tuple[Value, ...], prompt: Text = _PICK) -> bool:
    if not items:
        g.result = None
        return False
    return g.later(note_random, this) if by_chance(g, prompt, items) else note_random(g, this)


def note_random(g: State, this: Card | None) -> bool:
    # The card may keep the outcome in a secret variable, so only what it does with it is public.
    g.log.append(("random", None, g.cite(this), Secret(0, detach(g.result))))
    check_storage(g)
    return False
