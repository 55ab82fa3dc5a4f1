"""Who knows each value of a catalogue's text, through its defs, values and moments."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.program import CardSpec, Routine, Run, Step, Term
from barkrules.checker.secrecy.flow import Conduct, Flow, names_at
from barkrules.checker.secrecy.hiding import Hiding
from barkrules.checker.secrecy.labels import (
    ANY_OFFER,
    NOBODYS,
    OPEN,
    Label,
    Labeller,
    Pick,
    Who,
    joined,
    offer_asked_about,
    own_secret,
    secret_price,
    who,
)
from barkrules.vocabulary.hooks import HOOKS


class Knowing:
    def __init__(self, catalogue: Catalogue) -> None:
        self.dependencies = Dependencies(catalogue)
        self.hiding = Hiding(catalogue)
        self._offers = {f"offer {card.id}": card for card in catalogue.cards.values() if card.offer}
        self._veiled: set[Routine] = set()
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

    def is_hidden(self, routine: Routine) -> bool:
        """Whether it is on a card that can be live unseen."""
        return routine in self.hiding.routines

    def runs_veiled(self, routine: Routine, step: Step) -> bool:
        return id(step) in self.hiding.steps or routine in self._veiled

    def label(self, source: Source) -> Label:
        """That of a formula's result, or a hook's, while its arguments are open."""
        return self._labels.get(source, OPEN)

    def conduct(self, routine: Routine) -> Conduct:
        return self._conduct.get(routine, Conduct())

    def terms(self, routine: Routine) -> Labeller:
        terms = Labeller(self.label, self.is_hidden(routine))
        for local, label in zip(routine.parameters, self._moved_card(routine), strict=False):
            terms.locals[local.slot] = label
        return terms

    def _moved_card(self, routine: Routine) -> list[Label]:
        """What a rule on cards that come and go is given. That card may be face down."""
        hook = self._hook_of.get(routine, "")
        if hook in ("card.leave", "card.moved"):
            return [NOBODYS._replace(is_read=False, lies=True)]
        if hook not in HOOKS or not hook.startswith("card."):
            return []
        if hook == "card.discarded":
            return [Label(frozenset({None}), lies=True, piles=self.hiding.discarded_unseen)]
        places = frozenset(
            each for each in self.hiding.places if each.form == "pile" and each.per == "walker"
        )
        if hook == "card.lost":
            # It lies there no longer, so a look at its walker's piles settles nothing.
            places = frozenset(replace(each, per=None) for each in places)
        holder = "other" if routine.shared else "w"
        return [Label(frozenset({holder}), lies=True, piles=places)]

    def callee(self, routine: Routine) -> Source:
        """What others call to have it run."""
        return self._hook_of.get(routine, routine)

    def flow(self, routine: Routine) -> Flow:
        """Its callers must have been through `follow`."""
        given = self._given.get(self.callee(routine)) or self._moved_card(routine)
        return Flow(self, routine, given, self.is_hidden(routine))

    def follow(self, routine: Routine, flow: Flow) -> Iterator[Step]:
        """Go through a block, and pass the labels of its arguments on to what it calls."""
        for step in flow:
            if isinstance(step, Run) and step.term.op in ("call", "fire"):
                self._pass_on(routine, flow, step.term)
                if step.term.op == "call" and flow.is_veiled(step):
                    self._veiled.add(step.term.data.routine)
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
                path.append((new, self._led_to(new)))
        return order[:-1]

    def _led_to(self, source: Source) -> Iterator[Source]:
        yield from self.dependencies.led_to(source)
        if source == ANY_OFFER:
            yield from self._offers
        elif isinstance(source, str):
            yield from conditions_of(self._offers[source]) if source in self._offers else ()
        else:
            for term in source.terms():
                if term.applies("listeners"):
                    yield f"listeners {term.parts[0].data.id}"
                elif offer := offer_asked_about(term):
                    yield offer

    def _sum_up(self, source: Source) -> None:
        if isinstance(source, str):
            if source != "score":
                self._labels[source] = joined(self._parts_of(source))._replace(lies=False)
        elif source.form != "block":
            terms = self.terms(source)
            result = terms.of(source.value) if source.value else OPEN
            test = terms.of(source.condition).read if source.condition else OPEN
            self._labels[source] = result if test == OPEN else joined((result, test))
        elif source.rule is None:
            slots = [local.slot for local in source.parameters]
            given = [Label(picks=frozenset({Pick(slot, "w", 0)})) for slot in slots]
            flow = Flow(self, source, given, False)
            results = (step.term for step in flow if step.term.applies("return"))
            result = joined(joined((flow.terms.of(each), flow.control)) for each in results).read
            made = (pick.by for pick in flow.untold(result).picks if pick.slot not in slots)
            self._labels[source] = result._replace(picks=frozenset())
            self._conduct[source] = Conduct(
                frozenset(flow.asked), frozenset(flow.told), frozenset(made), flow.is_secretive
            )

    def _parts_of(self, source: str) -> Iterator[Label]:
        """Of a hook, of who hears a moment, or of whether an offer is open."""
        if source.startswith("listeners "):
            rules = self.dependencies.rules_on.get(source.removeprefix("listeners "), {})
            yield from (own_secret("w") for rule in rules if self.is_hidden(rule.routine))
        elif source == ANY_OFFER or source in self._offers:
            yield from (self.label(each).read for each in self._led_to(source))
            if action := self._offers.get(source):
                yield own_secret("w") if action in self.hiding.offers else price_of(action)
        else:
            yield from self._on_hook(source)

    def _on_hook(self, hook: str) -> Iterator[Label]:
        for rule in self.dependencies.rules_on.get(hook, ()):
            holder = None if rule.routine.shared else "w"
            yield self.label(rule.routine).renamed({"w": holder})
            if self.is_hidden(rule.routine):
                yield own_secret(holder)
        for part in self.dependencies.of(hook):
            if isinstance(part, str) or part.form == "start":
                yield self.label(part).renamed({"w": "w"})


def conditions_of(action: CardSpec) -> list[Routine]:
    assert action.offer is not None
    return [each for each in (action.offer.when, action.offer.opening) if each]


def price_of(action: CardSpec) -> Label:
    """Who knows whether its walker can pay for it."""
    assert action.offer is not None
    return secret_price((currency for currency, _ in action.offer.own_costs), "w")


def _handed_over(label: Label, names: dict[Who, Who]) -> Label:
    """Slots mean nothing in another routine, so its picks are known by who made them alone."""
    label = label.renamed(names)
    return label._replace(
        picks=frozenset(Pick(f"by {each.by}", each.by, 0) for each in label.picks)
    )
