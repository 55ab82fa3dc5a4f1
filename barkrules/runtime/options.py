"""What a player is offered: immutable, and shared wherever the same thing is offered again."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, Self, TypeAlias


class Text(str):
    """English text that also carries a key and arguments, for translation."""

    __slots__ = ("_args", "_key")
    _key: str
    _args: dict[str, str | int]

    def __new__(cls, english: str, key: str, args: Mapping[str, str | int] | None = None) -> Self:
        text = str.__new__(cls, english)
        text._key = key
        text._args = {**args} if args else {}
        return text

    @property
    def key(self) -> str:
        """What a translation is looked up by."""
        return self._key

    @property
    def args(self) -> Mapping[str, str | int]:
        """The values that a translation needs, by name."""
        return MappingProxyType(self._args)

    def __reduce__(self) -> tuple[type[Text], tuple[object, ...]]:
        return Text, (str(self), self.key, self._args)


OptionKind: TypeAlias = Literal[
    "roll", "move", "pick_up", "drop_off", "treat", "take", "end_turn", "track", "choose",
    "decline", "chance",
]  # fmt: skip


class Option(NamedTuple):
    """One thing that the deciding seat may do."""

    id: str
    """The same text whenever the same thing is offered, in any game."""
    label: Text
    kind: OptionKind
    card: str | None = None
    """The id of the dog, action or chosen card."""
    space: str | None = None
    pets: tuple[str, ...] = ()
    """The pets that are chosen or get a treat."""
    seat: int | None = None
    """The chosen walker."""
    value: int | bool | str | None = None
    """A chosen number, word or named option."""
    weight: int = 1
    """How likely a chance outcome is, relative to the others on offer."""

    def __str__(self) -> str:
        return str(self.label)
