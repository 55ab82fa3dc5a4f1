"""The host's own exceptions, deep callers and second threads leave a game whole."""

import gc
import random
import signal
import sys
import threading
from contextlib import suppress

import pytest

import barkrules
from barkrules import IllegalOption

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer signal")


def deeper(frames, call):
    return deeper(frames - 1, call) if frames else call()


@pytest.fixture
def strike():
    """`strike(call, error, seconds)` says whether the error came out of the call, as itself."""
    armed = []

    def handler(*_):
        if armed:
            raise armed.pop()

    def run(call, error, seconds, then=0):
        try:
            try:
                armed[:] = [error] * (2 if then else 1)
                signal.setitimer(signal.ITIMER_REAL, seconds, then)
                call()
            finally:
                armed.clear()
        except type(error) as caught:
            armed.clear()
            return caught is error
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        return False

    before = signal.signal(signal.SIGALRM, handler)
    gc.disable()  # An error in a collector's callback would be swallowed.
    yield run
    gc.enable()
    signal.signal(signal.SIGALRM, before)


@pytest.fixture(scope="module")
def mid_turn(base_rules, play_on):
    game = base_rules.new_game(3, 1)
    return play_on(game, until=lambda game: game.round > 3 and game.can_undo)


CALLS = {
    "undo": lambda game: game.undo(),
    "disable": lambda game: game.disable("base:action:photo"),
    "save": lambda game: game.save(),
    "record": lambda game: game.record(),
    "news": lambda game: game.news(0),
    "view": lambda game: game.view(0),
    "sample": lambda game: game.sample(0, 1),
    "play": lambda game: game.play(game.options[-1]),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_game_stands_as_before_or_after_a_call(mid_turn, strike, name):
    call, after, luck, struck = CALLS[name], mid_turn.copy(), random.Random(0), 0
    call(after)
    whole = mid_turn.save(), after.save()
    for _ in range(120):
        game = mid_turn.copy()
        error = luck.choice([TimeoutError, MemoryError, KeyError, ValueError, KeyboardInterrupt])()
        seconds, then = 10 ** luck.uniform(-6, -3.5), luck.choice([0, 1e-4])
        struck += strike(lambda: call(game), error, seconds, then)  # noqa: B023
        assert len(game.options) >= 2
        assert game.save() in whole
    assert struck or name == "play"


def test_a_long_call_is_taken_back_and_names_no_rule(load_text, strike, play_on):
    rules = load_text("rule slow { on move.end { for i in 1..30000 { walker.tips = i % 2 } } }")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.options[0].kind == "move")
    before = game.save()
    assert strike(lambda: game.play(game.options[0]), KeyError("the host's"), 1e-3)
    assert game.save() == before


def test_restoring_and_replaying_let_the_error_through(mid_turn, strike):
    rules, save, record = mid_turn.rules, mid_turn.save(), mid_turn.record()
    for call in (lambda: rules.restore(save), lambda: rules.replay(record)):
        tries = (strike(call, ValueError(), 5e-5 * step) for step in range(1, 30))
        assert any(list(tries))


DEEP = (
    "value v0.x { default: round }\n"
    + "".join(f"value v{n + 1}.x {{ default: v{n}.x }}\n" for n in range(97))
    + "def d0(left: int) { if left > 1 { fire(step.down, left - 1) } else { walker.n += v97.x } }\n"
    + "".join(f"def d{n + 1}(left: int) {{ d{n}(left) }}\n" for n in range(99))
    + """
    var n: int per walker
    moment step.down(left: int) {}
    rule relay { on step.down { d99(left) } }
    rule spark { on game.setup { fire(step.down, 99) }, on move.end { fire(step.down, 99) } }
    """
)


@pytest.mark.parametrize("frames", [0, 850])
def test_the_deepest_pack_plays_alike_for_any_caller(load_text, play_on, frames):
    rules, limit = load_text(DEEP), sys.getrecursionlimit()

    def play():
        game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 2)
        game = play_on(rules.replay(game.record()), until=lambda game: game.can_undo)
        game = rules.restore(game.save())
        game.undo()
        return game.view(0).variable("mine:walker.n", 1).value

    rules.replay(rules.new_game(2, 1).save()).view(0)  # Imports need stack of their own.
    assert deeper(frames, play) == 1
    assert sys.getrecursionlimit() == limit


def test_of_two_threads_in_one_game_one_is_refused(write_pack, play_on):
    slow = "var n: int\nrule slow { on move.end { n = sum(i % 3 for i in 1..40000) } }"
    start = barkrules.load(write_pack(slow)).new_game(3, 1)
    play_on(start, until=lambda game: game.options[-1].kind == "move")
    after, interval = start.copy(), sys.getswitchinterval()
    after.play(start.options[-1])

    def click(game, gate, played):
        gate.wait()
        with suppress(IllegalOption):
            game.play(start.options[-1].id, seat=start.seat)
            played.append(True)

    def look(game, gate, saves):
        gate.wait()
        with suppress(IllegalOption):
            saves.append(game.save())

    sys.setswitchinterval(1e-5)
    try:
        for _ in range(15):
            game, gate, played, saves = start.copy(), threading.Barrier(3), [], []
            jobs = [(click, played), (click, played), (look, saves)]
            threads = [threading.Thread(target=job, args=(game, gate, out)) for job, out in jobs]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            assert len(played) <= 1
            assert game.save() == (after if played else start).save()
            assert set(saves) <= {start.save(), after.save()}
    finally:
        sys.setswitchinterval(interval)
