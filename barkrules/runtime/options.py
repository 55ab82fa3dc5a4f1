"""What a player is offered: immutable, and shared wherever the same thing is offered again."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from barkrules.text import Text as Text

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
