"""Copies for search, in which all that a seat does not know is dealt afresh."""

from __future__ import annotations

from hashlib import blake2b
from typing import Final

from barkrules.driver.history import History
from barkrules.driver.match import Match, guarded
from barkrules.knowledge.sampling.dealing import deal
from barkrules.knowledge.sampling.redaction import Blank
from barkrules.knowledge.sampling.seat_log import SeatLog
from barkrules.knowledge.sampling.stock import Stock
from barkrules.knowledge.secrets import Secrets
from barkrules.knowledge.sight import UNTOLD
from barkrules.rulebook.day import decide
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.budget import WORK, Overstep
from barkrules.runtime.cards import Secret, Value
from barkrules.runtime.chance import chance_key
from barkrules.runtime.options import Option
from barkrules.runtime.questions import must_stop
from barkrules.runtime.state import State

_TRIES: Final = 16
_TRIES_FOR_A_PHASE: Final = 64


def sample(match: Match, secrets: Secrets, seat: int | None, seed: object) -> tuple[State, History]:
    # Not the key that `new_game` makes of the same seed, which would deal the truth again.
    key = blake2b(chance_key(seed), digest_size=16, person=b"sample").digest()
    stock = secrets.stock
    if not isinstance(stock, Stock):
        stock = secrets.stock = Stock(secrets)
    sampler = _Sampler(match, stock, seat, key)
    g = guarded(match._state, sampler.run)
    g.sealed = g.decisions
    return g, History((g.copy(),), [], sampler.prelude)


class _Sampler:
    def __init__(self, match: Match, stock: Stock, seat: int | None, key: bytes) -> None:
        self._history = match._history
        self._stock = stock
        self._seat = seat
        self._key = key
        self.prelude: State | None = None

    def run(self, truth: State) -> State:
        blank = self._blank("now", truth)
        if truth.question:
            return self._in_a_choice(truth, blank)
        if truth.over or not self._stock.secrets_shape_options:
            return deal(blank, self._key)
        for attempt in range(_TRIES_FOR_A_PHASE):
            g = deal(blank, _varied(self._key, attempt))
            if _decides_alike(g, truth, self._seat):
                return g
            blank.state.work -= WORK - g.work
            if blank.state.work < WORK // 2:
                break
        # The secrets are still dealt afresh; only the decision at hand does not follow from them.
        g = deal(blank, self._key)
        if g.seat != self._seat:
            g.options = _options_of_all(g)
        return g

    def _blank(self, purpose: str, position: State) -> Blank:
        """A search samples one position many times, so its blank is kept until play goes on."""
        memo, key = self._history.memo, (purpose, self._seat)
        blank: Blank | None = memo.get(key)
        if blank is None or blank.state.decisions != position.decisions:
            sight = self._stock.secrets.sights[self._seat]
            heard = blank.heard if blank else SeatLog(sight)
            heard.catch_up(position)
            blank = memo[key] = Blank(self._stock, position, heard)
        blank.state.work = WORK
        return blank

    def _in_a_choice(self, truth: State, blank: Blank) -> State:
        """Choices that have led here, but to nothing that the table has seen, are made afresh."""
        log = blank.heard.log
        is_led_here = any(each is not None and each.rests_on_choices for each in blank.waiting)
        earlier = self._before_choices(truth) if is_led_here else None
        choices = [entry[-1] for entry in log[len(earlier.log) :]] if earlier else []
        if earlier is not None:
            self.prelude = deal(self._blank("earlier", earlier), self._key)
            for attempt in range(_TRIES):
                g, key = self.prelude.copy(), _varied(self._key, attempt + 1)
                if _chose_alike(g, blank.state, self._seat, choices, key):
                    g.log, g.asked = log.copy(), 0
                    return g
        return deal(blank, self._key)

    def _before_choices(self, truth: State) -> State | None:
        """The position before the choices that the log ends with, if it ends with any."""
        history, count = self._history, 0
        while count < len(truth.log) and truth.log[-1 - count][0] == "choice":
            count += 1
        if history.prelude and len(truth.log) - len(history.prelude.log) <= count:
            return history.prelude
        start = max(truth.decisions - count, truth.sealed)
        if start == truth.decisions:
            return None
        earlier: State | None = history.memo.get("earlier")
        if earlier is None or earlier.decisions != start:
            history.forget_before(history.floor(truth))
            earlier = history.memo["earlier"] = history.state_at(start)
        return earlier


def _varied(key: bytes, attempt: int) -> bytes:
    return blake2b(key, digest_size=16, salt=bytes([attempt])).digest() if attempt else key


def _options_of_all(g: State) -> tuple[Option, ...]:
    """The sample's own options for another seat, or else just the way on to the next phase."""
    assert g.walker is not None
    if g.phase not in ("move", "action"):
        return g.options[-1:]
    g.stepwise, was_stepwise = True, g.stepwise
    PHASE_DECISIONS[g.phase](g, g.walker)
    g.stepwise = was_stepwise
    return g.options


def _chose_alike(
    g: State, truth: State, seat: int | None, choices: list[Value], key: bytes
) -> bool:
    """Make the seat's own choices again and the others' by chance. Would the seat notice?"""
    for number, choice in enumerate(choices):
        if not g.question or g.seat != truth.log[number - len(choices)][1]:
            return False
        luck = int.from_bytes(blake2b(number.to_bytes(8), digest_size=8, key=key).digest())
        try:
            answer = choice.value if type(choice) is Secret else choice
            place = luck % len(g.answers) if choice is UNTOLD else g.answers.index(answer)
            decide(g, g.options[place])
        except (ValueError, Overstep):
            return False
    return _outward(g) == _outward(truth) and (
        g.seat != seat or (g.prompt, g.options) == (truth.prompt, truth.options)
    )


def _outward(g: State) -> tuple[object, ...]:
    """What the table can see of a choice, beside the log."""
    asker = g.question and (g.question.source, g.question.deck)
    return len(g.log), g.decisions, g.seat, g.extra_actions, asker


def _decides_alike(g: State, truth: State, seat: int | None) -> bool:
    """Put the phase's decision again under the new secrets. Would the seat notice a change?"""
    w = g.walker
    assert w is not None
    g.stepwise = g.phase in ("move", "action")
    is_put = PHASE_DECISIONS[g.phase](g, w)
    g.stepwise = truth.stepwise
    if not is_put or g.question or g.phase != truth.phase or len(g.log) != len(truth.log):
        return False
    return g.options == truth.options if g.seat == seat else len(g.options) > 1 or must_stop(g, w)
