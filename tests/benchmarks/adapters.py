"""Random play through each adapter, in steps a second. A step is one action, chance's too."""

from random import choice, choices

import pyspiel
from packs import MODULES
from timing import fresh_seed, race, table

import barkrules
import barkrules.adapters.openspiel
from barkrules.adapters.pettingzoo import BarkAvenueEnv, env

PLAYERS = 4


def _pettingzoo(environment):
    def play():
        environment.reset(seed=fresh_seed())
        steps = 0
        for _ in environment.agent_iter():
            observation, _, terminated, _, _ = environment.last()
            legal = observation["action_mask"].nonzero()[0]
            environment.step(None if terminated else choice(legal))
            steps += not terminated
        return steps

    return play


def _openspiel(game, look=None):
    def play():
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                if look:
                    look(state)
                state.apply_action(choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def contenders(packs):
    rules = barkrules.load(*packs)
    game = pyspiel.load_game("bark_avenue", {"players": PLAYERS, "packs": ";".join(packs)})
    return {
        "PettingZoo, with an observation and a mask": _pettingzoo(env(rules, PLAYERS)),
        "PettingZoo, the same without wrappers": _pettingzoo(BarkAvenueEnv(rules, PLAYERS)),
        "OpenSpiel": _openspiel(game),
        "OpenSpiel, with a clone": _openspiel(
            game, lambda state: state.child(state.legal_actions()[0])
        ),
        "OpenSpiel, with a tensor": _openspiel(game, lambda state: state.observation_tensor()),
        "OpenSpiel, with an information state": _openspiel(
            game, lambda state: state.information_state_string()
        ),
    }


def main():
    races = [race(contenders(packs), seconds=0.3, rounds=5) for packs in ((), MODULES)]
    table(
        f"Adapters: steps a second, {PLAYERS} players",
        ("Loop", "Base game", "All modules"),
        [(name, *(f"{each.rate(name):,.0f}" for each in races)) for name in races[0].results[0]],
    )
