"""All that the games of one ruleset share: its cards and board, compiled, and its caches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from barkrules.diagnostics import Span
from barkrules.runtime.board import Board, Space
from barkrules.runtime.cards import Action, Card, Choice, Compiled, Offer, Rule, Value
from barkrules.runtime.options import Option, Text
from barkrules.runtime.paths import MoveCache
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.rule_index import RuleIndex, idle_index
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import STARS

if TYPE_CHECKING:
    from barkrules.runtime.dispatch import Hook

_ROUND_HOOKS: Final = NUMBERS["round.start"], NUMBERS["round.end"]


class Setting(NamedTuple):
    variable: Variable
    valid: Any
    """A tuple of its values, or a range."""


class Origin(NamedTuple):
    """The card text behind a line of generated code."""

    span: Span
    rule: str | None


class Block:
    """Card text that can pause. A frame of it holds the statement's number and its locals."""

    run: Compiled

    def __init__(
        self, key: str, rule: str | None, span: Span, names: tuple[str, ...], pauses: int
    ) -> None:
        self.key = key
        self.span = span
        self.rule = rule
        """None for a def."""
        self.names = names
        self.pauses = pauses
        self.prompts: dict[int, Text] = {}
        """What it asks, by the number of the statement."""
        self.open_answers: set[int] = set()
        """The statements whose answers the log tells everyone."""
        self.final_answers: set[int] = set()
        """Those that may be a bluff. What follows them must not show in whether undo is open."""


class Round:
    """What the standing rules' `rounds` come to in one round."""

    def __init__(self, sort: int, era: int, is_new_era: bool, turns_stars: bool) -> None:
        self.sort = sort
        """A number that is the same wherever the timetable is."""
        self.era = era
        """A number that is the same wherever the all-day rules are."""
        self.is_new_era = is_new_era
        self.turns_stars = turns_stars
        """Whether rules that wait for stars come into force or go out of it."""


class Box:
    # The linker fills these in.
    cards: dict[str, Card]
    hooks: dict[str, Hook[Value]]
    board: Board
    off_board: Space
    settings: dict[str, Setting]
    decks: tuple[Deck, ...]
    market: Pile
    event_slot: Pile
    goals: Variable
    pick_up: Action
    drop_off: Action
    blocks: dict[str, Block]
    choices: dict[str, Choice]
    step_inputs: dict[Compiled, Compiled | None]
    """What each rule on the manner of a Move needs of the game; None if it is mixed with steps."""
    offers: dict[str, Offer]
    """By the id of their option."""
    rare_local_offers: tuple[tuple[str, Offer], ...]
    """With their phases: the neighborhood offers that are not in a `Neighborhood.shop`."""
    local_offers: tuple[Offer, ...]
    pet_size: Value
    """The hook on which cards change a pet's size, if any does."""
    models: Variable | None
    """Whose rules each card has borrowed; None if no card can."""
    moves_are_heard: bool
    """Whether any card has a rule on cards that come or go."""
    steps_are_numbered: bool
    spaces_are_shared: bool
    """Whether any card can bring two walkers onto one space."""
    has_copies: bool
    has_last_scores: bool
    has_wide_scores: bool
    """Whether any card has a `score always` or a `score anyone`."""
    cover_rules: tuple[tuple[Rule, Card], ...]
    """They run for every walker, each just before a trigger of a card that can be hidden."""
    must_stop: Compiled | None
    """Whether a phase with nothing to choose stops all the same, as there might have been."""
    compile: Callable[[Any], Compiled]
    """Gives the function for one more checked routine."""
    namespace: dict[str, Any]
    origins: dict[str, dict[int, Origin]]
    """By the name of a piece of generated code, and a line of it."""
    outside_packs: frozenset[str]
    """Those that are not bundled."""

    def __init__(
        self, standing: tuple[Card, ...], variables: tuple[Variable, ...], slots: int
    ) -> None:
        self.shortcuts = has_shortcuts()
        self.variables = variables
        self.initial_values: list[Value] = [{} if each.per else each.default for each in variables]
        self.table_variables = tuple([each for each in variables if each.live and not each.per])
        self.held_variables = tuple([each for each in variables if each.live and each.per])
        self.card_variables = tuple(
            [each for each in variables if each.on_cards or each.per == "pet"]
        )
        self.orders: list[list[tuple[int, ...]]] = [
            [(*range(first, players), *range(first)) for first in range(players)]
            for players in range(limits.PLAYERS + 1)
        ]
        """The usual order of the seats, by the number of players and the first seat."""
        self.dealt_kinds = frozenset(
            [each.type.name for each in variables if each.secret and _is_pile_of_own_kind(each)]
        )
        """Nobody sees which cards of these are in the box, for the others may lie face down."""
        scoring = [each for each in standing if each.scores and not _stars(each)]
        self.scoring = [
            tuple([each for each in scoring if suits_players(each, players)])
            for players in range(limits.PLAYERS + 1)
        ]
        """The standing rules that score, by the number of players."""
        self.unlocked = tuple(
            [
                tuple([card for card in standing if 0 < _stars(card) <= stars])
                for stars in range(STARS + 1)
            ]
        )
        """By a walker's stars, the standing rules that have waited for them."""
        ruling = [card for card in standing if card.has_live_rules and not _stars(card)]
        timed = {card for card in ruling if self.shortcuts and _only_hears_rounds(card)}
        self.timetable = tuple([card for card in ruling if card in timed])
        """These stay out of walkers' indexes, which can then outlast the round."""
        self.all_day = tuple([card for card in ruling if card not in timed])
        self.calendar = self._calendar()

        # Bounded caches. Racing threads only ever store equal entries, so they need no lock.
        self.no_rules = RuleIndex([()] * slots) if self.shortcuts else idle_index(slots)
        self.indexes: dict[object, RuleIndex] = {}
        self.room_for_indexes = self.most_indexes = 8192
        self.loans: dict[tuple[Card, Card], Card] = {}
        self.moves = MoveCache()
        self.outcomes: dict[object, Option] = {}

    def _calendar(self) -> tuple[Round, ...]:
        sorts, eras = _alike_rounds(self.timetable), _alike_rounds(self.all_day)
        stars = _alike_rounds(self.unlocked[STARS])
        return tuple(
            [
                Round(
                    sorts[number],
                    eras[number],
                    eras[number] != eras[number - 1],
                    stars[number] != stars[number - 1] or not self.shortcuts,
                )
                for number in range(limits.ROUNDS + 1)
            ]
        )

    def offer_by(self, card: Card, offer: Offer) -> Offer:
        """Another card's offer, as a card that has borrowed it makes it."""
        option = offer.option._replace(id=f"take:{card.id}/{offer.action.id}")
        return self.offers.setdefault(option.id, Offer(offer.action, card, option, offer.rule))

    def has_room_for_index(self, size: int) -> bool:
        """Whether to remember one more index. All are forgotten once there are too many."""
        self.room_for_indexes -= 1 + size // 32
        if self.room_for_indexes < 0:
            self.room_for_indexes = self.most_indexes
            # Games hold on to their standing rules, and so would to all that follow from them.
            for standing in list(self.indexes.values()):
                standing.following.clear()
                standing.hands.clear()
            self.indexes.clear()
            self.loans.clear()
        return self.shortcuts


def has_shortcuts() -> bool:
    """Without them, for tests, every hook is asked and nothing is remembered."""
    return not os.environ.get("BARKRULES_NO_SHORTCUTS")


def _is_pile_of_own_kind(variable: Variable) -> bool:
    return variable.form == "pile" and ":" in variable.type.name


def _stars(rule: Card) -> int:
    stars: int = rule.traits["stars"]
    return stars


def suits_players(rule: Card, players: int) -> bool:
    counts: tuple[int, ...] = rule.traits["players"]
    return players >= rule.min_players and (not counts or players in counts)


def _only_hears_rounds(card: Card) -> bool:
    is_personal = bool(card.rules or card.offers)
    return not is_personal and all(rule.hook in _ROUND_HOOKS for rule in card.shared_rules)


def _alike_rounds(rules: Iterable[Card]) -> Sequence[int]:
    """For each round, a number that is the same wherever the same rules are in force."""
    timed = {frozenset(rule.traits["rounds"]) for rule in rules}
    numbers: dict[tuple[bool, ...], int] = {}
    return [
        numbers.setdefault(tuple([round_ in rounds for rounds in timed]), len(numbers))
        for round_ in range(limits.ROUNDS + 1)
    ]
