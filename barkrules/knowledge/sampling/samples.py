"""Copies for search, in which all that a seat does not know is dealt afresh."""

from __future__ import annotations

from hashlib import blake2b
from itertools import takewhile

from barkrules.driver.history import History
from barkrules.driver.match import Match, guarded
from barkrules.knowledge.sampling.dealing import deal
from barkrules.knowledge.sampling.redaction import Blank
from barkrules.knowledge.sampling.seat_log import SeatLog
from barkrules.knowledge.secrets import Secrets
from barkrules.knowledge.sight import UNTOLD
from barkrules.rulebook.day import decide
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Secret
from barkrules.runtime.chance import chance_key
from barkrules.runtime.state import State
from barkrules.vocabulary import limits

_TRIES = range(16)


def sample(
    match: Match, secrets: Secrets, seat: int | None, seed: int | None
) -> tuple[State, History]:
    # Not the key that `new_game` makes of the same seed, which would deal the truth again.
    key = blake2b(chance_key(seed), digest_size=16, person=b"sample").digest()
    g, prelude = guarded(match._state, lambda _: _sample(match, secrets, seat, key))
    g.sealed = g.decisions
    return g, History((g.copy(),), [], prelude)


def _sample(
    match: Match, secrets: Secrets, seat: int | None, key: bytes
) -> tuple[State, State | None]:
    truth = match._state
    if truth.question:
        return _in_a_choice(match, secrets, seat, key)
    for _ in () if truth.over else _TRIES:
        g = deal(_blank(match, secrets, seat, "all", truth), key)
        if _decides_alike(g, truth, seat):
            return g, None
        key = blake2b(key, digest_size=16).digest()
    # What has shaped the final score, or the decision at hand, is no secret any more.
    return deal(_blank(match, secrets, seat, "decks", truth), key), None


def _blank(
    match: Match, secrets: Secrets, seat: int | None, purpose: str, position: State
) -> Blank:
    """A search samples one position many times, so its blank is kept until the game moves on."""
    memo = match._history.memo
    blank: Blank | None = memo.get((purpose, seat))
    if blank is None or blank.state.decisions != position.decisions:
        heard = blank.heard if blank else SeatLog(secrets.sights[seat])
        heard.catch_up(position)
        blank = memo[purpose, seat] = Blank(secrets, position, heard, only_decks=purpose == "decks")
    blank.state.work = limits.WORK
    return blank


def _in_a_choice(
    match: Match, secrets: Secrets, seat: int | None, key: bytes
) -> tuple[State, State | None]:
    """Choices that have led to nothing the table has seen yet are made afresh too."""
    blank, earlier = _blank(match, secrets, seat, "all", match._state), _before_choices(match)
    if earlier is None:
        return deal(blank, key), None
    prelude = deal(_blank(match, secrets, seat, "earlier", earlier), key)
    log = blank.heard.log
    choices = [entry[-1] for entry in log[len(earlier.log) :]]
    for attempt in _TRIES if UNTOLD in choices else ():
        g = prelude.copy()
        if _chose_alike(g, blank.state, seat, choices, key + bytes([attempt])):
            g.log, g.asked = log.copy(), 0
            return g, prelude
    return deal(blank, key), prelude


def _before_choices(match: Match) -> State | None:
    """The position before the choices that the log ends with, if it ends with any."""
    truth, history = match._state, match._history
    count = len(list(takewhile(lambda entry: entry[0] == "choice", reversed(truth.log))))
    if history.prelude and len(truth.log) - len(history.prelude.log) <= count:
        return history.prelude
    start = max(truth.decisions - count, truth.sealed)
    if start == truth.decisions:
        return None
    earlier: State | None = history.memo.get("earlier")
    if earlier is None or earlier.decisions != start:
        earlier = history.memo["earlier"] = history.state_at(start)
    return earlier


def _chose_alike(
    g: State, truth: State, seat: int | None, choices: list[Secret], key: bytes
) -> bool:
    """Make the seat's own choices again and the others' by chance. Would the seat notice?"""
    for number, choice in enumerate(choices):
        if not g.question or g.seat != truth.log[number - len(choices)][1]:
            return False
        luck = int.from_bytes(blake2b(number.to_bytes(8), digest_size=8, key=key).digest())
        try:
            place = luck % len(g.answers) if choice is UNTOLD else g.answers.index(choice.value)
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
    assert g.walker is not None
    g.stepwise = True
    PHASE_DECISIONS[g.phase](g, g.walker)
    g.stepwise = truth.stepwise
    if g.question or g.frames or g.phase != truth.phase or len(g.log) != len(truth.log):
        return False
    return g.options == truth.options if g.seat == seat else len(g.options) > 1
