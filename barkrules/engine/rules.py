"""A compiled ruleset: everything that games share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import STARS

if TYPE_CHECKING:
    from barkrules.diagnostics import Span
    from barkrules.engine.board import Board, Space
    from barkrules.engine.cards import Action, Card, Compiled, Offer, Value
    from barkrules.engine.choices import Choice
    from barkrules.engine.options import Option
    from barkrules.engine.paths import Reach, Streets
    from barkrules.engine.tables import Live
    from barkrules.engine.variables import Deck, Pile, Variable

_ROUND_HOOKS = NUMBERS["round.start"], NUMBERS["round.end"]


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

    __slots__ = ("key", "names", "pauses", "rule", "run", "span")

    def __init__(
        self, key: str, rule: str | None, span: Span, names: tuple[str, ...], pauses: int
    ) -> None:
        self.key = key
        self.span = span
        self.rule = rule
        """None for a def."""
        self.names = names
        self.pauses = pauses
        self.run: Compiled


class Round:
    """What the standing rules' `rounds` come to in one round."""

    __slots__ = ("entry", "era", "has_end", "is_new_era", "sort", "turns_stars")

    entry: tuple[Any, ...]
    """The line of the log that begins it."""
    sort: int
    """A number that is the same wherever the timetable is."""
    has_end: bool
    """Whether the timetable may hear it end."""
    era: int
    """A number that is the same wherever the lasting rules are."""
    is_new_era: bool
    turns_stars: bool
    """Whether rules that wait for stars come into force or go out of it."""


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
    step_inputs: Mapping[Compiled, Compiled | bool]
    """What a step rule needs of the game: True if nothing, False if it mixes it with the step."""
    offers: Mapping[str, Offer]
    """By the id of their option."""
    rare_local_offers: tuple[tuple[str, Offer], ...]
    """With their phases: the neighborhood offers that are not in a `Neighborhood.shop`."""
    namespace: dict[str, Any]
    origins: Mapping[int, Origin]
    # Bounded caches. Racing threads only ever store equal entries, so they need no lock.
    tables: dict[object, Live] = field(default_factory=dict)
    tables_built: int = 0
    streets: dict[object, Streets] = field(default_factory=dict)
    reaches: dict[object, dict[int, Reach]] = field(default_factory=dict)
    streets_load: int = 0
    has_forgotten: bool = False
    options: dict[object, Option] = field(default_factory=dict)

    # The rest follows from the above, and saves play from working it out.
    initial_values: list[Value] = field(init=False)
    live_variables: tuple[Variable, ...] = field(init=False)
    table_variables: tuple[Variable, ...] = field(init=False)
    held_variables: tuple[Variable, ...] = field(init=False)
    card_variables: tuple[Variable, ...] = field(init=False)
    scoring: tuple[tuple[Card, ...], ...] = field(init=False)
    """By the number of players, the standing rules that score for each of them."""
    unlocked: tuple[tuple[Card, ...], ...] = field(init=False)
    """By a walker's stars, the standing rules that have waited for them."""
    recount_work: int = field(init=False)
    """What looking through the live variables and the unlocked rules counts as."""
    has_effects: bool = field(init=False)
    timetable: tuple[Card, ...] = field(init=False)
    """The standing rules that only hear rounds start or end. They stay out of walkers' tables."""
    lasting: tuple[Card, ...] = field(init=False)
    """The other standing rules, but for those that wait for stars."""
    calendar: tuple[Round, ...] = field(init=False)
    """By number."""

    def __post_init__(self) -> None:
        variables, standing = self.variables, self.standing
        self.initial_values = [{} if each.per else each.default for each in variables]
        self.live_variables = live = tuple(each for each in variables if each.live)
        self.table_variables = tuple(each for each in live if not each.per)
        self.held_variables = tuple(each for each in live if each.per)
        self.card_variables = tuple(
            each for each in variables if each.on_cards and each.form != "pile"
        )
        scoring = [card for card in standing if card.scores and not card.traits["stars"]]
        self.scoring = tuple(
            tuple(card for card in scoring if suits_table(card, players))
            for players in range(limits.PLAYERS + 1)
        )
        self.has_effects = any(card.kind == "effect" for card in self.cards.values())
        self.unlocked = tuple(
            tuple(card for card in standing if 0 < card.traits["stars"] <= stars)
            for stars in range(STARS + 1)
        )
        self.recount_work = (len(live) + len(self.unlocked[STARS])) // 16 * 8
        ruling = [card for card in standing if card.has_live_rules]
        self.timetable = tuple(filter(_is_timetable, ruling))
        others = [card for card in ruling if not _is_timetable(card)]
        self.lasting = tuple(card for card in others if not card.traits["stars"])
        starred = [card for card in others if card.traits["stars"]]
        self.calendar = _calendar(self.timetable, self.lasting, starred)


def suits_table(rule: Card, players: int) -> bool:
    return not rule.traits["players"] or players in rule.traits["players"]


def _is_timetable(card: Card) -> bool:
    is_personal = card.rules or card.offers or card.traits["stars"]
    return not is_personal and all(rule.hook in _ROUND_HOOKS for rule in card.shared_rules)


def _calendar(
    timetable: Sequence[Card], lasting: Sequence[Card], starred: Sequence[Card]
) -> tuple[Round, ...]:
    sorts, eras, star_eras = map(_alike_rounds, (timetable, lasting, starred))
    ends = {
        number
        for card in timetable
        if any(rule.hook == NUMBERS["round.end"] for rule in card.shared_rules)
        for number in card.traits["rounds"] or range(limits.ROUNDS + 1)
    }
    rounds = tuple(Round() for _ in sorts)
    for number, each in enumerate(rounds):
        each.entry = "round", None, None, number
        each.sort, each.era, each.has_end = sorts[number], eras[number], number in ends
        each.is_new_era = eras[number] != eras[number - 1]
        each.turns_stars = star_eras[number] != star_eras[number - 1]
    return rounds


def _alike_rounds(rules: Iterable[Card]) -> tuple[int, ...]:
    timed = {frozenset(rule.traits["rounds"]) for rule in rules}
    numbers: dict[tuple[bool, ...], int] = {}
    return tuple(
        numbers.setdefault(tuple([round_ in rounds for rounds in timed]), len(numbers))
        for round_ in range(limits.ROUNDS + 1)
    )
