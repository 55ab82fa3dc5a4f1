"""A pack that has been read, and not yet checked."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from barkrules.diagnostics import Span
from barkrules.packs.art import ArtFields, without_art
from barkrules.packs.digest import digest
from barkrules.packs.json_pack.records import Contents
from barkrules.packs.wording import Wording
from barkrules.syntax.tree import Card, Declaration, Field, Word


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

    @cached_property
    def rules_digest(self) -> str:
        """Like `digest`, and blind to the version and to all wording as well."""
        needs = (m for m in self.essence.body if isinstance(m, Field) and m.name.text == "needs")
        header = replace(self.essence, name=None, body=tuple(needs))
        rules = map(Wording(self.declarations).strip, without_art(self.declarations, self.art))
        return digest([header, *filter(None, rules)])
