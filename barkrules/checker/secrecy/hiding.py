"""Which cards can lie face down while their rules run, and what those rules set going."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    CardSpec,
    Choose,
    For,
    If,
    Routine,
    RuleSpec,
    Step,
    Steps,
    Term,
    ends_block,
    steps_in,
)

UNSEEN_MOVES = ("card.gain", "card.lose", "card.leave", "card.gained", "card.lost", "card.moved")


class Hiding:
    def __init__(self, catalogue: Catalogue) -> None:
        self.places = [each for each in catalogue.variables.values() if each.secret]
        self._live = {each.type.name for each in self.places if each.live}
        self._piled = {each.type.name for each in self.places if each.form == "pile"}
        variables = catalogue.variables.values()
        shown = {each.type.name for each in variables if each.form == "deck" and not each.secret}
        self.discarded_unseen = frozenset(
            each for each in self.places if each.form != "var" and each.type.name not in shown
        )
        """The places whose cards stay face down in the discards, or in the box."""
        self._unseen_discards = {each.type.name for each in self.discarded_unseen}
        self.routines: set[Routine] = set()
        """The rules, and the conditions of offers, whose card may be hidden when they run."""
        self.offers: set[CardSpec] = set()
        self.effects: set[CardSpec] = set()
        """Those that a card can begin while it is face down. Only their own walker knows them."""
        self.steps: set[int] = set()
        """By identity, the statements that can run for a card that is face down."""
        self._followed: set[Routine] = set()
        fires = [each for routine in catalogue.routines() for each in _fires(routine.body, set())]
        self._unshown = {hook for hook, _, is_shown in fires if not is_shown}
        """The moments that a card can be told of while it is face down."""
        self._for_shown_cards = {hook for hook, _, _ in fires} - self._unshown
        self._for_shown_cards -= {hook for hook, is_for_one, _ in fires if not is_for_one}
        for card in catalogue.cards.values():
            self._note(card)

    def can_be_live_unseen(self, card: CardSpec) -> bool:
        return _is_among(card, self._live) or card in self.effects

    def runs_unseen(self, card: CardSpec, rule: RuleSpec) -> bool:
        hook = rule.hook.id if rule.hook else ""
        if not rule.own:
            is_shown = hook in self._for_shown_cards and card not in self.effects
            return self.can_be_live_unseen(card) and not is_shown
        return (hook in UNSEEN_MOVES or hook in self._unshown) and _is_among(card, self._piled)

    def _note(self, first: CardSpec) -> None:
        cards = [first]
        while cards:
            card = cards.pop()
            rules = [rule.routine for rule in card.rules if self.runs_unseen(card, rule)]
            self.routines.update(rules)
            for action in card.offers if self.can_be_live_unseen(card) else ():
                # Taking an offer shows its card, so what it does is done in the open.
                self.offers.add(action)
                if action.offer:
                    self.routines.update(filter(None, (action.offer.when, action.offer.opening)))
            begun = set(self._effects_of(rules, card.kind)) - self.effects
            self.effects |= begun
            cards += begun

    def _effects_of(self, routines: list[Routine], kind: str) -> Iterator[CardSpec]:
        while routines:
            routine = routines.pop()
            if routine in self._followed:
                continue
            self._followed.add(routine)
            # A def runs for cards of any kind.
            by_discarding = routine.rule is not None and kind not in self._unseen_discards
            for step in _face_down(routine.body, by_discarding):
                self.steps.add(id(step))
                for term in step.term.walk():
                    if term.op == "call":
                        routines.append(term.data.routine)
                    elif isinstance(term.data, CardSpec) and term.data.kind == "effect":
                        yield term.data


def _is_among(card: CardSpec, kinds: set[str]) -> bool:
    is_loose = card.kind not in ("rule", "effect") and not card.offered_by
    return card.kind in kinds or (is_loose and "card" in kinds)


def _face_down(steps: Steps, by_discarding: bool) -> Iterator[Step]:
    """Those up to the point from which the card is sure to be shown, with no more questions."""
    showing = (at for at, step in enumerate(steps) if "this" in _shown_by(step.term, by_discarding))
    end = next(showing, None)
    while end and not any(map(_may_stop, steps_in(steps[end - 1 : end]))):
        end -= 1
    for step in steps[:end]:
        yield step
        if isinstance(step, If):
            yield from _face_down(step.then, by_discarding)
            yield from _face_down(step.otherwise, by_discarding)
        elif isinstance(step, For):
            yield from _face_down(step.body, by_discarding)


def _may_stop(step: Step) -> bool:
    return isinstance(step, Choose) or ends_block(step) or step.term.op == "call"


def _fires(steps: Steps, shown: set[str]) -> Iterator[tuple[str, bool, bool]]:
    """Each moment that is fired, whether for one card only, and whether its card has been shown."""
    shown = shown.copy()
    for step in steps:
        term = step.term
        shown.update(_shown_by(term, False))
        if isinstance(step, If):
            yield from (*_fires(step.then, shown), *_fires(step.otherwise, shown))
        elif isinstance(step, For):
            yield from _fires(step.body, shown)
        elif term.op == "fire":
            names = list(term.data.binds)
            is_for_one = len(term.parts) > 1 + len(names)
            about = 1 + names.index(term.data.about) if term.data.about else 0
            card = term.parts[-1 if is_for_one else about]
            yield term.data.id, is_for_one, not shown.isdisjoint(_slots_of(card))


def _shown_by(term: Term, by_discarding: bool) -> list[str]:
    """The slots of the cards that a statement turns face up."""
    if term.applies("move"):
        is_open = term.parts[1].op == "pile" and not term.parts[1].data.secret
    else:
        is_open = (term.applies("show") and len(term.parts) == 1) or (
            term.applies("discard") and by_discarding
        )
    return _slots_of(term.parts[0]) if is_open else []


def _slots_of(cards: Term) -> list[str]:
    if cards.op in ("list", "narrowed") or cards.applies("as list"):
        return [slot for part in cards.parts for slot in _slots_of(part)]
    return [cards.data.slot] if cards.op == "local" else []
