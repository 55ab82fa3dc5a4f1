"""One test as it runs. Its compiled text calls these methods, as the vocabulary names them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from barkrules.rulebook import day
from barkrules.rulebook.action import offer_actions
from barkrules.rulebook.move import END, offer_move
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Dog, Pet, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.questions import DECLINE, pose
from barkrules.runtime.state import Frame, State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.tools.testing.naming import Failure, meanings, spell
from barkrules.tools.testing.position import Position, free_space
from barkrules.tools.testing.table import Table


class RunningTest:
    def __init__(self, g: State, line: int) -> None:
        self._g = g
        self._table = Table(g)
        self._step = ""
        self._looked_at: Table | None = None
        position = Position(g)
        self.put, self.store, self.seat_everyone = (
            position.put,
            position.store,
            position.seat_everyone,
        )
        self.line = line
        self.catch_up = self._table.catch_up

    def mark(self, line: int, step: str) -> None:
        self.line, self._step, self._looked_at = line, step, None

    def disappoint(self, expected: str, sides: tuple[Value, ...]) -> NoReturn:
        pairs = zip(sides[::2], sides[1::2], strict=True)
        found = [f"{text} is {spell(value)}" for text, value in pairs]
        if self._looked_at and not found:
            found.append(self._looked_at.describe())
        raise Failure(f"expected {expected}, but {' and '.join(found) or 'it is not so'}")

    def _refuse(self) -> NoReturn:
        raise Failure(f"{self._step} is not on offer; {self._table.describe()}")

    def play(self, step: str, argument: Value = None, arrow: str | None = None) -> None:
        if not _play(self._table, step, argument, arrow):
            self._refuse()

    @contextmanager
    def _look_ahead(self) -> Iterator[Table]:
        """A copy to try things on. What is done there counts as the test's work."""
        self._g.spend(10 + ((len(self._g.log) + len(self._g.where)) >> 6))
        self._looked_at = table = Table(self._g.copy())
        yield table
        self._g.work = table.g.work

    def offers(self, step: str, argument: Value = None, arrow: str | None = None) -> bool:
        with self._look_ahead() as table:
            if arrow:
                return _play(table, step, argument, arrow)
            return table.find(step, argument) is not None

    def reachable(self) -> tuple[Space, ...]:
        with self._look_ahead() as table:
            if table.find("move") is None:
                raise Failure(f"no Move comes next; {table.describe()}")
        by_id = self._g.box.board.by_id
        return tuple(by_id[each.space] for each in table.g.options if each.space is not None)

    def deciding(self) -> Walker | None:
        with self._look_ahead() as table:
            table.reach_decision()
        return None if table.g.seat is None else self._g.walkers[table.g.seat]

    def choices(self) -> int:
        return sum(option.kind == "choose" for option in self._g.options)

    def walk(self, dog: Dog) -> Walk:
        for walk in reversed(self._g.walks):
            if dog in (walk.dog, walk.dog.design):
                return walk
        raise Failure(f"nobody has walked {spell(dog)}")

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
        g.round, g.turn, g.played = 0, 0, len(g.walkers)
        for w in g.walkers:
            w.space = g.box.off_board
        recount(g)
        self._table.run(lambda g: day.start(g, 0))

    def game_over(self) -> bool:
        return self._g.over

    def stay(self) -> None:
        self.go_to(None)

    def go_to(self, place: Value) -> None:
        table = self._table
        while not table.is_in("move"):
            if not (self._skip_roll() or table.pass_stop()):
                self._refuse()
        self._arrive(place)

    def _skip_roll(self) -> bool:
        g = self._g
        if not self._table.is_turns_roll:
            return False
        g.question, g.frames = None, [Frame(offer_move, (g.walker,)), *g.frames[1:]]
        self._table.run(day.run)
        return True

    def _arrive(self, place: Value) -> None:
        g, w = self._g, self._g.walker
        assert w is not None
        if place is not None:
            w.space = free_space(g, place, w)
        g.frames = [Frame(END.fire, (w, ())), Frame(offer_actions, (w,))]
        self._table.run(day.run)

    def _pass_until(self, is_there: Callable[[], bool], *, answering: bool = False) -> None:
        """Let walkers stand idle. Unless `answering`, stop early at a choice."""
        g, table = self._g, self._table
        while not is_there():
            if g.over:
                self._refuse()
            if table.is_in("move"):
                self._arrive(None)
            elif table.is_in("action"):
                self.play("end_turn")
            elif self._skip_roll() or table.pass_stop():
                continue
            elif not answering:
                return
            elif DECLINE in g.options:
                self.play("decline")
            else:
                table.decide_by_chance()

    def _begin_passing(self) -> None:
        self.catch_up()
        if self._table.is_choice:
            self._refuse()

    def pass_turn(self) -> None:
        self._begin_passing()
        g = self._g
        turn = g.turn if g.walker else g.turn + 1
        self._pass_until(lambda: g.turn == turn and self._table.is_between_turns)

    def next_round(self) -> None:
        self._begin_passing()
        target = self._g.round + 1
        self._pass_until(lambda: self._g.round == target)

    def skip_to(self, target: int) -> None:
        if target < self._g.round:
            raise Failure(f"{self._step} cannot go back; this is round {self._g.round}")
        self._pass_until(lambda: self._g.round == target, answering=True)

    def end_game(self) -> None:
        self._pass_until(lambda: self._g.over, answering=True)


def _keep_result(g: State, results: list[Value]) -> bool:
    results.append(g.result)
    return False


def _play(table: Table, step: str, argument: Value, arrow: str | None) -> bool:
    index = table.find(step, argument)
    if index is None:
        return False
    table.decide(index)
    return arrow is None or _play(table, "chance", arrow, None)
