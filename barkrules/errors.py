"""Every exception that the public API raises."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from barkrules.text import Text, as_typed

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic


class BarkError(Exception):
    """Root of all barkrules errors."""


class PackError(BarkError):
    """Packs could not be loaded; `diagnostics` holds what `check` reports."""

    diagnostics: list[Diagnostic]

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class IllegalOption(BarkError):
    """What was asked for is not on offer. The game is unchanged."""

    @property
    def text(self) -> Text:
        """The message, with its key and parts for `Ruleset.translate`."""
        message = self.args[0] if self.args else ""
        return message if isinstance(message, Text) else as_typed(str(message))


class SetupError(BarkError, ValueError):
    """An argument is not one of its valid values, such as a player count or a setting."""


class SaveError(BarkError):
    """A save is damaged, too large, or belongs to other packs."""


class RuleFault(BarkError):
    """A card misbehaved in play. The game stands as before the call.

    Pass `rule` to `Game.disable` to switch the rule off and go on.
    """

    message: str
    card: str | None
    """The id of the card that was running."""
    rule: str | None
    """The key of its rule; None if no one rule is to blame."""
    path: str | None
    line: int | None

    def __init__(
        self,
        message: str,
        card: str | None = None,
        rule: str | None = None,
        path: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message, card, rule, path, line)
        self.message = message
        self.card = card
        self.rule = rule
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.path else self.message
