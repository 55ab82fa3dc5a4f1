"""Random games in which a pack's own cards keep coming up."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from random import Random

from barkrules.arguments import whole_number
from barkrules.diagnostics import Findings
from barkrules.errors import RuleFault, SetupError
from barkrules.loading import PackName, build, examine
from barkrules.packs.in_memory import Files
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.tools.testing.report import PlayFault, PlayReport
from barkrules.vocabulary import limits

_EAGERNESS = 0.8
"""How often a telling option is preferred. Pure chance seldom brings a dog home."""


def play_pack(*packs: PackName, games: int = 100, seed: int = 0) -> PlayReport:
    """Play seeded random games, at every player count and setting, to find faults in some packs.

    Their cards are drawn far more often than a shuffle would have it. The games have the seeds
    from `seed` up, so a fault's own seed gives that game again with `games=1`.

    Raises:
        PackError: A pack has a mistake.
        SetupError: `games` or `seed` is not valid.
    """
    games, seed = _at_least(1, "games", games), _at_least(0, "seed", seed)
    trials = _Trials(packs)
    faults: dict[object, PlayFault] = {}
    for each in range(seed, seed + games):
        if fault := trials.play(each):
            faults.setdefault((fault.rule, fault.path, fault.line, fault.card), fault)
    return PlayReport(games=games, faults=tuple(faults.values()), unseen=trials.unseen())


def _at_least(least: int, name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or number < least:
        raise SetupError(f"`{name}` is a whole number, at least {least}")
    return number


class _Trials:
    def __init__(self, packs: Sequence[PackName]) -> None:
        findings = Findings()
        sources, catalogue = examine(tuple(packs), findings)
        self._ruleset = build(sources, catalogue, findings)
        self._box = box = self._ruleset._box
        assert catalogue is not None
        self._names = tuple(
            dict(pack) if isinstance(pack, Files) else os.fspath(pack) for pack in packs
        )
        touched = {
            card.id
            for card in catalogue.cards.values()
            if any(layer.pack in sources.requested for layer in card.layers)
        }
        self._stacked = {
            card.id for deck in box.decks for card in deck.cards if card.design.id in touched
        }
        self._seen: set[str] = set()

    def unseen(self) -> tuple[str, ...]:
        return tuple(sorted(self._stacked - self._seen))

    def play(self, seed: int) -> PlayFault | None:
        random = Random(seed)
        most = min(limits.PLAYERS, len(self._box.board.spaces))
        players = 1 + (seed + 2) % most
        settings = {id_: random.choice(each.valid) for id_, each in self._box.settings.items()}
        plays: list[str] = []
        try:
            game = self._ruleset.new_game(players, seed, settings=settings, chance="manual")
            while not game.over:
                plays.append(self._pick(game._state, random).id)
                game.play(plays[-1])
        except RuleFault as fault:
            return PlayFault(
                message=fault.message,
                card=fault.card,
                rule=fault.rule,
                path=fault.path,
                line=fault.line,
                packs=self._names,
                players=players,
                settings=settings,
                seed=seed,
                plays=tuple(plays),
            )
        self._seen.update(card.id for card in game._state.where)
        return None

    def _pick(self, g: State, random: Random) -> Option:
        telling = _telling(g, self._stacked)
        options = telling if telling and random.random() < _EAGERNESS else g.options
        return random.choices(options, [option.weight for option in options])[0]


def _telling(g: State, stacked: Collection[str]) -> list[Option]:
    """The options that bring the packs' cards into play, or get a walk further."""
    if g.question or g.walker is None:
        return [option for option in g.options if option.card in stacked]
    walks = g.walker.walks
    wanted = [walk.dog for walk in walks if walk.ready]
    if not wanted and len(walks) < 2:
        wanted = g.variables[g.box.market.index]
    homes = {space.id for dog in wanted for space in dog.home.spaces}
    errands = [
        option
        for option in g.options
        if option.kind in ("pick_up", "drop_off") or option.space in homes
    ]
    return errands or [option for option in g.options if option.kind != "end_turn"]
