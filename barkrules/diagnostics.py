"""Located findings about card files."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

_LONGEST_WORD = 200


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
    if len(word) > _LONGEST_WORD:
        return None
    folded = word.casefold()
    by_folded = {name.casefold(): name for name in sorted(known)}
    if folded in by_folded:
        return by_folded[folded]
    # difflib rates swapped letters and short words poorly, and those are the commonest slips.
    if slips := [name for name in by_folded if _is_one_key_off(folded, name)]:
        return by_folded[min(slips, key=lambda name: (sorted(name) != sorted(folded), -len(name)))]
    matches = get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def _is_one_key_off(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra or wrong, or two are swapped."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    same = next((at for at, key in enumerate(typed) if key != meant[at : at + 1]), len(typed))
    is_short = max(len(typed), len(meant)) < 3
    typed, meant = typed[same:], meant[same:]
    if typed[:2] == meant[1::-1] and typed[2:] == meant[2:]:
        return True
    return not is_short and (typed[1:] in (meant, meant[1:]) or typed == meant[1:])


class Findings:
    """Collects diagnostics, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str, str], Diagnostic] = {}
        self.failed = False
        self.places: dict[str, Callable[[Span], str]] = {}
        """For a file that is not card text, what to call a position, such as its JSON path."""

    def add(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        """Record a finding. Codes that start with W are warnings."""
        if name_place := self.places.get(span.path):
            message = f"{name_place(span)}: {message}"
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
