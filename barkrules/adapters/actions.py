"""Options as numbers, and a game that is played by them."""

from __future__ import annotations

from operator import index
from typing import Final, SupportsIndex, TypeAlias

from barkrules import Game, IllegalOption, Option, Ruleset, SetupError
from barkrules.arguments import shown

SLOTS: Final = 64
"""How many numbers stand for the options that cannot be listed in advance."""

_UNLISTED: Final = -1
_MOST_STEPS: Final = 3
"""For one decision: a list holds at most 50,000 items, and `SLOTS` cubed is more."""

Group: TypeAlias = tuple[Option, ...]


def is_scored(reward: object) -> bool:
    """Whether a name stands for dollars as the reward, instead of the win."""
    if not isinstance(reward, str) or reward not in ("win", "score"):
        raise SetupError(f"reward must be 'win' or 'score', not {shown(reward)}")
    return reward == "score"


def name_of(group: Group) -> str:
    return group[0].id if len(group) == 1 else f"{group[0].id} .. {group[-1].id}"


class Actions:
    """The numbers of a ruleset: its `option_ids` in order, then `SLOTS` numbers by position."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._ids = rules.option_ids
        self._numbers = {id_: number for number, id_ in enumerate(self._ids)}
        self.first_slot = len(self._ids)
        self.count = self.first_slot + SLOTS

    def __reduce__(self) -> tuple[object, ...]:
        return Actions, (self._rules,)

    def most_steps(self, players: int) -> int:
        """How many actions the seats can take in one game."""
        return _MOST_STEPS * self._rules.most_decisions(players)

    def name(self, action: SupportsIndex) -> str:
        """What a number means in every state."""
        number = index(action)
        if not 0 <= number < self.count:
            raise IllegalOption(f"actions are from 0 to {self.count - 1}, not {shown(number)}")
        return self._ids[number] if number < self.first_slot else f"slot:{number - self.first_slot}"

    def numbers(self, options: Group) -> list[int]:
        """The number of each option. Several share a slot only if there are too many."""
        numbers: list[int] = []
        others: list[int] = []
        for option in options:
            number = self._numbers.get(option.id, _UNLISTED)
            if number == _UNLISTED:
                others.append(len(numbers))
            numbers.append(number)
        if others:
            size = -(-len(others) // SLOTS)
            for rank, place in enumerate(others):
                numbers[place] = self.first_slot + rank // size
        return numbers


class Position:
    """A game, and how far its decider has narrowed down a very long choice."""

    def __init__(
        self,
        actions: Actions,
        game: Game,
        narrowed: Group = (),
        numbers: list[int] | None = None,
    ) -> None:
        self.actions = actions
        self.game = game
        self.narrowed = narrowed
        self.options: Group = narrowed or game.options
        self.numbers = numbers or actions.numbers(self.options)
        """The number of each option on offer."""

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self.actions, self.game, self.narrowed)

    @property
    def menu(self) -> dict[int, Group]:
        """The options under each number."""
        groups: dict[int, list[Option]] = {}
        for number, option in zip(self.numbers, self.options, strict=True):
            groups.setdefault(number, []).append(option)
        return {number: tuple(group) for number, group in groups.items()}

    def _under(self, action: int) -> Group:
        group = []
        for place, number in enumerate(self.numbers):
            if number == action:
                group.append(self.options[place])
        return tuple(group)

    def copy(self) -> Position:
        return Position(self.actions, self.game.copy(), self.narrowed, self.numbers)

    def sample(self, seat: int, seed: int) -> Position:
        """Like `Game.sample`. Only the decider knows how far it has narrowed its choice."""
        narrowed = self.narrowed if seat == self.game.seat else ()
        return Position(self.actions, self.game.sample(seat, seed), narrowed)

    def play(self, action: int) -> None:
        """Play a number's option, or narrow the choice to its options. All or nothing."""
        group = self._under(action)
        if not group:
            raise IllegalOption(f"action {action} ({self.actions.name(action)}) is not on offer")
        if len(group) == 1:
            self.game.play(group[0])
            group = ()
        self.narrowed, self.options = group, group or self.game.options
        self.numbers = self.actions.numbers(self.options)

    def name(self, action: int) -> str:
        """What a number means here."""
        group = self._under(action)
        return name_of(group) if group else self.actions.name(action)

    def slots(self, seat: int | None) -> list[Group]:
        """What each slot in use holds, if this seat decides."""
        first = self.actions.first_slot
        for number in self.numbers:
            if number >= first and seat is not None and seat == self.game.seat:
                return [group for action, group in self.menu.items() if action >= first]
        return []

    def mask(self, seat: int) -> bytearray:
        """1 for each number that a seat may play."""
        mask = bytearray(self.actions.count)
        if seat == self.game.seat:
            for action in self.numbers:
                mask[action] = 1
        return mask

    def returns(self, *, scored: bool = False) -> list[float]:
        """Zero until the end. Then the scores, or a sum of zero in which a sole winner has 1."""
        players = self.game.players
        if not self.game.over:
            return [0.0] * players
        # Views of a finished game share one scoring of it.
        end = self.game.view(None)
        if scored:
            return [float(score.total) for score in end.scores]
        winners = end.winners
        if players == 1:
            return [1.0 if winners else -1.0]
        if not winners:
            return [0.0] * players
        won, lost = (players / len(winners) - 1) / (players - 1), -1 / (players - 1)
        return [won if seat in winners else lost for seat in range(players)]
