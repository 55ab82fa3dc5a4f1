"""Located findings about card files."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from barkrules.diagnostic_model import Diagnostic as Diagnostic
else:

    def __getattr__(name: str) -> object:
        if name != "Diagnostic":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from barkrules.diagnostic_model import Diagnostic

        return Diagnostic


_LONGEST_WORD = 200
MOST_FINDINGS = 10_000
"""How many errors are kept, and how many warnings. Each takes far more memory than its text."""


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count characters from 1; the end is exclusive."""

    path: str
    line: int
    column: int
    end_column: int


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
        return by_folded[max(slips, key=lambda name: _likeness(folded, name))]
    matches = get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def _likeness(typed: str, meant: str) -> tuple[bool, bool, int]:
    """Swapped letters are likelier than a doubled one, and that than a dropped or wrong one."""
    return sorted(typed) == sorted(meant), set(typed) == set(meant), len(meant)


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
        self._counts = {"error": 0, "warning": 0}
        self.failed = False
        self.places: dict[str, Callable[[Span], str]] = {}
        """For a file that is not card text, what to call a position, such as its JSON path."""
        self.sheets: dict[str, str] = {}
        """The file of each path that stands for a sheet. There, a span is a row and a column."""
        self.settled: set[Span] = set()
        """The cells whose mistake has been told, and of which no more need be said."""

    def add(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        """Record a finding. Codes that start with W are warnings."""
        from barkrules.diagnostic_model import Diagnostic

        severity: Literal["error", "warning"] = "warning" if code.startswith("W") else "error"
        if span in self.settled or self._counts[severity] > MOST_FINDINGS:
            return
        if name_place := self.places.get(span.path):
            message = f"{name_place(span)}: {message}"
        if suggestion is not None:
            message += f"; did you mean `{suggestion}`?"
        self.failed |= severity == "error"
        file = self.sheets.get(span.path)
        if file is not None:
            # A suggestion is for an editor to put into a line of text, which a cell is not.
            span, suggestion = span._replace(end_column=min(span.end_column, span.column + 1)), None
        found = Diagnostic(
            code=code,
            severity=severity,
            message=message,
            suggestion=suggestion,
            **span._replace(path=file or span.path)._asdict(),
        )
        self._keep((span, code, message), found)

    def _keep(self, key: tuple[Span, str, str], found: Diagnostic) -> None:
        count = self._counts[found.severity]
        if key in self._found or count > MOST_FINDINGS:
            return
        if count == MOST_FINDINGS:
            more = f" (there are over {count:,} {found.severity}s; the rest are not listed)"
            found = found.model_copy(update={"message": found.message + more})
        self._found[key] = found
        self._counts[found.severity] += 1

    @property
    def is_full(self) -> bool:
        """Whether further errors are dropped, so that explaining one is wasted work."""
        return self._counts["error"] > MOST_FINDINGS

    def include(self, other: Findings) -> None:
        for key, found in other._found.items():
            self._keep(key, found)
        self.places |= other.places
        self.sheets |= other.sheets
        self.settled |= other.settled
        self.failed |= other.failed

    def sorted(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found)]
