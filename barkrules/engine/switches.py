"""Switching a faulty rule off in the middle of a game."""

from __future__ import annotations

from barkrules.engine.action import offer_actions
from barkrules.engine.day import run
from barkrules.engine.live import recount
from barkrules.engine.move import offer_move
from barkrules.engine.roll import offer_roll
from barkrules.engine.rules import Block, Rules
from barkrules.engine.state import State
from barkrules.engine.track import offer_track

PHASE_DECISIONS = {
    "roll": offer_roll,
    "move": offer_move,
    "action": offer_actions,
    "track": offer_track,
}
"""Each puts its phase's own decision again, from the position alone."""


def rule_keys(rules: Rules) -> set[str]:
    keys: set[str] = set()
    for card in rules.cards.values():
        keys.update(rule.key for rule in (*card.rules, *card.shared_rules, *card.scores))
        keys.update(offer.rule.key for offer in card.offers)
        keys.update(order[-1].key for postings in card.about.values() for _, _, order in postings)
    return keys


def disable(g: State, rule: str) -> None:
    """The rule stops at once, even in the middle of a choice, and play goes on without it."""
    g.disabled |= {rule}
    g.decisions += 1
    g.sealed = g.decisions
    g.log.append(("disable", None, None, rule))
    recount(g)
    if g.over:
        return
    if g.question is None:
        assert g.walker is not None
        g.later(PHASE_DECISIONS[g.phase], g.walker)
        run(g)
        return
    # Frames run from the inside out, so a def's frame comes before that of the rule that called it.
    kept, owner = [], None
    for frame in reversed(g.frames):
        step = frame[0]
        owner = (step.rule or owner) if isinstance(step, Block) else None
        if owner != rule:
            kept.append(frame)
    g.frames = kept[::-1]
    if owner == rule:
        g.asking = None
        run(g)
