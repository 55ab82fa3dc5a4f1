"""One test as it runs. Its compiled text calls these methods, as the vocabulary names them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from barkrules.knowledge.secrets import Secrets
from barkrules.rulebook import day, scoring
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Pet, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.questions import pose
from barkrules.runtime.state import Frame, State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.tools.testing.naming import Exactly, Failure, is_meant, listed, meanings, spell
from barkrules.tools.testing.position import Position
from barkrules.tools.testing.table import ANSWERS, Goal, Table
from barkrules.tools.testing.witness import Witness


class RunningTest:
    def __init__(self, table: Table, secrets: Secrets, line: int) -> None:
        self._g = g = table.g
        self._table = table
        self._step = ""
        self._looked_at: Table | None = None
        self._found: list[str] = []
        self._position = position = Position(g)
        self.put, self.store, self.held = position.put, position.store, position.held
        self.seat_everyone = position.seat_everyone
        self.witness = Witness(g, secrets, self._found)
        self.line = line
        self.catch_up = table.catch_up
        self.foreseen: tuple[int, str] | None = None
        """The line and the words of a `must_fail`."""

    def begin(self) -> None:
        """The position is laid out."""
        self._table.is_before_round = self._position.step_back()
        self.witness.start = len(self._g.log)

    def mark(self, line: int, step: str) -> None:
        self.line, self._step, self._looked_at = line, step, None
        self._found.clear()

    def must_fail(self, words: str) -> None:
        self.catch_up()
        self.foreseen = self.line, words

    def pass_questions(self) -> None:
        self._table.pass_questions()
        self._found.clear()

    def disappoint(self, expected: str, sides: tuple[Value, ...]) -> NoReturn:
        pairs = zip(sides[::2], map(spell, sides[1::2]), strict=True)
        found = [f"{text} is {value}" for text, value in pairs if text not in (value, expected)]
        found += dict.fromkeys(self._found)
        if self._looked_at and not found:
            found.append(self._looked_at.describe())
        self._fail(f"expected {expected}, but {' and '.join(found) or 'it is not so'}")

    def _refuse(self) -> NoReturn:
        self._fail(f"{self._step} is not on offer; {self._table.describe()}")

    def _fail(self, message: str) -> NoReturn:
        if passed := self._table.passed:
            message += f" (the test passed over what {listed(map(spell, passed))} asked)"
        raise Failure(message)

    def play(self, step: str, argument: Value = None, detail: Value = None) -> None:
        table = self._table
        # An answer that fits nothing was most likely meant for the question that waits.
        waiting = table.copy() if step in ANSWERS and table.is_aside else None
        if step == "move" and detail and table.find(step, argument) is not None:
            if not table.play(step, argument, detail):
                self._fail(f"{self._step} is not on offer; {table.describe_routes()}")
        elif not table.play(step, argument, detail):
            self._table = waiting or table
            self._refuse()

    @contextmanager
    def _look_ahead(self) -> Iterator[Table]:
        """A copy to try things on. What is done there counts as the test's work."""
        self._g.spend(10 + ((len(self._g.log) + len(self._g.where)) >> 6))
        self._looked_at = table = self._table.copy()
        yield table
        self._g.work = table.g.work

    def offers(self, step: str, argument: Value = None, detail: Value = None) -> bool:
        with self._look_ahead() as table:
            if detail:
                is_offered = table.play(step, argument, detail)
            else:
                is_offered = table.find(step, argument) is not None
        if not is_offered and step in ANSWERS and self._table.is_choice:
            self._looked_at = self._table
        return is_offered

    def reachable(self) -> tuple[Space, ...]:
        with self._look_ahead() as table:
            if table.find("move") is None:
                raise Failure(f"no Move comes next; {table.describe()}")
        by_id = self._g.box.board.by_id
        return tuple(by_id[each.space] for each in table.g.options if each.space is not None)

    def _next_decision(self) -> State:
        with self._look_ahead() as table:
            table.reach_decision()
        return table.g

    def deciding(self) -> Walker | None:
        seat = self._next_decision().seat
        return None if seat is None else self._g.walkers[seat]

    def prompt(self) -> str:
        return str(self._next_decision().prompt or "")

    def labels(self) -> tuple[str, ...]:
        return tuple(str(option) for option in self._next_decision().options)

    def asked(self, words: str) -> bool:
        return words.casefold() in self.prompt().casefold()

    def choices(self) -> int:
        if self._table.is_choice:
            self._found.append(self._table.describe())
        return sum(option.kind == "choose" for option in self._g.options)

    def winners(self) -> tuple[Walker, ...]:
        g = self._g
        totals = (f"${scoring.total(g, w)}" for w in g.walkers)
        self._found.append(f"the scores are {listed(totals)}")
        return tuple(g.walkers[seat] for seat in scoring.winners(g))

    def exactly(self, cards: Value) -> Exactly:
        return Exactly(meanings(cards))

    def copy(self, card: Value, number: int) -> Card:
        design: Card = meanings(card)[0].design
        found = design if number == 1 else self._g.box.cards.get(f"{design.id}~{number}")
        if found is None:
            raise Failure(f"{spell(design)} has no copy {number}")
        return found

    def walk(self, dog: Value) -> Walk:
        for walk in reversed(self._g.walks):
            if is_meant(dog, walk.dog):
                return walk
        raise Failure(f"nobody has walked {spell(meanings(dog)[0])}")

    def pet(self, name: Value) -> Pet:
        meant = meanings(name)[0]
        if isinstance(meant, str):
            dog: Value = self._g.box.cards[meant.rpartition("/")[0]]
            meant = next(pet for pet in dog.pets if pet.id == meant)
        return meant if isinstance(meant, Pet) else meant.pets[0]

    def interrupt(self) -> list[Frame]:
        """Set the waiting decision aside, and give what will put it again."""
        g = self._g
        waiting, g.frames = g.frames, []
        if g.question:
            waiting.insert(0, Frame(pose, (g.question,)))
        elif g.options and g.walker:
            waiting.insert(0, Frame(PHASE_DECISIONS[g.phase], (g.walker,)))
        g.question = None
        return waiting

    def resume(self, waiting: list[Frame], paused: bool | None, wants_result: bool) -> Value:
        g = self._g
        results: list[Value] = []
        g.frames += [Frame(_keep_result, (results,)), *waiting]
        if not paused:
            self._table.run(day.run)
        elif wants_result:
            self.catch_up()
        if wants_result and not results:
            raise Failure(f"this has no result yet; {self._table.describe()}")
        return results[0] if wants_result else None

    def set_up(self) -> None:
        g = self._g
        if g.decisions or g.options:
            raise Failure("set_up() comes before every other step")
        g.round, g.turn, g.played = 0, 0, len(g.order)
        for w in g.walkers:
            w.space = g.box.off_board
        recount(g)
        self._table.is_before_round = False
        self._table.run(lambda g: day.start(g, 0))

    def game_over(self) -> bool:
        return self._g.over

    def stay(self) -> None:
        self.go_to(None)

    def go_to(self, place: Value) -> None:
        table = self._table
        while not table.is_in("move"):
            if not (table.skip_roll() or table.pass_stop() or table.pass_question()):
                self._refuse()
        table.arrive(place)

    def _idle_until(self, is_there: Goal, *, answering: bool = False) -> None:
        if not self._table.idle_until(is_there, answering=answering):
            self._refuse()

    def _begin_passing(self) -> None:
        self.catch_up()
        self._table.pass_questions()
        if self._table.is_choice:
            self._refuse()

    def pass_turn(self) -> None:
        self._begin_passing()
        g = self._g
        turn = g.turn if g.walker else g.turn + 1
        self._idle_until(lambda table: table.g.turn == turn and table.is_between_turns)

    def next_round(self) -> None:
        self._begin_passing()
        target = self._g.round + 1
        self._idle_until(lambda table: table.g.round == target)

    def skip_to(self, target: int) -> None:
        if target < self._g.round:
            raise Failure(f"{self._step} cannot go back; this is round {self._g.round}")
        self._idle_until(lambda table: table.g.round == target, answering=True)

    def end_game(self) -> None:
        self._idle_until(lambda table: table.g.over, answering=True)


def _keep_result(g: State, results: list[Value]) -> bool:
    results.append(g.result)
    return False
