"""All that one seat may know of a game. In a row of cards, None is a card that it may not see."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator

from barkrules.knowledge.model import (
    ById,
    FrozenDict,
    Model,
    OptionField,
    Pictured,
    TextField,
    Value,
    Words,
)
from barkrules.text import Text

Phase: TypeAlias = Literal["roll", "move", "action", "track"]


_Lines: TypeAlias = Annotated[Mapping[Words, int], AfterValidator(FrozenDict)]


class Score(Model):
    """One walker's dollars."""

    seat: int
    total: int
    lines: _Lines
    """Dollars by the name of the card that gives them."""


class Contender(Model):
    """A card that plays against the walkers, as in a solo game."""

    card: str
    name: Words
    total: int
    lines: _Lines
    """Dollars by the label of the `competing` variable that counts them."""
    won: bool
    """Whether the game is over, no seat has won, and nobody has more."""


class PetView(Model):
    """The tokens on one walked animal."""

    id: str
    pooped: bool
    photographed: bool
    happy: bool
    treated: bool


class WalkView(Model):
    """One dog card's time on a leash."""

    number: int
    dog: str
    seat: int
    """Whose walk it is, or was last."""
    slot: int
    """Which of that walker's leashes it is on, from 1."""
    age: int
    """How often its token has moved. It is ready at `length`, and late at `late_at`."""
    length: int
    late_at: int
    ready: bool
    late: bool
    turns_left: int | None
    """For a ready dog that is not late, in how many more turns it can go home on time."""
    started: int
    """The round of its pick-up; 0 in set-up."""
    ended: int | None
    pay: int
    """What it paid; 0 before the drop-off."""
    pets: tuple[PetView, ...]


class EffectView(Model):
    """A `lasting` effect on a walker."""

    card: str | None
    """None, like the rest, if it comes from a secret card."""
    unit: str | None
    """`turn`, `round` or `game`; `next turn` or `next round` while it waits to begin."""
    left: int | None
    """How many turns or rounds remain."""


class WalkerView(Model):
    """One player's pawn, supplies and cards."""

    seat: int
    name: Words
    space: str | None
    """None until set-up has placed the walker."""
    tips: int
    treats: int
    coffee: int
    """Sips; a cup holds two."""
    stars: int
    walks: tuple[WalkView, ...]
    finished: tuple[WalkView, ...]
    goals: tuple[str | None, ...]
    """In any row of cards, None is one that this seat may not see."""
    effects: tuple[EffectView, ...]
    used: tuple[str, ...]
    """The cards whose once-a-game offer the walker has taken."""


class DeckView(Model):
    """A deck and its discards."""

    size: int
    """Cards left to draw, `top` and `bottom` included."""
    top: tuple[str | None, ...]
    """Cards that someone has peeked at or put back on top, the next one first."""
    bottom: tuple[str | None, ...]
    discards: tuple[str | None, ...]


class VariableView(Model):
    """What one of a pack's variables or piles holds for one owner."""

    id: str
    """Its key in `Ruleset.variables`, which gives its type and the type of its owners."""
    label: Words
    owner: int | str | None
    """A seat, a walk's number, or the id of a card, pet or space; None for the game's own."""
    value: Value
    hidden: bool
    """Whether the value is a secret, and so None."""


class View(Pictured):
    """All that one seat may know of a game."""

    seat: int | None
    """Whose view this is; None for a spectator."""
    revision: int
    log_length: int
    """How many entries the log has. An undo shortens it."""
    round: int
    """0 in set-up."""
    last_round: int
    over: bool
    first: int
    """The seat that goes first in each round."""
    turn: int | None
    """Whose turn it is; None in set-up and between turns."""
    phase: Phase | None
    decider: int | None
    """Who decides now; None when chance does, and when the game is over."""
    prompt: TextField | None
    """What is being decided, if this seat decides."""
    options: tuple[OptionField, ...]
    """Empty unless this seat decides."""
    asker: str | None
    """The card whose question is being decided."""
    face: str | None
    """The face of the die that counts in this turn."""
    arrow: str | None
    """Where it points, such as `west_then_north`."""
    actions_left: int
    """For the walker whose turn it is."""
    granted: tuple[tuple[str, ...], ...]
    """That walker's extra actions of some sorts only: for each, the actions that it is good for."""
    market: tuple[str, ...]
    """The dogs that can be picked up, from the left."""
    event: str | None
    decks: ById[DeckView]
    walkers: tuple[WalkerView, ...]
    loose: tuple[WalkView, ...]
    """The walks that a card has set aside. They are on no leash."""
    variables: tuple[VariableView, ...]
    """One for the game or for each walker; for other owners, only where it is not the default."""
    settings: ById[bool | int | str]
    scores: tuple[Score, ...]
    """Empty until the game is over."""
    winners: tuple[int, ...]
    contenders: tuple[Contender, ...]
    """Empty until the game is over, like `scores`."""

    @property
    def winner_names(self) -> tuple[Text, ...]:
        """Who won, whether walkers or contenders."""
        walkers = (self.walkers[seat].name for seat in self.winners)
        return (*walkers, *(contender.name for contender in self.contenders if contender.won))

    @property
    def walks(self) -> tuple[WalkView, ...]:
        """Every walk, whether on a leash, finished or set aside."""
        led = (walk for each in self.walkers for walk in (*each.walks, *each.finished))
        return (*led, *self.loose)

    def variable(self, id: str, owner: int | str | None = None) -> VariableView | None:
        """One of `variables`, if it is there."""
        return next((each for each in self.variables if (each.id, each.owner) == (id, owner)), None)
