"""Options as numbers, and a game that is played by them."""

from __future__ import annotations

from typing import TypeAlias

from barkrules import Game, IllegalOption, Option, Ruleset

SLOTS = 64
"""How many numbers stand for the options that cannot be listed in advance."""

_MOST_STEPS = 3
"""For one decision: a list holds at most 50,000 items, and `SLOTS` cubed is more."""

Group: TypeAlias = tuple[Option, ...]


class Actions:
    """The numbers of a ruleset: its `option_ids` in order, then `SLOTS` numbers by position."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._ids = rules.option_ids
        self._numbers = {id_: number for number, id_ in enumerate(self._ids)}
        self.first_slot = len(self._ids)
        self.count = self.first_slot + SLOTS

    def most_steps(self, players: int) -> int:
        """How many actions the seats can take in one game."""
        return _MOST_STEPS * self._rules.most_decisions(players)

    def name(self, action: int) -> str:
        """What a number means in every state."""
        if not 0 <= action < self.count:
            raise IllegalOption(f"actions are from 0 to {self.count - 1}, not {action}")
        return self._ids[action] if action < self.first_slot else f"slot:{action - self.first_slot}"

    def menu(self, options: Group) -> dict[int, Group]:
        """The options under each number. A slot holds several only if there are too many."""
        numbers = self._numbers
        try:
            return {numbers[option.id]: (option,) for option in options}
        except KeyError:
            menu: dict[int, Group] = {
                numbers[option.id]: (option,) for option in options if option.id in numbers
            }
        others = tuple([option for option in options if option.id not in numbers])
        size = -(-len(others) // SLOTS)
        for slot, start in enumerate(range(0, len(others), size), self.first_slot):
            menu[slot] = others[start : start + size]
        return menu


class Position:
    """A game, and how far its decider has narrowed down a very long choice."""

    __slots__ = ("actions", "game", "menu", "narrowed")

    def __init__(self, actions: Actions, game: Game, narrowed: Group = ()) -> None:
        self.actions = actions
        self.game = game
        self.narrowed = narrowed
        self.menu = actions.menu(narrowed or game.options)

    def copy(self) -> Position:
        twin = object.__new__(Position)
        twin.actions, twin.narrowed, twin.menu = self.actions, self.narrowed, self.menu
        twin.game = self.game.copy()
        return twin

    def sample(self, seat: int, seed: int) -> Position:
        """Like `Game.sample`. Only the decider knows how far it has narrowed its choice."""
        narrowed = self.narrowed if seat == self.game.seat else ()
        return Position(self.actions, self.game.sample(seat, seed), narrowed)

    def play(self, action: int) -> None:
        """Play a number's option, or narrow the choice to its options. All or nothing."""
        group = self.menu.get(action)
        if group is None:
            raise IllegalOption(f"action {action} ({self.actions.name(action)}) is not on offer")
        if len(group) == 1:
            self.game.play(group[0])
            group = ()
        self.narrowed = group
        self.menu = self.actions.menu(group or self.game.options)

    def name(self, action: int) -> str:
        """What a number means here."""
        group = self.menu.get(action)
        if group is None:
            return self.actions.name(action)
        return group[0].id if len(group) == 1 else f"{group[0].id} .. {group[-1].id}"

    def slots(self, seat: int | None) -> list[Group]:
        """What each slot in use holds, if this seat decides."""
        menu, first = self.menu, self.actions.first_slot
        if first not in menu or seat is None or seat != self.game.seat:
            return []
        return [group for action, group in menu.items() if action >= first]

    def returns(self) -> list[float]:
        """Zero until the end. A sole winner has 1, and at a table the returns sum to zero."""
        players, winners = self.game.players, self.game.winners
        if players == 1 and self.game.over:
            return [1.0 if winners else -1.0]
        if not winners:
            return [0.0] * players
        won, lost = (players / len(winners) - 1) / (players - 1), -1 / (players - 1)
        return [won if seat in winners else lost for seat in range(players)]
