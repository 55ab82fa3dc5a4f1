"""Who knows each value of a catalogue's text, through its defs, values and moments."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.program import CardSpec, Routine, Run, Step, Term
from barkrules.checker.secrecy.flow import Conduct, Flow, names_at
from barkrules.checker.secrecy.labels import (
    NOBODYS,
    OPEN,
    Label,
    Labeller,
    Pick,
    Who,
    joined,
    own_secret,
    who,
)


class Knowing:
    def __init__(self, catalogue: Catalogue) -> None:
        self.dependencies = Dependencies(catalogue)
        piles = [each for each in catalogue.variables.values() if each.live and each.secret]
        self._kinds = {each.type.name for each in piles}
        self._hidden = {
            routine
            for card in catalogue.cards.values()
            if self.can_be_live_unseen(card)
            for routine in _routines_of(card)
        }
        self._labels: dict[Source, Label] = {"score": NOBODYS}
        self._conduct: dict[Routine, Conduct] = {}
        self._given: dict[Source, list[Label]] = {}
        self._hook_of = {
            rule.routine: hook
            for hook, rules in self.dependencies.rules_on.items()
            for rule in rules
        }
        self.sites: dict[Source, list[tuple[Routine, Term]]] = {}
        """For a def or a pack's moment, each call of it."""
        order = self._callees_first(list(catalogue.routines()))
        for source in order:
            self._sum_up(source)
        self.routines = [each for each in reversed(order) if isinstance(each, Routine)]
        """Each before those that it calls."""

    def can_be_live_unseen(self, card: CardSpec) -> bool:
        is_loose = card.kind not in ("rule", "effect") and not card.offered_by
        return card.kind in self._kinds or (is_loose and "card" in self._kinds)

    def is_hidden(self, routine: Routine) -> bool:
        """Whether it is on a card that can be live unseen."""
        return routine in self._hidden

    def label(self, source: Source) -> Label:
        """That of a formula's result, or a hook's, while its arguments are open."""
        return self._labels.get(source, OPEN)

    def conduct(self, routine: Routine) -> Conduct:
        return self._conduct.get(routine, Conduct())

    def terms(self, routine: Routine) -> Labeller:
        return Labeller(self.label, self.is_hidden(routine))

    def callee(self, routine: Routine) -> Source:
        """What others call to have it run."""
        return self._hook_of.get(routine, routine)

    def flow(self, routine: Routine) -> Flow:
        """Its callers must have been through `follow`."""
        given = self._given.get(self.callee(routine), [])
        return Flow(self, routine, given, self.is_hidden(routine))

    def follow(self, routine: Routine, flow: Flow) -> Iterator[Step]:
        """Go through a block, and pass the labels of its arguments on to what it calls."""
        for step in flow:
            if isinstance(step, Run) and step.term.op in ("call", "fire"):
                self._pass_on(routine, flow, step.term)
            yield step

    def _pass_on(self, routine: Routine, flow: Flow, call: Term) -> None:
        names: dict[Who, Who] = {who(call.parts[0]): "w"}
        callee: Source = call.data.id
        # The card of a `fire(..., only: CARD)` comes last, and is no argument.
        arguments = (
            call.parts[1 : 1 + len(call.data.binds)] if call.op == "fire" else call.parts[1:]
        )
        if call.op == "call":
            callee = call.data.routine
            names = {outer: inner for inner, outer in reversed(names_at(call).items())}
        self.sites.setdefault(callee, []).append((routine, call))
        labels = [_handed_over(flow.untold(flow.label(each)), names) for each in arguments]
        before = self._given.get(callee, labels)
        self._given[callee] = [joined(pair) for pair in zip(before, labels, strict=True)]

    def _callees_first(self, routines: list[Routine]) -> list[Source]:
        """Moments and scores can lead back to themselves; such a way back is not followed."""
        order: list[Source] = []
        seen: set[Source] = set()
        path: list[tuple[Source, Iterator[Source]]] = [("", iter(routines))]
        while path:
            new = next((each for each in path[-1][1] if each not in seen), None)
            if new is None:
                order.append(path.pop()[0])
            else:
                seen.add(new)
                path.append((new, self.dependencies.led_to(new)))
        return order[:-1]

    def _sum_up(self, source: Source) -> None:
        if isinstance(source, str):
            if source != "score":
                self._labels[source] = joined(self._on_hook(source))._replace(lies=False)
        elif source.form != "block":
            terms = self.terms(source)
            result = terms.of(source.value) if source.value else OPEN
            test = terms.of(source.condition).read if source.condition else OPEN
            self._labels[source] = result if test == OPEN else joined((result, test))
        elif source.rule is None:
            slots = [local.slot for local in source.parameters]
            given = [Label(picks=frozenset({Pick(slot, "w", 0)})) for slot in slots]
            flow = Flow(self, source, given, False)
            read = joined(flow.terms.of(step.term) for step in flow).read
            self._labels[source] = read._replace(picks=frozenset())
            self._conduct[source] = Conduct(frozenset(flow.asked), frozenset(flow.told))

    def _on_hook(self, hook: str) -> Iterator[Label]:
        for rule, card in self.dependencies.rules_on.get(hook, {}).items():
            holder = None if rule.routine.shared else "w"
            yield self.label(rule.routine).renamed({"w": holder})
            if self.can_be_live_unseen(card) and not rule.own:
                yield own_secret(holder)
        for part in self.dependencies.of(hook):
            if isinstance(part, str) or part.form == "start":
                yield self.label(part).renamed({"w": "w"})


def _handed_over(label: Label, names: dict[Who, Who]) -> Label:
    """Slots mean nothing in another routine, so its picks are known by who made them alone."""
    label = label.renamed(names)
    return label._replace(
        picks=frozenset(Pick(f"by {each.by}", each.by, 0) for each in label.picks)
    )


def _routines_of(card: CardSpec) -> Iterator[Routine]:
    yield from (rule.routine for rule in card.rules if not rule.own)
    for action in card.offers:
        if offer := action.offer:
            yield from filter(None, (offer.when, offer.opening, offer.do))
