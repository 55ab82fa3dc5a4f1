"""The decks, the market and the variables in a view. The last ones are kept."""

from __future__ import annotations

from operator import attrgetter
from typing import Final

from barkrules.checker.program import Term
from barkrules.knowledge.assembly import Assembler, Kept
from barkrules.knowledge.model import FrozenDict
from barkrules.knowledge.plain import ids_of, plain
from barkrules.knowledge.secrets import Secrets
from barkrules.knowledge.sight import UNTOLD, Sight, is_veiled
from barkrules.knowledge.view import DeckView, VariableView
from barkrules.rulebook.pieces.decks import HOLDS, holds
from barkrules.rulebook.pieces.events import current_event
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.places import Deck, Variable
from barkrules.runtime.state import State
from barkrules.vocabulary.primitives import Effects

_DECK: Final = Assembler(DeckView)
_VARIABLE: Final = Assembler(VariableView)
_OWNER: Final = attrgetter("owner")


class Table:
    """What all seats see alike, with all that it was made from."""

    def __init__(
        self,
        g: State,
        held: list[frozenset[Card]],
        parts: list[tuple[VariableView, ...] | None],
        settings: dict[str, Value],
        known: dict[Card, int],
    ) -> None:
        self.players = g.players
        self.values = g.variables.copy()
        self._where = g.where.copy()
        self.known = known
        self._held = held
        self.market = ids_of(cards_in(g, g.box.market))
        event = current_event(g)
        self.event = None if event is None else event.id
        self.unplaced = [len(cards) - len(cards.intersection(g.where)) for cards in held]
        """For each deck, how many cards lie in it in no order yet."""
        self.parts = parts
        """The views of each variable; None if seats see it differently. Tables may share it."""
        self.settings = settings

    def fits(self, g: State, held: list[frozenset[Card]]) -> bool:
        return (
            self._held is held
            and self.players == g.players
            and self.values == g.variables
            and self.known == g.known
            and self._where == g.where
        )

    def has_deck_of(self, other: Table, deck: Deck, number: int) -> bool:
        return (
            self.unplaced[number] == other.unplaced[number]
            and self.values[deck.top.index] is other.values[deck.top.index]
            and self.values[deck.bottom.index] is other.values[deck.bottom.index]
            and self.values[deck.discards.index] is other.values[deck.discards.index]
        )


class SeatTable:
    """A table as one seat sees it."""

    def __init__(
        self,
        table: Table,
        decks: dict[str, DeckView],
        variables: tuple[VariableView, ...],
        goals: list[tuple[str | None, ...]],
    ) -> None:
        self.table = table
        self.goals = goals
        """Of each walker."""
        self.market = table.market
        self.event = table.event
        self.settings = table.settings
        self.decks = decks
        self.variables = variables


class TableViews:
    def __init__(self, box: Box, secrets: Secrets) -> None:
        self._keeps = box.shortcuts
        terms = [
            term
            for source in secrets.dependencies.behind("deck.holds")
            if not isinstance(source, str)
            for term in source.terms()
            if Effects.READS in term.effects and term.op != "formula"
        ]
        self._decks_follow_rounds = any(term.applies("round") for term in terms)
        read = {term.data.id for term in terms if term.op == "variable" and not term.data.per}
        self._deck_inputs = (
            [each.index for each in box.variables if each.id in read]
            if all(map(_is_part_of_deck_key, terms))
            else None
        )
        self._variables = [
            each for each in box.variables if each.form in ("var", "pile") and each.is_listed
        ]
        self._settings = {id_: each.variable.index for id_, each in box.settings.items()}
        self._held: Kept[list[frozenset[Card]]] = Kept(box.shortcuts)
        self._rows: Kept[VariableView] = Kept(box.shortcuts)
        self._last: Table | None = None
        self._last_by_eye: dict[int, SeatTable] = {}

    def of(self, g: State, known: State, sight: Sight) -> SeatTable:
        """`known` is the game that card text may be run on."""
        held, table = self._held_cards(known), self._last
        if table is None or not table.fits(g, held):
            table = self._table(g, held, table if table and table.players == g.players else None)
            if self._keeps:
                self._last = table
        shown = self._last_by_eye.get(sight.eye)
        if shown is None or shown.table is not table:
            is_alike = shown is not None and shown.table.known is table.known
            shown = self._for_seat(g, sight, table, shown if is_alike else None)
            if self._keeps:
                self._last_by_eye[sight.eye] = shown
        return shown

    def _table(self, g: State, held: list[frozenset[Card]], last: Table | None) -> Table:
        settings = {id_: g.variables[index] for id_, index in self._settings.items()}
        return Table(
            g,
            held,
            self._parts(g, last),
            last.settings
            if last is not None and last.settings == settings
            else FrozenDict(settings),
            last.known if last is not None and last.known == g.known else g.known.copy(),
        )

    def _parts(self, g: State, last: Table | None) -> list[tuple[VariableView, ...] | None]:
        parts: list[tuple[VariableView, ...] | None] = []
        is_new = False
        for place, variable in enumerate(self._variables):
            value = g.variables[variable.index]
            # Stored values never change, so the very same one looks the same again.
            if last is not None and last.values[variable.index] is value:
                parts.append(last.parts[place])
            else:
                differs, is_new = _differs_by_seat(variable, value), True
                parts.append(None if differs else self._rows_of(g, variable, value))
        return parts if last is None or is_new else last.parts

    def _for_seat(self, g: State, sight: Sight, table: Table, last: SeatTable | None) -> SeatTable:
        """`last` is from a table in which the same seats knew the same hidden cards."""
        decks: dict[str, DeckView] = {}
        for number, deck in enumerate(g.box.decks):
            if last is not None and table.has_deck_of(last.table, deck, number):
                decks[deck.id] = last.decks[deck.id]
            else:
                decks[deck.id] = self._deck(g, sight, deck, table.unplaced[number])
        hands = table.values[g.box.goals.index]
        if last is not None and last.table.values[g.box.goals.index] is hands:
            goals = last.goals
        else:
            goals = [ids_of(sight.cards(g, hands.get(w.seat, ()))) for w in g.walkers]
        if last is not None and last.table.parts is table.parts and None not in table.parts:
            return SeatTable(table, FrozenDict(decks), last.variables, goals)
        variables: list[VariableView] = []
        for place, part in enumerate(table.parts):
            if part is None:
                variable = self._variables[place]
                variables.extend(self._rows_of(g, variable, sight.variable(g, variable)))
            else:
                variables.extend(part)
        return SeatTable(table, FrozenDict(decks), tuple(variables), goals)

    def _deck(self, g: State, sight: Sight, deck: Deck, unplaced: int) -> DeckView:
        top, bottom = cards_in(g, deck.top), cards_in(g, deck.bottom)
        discards = cards_in(g, deck.discards)
        seen_top = sight.cards(g, top) if top else ()
        seen_bottom = sight.cards(g, bottom) if bottom else ()
        seen = sight.cards(g, discards) if discards and deck.discards.is_secret else discards
        return _DECK.make(
            {
                "size": unplaced + len(top) + len(bottom),
                "top": ids_of(seen_top),
                "bottom": ids_of(seen_bottom),
                "discards": ids_of(seen),
            }
        )

    def _held_cards(self, g: State) -> list[frozenset[Card]]:
        """For each deck, the cards that the rules leave in this game."""
        key: tuple[object, ...] = ()
        if self._deck_inputs is not None:
            round_ = g.round if self._decks_follow_rounds else 0
            key = g.walkers[0].rules.hooks[HOLDS.number], g.disabled, g.players, g.first, round_
            for index in self._deck_inputs:
                key += (g.variables[index],)
        held = self._held.entries.get(key)
        if held is None:
            held = [
                frozenset([card for card in deck.cards if holds(g, card)]) for deck in g.box.decks
            ]
            if key:
                self._held.keep(key, held, sum(map(len, held)) // 8)
        return held

    def _rows_of(self, g: State, variable: Variable, held: Value) -> tuple[VariableView, ...]:
        if variable.is_many and variable.default:
            # What a list starts with does not count as stored, so nothing else bounds it.
            g.spend(len(variable.default) * g.players)
        if not variable.per:
            return (self._row(variable, None, held),)
        if variable.per == "walker":
            default = variable.default
            rows = [self._row(variable, seat, held.get(seat, default)) for seat in range(g.players)]
        else:
            rows = [self._row(variable, owner, value) for owner, value in held.items()]
            rows.sort(key=_OWNER)
        return tuple(rows)

    def _row(self, variable: Variable, owner: Value, value: Value) -> VariableView:
        key: object = variable, owner, value
        view = self._rows.entries.get(key)
        if view is None:
            view = _VARIABLE.make(
                {
                    "id": variable.id,
                    "label": variable.label,
                    "owner": plain(owner),
                    "value": None if value is UNTOLD else plain(value),
                    "hidden": value is UNTOLD,
                }
            )
            self._rows.keep(key, view, len(value) if type(value) is tuple else 0)
        return view


def _is_part_of_deck_key(term: Term) -> bool:
    if term.op == "variable":
        return not term.data.per
    return term.applies("round") or term.applies("players")


def _differs_by_seat(variable: Variable, held: Value) -> bool:
    """Whether seats may see it differently. An empty pile looks the same to all."""
    if variable.secret and variable.form == "var":
        return True
    return bool(held) and is_veiled(variable)
