"""What a bot is, and all that it is shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeAlias

from barkrules import SetupError

if TYPE_CHECKING:
    from barkrules import Explanation, Game, LogEntry, Option, Ruleset, Score, Value, View


class Seat:
    """A game as one seat knows it. Nothing here tells a secret or changes the game."""

    __slots__ = ("_game", "number")

    def __init__(self, game: Game, number: int) -> None:
        self._game = game
        self.number = number
        """Which seat this is, from 0."""

    @classmethod
    def deciding(cls, game: Game) -> Seat:
        """The seat that has to decide now."""
        if game.seat is None:
            why = "the game is over" if game.over else "chance does"
            raise SetupError(f"no seat decides now: {why}")
        return cls(game, game.seat)

    @property
    def rules(self) -> Ruleset:
        """The cards and the board."""
        return self._game.rules

    @property
    def options(self) -> tuple[Option, ...]:
        """What this seat may do; nothing while another decides."""
        return self._game.options if self._game.seat == self.number else ()

    def view(self) -> View:
        """All that this seat may know."""
        return self._game.view(self.number)

    def log(self, since: int = 0) -> tuple[LogEntry, ...]:
        """What has happened, from the entry numbered `since` on."""
        return self._game.log(self.number, since)

    def score(self) -> Score:
        """This seat's score as things stand."""
        return self._game.score(self.number)

    def route(self, option: Option | str) -> tuple[str, ...]:
        """The spaces of a Move that is among `options`."""
        if not self.options:
            raise SetupError(f"seat {self.number} does not decide now, so it has no Move")
        return self._game.route(option)

    def explain(self, hook: str, *about: Value) -> Explanation:
        """How a value or permission comes about for this seat, as in `Game.explain`."""
        return self._game.explain(hook, *about, seat=self.number)

    def sample(self, seed: int) -> Game:
        """A game to try things in, with all that this seat does not know dealt afresh."""
        return self._game.sample(self.number, seed)


class Bot(Protocol):
    """Plays one seat of one game, and may remember what it likes of that game."""

    def choose(self, seat: Seat, /) -> Option | str:
        """One of `seat.options`, or its id."""


BotMaker: TypeAlias = Callable[[int], Bot]
"""Makes a bot from a seed. A bot's class usually is one."""


def seed_for(game_seed: int | None, seat: int) -> int:
    """The seed of a seat's bot in a game with some seed, as the commands work it out."""
    return Random(None if game_seed is None else f"{game_seed} {seat}").getrandbits(64)


def play_out(game: Game, bots: Sequence[Bot]) -> Game:
    """Let a bot for each seat play a game to its end, and give that game."""
    if len(bots) != game.players:
        raise SetupError(f"{game.players} seats need as many bots, not {len(bots)}")
    while not game.over:
        seat = Seat.deciding(game)
        game.play(bots[seat.number].choose(seat))
    return game
