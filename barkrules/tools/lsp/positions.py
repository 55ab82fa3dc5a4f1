"""Between our lines and columns and the protocol's, which count from 0 and in code units."""

from __future__ import annotations

from lsprotocol import types
from pygls.workspace import PositionCodec

from barkrules.diagnostics import Span
from barkrules.syntax.lexer import with_plain_line_ends


class Page:
    """A text as the editor holds it. Unlike in pygls's documents, only CR and LF end its lines."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.lines = with_plain_line_ends(text).split("\n")
        self._codec = codec
        self._mark = codec.client_num_units("\ufeff") if text.startswith("\ufeff") else 0

    def _position(self, line: int, column: int) -> types.Position:
        before = self.lines[line - 1][: column - 1] if line <= len(self.lines) else ""
        units = self._codec.client_num_units(before)
        return types.Position(line - 1, units + (self._mark if line == 1 else 0))

    def range(self, span: Span) -> types.Range:
        start = self._position(span.line, span.column)
        return types.Range(start, self._position(span.line, span.end_column))

    def everything(self) -> types.Range:
        end = self._position(len(self.lines), len(self.lines[-1]) + 1)
        return types.Range(types.Position(0, 0), end)

    def place(self, position: types.Position) -> tuple[int, int]:
        """The line and column. What lies past an end stands at that end."""
        if position.line >= len(self.lines):
            return len(self.lines), len(self.lines[-1]) + 1
        text = self.lines[position.line]
        units = max(position.character - (0 if position.line else self._mark), 0)
        within = types.Position(0, min(units, self._codec.client_num_units(text)))
        column = self._codec.position_from_client_units([text], within).character
        return position.line + 1, column + 1
