"""Trying options out in a sample. This is how a bot copes with cards that it has never seen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barkrules import RuleFault
from barkrules.bots.seat import Seat

if TYPE_CHECKING:
    from barkrules import Game, Option, Ruleset

DEEDS = ("pick_up", "drop_off")


class SampleSeat(Seat):
    """A seat in a game that is a sample already, and so has no secret to deal afresh."""

    __slots__ = ()

    def sample(self, seed: int) -> Game:
        return self._game.copy()


class Trials:
    """The sample for one decision. Many need none, so it is dealt when first asked for."""

    def __init__(self, seat: Seat, seed: int) -> None:
        self.seat = seat
        self._seed = seed
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            self._game = self.seat.sample(self._seed)
        return self._game


def phase_of(options: tuple[Option, ...]) -> str:
    """`move`, `action`, `choice`, or `pause` for the offers before a roll or a slide."""
    if options[0].kind == "move":
        return "move"
    if options[0].kind in ("choose", "decline"):
        return "choice"
    return "action" if options[-1].kind == "end_turn" else "pause"


def decides(game: Game, since: Game, phase: str) -> bool:
    """Whether the seat that decided a little earlier is at it again, in the same round."""
    return game.seat == since.seat and game.round == since.round and phase_of(game.options) == phase


def takes_an_action(rules: Ruleset, option: Option) -> bool:
    if option.kind == "take":
        return bool(rules.actions[option.card or ""].costs["actions"])
    return option.kind in DEEDS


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


def actions_after(game: Game, move: Option) -> list[Option]:
    """What a Move's end has on offer for an action. The rules know best, so they are asked."""
    try:
        arrived = after(game, move)
    except RuleFault:
        return []
    if not decides(arrived, game, "action"):
        return []
    return [option for option in arrived.options if takes_an_action(game.rules, option)]
