"""One game of a run, boiled down to what was dealt and how each walker stood round by round."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from barkrules.bots import BotMaker, Seat, seed_for
from barkrules.errors import RuleFault
from barkrules.knowledge.trace import traces
from barkrules.tools.balance.deals import PRICES, Deal, DealReader
from barkrules.tools.balance.report import GameFault

if TYPE_CHECKING:
    from barkrules import Game, Ruleset, View, WalkerView

# Rules of thumb, in dollars.
_SIP, _TREAT, _TOKEN, _STAR = PRICES["coffee"], PRICES["treats"], PRICES["tips"], 4.0
_ROUNDS_TO_USE_UP = 5


@dataclass(frozen=True)
class Setup:
    """All that a worker needs. A ruleset pickles as the text of its packs."""

    rules: Ruleset
    players: int
    bot: BotMaker
    seed: int
    settings: Mapping[str, str | int | bool]

    def seed_of(self, number: int) -> int:
        """Of 48 bits, which every reader of JSON keeps whole."""
        return int.from_bytes(blake2b(f"{self.seed:x} {number}".encode(), digest_size=6).digest())


class Forecast(NamedTuple):
    """What each walker is likely to end with, but for an amount that depends on the round alone."""

    round: int
    dollars: tuple[float, ...]


class Outcome(NamedTuple):
    """A game that was played to its end."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    forecasts: list[Forecast]
    """One from before set-up, and one from each round."""
    deals: list[Deal]
    used: set[str]
    dogs: int
    dogs_on_time: int


class Failure(NamedTuple):
    """A game that was not."""

    cause: tuple[object, ...]
    """The same for games that failed alike."""
    fault: GameFault
    seen: frozenset[str] = frozenset()


def failure(setup: Setup, number: int, error: BaseException) -> Failure:
    if not isinstance(error, RuleFault):
        cause: tuple[object, ...] = (type(error).__name__,)
        error = RuleFault(f"{type(error).__name__}: {error}")
    else:
        cause = error.card, error.path, error.line
    fault = GameFault(
        message=error.message,
        card=error.card,
        path=error.path,
        line=error.line,
        number=number,
        seed=setup.seed_of(number),
        games=1,
    )
    return Failure(cause, fault)


def play(setup: Setup, number: int) -> Outcome | Failure:
    seed, game = setup.seed_of(number), None
    try:
        game = setup.rules.new_game(setup.players, seed, settings=setup.settings)
        return _play_out(game, setup.bot, seed)
    except Exception as error:
        deals = _read(game, [0]).deals if game else []
        return failure(setup, number, error)._replace(seen=frozenset(d.design for d in deals))


def _play_out(game: Game, bot: BotMaker, seed: int) -> Outcome:
    seats = [Seat(game, seat) for seat in range(game.players)]
    bots = [bot(seed_for(seed, seat)) for seat in range(game.players)]
    forecasts, marks, last_seat = [Forecast(0, (0.0,) * game.players)], [0], game.players - 1
    while (seat := game.seat) is not None:
        # Late in a round, because many cards are dealt as the next one begins.
        if seat == last_seat and game.round != forecasts[-1].round:
            view = game.view(None)
            forecasts.append(_forecast(game, view))
            marks.append(view.log_length)
        game.play(bots[seat].choose(seats[seat]))
    view, reader = game.view(None), _read(game, marks)
    finished = [walk for walker in view.walkers for walk in walker.finished]
    return Outcome(
        scores=tuple([score.total for score in view.scores]),
        winners=view.winners,
        forecasts=forecasts,
        deals=reader.deals,
        used=reader.used,
        dogs=len(finished) + sum(len(walker.walks) for walker in view.walkers),
        dogs_on_time=sum(not walk.late for walk in finished),
    )


def _read(game: Game, marks: list[int]) -> DealReader:
    reader = DealReader(game.rules, game.players, marks)
    reader.read(traces(game._state))
    return reader


def _forecast(game: Game, view: View) -> Forecast:
    dollars = [
        score.total + _still_to_come(game.rules, walker, view.last_round - view.round)
        for score, walker in zip(game.scores(), view.walkers, strict=True)
    ]
    return Forecast(view.round, tuple(dollars))


def _still_to_come(rules: Ruleset, walker: WalkerView, rounds_left: int) -> float:
    supplies = _SIP * walker.coffee + _TREAT * walker.treats + _STAR * walker.stars
    dollars = supplies * min(1, rounds_left / _ROUNDS_TO_USE_UP)
    for walk in walker.walks:
        done = min(1, walk.age / max(1, walk.length))
        dollars += rules.dogs[walk.dog].pay * (1 + done) / 2
        dollars += _TOKEN * sum([pet.pooped + pet.photographed + pet.happy for pet in walk.pets])
    return dollars
