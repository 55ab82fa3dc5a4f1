"""Making a whole catalogue keep its secrets. This comes last, just before it is compiled."""

from __future__ import annotations

from typing import NamedTuple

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
from barkrules.vocabulary.types import BOOL, CARD, WALKER

_WALKER = use(Local("walker", WALKER, "w"))
_TRUE = const(True, BOOL)
_AT_THE_END = ("game.wins", "game.tie_break")


class TriggerCover(NamedTuple):
    """A trigger of a card that can be held unseen. Whoever might hold it must behave alike."""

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
                guard_formula(knowing, routine, _WALKER, False)
        for action in catalogue.cards.values():
            if action.offer:
                self._offer(action, conditions_of(action))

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
            tests += found.guards
            _ask_as_covered(rule, found)
        test = Routine(
            "fold", "", routine.rule, routine.span, routine.parameters, all_of(*tests), _TRUE
        )
        test.shared = routine.shared
        calls = any(term.op in ("call", "fire") for term in routine.terms())
        self.triggers[routine] = TriggerCover(rule, test, found is not None, guard.seals or calls)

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
            self.offers[action] = OfferCover(test, tuple(piles))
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
        again = applied(HAS_PASSED, BOOL, use(Local("this", CARD, "this")), _WALKER)
        routine.condition = all_of(routine.condition, Term("not", BOOL, (again,)))


def secrecy_of(catalogue: Catalogue) -> Secrecy:
    """The first call rewrites the catalogue's routines."""
    if catalogue.secrecy is None:
        catalogue.secrecy = Secrecy(catalogue)
    assert isinstance(catalogue.secrecy, Secrecy)
    return catalogue.secrecy
