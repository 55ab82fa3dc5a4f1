"""What is declared about a hook."""

from __future__ import annotations

from typing import Literal, NamedTuple

Form = Literal["value", "permission", "moment"]
WORKED_OUT = object()
"""The start of a hook that the rulebook works out from the position."""


class Hook(NamedTuple):
    form: Form
    type: str
    binds: dict[str, str]
    """What the hook's rules can name, beside `walker` and `this`, with the types."""
    doc: str
    start: object = None
    """What a value or permission is before any rule."""
    personal: bool = True
    """False if it concerns the whole table rather than one walker."""
    about: str | None = None
    """A bound card whose own rules on this hook apply to it alone, live or not."""
    if_named: bool = False
    """Whether that holds only for rules whose `when` names it, as in `card == this`."""
    bounds: tuple[int, int] | None = None
    reads: tuple[str, ...] = ()
    """Hooks that its starting value depends on."""
    group: str | None = None
    """Hooks that the engine asks together share one, so that one look can pass over them all."""
    phase: str | None = None
    """The phase of a turn that it bears on; None if it may matter at any time."""
    cancels: bool = False
    """Whether `cancel()` also stops what the moment announces."""
    optional: tuple[str, ...] = ()
    """The last of `binds`, which a call may leave out. They give way to a pack's own names."""
