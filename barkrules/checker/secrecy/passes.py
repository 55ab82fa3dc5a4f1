"""Making a whole catalogue keep its secrets. This comes last, just before it is compiled."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    CardSpec,
    Local,
    Routine,
    RuleSpec,
    Term,
    VariableSpec,
    all_of,
    applied,
    const,
    use,
)
from barkrules.checker.secrecy.guarding import BlockGuard, guard_formula
from barkrules.checker.secrecy.hiding import UNSEEN_MOVES
from barkrules.checker.secrecy.knowing import Knowing, conditions_of, price_of
from barkrules.checker.secrecy.labels import Label, joined, who
from barkrules.checker.secrecy.openings import Opening, always_asked, conjuncts, opening
from barkrules.vocabulary.primitives import HAS_PASSED
from barkrules.vocabulary.types import BOOL, CARD, TEXT, WALKER

Tests: TypeAlias = tuple[Term, ...]
_WALKER = use(Local("walker", WALKER, "w"))
_TRUE = const(True, BOOL)
_AT_THE_END = ("game.wins", "game.tie_break")


class TriggerCover(NamedTuple):
    """A rule of a card that can be held unseen. Whoever might hold it must behave alike."""

    rule: RuleSpec
    test: Routine
    """As much of its condition as all can follow, in the form of a permission's rule."""
    asks: bool
    seals: bool
    """Whether it ends undo even for its own holder."""


class OfferCover(NamedTuple):
    """An offer that only its walker knows to be open or shut."""

    test: Routine
    piles: tuple[VariableSpec, ...]
    """Those in which its walker needs a hidden card for that; none if there is always doubt."""
    seals: bool
    """Whether its card is hidden, and it reads a secret that is not its walker's."""


class Secrecy:
    def __init__(self, catalogue: Catalogue) -> None:
        self.knowing = knowing = Knowing(catalogue)
        self.triggers: dict[Routine, TriggerCover] = {}
        self.offers: dict[CardSpec, OfferCover] = {}
        rules = {rule.routine: rule for card in catalogue.cards.values() for rule in card.rules}
        for routine in knowing.routines:
            rule = rules.get(routine)
            if routine.form == "block":
                self._block(routine, rule)
            elif rule and rule.hook and not rule.hook.span and rule.hook.id not in _AT_THE_END:
                self._fold(routine, rule)
        for action in catalogue.cards.values():
            if action.offer:
                self._offer(action, conditions_of(action))

    def _fold(self, routine: Routine, rule: RuleSpec) -> None:
        knowing, label = self.knowing, self.knowing.label(routine)
        terms = knowing.terms(routine)
        tests = tuple(each for each in conjuncts(routine.condition) if not terms.of(each).owners)
        guard_formula(knowing, routine, _WALKER, False)
        if label.owners and knowing.is_hidden(routine):
            self._cover(rule, tests, (), False, routine.shared or not label.is_own("w"))

    def _cover(self, rule: RuleSpec, tests: Tests, guards: Tests, asks: bool, seals: bool) -> None:
        routine = rule.routine
        if conjuncts(routine.condition)[: len(tests)] != tests:
            # It must not come to a secret unless its cover runs.
            routine.condition = all_of(*tests, routine.condition)
        condition = all_of(*tests, *guards)
        test = Routine("fold", "", routine.rule, routine.span, routine.parameters, condition, _TRUE)
        test.shared = routine.shared
        self.triggers[routine] = TriggerCover(rule, test, asks, seals)

    def _block(self, routine: Routine, rule: RuleSpec | None) -> None:
        guard = BlockGuard(self.knowing, routine)
        is_told_alone = rule and rule.own and rule.hook and rule.hook.id not in UNSEEN_MOVES
        if rule is None or is_told_alone or not self.knowing.is_hidden(routine):
            guard.rewrite()
            return
        tests = tuple(filter(guard.is_open, conjuncts(routine.condition)))
        found = opening(routine.body, guard.is_open)
        found = found if found and who(found.by) == "w" else None
        guard.rewrite()
        if found:
            _ask_as_covered(rule, found)
        seals = guard.seals or any(term.op in ("call", "fire") for term in routine.terms())
        self._cover(rule, tests, found.guards if found else (), found is not None, seals)

    def _offer(self, action: CardSpec, routines: list[Routine]) -> None:
        knowing = self.knowing
        tests: list[tuple[Term, Label]] = [
            (test, knowing.terms(routine).of(test))
            for routine in routines
            for test in conjuncts(routine.value)
        ]
        # That there are cards to choose from shows on their backs.
        tests = [(test, Label() if not label.is_read else label) for test, label in tests]
        label = joined((*(label for _, label in tests), price_of(action)))
        is_hidden = action in knowing.hiding.offers
        if is_hidden or (label.owners and label.is_own("w")):
            public = all_of(*(test for test, label in tests if not label.owners)) or _TRUE
            test = Routine("formula", "", action.id, action.span, value=public)
            piles = () if is_hidden else sorted(label.piles or (), key=lambda pile: pile.id)
            seals = any(not knowing.label(each).is_own("w") for each in routines)
            self.offers[action] = OfferCover(test, tuple(piles), seals)
        for routine in routines:
            guard_formula(knowing, routine, _WALKER, action in self.offers)


def _ask_as_covered(rule: RuleSpec, found: Opening) -> None:
    """Have a hidden card put its question just as often as one who lacks it is asked."""
    routine = rule.routine
    routine.body = always_asked(routine.body, found)
    has_marks = any(
        term.op == "variable" and term.parts and who(term.parts[0]) == "this"
        for term in routine.terms()
    )
    if not (has_marks or rule.own):
        this = use(Local("this", CARD, "this"))
        again = applied(HAS_PASSED, BOOL, this, _WALKER, const(routine.key, TEXT))
        routine.condition = all_of(routine.condition, Term("not", BOOL, (again,)))


def secrecy_of(catalogue: Catalogue) -> Secrecy:
    """The first call rewrites the catalogue's routines."""
    if catalogue.secrecy is None:
        catalogue.secrecy = Secrecy(catalogue)
    assert isinstance(catalogue.secrecy, Secrecy)
    return catalogue.secrecy
