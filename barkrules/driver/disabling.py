"""Switching a faulty rule off in the middle of a game."""

from __future__ import annotations

from barkrules.rulebook.day import run
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.box import Block, Box
from barkrules.runtime.budget import WORK
from barkrules.runtime.live_cards import recount
from barkrules.runtime.state import State


def rule_keys(box: Box) -> set[str]:
    keys: set[str] = set()
    for card in box.cards.values():
        keys.update(rule.key for rule in (*card.rules, *card.shared_rules, *card.scores))
        keys.update(offer.rule.key for offer in card.offers)
        keys.update(each.rule.key for postings in card.about.values() for each in postings)
    return keys


def disable(g: State, rule: str) -> None:
    """The rule stops at once, even in the middle of a choice, and play goes on without it."""
    g.decisions += 1
    g.work = WORK
    g.disabled |= {rule}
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
        step = frame.step
        owner = (step.rule or owner) if isinstance(step, Block) else None
        if owner != rule:
            kept.append(frame)
    g.frames = kept[::-1]
    if owner == rule:
        g.question = None
        run(g)
