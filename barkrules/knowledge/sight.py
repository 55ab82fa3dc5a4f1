"""What one seat knows. Views, the log, explanations, refusals and samples all ask here."""

from __future__ import annotations

from typing import Any, Final

from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Secret, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.state import State
from barkrules.vocabulary import limits

UNTOLD: Final = Secret(0, None)
"""Stands for a variable's value, or a part of a log entry, that the seat does not know."""
_SPECTATOR: Final = 1 << limits.PLAYERS
_PLAIN: Final = frozenset(("move", "roll", "slide", "supply", "token", "take", "ready", "late"))
"""The commonest log entries, in which only the source can be a secret."""


def is_veiled(variable: Variable) -> bool:
    """Whether a seat may not see all of it: it is secret, or lies on cards that can be."""
    return variable.secret or variable.on_cards or variable.per == "pet"


class Sight:
    """It holds nothing of any one game. The seat None is a spectator."""

    def __init__(
        self, box: Box, seat: int | None, effects: frozenset[Card], rules: dict[str, Card]
    ) -> None:
        self.seat = seat
        self.eye = _SPECTATOR if seat is None else 1 << seat
        """The bit that stands for the seat among those who know something."""
        self._effects = effects
        self._rules = rules
        self._veiled = [each for each in box.variables if is_veiled(each)]
        self._has_unmarked_secrets = bool(effects) or any(
            each.on_cards and each.form == "pile" for each in box.variables
        )
        """Whether a part of a log entry can be a secret without being a `Secret`."""

    def knows(self, g: State, card: Card) -> bool:
        return g.knowers(card) & self.eye != 0

    def cards(self, g: State, cards: tuple[Card, ...]) -> tuple[Card | None, ...]:
        """Placed cards, with None for each that the seat may not see."""
        known, eye = g.known, self.eye
        return tuple([card if known.get(card, eye) & eye else None for card in cards])

    def knows_effect(self, card: Card, seat: int | None) -> bool:
        """Whether it may be told which lasting effect a walker is under."""
        return card not in self._effects or (seat is not None and seat == self.seat)

    def knows_owner(self, g: State, variable: Variable, owner: Value) -> bool:
        """Tokens on an unseen card would tell which card it is."""
        card = owner.dog if variable.per == "pet" else owner if variable.on_cards else None
        return card is None or self.knows(g, card)

    def variable(self, g: State, variable: Variable) -> Value:
        """What a veiled variable or pile holds, in its stored form, as far as the seat knows."""
        held = g.variables[variable.index]
        if variable.secret and variable.form == "var":
            # That a secret has left its default is a secret too, so all owners look alike.
            if variable.per != "walker":
                return {} if variable.per else UNTOLD
            return {
                seat: held.get(seat, variable.default) if seat == self.seat else UNTOLD
                for seat in range(g.players)
            }
        if not variable.per:
            return self.cards(g, held)
        return {
            owner: self.cards(g, value) if variable.secret else value
            for owner, value in held.items()
            if self.knows_owner(g, variable, owner)
        }

    def asker(self, g: State) -> Card | None:
        """The card that puts the pending question."""
        card = g.question.source if g.question else None
        if card is None or not self.knows_effect(card, g.seat):
            return None
        return self.cards(g, (card,))[0]

    def minds(self, entries: list[tuple[Any, ...]]) -> list[int]:
        """The places of those that `entry` may change."""
        if self._has_unmarked_secrets:
            return list(range(len(entries)))
        return [
            at
            for at, each in enumerate(entries)
            if each[0] not in _PLAIN or type(each[2]) is Secret
        ]

    def entry(self, entry: tuple[Any, ...]) -> tuple[Any, ...]:
        """A log entry with `UNTOLD` for each part that the seat may not know."""
        key = entry[0]
        if key == "disable" and entry[3] in self._rules:
            # Only a card that somebody holds can go wrong.
            return (*entry[:3], UNTOLD)
        if not self._has_unmarked_secrets and Secret not in map(type, entry):
            return entry
        entry = tuple([self._told(part, entry[1]) for part in entry])
        if key == "variable":
            variable: Variable = entry[3]
            if entry[4] is UNTOLD or (variable.secret and variable.per not in (None, "walker")):
                return (*entry[:4], UNTOLD, UNTOLD)
        return entry

    def _told(self, part: object, concerned: int | None) -> object:
        if type(part) is Secret:
            return part if part.knowers & self.eye else UNTOLD
        if isinstance(part, Card):
            return part if self.knows_effect(part, concerned) else UNTOLD
        if isinstance(part, Pile) and type(part.owner) is Secret:
            return Pile(part.variable, self._told(part.owner, concerned))
        return part

    def forget_variables(self, g: State) -> bool:
        """Put each `var` that the seat does not know back to its default. True if any is a list."""
        has_lists = False
        for variable in self._veiled:
            if variable.form == "var" and (not variable.per or g.variables[variable.index]):
                g.variables[variable.index] = self._without_gaps(g, variable)
                has_lists = has_lists or variable.is_many
        return has_lists

    def position(self, g: State) -> State:
        """A copy that lacks the cards that the seat cannot see, and has its secrets at default."""
        twin = g.copy()
        for variable in self._veiled:
            twin.variables[variable.index] = self._without_gaps(g, variable)
        for card in g.known:
            if not self.knows(g, card):
                del twin.where[card], twin.known[card]
        for w in twin.walkers:
            if w.effects and w.seat != self.seat:
                w.effects = tuple([each for each in w.effects if each.card not in self._effects])
        if g.disabled:
            rules = self._rules
            live = {each.card for w in twin.walkers for each in w.effects}.union(twin.where)
            twin.disabled = frozenset(
                [key for key in g.disabled if key not in rules or _is_among(rules[key], live)]
            )
        recount(twin)
        return twin

    def _without_gaps(self, g: State, variable: Variable) -> Value:
        known, default = self.variable(g, variable), variable.default
        if not variable.per:
            return _filled(variable, known)
        filled = {owner: _filled(variable, value) for owner, value in known.items()}
        return {owner: value for owner, value in filled.items() if value != default}


def _is_among(design: Card, cards: set[Card]) -> bool:
    return any(card.design is design for card in cards)


def _filled(variable: Variable, value: Value) -> Value:
    if variable.form == "var":
        return variable.default if value is UNTOLD else value
    return tuple([card for card in value if card is not None])
