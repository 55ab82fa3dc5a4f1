"""Bark Avenue as a PettingZoo AEC environment."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from barkrules import Game, IllegalOption, Ruleset, SetupError
from barkrules.extras import needs_extra

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

import numpy as np
from gymnasium import logger, spaces

from barkrules.adapters.actions import Actions, Position
from barkrules.adapters.tensors import BOUND, Tensors
from barkrules.adapters.text import describe

ILLEGAL_REWARD = -1


def env(
    rules: Ruleset,
    players: int = 2,
    *,
    settings: Mapping[str, str | int | bool] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """`BarkAvenueEnv` in the wrappers of PettingZoo's own board games.

    An action that is masked out ends the game, with a reward of -1 for the agent that took it.
    """
    bare = BarkAvenueEnv(rules, players, settings=settings, render_mode=render_mode)
    return _OrderEnforcing(_AssertOutOfBounds(_TerminateIllegal(bare, ILLEGAL_REWARD)))


class _Forwarding:
    """A wrapper finds these only after a failed lookup, in each layer, which is slow."""

    agents = property(operator.attrgetter("env.agents"))
    agent_selection = property(operator.attrgetter("env.agent_selection"))
    terminations = property(operator.attrgetter("env.terminations"))
    truncations = property(operator.attrgetter("env.truncations"))
    infos = property(operator.attrgetter("env.infos"))
    _cumulative_rewards = property(operator.attrgetter("env._cumulative_rewards"))

    def __str__(self) -> str:
        return str(BarkAvenueEnv.metadata["name"])


class _TerminateIllegal(_Forwarding, wrappers.TerminateIllegalWrapper):  # type: ignore[misc]
    pass


class _AssertOutOfBounds(_Forwarding, wrappers.AssertOutOfBoundsWrapper):  # type: ignore[misc]
    pass


class _OrderEnforcing(_Forwarding, wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    pass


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
    ) -> None:
        super().__init__()
        if not isinstance(rules, Ruleset):
            raise SetupError("`rules` is a ruleset, from `barkrules.load()`")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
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
                observation=spaces.Box(-BOUND, BOUND, (self.tensors.size,), np.float32),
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
        self._pass_on()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalOption(f"an action is a whole number, not {action!r}") from None
        self._position.play(number)
        self._pass_on()

    def _pass_on(self) -> None:
        game = self.game
        self.agent_selection: str = self.possible_agents[game.seat or 0]
        if game.over:
            self.rewards = dict(zip(self.agents, self._position.returns(), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {self.agents[each.seat]: {"score": each.total} for each in game.scores()}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, position = self._seats[agent], self._position
        mask = np.zeros(self.actions.count, np.int8)
        if seat == position.game.seat and not self.terminations.get(agent, True):
            cells = mask.data
            for action in position.menu:
                cells[action] = 1
        return {"observation": self.tensors.observe(position, seat), "action_mask": mask}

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
