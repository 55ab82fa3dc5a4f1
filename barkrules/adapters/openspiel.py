"""Importing this module registers the OpenSpiel game `bark_avenue`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from barkrules import Game, SetupError
from barkrules.adapters import parameters
from barkrules.adapters.actions import Actions, Position, is_scored
from barkrules.adapters.text import Recall, describe, describe_all
from barkrules.extras import needs_extra

with needs_extra("openspiel"):
    import pyspiel

import numpy as np

from barkrules.adapters.tensors import BOUND, Tensors

_DEFAULTS = {"players": 2, "packs": "", "settings": "", "reward": "win"}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(*, zero_sum: bool) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    return pyspiel.GameType(
        short_name="bark_avenue",
        long_name="Bark Avenue",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=5,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class BarkAvenueGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game("bark_avenue", ...)` gives."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        players, packs = given["players"], parameters.read_packs(given["packs"])
        settings = parameters.read_settings(given["settings"])
        scored = is_scored(given["reward"])
        is_zero_sum = players > 1 and not scored
        self.rules = parameters.current_rules(packs)
        self.is_scored = scored
        self.actions = actions = Actions(self.rules)
        game = self.rules.new_game(players, 0, settings=settings, chance="manual")
        self._start = _Episode(packs, Position(actions, game), ("",) * players, {})
        info = pyspiel.GameInfo(
            num_distinct_actions=actions.count,
            max_chance_outcomes=actions.count,
            num_players=players,
            min_utility=-BOUND if scored else -1 / max(players - 1, 1),
            max_utility=BOUND if scored else 1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=actions.most_steps(players),
        )
        given["packs"] = parameters.write_packs(packs)
        given["settings"] = parameters.write_settings(settings)
        if not scored:
            del given["reward"]
        super().__init__(_game_type(zero_sum=is_zero_sum), info, given)

    @cached_property
    def tensors(self) -> Tensors:
        """The layout of the observation tensor."""
        return Tensors(self.rules, self.num_players())

    def new_initial_state(self) -> BarkAvenueState:
        return BarkAvenueState(self, self._start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        # Without a type, OpenSpiel passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError("the observer takes no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("an observer sees the table, with one seat's secrets or with none")
        is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return _Observer(self.tensors, is_private=is_private, recalls=kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own pickle leaves out the attributes of a Python game.
        return BarkAvenueGame, (self.get_parameters(),)


class _Episode:
    """All that a state holds. States share one until they move, so a clone costs nothing here."""

    __slots__ = ("deeds", "is_shared", "packs", "position", "recalls")

    def __init__(
        self,
        packs: tuple[str, ...],
        position: Position,
        deeds: tuple[str, ...],
        recalls: dict[int | None, Recall],
    ) -> None:
        self.packs = packs
        self.position = position
        self.deeds = list(deeds)
        """Each seat's own actions, as the log leaves some of them out."""
        self.recalls = recalls
        self.is_shared = False

    def __deepcopy__(self, memo: object) -> _Episode:
        self.is_shared = True
        return self

    def copy(self) -> _Episode:
        return _Episode(self.packs, self.position.copy(), tuple(self.deeds), self.recalls.copy())

    def recall(self, seat: int | None) -> Recall:
        known = self.recalls.get(seat, Recall())
        self.recalls[seat] = known = known.caught_up(self.position.game, seat)
        return known

    def sample(self, seat: int, seed: int) -> _Episode:
        """The other seats keep only the memories that the whole table has."""
        seats = range(len(self.deeds))
        deeds = tuple(self.deeds[seat] if each == seat else "" for each in seats)
        recalls = dict.fromkeys((None, *seats), self.recall(None)) | {seat: self.recall(seat)}
        return _Episode(self.packs, self.position.sample(seat, seed), deeds, recalls)

    def __reduce__(self) -> tuple[object, ...]:
        """By the packs' names and a save, which refuses packs that have changed since."""
        game, narrowed = self.position.game, self.position.narrowed
        return _restore, (self.packs, game.save(), narrowed, tuple(self.deeds), self.recalls)


def _restore(packs: tuple[str, ...], save: str, narrowed: Any, *memories: Any) -> _Episode:
    rules = parameters.current_rules(packs)
    return _Episode(packs, Position(Actions(rules), rules.restore(save), narrowed), *memories)


class BarkAvenueState(pyspiel.State):  # type: ignore[misc]
    """A position. An illegal action raises `IllegalOption` and changes nothing."""

    def __init__(self, game: BarkAvenueGame, episode: _Episode) -> None:
        super().__init__(game)
        episode.is_shared = True
        self._episode = episode

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, secrets and all."""
        return self._episode.position.game.copy()

    def current_player(self) -> int:
        game = self._episode.position.game
        seat = game.seat
        return (_TERMINAL if game.over else _CHANCE) if seat is None else seat

    def is_terminal(self) -> bool:
        return self._episode.position.game.over

    def returns(self) -> list[float]:
        return self._episode.position.returns(scored=self.get_game().is_scored)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(set(self._episode.position.numbers))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        position = self._episode.position
        weights = dict.fromkeys(sorted(position.numbers), 0)
        for action, option in zip(position.numbers, position.options, strict=True):
            weights[action] += option.weight
        total = sum(weights.values())
        return [(action, weight / total) for action, weight in weights.items()]

    def _apply_action(self, action: int) -> None:
        if self._episode.is_shared:
            self._episode = self._episode.copy()
        episode = self._episode
        seat = episode.position.game.seat
        episode.position.play(action)
        if seat is not None:
            episode.deeds[seat] += f" {action}"

    def _action_to_string(self, player: int, action: int) -> str:
        position = self._episode.position
        # What a slot holds is for its decider alone to know.
        return (position if player == self.current_player() else position.actions).name(action)

    def observation_tensor(self, player: int | None = None) -> list[float]:
        # OpenSpiel's own method observes a new game on every call, only to learn the size.
        seat = self.current_player() if player is None else player
        cells: list[float] = self.get_game().tensors.observe(self._episode.position, seat).tolist()
        return cells

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> BarkAvenueState:
        """A state that this player cannot tell from this one. Its history starts afresh."""
        episode = self._episode.sample(player, int(sampler() * 2**53))
        return BarkAvenueState(self.get_game(), episode)

    def __str__(self) -> str:
        return describe_all(self._episode.position)


class _Observer:
    """Only a seat's own observation, without recall, has a tensor."""

    def __init__(self, tensors: Tensors, *, is_private: bool, recalls: bool) -> None:
        self._tensors, self._is_private, self._recalls = tensors, is_private, recalls
        self.tensor = np.zeros(tensors.size, np.float32) if is_private and not recalls else None
        self.dict = {} if self.tensor is None else tensors.split(self.tensor)

    def set_from(self, state: BarkAvenueState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._tensors.observe(state._episode.position, player)

    def string_from(self, state: BarkAvenueState, player: int) -> str:
        episode, seat = state._episode, player if self._is_private else None
        now = describe(episode.position, seat)
        if not self._recalls:
            return now
        deeds = "" if seat is None else f"actions{episode.deeds[seat]}\n"
        return f"{episode.recall(seat).text}{deeds}{now}"


pyspiel.register_game(_game_type(zero_sum=True), BarkAvenueGame)
