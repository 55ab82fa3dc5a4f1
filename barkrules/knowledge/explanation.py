"""Why a value is what it is, and why something is not on offer."""

from __future__ import annotations

from barkrules.knowledge.model import ById, Model, TextField, Value, Words
from barkrules.vocabulary.refusals import RefusalKey


class Cause(Model):
    """A rule that has a part in a value or a refusal."""

    card: str
    name: Words
    """The card's name."""
    rule: str
    """The rule, as card text."""


class Change(Cause):
    """What a rule made of a value or permission."""

    before: Value
    after: Value


class Explanation(Model):
    """How the cards that a seat knows make a value or permission."""

    hook: str
    walker: int
    value: Value
    start: Value
    """What it is before any rule."""
    changes: tuple[Change, ...]
    """In the order in which they apply. A value's own bounds come after them."""
    inputs: tuple[Explanation, ...]
    """Other values that cards have changed, and that `start` is worked out from."""
    text: Words

    def __str__(self) -> str:
        return self.text


class Refusal(Model):
    """Why an option is not on offer."""

    key: RefusalKey
    args: ById[Value]
    text: Words
    phrase: TextField
    """`text` again, which JSON holds here with its key and parts."""
    causes: tuple[Cause, ...]
    """The rules behind it; none if the reason is a plain one."""

    def __str__(self) -> str:
        return self.text
