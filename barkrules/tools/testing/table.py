"""A game that stops at every step, and the way from one stop to the next that a test names."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from barkrules.rulebook import day
from barkrules.rulebook.move import end_move, offer_move
from barkrules.rulebook.roll import offer_roll
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Die, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.options import Option
from barkrules.runtime.questions import DECLINE
from barkrules.runtime.state import Frame, State
from barkrules.tools.testing.naming import is_meant, listed, names_for, names_of, spell_option
from barkrules.tools.testing.position import free_space
from barkrules.tools.testing.witness import last_route
from barkrules.vocabulary import limits

_WORK_OF_A_STOP = 50
_KINDS = {
    "pick": ("choose",),
    "accept": ("choose",),
    "go_on": ("roll", "track"),
    "roll": ("chance",),
}
ANSWERS = ("pick", "accept", "decline")

Goal = Callable[["Table"], bool]


class Table:
    def __init__(self, g: State, pack: str, words: frozenset[str]) -> None:
        self.g = g
        self._pack = pack
        self._words = words
        """The names in the test's text."""
        self.is_before_round = False
        self._goal: Goal | None = None
        """Where a shortcut was going when a question stopped it."""
        self.passed: tuple[Card, ...] = ()
        """The cards whose questions the test has left to the table."""

    def copy(self) -> Table:
        twin = copy(self)
        twin.g = self.g.copy()
        return twin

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
        is_turn, self.is_before_round = not self.is_before_round, False
        if not is_turn:
            self.g.frames = [Frame(day.begin_round, ())]
        self.run(lambda g: day.run(g, is_urged=is_turn))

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

    @property
    def is_route(self) -> bool:
        return self.g.question is not None and self.g.question.prompt.key == "prompt.route"

    @property
    def is_aside(self) -> bool:
        """Whether the choice comes from a card that the test does not name, and need not answer."""
        g = self.g
        card = g.question.source if g.question and self.is_choice else None
        if card is None or card.slug in self._words:
            return False
        return DECLINE in g.options or card.pack == self._pack

    def is_in(self, *phases: str) -> bool:
        """Whether the decision is a phase's own."""
        return bool(self.g.options) and self.g.question is None and self.g.phase in phases

    def catch_up(self) -> None:
        """Finish the last step: draw its cards, and take each choice's only candidate."""
        while self.g.question and not (self.is_choice or self.is_turns_roll):
            self.decide_by_chance()

    def pass_question(self) -> bool:
        """Decline a choice that is an aside, or give it its first answer. False for any other."""
        goal = self._goal
        if not self.is_aside:
            return False
        self._answer_aside()
        if goal:
            self.idle_until(goal)
        return True

    def _answer_aside(self) -> None:
        g = self.g
        assert g.question
        assert g.question.source
        self.passed = tuple(dict.fromkeys((*self.passed, g.question.source)))
        self.decide(g.options.index(DECLINE) if DECLINE in g.options else 0)

    def pass_questions(self) -> None:
        while self.pass_question():
            self.catch_up()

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

    def skip_roll(self) -> bool:
        g = self.g
        if not self.is_turns_roll:
            return False
        g.question, g.frames = None, [Frame(offer_move, (g.walker,)), *g.frames[1:]]
        self.run(day.run)
        return True

    def arrive(self, place: Value) -> None:
        g, w = self.g, self.g.walker
        assert w is not None
        if place is not None:
            w.space = free_space(g, place, w)
        g.frames = [Frame(end_move, (w,))]
        self.run(day.run)

    def idle_until(self, is_there: Goal, *, answering: bool = False) -> bool:
        """Let walkers stand idle. Unless `answering`, stop at a choice. False if the game ends."""
        g, self._goal = self.g, None
        while not is_there(self):
            if g.over:
                return False
            if self.is_in("move"):
                self.arrive(None)
            elif self.is_in("action"):
                self.decide(self._indexes("end_turn")[0])
            elif self.skip_roll() or self.pass_stop():
                continue
            elif not answering:
                self._goal = is_there
                break
            elif DECLINE in g.options:
                self.decide(g.options.index(DECLINE))
            else:
                self.decide_by_chance()
        return True

    def play(self, step: str, argument: Value = None, detail: Value = None) -> bool:
        """The detail is a roll's arrow, a Move's way, or the card that makes an offer."""
        index = self.find(step, argument, detail if step == "take" else None)
        if index is None:
            return False
        self._goal = None
        self.decide(index)
        if step == "move":
            return self._follow(detail or ())
        return step != "roll" or detail is None or self.play("chance", detail)

    def _follow(self, way: tuple[Space, ...]) -> bool:
        """Take the first route on offer that enters some spaces in order."""
        for index, route in enumerate(self._routes() if way or self.is_route else ()):
            rest = iter(route)
            if all(space.id in rest for space in way):
                if self.is_route:
                    self.decide(index)
                return True
        return not way

    def _routes(self) -> list[list[str]]:
        if self.is_route:
            return [str(option.value).split() for option in self.g.options]
        return [[space.id for space in last_route(self.g)]]

    def describe_routes(self) -> str:
        routes = listed(f"[{', '.join(route)}]" for route in self._routes())
        return f"the Move can go by {routes}"

    def find(self, step: str, argument: Value = None, maker: Value = None) -> int | None:
        """Go on to the decision that a step belongs to, and give its option's index there."""
        g, names = self.g, names_for(argument)
        passed: list[Card | None] = []
        while True:
            asker = g.question.source if g.question else None
            # An answer that does not fit a card's question is not kept for its next.
            indexes = [] if step in ANSWERS and asker in passed else self._indexes(step)
            for index in indexes:
                option = g.options[index]
                if (argument is None or names & names_of(g.box, option)) and (
                    maker is None or is_meant(maker, g.box.offers[option.id].card)
                ):
                    return index
            if self._is_last_chance(step, bool(indexes)):
                return None
            if self.pass_question():
                passed.append(asker)
            elif not self.pass_stop():
                return None

    def _indexes(self, step: str) -> list[int]:
        if step == "accept" and self.g.options[1:] != (DECLINE,):
            return []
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
