"""Located findings about card files."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count characters from 1; the end is exclusive."""

    path: str
    line: int
    column: int
    end_column: int


class Diagnostic(BaseModel):
    """One mistake or warning in a pack."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    code: str
    severity: Literal["error", "warning"]
    message: str
    path: str
    line: int
    column: int
    end_column: int
    suggestion: str | None = None
    """Text that would mend the mistake if it stood from `column` to `end_column`."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.severity} {self.code}: {self.message}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    by_folded = {name.casefold(): name for name in sorted(known)}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[matches[0]] if matches else None


class Findings:
    """Collects diagnostics, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str, str], Diagnostic] = {}
        self.failed = False

    def add(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        """Record a finding. Codes that start with W are warnings."""
        if suggestion is not None:
            message += f"; did you mean `{suggestion}`?"
        is_error = not code.startswith("W")
        self.failed |= is_error
        self._found[span, code, message] = Diagnostic(
            code=code,
            severity="error" if is_error else "warning",
            message=message,
            suggestion=suggestion,
            **span._asdict(),
        )

    def sorted(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found)]
