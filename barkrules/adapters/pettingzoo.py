"""Bark Avenue as a PettingZoo AEC environment."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, ClassVar, Literal

from barkrules import Game, IllegalOption, Ruleset, SetupError
from barkrules.extras import needs_extra

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
    from pettingzoo.utils.env_logger import EnvLogger

import numpy as np
from gymnasium import logger, spaces

from barkrules.adapters.actions import Actions, Position, is_scored
from barkrules.adapters.tensors import CELL, Tensors
from barkrules.adapters.text import describe

ILLEGAL_REWARD = -1
_MASK = np.dtype(np.int8)


def env(
    rules: Ruleset,
    players: int = 2,
    *,
    settings: Mapping[str, str | int | bool] | None = None,
    render_mode: str | None = None,
    reward: Literal["win", "score"] = "win",
) -> AECEnv:
    """`BarkAvenueEnv` with the checks of PettingZoo's own board games.

    An action that is masked out ends the game, with a reward of -1 for the agent that took it.
    """
    bare = BarkAvenueEnv(rules, players, settings=settings, render_mode=render_mode, reward=reward)
    return _Checked(bare)


class _Checked(wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's three wrappers in one, as together they take longer than a step does."""

    # A wrapper finds these only after a failed lookup, which is slow.
    agents = property(operator.attrgetter("env.agents"))
    agent_selection = property(operator.attrgetter("env.agent_selection"))

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        if not self._has_reset:
            EnvLogger.error_agent_iter_before_reset()
        return _Turns(self, max_iter)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        super().reset(seed, options)
        # From now on there is nothing for it to check.
        self.last = self.env.last

    def step(self, action: Any) -> None:
        bare = self.env
        if not (self._has_reset and bare.agents):
            super().step(action)
            return
        self._has_updated = True
        try:
            bare.step(action)
        except IllegalOption:
            if not self.action_space(self.agent_selection).contains(action):
                raise AssertionError("action is not in action space") from None
            EnvLogger.warn_on_illegal_move()
            bare._forfeit()

    def __str__(self) -> str:
        return str(self.env)


class _Turns:
    def __init__(self, checked: _Checked, most: int) -> None:
        self._checked, self._most = checked, most

    def __iter__(self) -> Iterator[str]:
        checked, bare, left = self._checked, self._checked.env, self._most
        while bare.agents and left > 0:
            assert checked._has_updated, "call step() or reset() in a loop over `agent_iter`"
            checked._has_updated, left = False, left - 1
            yield bare.agent_selection


class BarkAvenueEnv(AECEnv):  # type: ignore[misc]
    """The bare environment. An illegal action raises `IllegalOption` and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "bark_avenue_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Ruleset,
        players: int = 2,
        *,
        settings: Mapping[str, str | int | bool] | None = None,
        render_mode: str | None = None,
        reward: Literal["win", "score"] = "win",
    ) -> None:
        super().__init__()
        if not isinstance(rules, Ruleset):
            raise SetupError("`rules` is a ruleset, from `barkrules.load()`")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._is_scored = is_scored(reward)
        self.actions = Actions(rules)
        # A first game, so that wrong arguments are refused here and not by `reset`.
        self._position = Position(self.actions, rules.new_game(players, settings=settings))
        self._settings = dict(settings or {})
        self._seeds = Random()
        self.tensors = Tensors(rules, players)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        count = self.actions.count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self.tensors.low, self.tensors.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """The game in play, secrets and all. Read it, but play only through `step`."""
        return self._position.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game of this seed. Without one, the next game after the last seed's.

        `options={"settings": {...}}` changes settings for this game alone.
        """
        settings = self._settings | (options or {}).get("settings", {})
        luck = self._seeds.getrandbits(128) if seed is None else seed
        game = self.game.rules.new_game(self.game.players, luck, settings=settings)
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        self._position = Position(self.actions, game)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._paid = self.rewards.copy()
        self._pass_on()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalOption(f"an action is a whole number, not {action!r}") from None
        self._position.play(number)
        self._cumulative_rewards[agent] = 0.0
        if self._is_scored:
            self._clear_rewards()
            # Only the agent who acts next is paid, so that no reward tells of another's secrets.
            if (seat := self.game.seat) is not None:
                self._pay(seat, self.game.score(seat).total)
        self._pass_on()

    def _pay(self, seat: int, total: float) -> None:
        """Bring the sum of a seat's rewards to a total."""
        agent = self.possible_agents[seat]
        self.rewards[agent] = reward = total - self._paid[agent]
        self._cumulative_rewards[agent] += reward
        self._paid[agent] += reward

    def _pass_on(self) -> None:
        game = self._position.game
        decider = game.seat
        self.agent_selection: str = self.possible_agents[decider or 0]
        if decider is None:
            for seat, total in enumerate(self._position.returns(scored=self._is_scored)):
                self._pay(seat, total)
            self.terminations = dict.fromkeys(self.agents, True)
            scores = game.view(None).scores
            self.infos = {self.agents[each.seat]: {"score": each.total} for each in scores}
        if self.render_mode == "human":
            self.render()

    def _forfeit(self) -> None:
        """End the game at the cost of the agent who is to act."""
        self.terminations = dict.fromkeys(self.agents, True)
        self.truncations = self.terminations.copy()
        self._clear_rewards()
        self.rewards[self.agent_selection] = float(ILLEGAL_REWARD)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._deads_step_first()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, position = self._seats[agent], self._position
        is_out = self.terminations.get(agent, True)
        mask = bytearray(self.actions.count) if is_out else position.mask(seat)
        seen = np.frombuffer(self.tensors._observer.observe(position, seat), CELL)
        return {"observation": seen, "action_mask": np.frombuffer(mask, _MASK)}

    def render(self) -> str | None:
        """The table as a spectator sees it: returned for "ansi", printed for "human"."""
        text = describe(self._position, None)
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text, end="\n\n")
        else:
            logger.warn("There is nothing to render without a render_mode.")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""
