"""A game that stops at every step, and the way from one stop to the next that a test names."""

from __future__ import annotations

from collections.abc import Callable

from barkrules.rulebook import day
from barkrules.rulebook.roll import offer_roll
from barkrules.runtime.cards import Die, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.tools.testing.naming import listed, names_for, names_of, spell_option
from barkrules.vocabulary import limits

_WORK_OF_A_STOP = 50
_KINDS = {"pick": ("choose",), "go_on": ("roll", "track"), "roll": ("chance",)}


class Table:
    def __init__(self, g: State) -> None:
        self.g = g

    def run(self, work: Callable[[State], object]) -> None:
        """The engine renews its budget at each decision, but a whole test has only one."""
        g = self.g
        left, g.work = g.work, limits.WORK
        work(g)
        spent, g.work = limits.WORK - g.work, left
        g.spend(spent + _WORK_OF_A_STOP)

    def decide(self, index: int) -> None:
        self.run(lambda g: day.decide(g, g.options[index]))

    def advance(self) -> None:
        self.run(lambda g: day.run(g, is_urged=True))

    def decide_by_chance(self) -> None:
        options = self.g.options
        tickets = [index for index, option in enumerate(options) for _ in range(option.weight)]
        self.decide(pick(self.g, tuple(tickets)))

    @property
    def is_between_turns(self) -> bool:
        return not (self.g.options or self.g.over)

    @property
    def is_chance(self) -> bool:
        return bool(self.g.options) and self.g.seat is None

    @property
    def is_turns_roll(self) -> bool:
        if not (self.is_chance and self.g.frames):
            return False
        frame = self.g.frames[0]
        return frame.step is offer_roll and isinstance(frame.arguments[-1], Die)

    @property
    def is_choice(self) -> bool:
        """Whether a card waits for a walker to pick among several answers."""
        return self.g.question is not None and not self.is_chance and len(self.g.options) > 1

    def is_in(self, *phases: str) -> bool:
        """Whether the decision is a phase's own."""
        return bool(self.g.options) and self.g.question is None and self.g.phase in phases

    def catch_up(self) -> None:
        """Finish the last step: draw its cards, and take each choice's only candidate."""
        while self.g.question and not (self.is_choice or self.is_turns_roll):
            self.decide_by_chance()

    def pass_stop(self) -> bool:
        """Go past a stop at which nothing has to be decided. False if something has."""
        g = self.g
        if self.is_between_turns:
            self.advance()
        elif g.question and not self.is_choice:
            self.decide_by_chance()
        elif self.is_in("roll", "track"):
            self.decide(self._indexes("go_on")[0])
        else:
            return False
        return True

    def reach_decision(self) -> None:
        """Go on until a walker has to decide."""
        while not self.is_in("roll", "track") and self.pass_stop():
            pass

    def find(self, step: str, argument: Value = None) -> int | None:
        """Go on to the decision that a step belongs to, and give its option's index there."""
        g, names = self.g, names_for(argument)
        while True:
            indexes = self._indexes(step)
            for index in indexes:
                if argument is None or names & names_of(g.box, g.options[index]):
                    return index
            if self._is_last_chance(step, bool(indexes)) or not self.pass_stop():
                return None

    def _indexes(self, step: str) -> list[int]:
        kinds = _KINDS.get(step, (step,))
        return [
            index
            for index, option in enumerate(self.g.options)
            if option.kind in kinds and (step != "roll" or self._is_face(option))
        ]

    def _is_face(self, option: Option) -> bool:
        return option.card is not None and self.g.box.cards[option.card].kind == "face"

    def _is_last_chance(self, step: str, is_its_sort: bool) -> bool:
        if step == "take":
            return self.is_in("track")
        return is_its_sort and step in ("roll", "chance")

    def describe(self) -> str:
        g = self.g
        if g.over:
            return "the game is over"
        who = "chance" if g.seat is None else f"walker_{g.seat + 1}"
        step = "roll" if self.is_chance and self._is_face(g.options[0]) else None
        steps = listed(spell_option(option, step) for option in g.options)
        return f'{who} is asked "{g.prompt}" and can {steps}'
