"""What a hook's rules can read, so that a view knows when to hide secrets and what to cache."""

from __future__ import annotations

from typing import NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import Routine
from barkrules.knowledge.secrets import Secrets
from barkrules.vocabulary.words import FIELDS, NAMES

_SCORE = "score"


class Inputs(NamedTuple):
    secret: bool
    """Whether its value can depend on something that a seat may not know."""
    variables: frozenset[str] | None
    """All that it needs beside the round, the player count and its live rules; None if more."""
    round: bool


def inputs_of(hook: str, catalogue: Catalogue, secrets: Secrets) -> Inputs:
    by_hook: dict[str, list[tuple[Routine, bool]]] = {}
    for card in catalogue.cards.values():
        for rule in card.rules:
            unseen = not rule.own and secrets.can_be_live_unseen(card)
            by_hook.setdefault(rule.hook.id if rule.hook else _SCORE, []).append(
                (rule.routine, unseen)
            )
    steady = NAMES["round"].code, NAMES["players"].code
    secret, simple, reads_round = False, True, False
    variables: set[str] = set()
    waiting: list[str | Routine | None] = [hook]
    seen: set[str | Routine] = set()
    while waiting:
        part = waiting.pop()
        if part is None or part in seen:
            continue
        seen.add(part)
        if isinstance(part, str):
            simple &= part == hook
            secret |= any(unseen for _, unseen in by_hook.get(part, ()))
            waiting += (routine for routine, _ in by_hook.get(part, ()))
            if spec := catalogue.hooks.get(part):
                waiting += (spec.start, *spec.reads)
            continue
        for term in part.terms():
            if term.op in ("variable", "pile"):
                variables.add(term.data.id)
                secret |= term.data.secret or term.data.per == "pet"
                secret |= catalogue.is_card(term.data.per or "")
                simple &= not term.data.per
            elif term.op == "formula":
                waiting.append(term.data.routine)
            elif term.op == "read":
                waiting.append(term.data.id)
            elif term.op == "code":
                waiting += term.data.reads
                secret |= term.data.template == FIELDS["deck"]["discards"].code
                reads_round |= term.data.template == NAMES["round"].code
                simple &= term.data.fixed or term.data.template in steady
    return Inputs(secret, frozenset(variables) if simple else None, reads_round)
