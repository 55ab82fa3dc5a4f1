"""What a ruleset's packs declare. All of it is public, and none of it changes in play."""

from __future__ import annotations

from typing import Literal

from barkrules.knowledge.model import ById, Model, Pictured, Value, Words


class PackInfo(Model):
    """A loaded pack."""

    id: str
    name: Words
    version: str
    digest: str
    """Changes with the pack's meaning, but not with its comments or layout."""
    needs: tuple[str, ...]


class PetInfo(Model):
    """One animal on a dog card. A card's only pet has the card's own id."""

    id: str
    name: Words
    size: str
    likes: str
    """The id of its favorite activity."""
    avoids: tuple[str, ...]
    solo: bool


class FieldInfo(Model):
    """A field that a pack has given a kind, as one card prints it."""

    id: str
    """Its name in the card's `fields`."""
    label: Words
    text: Words
    """Empty for a flag that is set: its label says all."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.text else str(self.label)


class CardInfo(Pictured):
    """A card of any kind. Each offer, and each `lasting` effect, is a card too."""

    id: str
    kind: str
    """A built-in kind such as `event`, or a pack's own such as `base:review`."""
    pack: str
    name: Words
    text: Words
    art: str | None
    """The path of its picture, which `Ruleset.art` gives."""
    fields: ById[Value]
    """Printed fields. One that a pack has added with `extend kind` is named `pack:field`."""
    printed: tuple[FieldInfo, ...]
    """The packs' own fields in words, but for those that are empty or false."""
    pets: tuple[PetInfo, ...]
    rules: tuple[str, ...]
    """Its rules and offers as card text, with those that other packs have added."""
    offers: tuple[str, ...]
    """The ids of the actions that it offers."""
    design: str
    """The id of the first of its copies."""
    deck: str | None
    """The deck that deals it."""
    in_play: bool
    """False if a pack has removed it."""


class DogInfo(CardInfo):
    """A dog card."""

    home: str
    speed: int
    length: int
    pay: int
    foster: bool


class DieInfo(CardInfo):
    """A die."""

    faces: tuple[str, ...]


class ActionInfo(CardInfo):
    """An `action` card, or an `offer` on another card."""

    during: tuple[str, ...]
    costs: ById[int]
    """Actions, tips, treats and coffee, as printed."""
    once: str | None
    """`turn`, `round`, `game`, or the moment that renews it; None if it can be taken freely."""


class NeighborhoodInfo(CardInfo):
    """A group of spaces."""

    side: str | None
    park: bool
    spaces: tuple[str, ...]
    actions: tuple[str, ...]
    """The ids of the actions whose icons it shows."""


class SpaceInfo(Model):
    """A space of the board."""

    id: str
    column: int
    """From 0, in the west."""
    row: int
    """From 0, in the north."""
    neighborhood: str
    park: bool
    train: bool
    neighbors: tuple[str, ...]
    """The spaces one plain step away."""


class LinkInfo(Model):
    """A way between two spaces that the grid does not give."""

    id: str
    """The id of its card."""
    name: Words
    ends: tuple[str, str]
    open: bool
    """False if it can be used only where a card allows it."""


class BoardInfo(Pictured):
    """The board that is played on."""

    id: str
    name: Words
    columns: int
    rows: int
    spaces: ById[SpaceInfo]
    """In reading order."""
    walls: tuple[tuple[str, str], ...]
    """The two spaces that each wall parts, the western or northern one first."""
    links: tuple[LinkInfo, ...]
    neighborhoods: ById[NeighborhoodInfo]


class VariableInfo(Model):
    """A `var` or `pile`."""

    id: str
    label: Words
    text: Words
    type: str
    """`int`, `bool`, `text`, `walker`, `walk`, `pet`, `space`, `card`, a kind or an enum."""
    shape: Literal["one", "optional", "list", "pile"]
    per: str | None
    """The type of its owners; None if the game has one."""
    default: Value
    live: bool
    secret: bool
    quiet: bool
    """Whether it is bookkeeping, which the log and `Ruleset.notes` leave out."""


class SettingInfo(Model):
    """Something that `new_game` can be told. A number has bounds; any other has `values`."""

    id: str
    name: str
    """The id without its pack. `new_game` takes either."""
    label: Words
    text: Words
    default: bool | int | str
    values: tuple[bool | str, ...]
    min: int | None
    max: int | None


class DeckInfo(Model):
    """A deck."""

    id: str
    label: Words
    text: Words
    kind: str
    cards: tuple[str, ...]
    """Every card that it can hold, by id. A game's rules may leave some out."""
    secret: bool
    """Whether its discards lie face down."""
