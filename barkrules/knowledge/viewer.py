"""Builds views and scores."""

from __future__ import annotations

from typing import Final

from barkrules.checker.catalogue import Catalogue
from barkrules.driver.match import Match
from barkrules.knowledge.assembly import Assembler
from barkrules.knowledge.contenders import contenders_of
from barkrules.knowledge.model import FrozenDict
from barkrules.knowledge.secrets import Secrets
from barkrules.knowledge.table_views import TableViews
from barkrules.knowledge.view import Score, View
from barkrules.knowledge.walker_views import WalkerViews
from barkrules.rulebook import scoring
from barkrules.rulebook.day import ROUNDS
from barkrules.rulebook.offers import actions_left
from barkrules.runtime.box import Box
from barkrules.runtime.live_cards import held_cards
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker

_VIEW: Final = Assembler(View)
_SCORE: Final = Assembler(Score)


def score_of(g: State, w: Walker) -> Score:
    lines: dict[str, int] = {}
    total = 0
    for card, amount in scoring.score_lines(g, w):
        lines[card.label] = lines.get(card.label, 0) + amount
        total += amount
    return _SCORE.make({"seat": w.seat, "total": total, "lines": FrozenDict(lines)})


def scores_of(g: State) -> tuple[Score, ...]:
    # A score may read a value that is made of secrets, but only play ends undo.
    sealed = g.sealed
    try:
        return tuple([score_of(g, w) for w in g.walkers])
    finally:
        g.sealed = sealed


def _granted(w: Walker) -> tuple[tuple[str, ...], ...]:
    return tuple([tuple([action.id for action in sorts]) for sorts in w.grants])


class _Result:
    def __init__(self, catalogue: Catalogue, g: State) -> None:
        self.state = g
        self.scores = scores_of(g)
        self.winners = scoring.winners(g)
        self.contenders = contenders_of(catalogue, g)


class Viewer:
    """One for a ruleset, shared by its games."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self._catalogue = catalogue
        self.secrets = secrets = Secrets(catalogue, box)
        behind = secrets.dependencies.behind
        shown = behind("action.count") | behind("game.rounds") | behind("deck.holds")
        self._reads_secrets = any(map(secrets.reads_one, shown)) or not box.shortcuts
        # A secret card that a walker holds scores for that walker alone, but for `score anyone`.
        self._scores_secrets = (
            any(map(secrets.reads_one, behind("score") - {"score"}))
            or any(variable.secret for variable in box.table_variables)
            or box.has_wide_scores
            or not box.shortcuts
        )
        self._last_result: _Result | None = None
        self._walkers = WalkerViews(box)
        self._tables = TableViews(box, secrets)

    def view(self, match: Match, seat: int | None) -> View:
        return match._look(lambda g: self._view(g, seat, match.revision))

    def _view(self, g: State, seat: int | None, revision: int) -> View:
        sight = self.secrets.sights[seat]
        # Card text runs on a game without the secrets, so that no number can give one away.
        known = sight.position(g) if self._reads_secrets else g
        decides = seat is not None and seat == g.seat
        table, walker = self._tables.of(g, known, sight), known.walker
        asker, result = sight.asker(g), self._result(g) if g.over else None
        return _VIEW.make(
            {
                "seat": seat,
                "revision": revision,
                "log_length": len(g.log),
                "round": g.round,
                "last_round": ROUNDS.read(known, known.walkers[0], ()),
                "over": g.over,
                "first": g.first,
                "turn": None if walker is None else walker.seat,
                "phase": None if walker is None else g.phase or None,
                "decider": g.seat,
                "prompt": g.prompt if decides else None,
                "options": g.options if decides else (),
                "asker": None if asker is None else asker.id,
                "face": None if g.face is None else g.face.id,
                "arrow": g.arrow,
                "actions_left": 0 if walker is None else actions_left(known, walker),
                "granted": _granted(walker) if walker is not None and walker.grants else (),
                "market": table.market,
                "event": table.event,
                "decks": table.decks,
                "walkers": tuple(
                    [self._walkers.of(g, sight, w, table.goals[w.seat]) for w in g.walkers]
                ),
                "loose": self._walkers.loose(g) if g.loose else (),
                "variables": table.variables,
                "settings": table.settings,
                "scores": () if result is None else result.scores,
                "winners": () if result is None else result.winners,
                "contenders": () if result is None else result.contenders,
            }
        )

    def _result(self, g: State) -> _Result:
        """Every seat looks at a finished game, which never changes."""
        result = self._last_result
        if result is None or result.state is not g or not g.box.shortcuts:
            result = self._last_result = _Result(self._catalogue, g)
        return result

    def score(self, g: State, seat: int) -> Score:
        sight = self.secrets.sights[seat]
        if self._scores_secrets or None in sight.cards(g, held_cards(g, g.walkers[seat])):
            g = sight.position(g)
        return score_of(g, g.walkers[seat])
