"""A finding as callers get it. It stands apart so that clean packs are read without pydantic."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Diagnostic(BaseModel):
    """One mistake or warning in a pack."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    code: str
    severity: Literal["error", "warning"]
    message: str
    path: str
    line: int
    """From 1, as columns are."""
    column: int
    end_column: int
    suggestion: str | None = None
    """Text that would mend the mistake if it stood from `column` to `end_column`."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.severity} {self.code}: {self.message}"
