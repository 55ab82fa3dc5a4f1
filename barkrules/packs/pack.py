"""A pack that has been read, and not yet checked."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from barkrules.diagnostics import Span
from barkrules.packs.art import ArtFields, without_art
from barkrules.packs.digest import digest
from barkrules.packs.json_pack.records import Contents
from barkrules.syntax.tree import Card, Declaration, Word


@dataclass
class Pack:
    """`declarations` leaves out its `pack` header."""

    id: str
    name: str
    version: str
    needs: tuple[Word, ...]
    span: Span
    declarations: tuple[Declaration, ...]
    essence: Card
    """What its header means, however that was written."""
    bundled: bool
    damaged: frozenset[str]
    """Ids of declarations lost to a syntax error, so that their uses raise no second error."""
    art: ArtFields = field(default_factory=dict)
    sheets: tuple[Word, ...] = ()
    """The paths that its header lists."""
    rows: Contents = field(default_factory=Contents)
    """What those sheets say, with their notes. `declarations` has their cards too."""

    @cached_property
    def digest(self) -> str:
        """Worked out on demand, since checking has no use for it."""
        return digest([self.essence, *without_art(self.declarations, self.art)])
