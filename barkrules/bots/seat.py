"""What a bot is, and all that it is shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from operator import index
from random import Random
from typing import TYPE_CHECKING, Protocol, SupportsIndex, TypeAlias

from barkrules import Game, SetupError

if TYPE_CHECKING:
    from barkrules import Explanation, LogEntry, Option, Ruleset, Score, Text, Value, View


class Seat:
    """A game as one seat knows it. Nothing here tells a secret or changes the game."""

    __slots__ = ("_game", "number")

    def __init__(self, game: Game, number: int) -> None:
        _check_game(game)
        self._game = game
        self.number = number
        """Which seat this is, from 0."""

    @classmethod
    def deciding(cls, game: Game) -> Seat:
        """The seat that has to decide now."""
        _check_game(game)
        number = game.seat
        if number is None:
            why = "the game is over" if game.over else "chance does"
            raise SetupError(f"no seat decides now: {why}")
        return cls(game, number)

    @property
    def rules(self) -> Ruleset:
        """The cards and the board."""
        return self._game.rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._game.players

    @property
    def options(self) -> tuple[Option, ...]:
        """What this seat may do; nothing while another decides."""
        return self._game.options if self._game.seat == self.number else ()

    @property
    def prompt(self) -> Text | None:
        """What this seat is asked; None while another decides."""
        return self._game.prompt if self._game.seat == self.number else None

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


class SampleSeat(Seat):
    """A seat in a game that is a sample already, and so has no secret to deal afresh."""

    __slots__ = ()

    def sample(self, seed: int) -> Game:
        return self._game.copy()


class Bot(Protocol):
    """Plays one seat of one game, and may remember what it likes of that game."""

    def choose(self, seat: Seat, /) -> Option | str:
        """One of `seat.options`, or its id."""


BotMaker: TypeAlias = Callable[[int], Bot]
"""Makes a bot from a seed. A bot's class usually is one."""


def seed_for(game_seed: int | None, seat: int) -> int:
    """The seed of a seat's bot in a game with some seed, as the commands work it out."""
    try:
        return Random(None if game_seed is None else f"{game_seed} {seat}").getrandbits(64)
    except ValueError:
        raise SetupError("the seed is too long") from None


def play_out(game: Game, bots: Sequence[Bot]) -> Game:
    """Let a bot for each seat play a game to its end, and give that game."""
    _check_game(game)
    if not isinstance(bots, Sized) or not hasattr(bots, "__getitem__"):
        raise SetupError(f"`bots` is a list with a bot for each seat, not {type(bots).__name__}")
    if len(bots) != game.players:
        raise SetupError(f"{game.players} seats need as many bots, not {len(bots)}")
    seats = [Seat(game, number) for number in range(game.players)]
    choosers = [_chooser(bots, seat.number) for seat in seats]
    while not game.over:
        number = game.seat
        if number is None:
            raise SetupError("no seat decides now: chance does")
        game.play(choosers[number](seats[number]))
    return game


def _chooser(bots: Sequence[Bot], seat: int) -> Callable[[Seat], Option | str]:
    try:
        bot = bots[seat]
    except LookupError:
        raise SetupError(f"there is no bot for seat {seat}") from None
    if isinstance(bot, type):
        raise SetupError(f"seat {seat} needs a bot, not its class; write {bot.__name__}(seed)")
    if not callable(getattr(bot, "choose", None)):
        raise SetupError(f"seat {seat} needs a bot with `choose(seat)`, not {type(bot).__name__}")
    return bot.choose


def random_from(seed: int | None) -> Random:
    """A built-in bot's own chance."""
    try:
        return Random(index(seed) if isinstance(seed, SupportsIndex) else seed)
    except (TypeError, ValueError):
        raise SetupError(f"a bot's seed is a whole number, not {type(seed).__name__}") from None


def options_of(seat: Seat) -> tuple[Option, ...]:
    """What a built-in bot chooses from."""
    try:
        options, number = seat.options, seat.number
    except AttributeError:
        given = type(seat).__name__
        raise SetupError(f"a bot chooses for `Seat.deciding(game)`, not for {given}") from None
    if not options:
        raise SetupError(f"seat {number} does not decide now, so there is nothing to choose")
    return options


def _check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise SetupError(f"`game` is what `new_game` gives, not {type(game).__name__}")
