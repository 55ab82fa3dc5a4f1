"""Values that a secret could have, found by running the text that makes it on a sample."""

from __future__ import annotations

from collections.abc import Iterator
from threading import Lock
from typing import Final

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    Choose,
    For,
    If,
    Local,
    Routine,
    Run,
    Set,
    Step,
    Steps,
    Term,
    VariableSpec,
    const,
    steps_in,
)
from barkrules.checker.secrecy.flow import CHANCE_VERBS
from barkrules.checker.secrecy.openings import conjuncts, slots_in
from barkrules.checker.secrecy.passes import secrecy_of
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.runtime.box import Box
from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card, Compiled, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.state import State, attach
from barkrules.runtime.walkers import Reference
from barkrules.vocabulary.primitives import GLIMPSE, SEAL
from barkrules.vocabulary.types import INT, Type

_DEEPEST: Final = 40
_SMALL_NUMBERS: Final = (0, 1, 2, 3)


class NoGuess(Exception):
    """The text cannot have run with what has been guessed so far."""


class Assignment:
    """One way to change a secret variable. For `pay` and `give`, its value is the amount."""

    def __init__(
        self, routine: Routine, verb: str, parts: tuple[Term, ...], guards: tuple[Term, ...]
    ) -> None:
        self.routine = routine
        self.verb = verb
        self.value = parts[0]
        self.owner = parts[1] if len(parts) > 1 else None
        self.guards = guards
        """The tests that lead to it."""
        self.builds_on_last = verb != "assign" or any(
            node.op == "variable" and node.data.secret for node in routine.terms()
        )


class Formula:
    def __init__(self, term: Term, run: Compiled, needs: tuple[Local, ...]) -> None:
        self.term = term
        self.run = run
        self.needs = needs
        self.uses_walker = "w" in slots_in(term)
        self.uses_this = "this" in slots_in(term)


class Texts:
    """One ruleset's card text, taken apart for guessing as it is first needed."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self.catalogue = catalogue
        self.knowing = secrecy_of(catalogue).knowing
        self._box = box
        self._compiling = Lock()
        self._formulas: dict[int, Formula] = {}
        self._bindings: dict[Routine, dict[str, list[Step]]] = {}
        self._assignments: dict[str, list[Assignment]] | None = None

    def formula(self, routine: Routine, term: Term) -> Formula:
        formula = self._formulas.get(id(term))
        if formula is None:
            slots = slots_in(term) - {"w", "this"}
            named = {node.data.slot: node.data for node in term.walk() if node.op == "local"}
            needs = tuple([named[slot] for slot in sorted(slots)])
            value = term.parts[1] if term.op == "primitive" and term.data is GLIMPSE else term
            with self._compiling:
                run = self._box.compile(
                    Routine("formula", "", routine.rule, routine.span, needs, value=value)
                )
            formula = self._formulas[id(term)] = Formula(term, run, needs)
        return formula

    def bindings(self, routine: Routine) -> dict[str, list[Step]]:
        """By slot, the statements that give a local a value."""
        found = self._bindings.get(routine)
        if found is None:
            found = {}
            for step in steps_in(routine.body):
                local = step.into if isinstance(step, Run) else getattr(step, "local", None)
                if local is not None:
                    found.setdefault(local.slot, []).append(step)
            self._bindings[routine] = found
        return found

    def assignments(self, variable: Variable) -> list[Assignment]:
        found = self._assignments
        if found is None:
            found = {}
            for changed, way in _assignments_of(self.catalogue):
                found.setdefault(changed.id, []).append(way)
            self._assignments = found
        return found.get(variable.id, [])

    def any_of(self, g: State, type_: Type) -> Value:
        """Some value of a type, where the text says no more."""
        if type_.is_many:
            return ()
        name, board = type_.name, g.box.board
        values: tuple[Value, ...]
        if name in self.catalogue.enums:
            values = self.catalogue.enums[name].members
        elif name in ("walker", "walk"):
            count = len(g.walkers) if name == "walker" else len(g.walks)
            values = attach(g, tuple([Reference(name, number) for number in range(count)]))
        elif name == "card":
            # As for a rule that hears cards come and go.
            placed = {card.id: card for card in g.known or g.where}
            values = tuple([placed[id_] for id_ in sorted(placed)])
        elif name == "pet":
            values = tuple([pet for w in g.walkers for pet in w.pets])
        else:
            plain: dict[str, tuple[Value, ...]] = {
                "int": _SMALL_NUMBERS,
                "bool": (False, True),
                "text": ("",),
                "space": board.spaces,
                "neighborhood": board.neighborhoods,
            }
            values = plain.get(name) or cards_of_kind(g.box, name)
        return one_of(g, values)


def cards_of_kind(box: Box, kind: str) -> tuple[Card, ...]:
    return tuple([card for card in box.cards.values() if card.kind == kind and card.in_play])


def one_of(g: State, values: tuple[Value, ...]) -> Value:
    if not values:
        raise NoGuess
    return pick(g, values)


def _assignments_of(catalogue: Catalogue) -> Iterator[tuple[VariableSpec, Assignment]]:
    for routine in catalogue.routines():
        for term, guards in _guarded(routine.body, conjuncts(routine.condition)):
            if term.op == "assign" and term.data.secret:
                yield term.data, Assignment(routine, "assign", term.parts, guards)
            elif any(map(term.applies, ("pay", "pay_to", "give"))):
                amounts, payer = term.parts[-2:]
                for currency, amount in [pair.parts for pair in amounts.parts]:
                    if isinstance(currency.data, VariableSpec):
                        verb = "pay" if term.applies("pay") else "give"
                        yield currency.data, Assignment(routine, verb, (amount, payer), guards)
    for action in catalogue.cards.values():
        for variable, cost in action.offer.own_costs if action.offer else ():
            routine = Routine("block", f"{action.id}#costs", action.id, action.span)
            yield variable, Assignment(routine, "pay", (const(cost, INT),), ())


def _guarded(steps: Steps, guards: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    for step in steps:
        if isinstance(step, If):
            yield from _guarded(step.then, guards + conjuncts(step.term))
            yield from _guarded(step.otherwise, guards)
        elif isinstance(step, For):
            yield from _guarded(step.body, guards)
        else:
            yield step.term, guards


class Scene:
    """The locals of one run of a routine. Those that are not given are made up when asked for."""

    def __init__(
        self, texts: Texts, g: State, routine: Routine, given: dict[str, Value], depth: int = 0
    ) -> None:
        self.values = given
        self._texts = texts
        self._g = g
        self._routine = routine
        self._depth = depth

    def value_of(self, term: Term) -> Value:
        if term.op == "local":
            return self.local(term.data)
        g, formula = self._g, self._texts.formula(self._routine, term)
        arguments = [self.local(local) for local in formula.needs]
        w = self._walker() if formula.uses_walker else g.walkers[0]
        this = self._this(term) if formula.uses_this else None
        try:
            return formula.run(g, w, this, *arguments)
        except (Overstep, AttributeError, KeyError, TypeError):
            # The tests that lead there were not put, so a local may be `none` or of another kind.
            raise NoGuess from None

    def passes(self, guards: tuple[Term, ...]) -> bool:
        """Whether those of the tests hold that bear only on locals which have their values."""
        for guard in guards:
            slots = slots_in(guard) - {"w", "this"}
            is_testable = bool(slots) and slots <= self.values.keys() and guard.data is not SEAL
            if is_testable and not self.value_of(guard):
                return False
        return True

    def local(self, local: Local) -> Value:
        if local.slot not in self.values:
            self._depth += 1
            if self._depth > _DEEPEST:
                raise NoGuess
            self._make_up(local)
            self._depth -= 1
        return self.values[local.slot]

    def _walker(self) -> Value:
        if "w" not in self.values:
            self.values["w"] = pick(self._g, tuple(self._g.walkers))
        return self.values["w"]

    def _this(self, term: Term) -> Value:
        return self.local(
            next(n.data for n in term.walk() if n.op == "local" and n.data.slot == "this")
        )

    def _make_up(self, local: Local) -> None:
        g, slot = self._g, local.slot
        steps = self._texts.bindings(self._routine).get(slot, [])
        if not steps or any(each is local for each in self._routine.parameters):
            self.values[slot] = self._argument(local)
        else:
            self.values[slot], steps = self._bound_by(steps[0]), steps[1:]
        for step in steps:
            if pick(g, (False, True)):
                self.values[slot] = self._bound_by(step)

    def _bound_by(self, step: Step) -> Value:
        g, term = self._g, step.term
        if isinstance(step, Set):
            return self.value_of(term)
        if isinstance(step, (Choose, For)):
            return one_of(g, self.value_of(term))
        if term.op == "primitive" and term.data.name in CHANCE_VERBS:
            outcomes = self.value_of(term.parts[0])
            return one_of(g, outcomes if type(outcomes) is tuple else outcomes.faces)
        if term.op == "call":
            return self._returned_by(term)
        for part in term.parts:
            if part.type.shape == "pile":
                pile: Pile = self.value_of(part)
                return cards_in(g, pile)
        if term.applies("peek"):
            return cards_in(g, self.value_of(term.parts[0]).top)
        return self._texts.any_of(g, term.type)

    def _returned_by(self, call: Term) -> Value:
        routine = call.data.routine
        slots = ["w", *[each.slot for each in routine.parameters]]
        given = {slot: self.value_of(part) for slot, part in zip(slots, call.parts, strict=True)}
        results = [step.term for step in steps_in(routine.body) if step.term.applies("return")]
        scene = Scene(self._texts, self._g, routine, given, self._depth)
        return scene.value_of(one_of(self._g, tuple(results)).parts[0])

    def _argument(self, local: Local) -> Value:
        """What some caller might have passed."""
        g, knowing = self._g, self._texts.knowing
        slots = [each.slot for each in self._routine.parameters]
        sites = knowing.sites.get(knowing.callee(self._routine), [])
        if local.slot not in slots or not sites:
            return self._texts.any_of(g, local.type)
        caller, call = pick(g, tuple(sites))
        walker, given = call.parts[0], {}
        if walker.op == "local" and "w" in self.values:
            given[walker.data.slot] = self.values["w"]
        scene = Scene(self._texts, g, caller, given, self._depth)
        return scene.value_of(call.parts[1 + slots.index(local.slot)])
