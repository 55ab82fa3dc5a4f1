"""What `diff_packs` finds."""

from __future__ import annotations

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

Aspect: TypeAlias = Literal["wording", "numbers", "rules"]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Edit(_Model):
    """One part of a card that differs."""

    part: str
    """`name`, a field such as `pay`, a pet's or an offer's such as `salt.size`, or `rule`."""
    change: Aspect
    """`wording` is for players only, and covers art. `numbers` leaves the rules' form as it was."""
    old: str | None
    """As card text. None if it was not there."""
    new: str | None


class Difference(_Model):
    """A card, or another declaration, that was added, removed or changed."""

    id: str
    """As in `Ruleset.cards`, and alike for the rest: `mine:def:gust`, `mine:extend:dog:aku`."""
    kind: str
    """The words that start it, such as `dog`, `var` or `extend dog`."""
    name: str
    change: Aspect
    """The weightiest of its edits. What was added or removed counts as `rules`, unless all that
    it does is reword another pack's card."""
    edits: tuple[Edit, ...] = ()
    """Empty for what was added or removed."""


class PackDiff(_Model):
    """Two versions of a pack, compared. Tests, comments, layout and file names do not count."""

    pack: str
    """The id of the new version."""
    old_version: str
    new_version: str
    header: tuple[Edit, ...]
    """Edits to the pack's `id`, `name`, `text` and `needs`."""
    added: tuple[Difference, ...]
    removed: tuple[Difference, ...]
    changed: tuple[Difference, ...]
    saves_open: bool
    """Whether games saved with the old version open with the new one as they are. If not, they
    need `accept_changes`, and those that no longer fit are refused."""
