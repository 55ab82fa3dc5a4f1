"""A compiled ruleset: everything that games share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from barkrules.diagnostics import Span
    from barkrules.engine.board import Board, Space
    from barkrules.engine.cards import Action, Card, Compiled, Offer, Value
    from barkrules.engine.choices import Choice
    from barkrules.engine.live import Live
    from barkrules.engine.options import Option
    from barkrules.engine.paths import Streets
    from barkrules.engine.variables import Deck, Pile, Variable


@dataclass(slots=True, frozen=True)
class Hook:
    name: str
    start: Compiled | None
    """Gives a value or permission as it is before any rule, from game, walker and arguments."""
    bounds: tuple[int, int] | None
    about: int | None
    """Which argument is the card whose own rules join in."""


class Setting(NamedTuple):
    variable: Variable
    valid: tuple[Value, ...] | range


class Block:
    """Card text that can pause. A frame of it holds the statement's number and its locals."""

    __slots__ = ("key", "names", "pauses", "rule", "run")

    def __init__(self, key: str, rule: str | None, names: tuple[str, ...], pauses: int) -> None:
        self.key = key
        self.rule = rule
        """None for a def."""
        self.names = names
        self.pauses = pauses
        self.run: Compiled


class Origin(NamedTuple):
    """The card text behind a line of generated code."""

    span: Span
    rule: str | None


@dataclass(slots=True, repr=False, eq=False)
class Rules:
    hooks: tuple[Hook, ...]
    cards: Mapping[str, Card]
    standing: tuple[Card, ...]
    board: Board
    off_board: Space
    variables: tuple[Variable, ...]
    settings: Mapping[str, Setting]
    decks: tuple[Deck, ...]
    market: Pile
    event_slot: Pile
    goals: Variable
    pick_up: Action
    drop_off: Action
    blocks: Mapping[str, Block]
    choices: Mapping[str, Choice]
    step_inputs: Mapping[Compiled, Compiled | None]
    """For a step rule, what it needs of the game; None if it mixes the step with the game."""
    offers: Mapping[str, Offer]
    """By the id of their option."""
    rare_local_offers: tuple[tuple[str, Offer], ...]
    """With their phases: the neighborhood offers that are not in a `Neighborhood.shop`."""
    namespace: dict[str, Any]
    origins: Mapping[int, Origin]
    live_variables: tuple[Variable, ...] = field(init=False)
    table_variables: tuple[Variable, ...] = field(init=False)
    held_variables: tuple[Variable, ...] = field(init=False)
    card_variables: tuple[Variable, ...] = field(init=False)
    turning_rounds: frozenset[int] = field(init=False)
    """The rounds in which a rule that waits for stars begins or stops being live."""
    has_card_piles: bool = field(init=False)
    """Whether a pile can lie on a card that may be hidden."""
    market_index: int = field(init=False)
    unlocked: tuple[Card, ...] = field(init=False)
    """The standing rules that wait for a walker's stars."""
    scoring: tuple[Card, ...] = field(init=False)
    initial_values: list[Value] = field(init=False)

    # Bounded caches. Racing threads only ever store equal entries, so they need no lock.
    tables: dict[object, Live] = field(default_factory=dict)
    tables_built: int = 0
    streets: dict[object, Streets] = field(default_factory=dict)
    streets_load: int = 0
    options: dict[object, Option] = field(default_factory=dict)

    def __post_init__(self) -> None:
        assert self.market.variable is not None
        self.turning_rounds = frozenset(
            round_ + later
            for card in self.standing
            if card.traits["stars"]
            for round_ in card.traits["rounds"]
            for later in (0, 1)
        )
        hidden = {each.type.name for each in self.variables if each.secret}
        self.has_card_piles = any(
            each.form == "pile"
            and each.on_cards
            and (each.per == "card" or {each.per, "card"} & hidden)
            for each in self.variables
        )
        self.market_index = self.market.variable.index
        self.scoring = tuple(
            card for card in self.standing if card.scores and not card.traits["stars"]
        )
        self.unlocked = tuple(card for card in self.standing if card.traits["stars"])
        self.live_variables = live = tuple(each for each in self.variables if each.live)
        self.table_variables = tuple(variable for variable in live if not variable.per)
        self.held_variables = tuple(variable for variable in live if variable.per)
        self.card_variables = tuple(
            variable for variable in self.variables if variable.on_cards and variable.form != "pile"
        )
        self.initial_values = [{} if each.per else each.default for each in self.variables]
