"""What rendering a pack gives."""

from __future__ import annotations

from pathlib import Path
from typing import TypeAlias

from barkrules.knowledge.model import Model

File: TypeAlias = tuple[Path, bytes]


class Tabletop(Model):
    """The files for Tabletop Simulator."""

    saved_object: Path
    """JSON with a deck for each kind of card, and the board."""
    sheets: dict[str, tuple[Path, ...]]
    """By kind, the pictures of its faces."""
    backs: dict[str, Path]
    """By kind."""
    board: Path
    without_font: str
    """The characters that no font on this computer has. Each is drawn as a box."""


class Rendered(Model):
    """What `render_pack` wrote."""

    cards: dict[str, Path]
    """By card id."""
    backs: dict[str, Path]
    """By kind."""
    board: Path | None
    sheets: dict[str, tuple[Path, ...]]
    """By paper: `a4` and `letter`."""
    back_sheets: dict[str, tuple[Path, ...]]
    """By paper, the other side of each sheet."""
    pages: dict[str, Path]
    """By paper, a web page that prints all its sheets."""
    two_sided_pages: dict[str, Path]
    """By paper, a web page that prints each sheet and then its other side."""
    shortened: tuple[str, ...]
    """The ids of the cards whose words did not all fit, even in the smallest type."""
    tabletop: Tabletop | None
    """None unless it was asked for."""
