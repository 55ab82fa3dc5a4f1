"""Trying options out in a sample. This is how a bot copes with cards that it has never seen."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from barkrules import RuleFault

if TYPE_CHECKING:
    from barkrules import Game, Option
    from barkrules.bots.seat import Seat


class Trials:
    """The sample for one decision. Many need none, so it is dealt when first asked for."""

    def __init__(self, seat: Seat, random: Random) -> None:
        self.seat = seat
        self._random = random
        self._game: Game | None = None

    def game(self) -> Game:
        if self._game is None:
            self._game = self.seat.sample(self._random.getrandbits(48))
        return self._game


def phase_of(options: tuple[Option, ...]) -> str:
    """`move`, `action`, `choice`, or `pause` for the offers before a roll or a slide."""
    first = options[0].kind
    if first == "move":
        return "move"
    if first in ("choose", "decline"):
        return "choice"
    return "action" if options[-1].kind == "end_turn" else "pause"


def decides(game: Game, since: Game, phase: str) -> bool:
    """Whether the seat that decided a little earlier is at it again, in the same round."""
    if game.over or game.seat != since.seat or game.round != since.round:
        return False
    return phase_of(game.options) == phase


def after(game: Game, option: Option) -> Game:
    trial = game.copy()
    trial.play(option)
    return trial


def answered(game: Game, option: Option) -> Game:
    """After an option, and the first answer to each question that it raises."""
    trial = after(game, option)
    while decides(trial, game, "choice"):
        trial.play(trial.options[0])
    return trial


def finished(game: Game, option: Option) -> Game:
    """The same with the turn's actions over, so that like is compared with like."""
    trial = answered(game, option)
    if option.kind != "end_turn" and decides(trial, game, "action"):
        trial.play(trial.options[-1])
    return trial


def options_after(game: Game, option: Option) -> tuple[Option, ...]:
    """What the Action phase has on offer after a Move, or after an offer."""
    try:
        arrived = answered(game, option)
    except RuleFault:
        return ()
    return arrived.options if decides(arrived, game, "action") else ()
