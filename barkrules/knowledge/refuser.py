"""Finds why an option is not on offer, by putting the engine's own tests one at a time."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from barkrules.checker.implied_hooks import switch_of
from barkrules.knowledge.explainer import Explainer, pet_named
from barkrules.knowledge.explanation import Cause, Explanation, Refusal
from barkrules.knowledge.plain import plain
from barkrules.knowledge.texts.entries import part
from barkrules.knowledge.texts.templates import card_text
from barkrules.rulebook.errands import drop_off_obstacle, pick_up_obstacle, to_treat
from barkrules.rulebook.move import distance
from barkrules.rulebook.offers import NOTHING, actions_for, costs_of, deed_of, obstacle
from barkrules.rulebook.pieces.copies import holder_of
from barkrules.rulebook.pieces.supplies import can_pay, held, price
from barkrules.rulebook.pieces.tokens import TREATED, has_token
from barkrules.rulebook.pieces.walks import next_treat, treat_costs, treatable
from barkrules.rulebook.reaches import is_taken, open_ends
from barkrules.rulebook.routes import step_between
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Action, Card, Dog, Offer, Pet, Posting, Value
from barkrules.runtime.places import Variable
from barkrules.runtime.questions import look_of
from barkrules.runtime.rule_index import GROUPS, OFFERS, RuleIndex
from barkrules.runtime.state import State, detach
from barkrules.runtime.walkers import Walker
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.text import Text
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.phrases import amount_of, listed, sentence, why, worded
from barkrules.vocabulary.refusals import RefusalKey
from barkrules.vocabulary.types import PERIODS

_PHASES = {
    "roll": ("roll",),
    "move": ("move",),
    "treat": ("move", "action"),
    "pick_up": ("action",),
    "drop_off": ("action",),
    "end_turn": ("action",),
    "track": ("track",),
}
_MOVE_HOOKS = (
    "move.step",
    "move.step_cost",
    "move.distance",
    "move.short",
    "move.forced",
    "move.back",
    "move.shortcuts",
    "space.enter",
)
_MOST_TRIALS = 32


def why_not(explainer: Explainer, g: State, id_: str, seat: int | None) -> Refusal | None:
    sight = explainer.secrets.sights[seat]
    kind, _, subject = id_.partition(":")
    if kind == "step" and seat is not None:
        known = sight.position(g)
        return _Refuser(explainer, known, known.walkers[seat]).step(subject)
    if g.over:
        return _refusal(g, "over")
    # The outcomes that chance may have would tell a spectator which cards are in nobody's hand.
    if seat is None or seat != g.seat:
        return _refusal(g, "not_yours")
    if any(option.id == id_ for option in g.options):
        return None
    if kind in ("choose", "decline"):
        return _refusal(g, "not_an_answer" if g.question else "no_question")
    if kind != "take" and kind not in _PHASES:
        return _refusal(g, "unknown")
    if g.question:
        return _refusal(g, "question")
    if g.phase not in _PHASES.get(kind, (g.phase,)):
        return _refusal(g, "phase", phase=g.phase)
    known = sight.position(g)
    assert known.walker is not None
    # If all that the seat knows would allow it, the cause is something that it does not know.
    return _Refuser(explainer, known, known.walker).option(kind, subject) or _refusal(g, "hidden")


def _refusal(
    g: State,
    key: RefusalKey,
    causes: Iterable[Cause] = (),
    words: dict[str, Text] | None = None,
    **args: Value,
) -> Refusal:
    causes = tuple(Cause(card=each.card, name=each.name, rule=each.rule) for each in causes)
    cards = listed(list(dict.fromkeys(cause.name for cause in causes)), "list.and")
    parts = {name: part(g, detach(value)) for name, value in args.items()} | (words or {})
    text = sentence(f"refusal.{key}", parts | {"cards": cards, "why": why(cards)})
    return Refusal(
        key=key,
        args={name: plain(detach(value)) for name, value in args.items()},
        text=text,
        phrase=text,
        causes=causes,
    )


def _is_its_twin(g: State, offer: Offer, posting: Posting) -> bool:
    other = posting.offer
    return (
        other is not None
        and other is not offer
        and (other.action, look_of(g, other.card)) == (offer.action, look_of(g, offer.card))
    )


class _Refuser:
    """Each method gives the first obstacle, or None if it sees none."""

    def __init__(self, explainer: Explainer, g: State, w: Walker) -> None:
        self.explainer = explainer
        self.g = g
        self.w = w

    def _account(self, hook: str, *arguments: Value) -> Explanation:
        return self.explainer.account(self.g, self.w, hook, arguments)

    def _forbidden(self, hook: str, *arguments: Value) -> Refusal | None:
        causes = [each for each in self._account(hook, *arguments).changes if not each.after]
        return _refusal(self.g, "forbidden", causes) if causes else None

    def option(self, kind: str, subject: str) -> Refusal | None:
        g = self.g
        if kind == "move" and (space := g.box.board.by_id.get(subject)):
            return self._move(space)
        if kind == "take" and (offer := g.box.offers.get(f"take:{subject}")):
            return self._take(offer)
        if kind == "treat" and (pet := pet_named(g, subject)):
            return self._treat(pet)
        if kind in ("pick_up", "drop_off") and isinstance(dog := g.box.cards.get(subject), Dog):
            return self._pick_up(dog) if kind == "pick_up" else self._drop_off(dog)
        return _refusal(g, "unknown")

    def step(self, spaces: str) -> Refusal | None:
        g = self.g
        origin, target = map(g.box.board.by_id.get, spaces.partition(":")[::2])
        if not (origin and target):
            return _refusal(g, "unknown")
        step = step_between(g, self.w, origin, target, 0)
        if step is None:
            apart = max(abs(origin.column - target.column), abs(origin.row - target.row))
            key: RefusalKey = "wall" if apart == 1 else "not_adjacent"
            return _refusal(g, key, origin=origin, target=target)
        if self._account("move.step", step).value:
            return self._forbidden("space.enter", target)
        plain_reason: RefusalKey = "train" if step.train else "link" if step.link else "diagonal"
        return self._forbidden("move.step", step) or _refusal(g, plain_reason)

    def _reaches(self, space: Space) -> bool:
        return space.move in open_ends(self.g, self.w)

    def _move(self, space: Space) -> Refusal | None:
        g, w = self.g, self.w
        for other in g.walkers:
            if other.space is space and is_taken(g, w, space):
                return self._barred("space.share", (space,), "occupied", walker=other, space=space)
        if self._reaches(space):
            return None
        if refusal := self._forbidden("move.stop", space):
            return refusal
        if causes := self._rules_against(space):
            return _refusal(g, "out_of_reach", causes, space=space)
        arrow, g.arrow = g.arrow, None
        if arrow and self._reaches(space):
            return _refusal(g, "arrow", arrow=arrow, space=space)
        points = self._account("move.distance")
        assert isinstance(points.value, int)
        key: RefusalKey = "too_far" if distance(g, w.space, space) > points.value else "exact"
        if key == "exact" and self._account("move.short").value:
            key = "too_far"
        words = {"distance": points.text} if points.changes else None
        return _refusal(g, key, points.changes, words, space=space, distance=points.value)

    def _rules_against(self, space: Space) -> list[Cause]:
        """The rules without any one of which the Move could end on a space."""
        w, rules, causes = self.w, self.w.rules, []
        numbers = (NUMBERS[name] for name in _MOVE_HOOKS)
        trials = ((number, posting) for number in numbers for posting in rules.hooks[number])
        for number, posting in islice(trials, _MOST_TRIALS):
            hooks = rules.hooks.copy()
            # Searches are kept by the rules of the group, so it must be gone from there too.
            for each in (number, GROUPS["manner"]):
                hooks[each] = tuple(other for other in hooks[each] if other is not posting)
            w.rules = RuleIndex(hooks)
            if self._reaches(space):
                causes.append(self.explainer.cause(posting))
        w.rules = rules
        return causes

    def _barred(
        self, hook: str, arguments: tuple[Value, ...], key: RefusalKey, **args: Value
    ) -> Refusal:
        """A permission is shut by some rule, or else for its usual reason."""
        return self._forbidden(hook, *arguments) or _refusal(self.g, key, **args)

    def _struck_off(self, hook: str, id_: str, *arguments: Value) -> Refusal | None:
        """The rules that have taken something out of a list."""
        causes = [
            each
            for each in self._account(hook, *arguments).changes
            if isinstance(each.before, tuple) and isinstance(each.after, tuple)
            if id_ in each.before and id_ not in each.after
        ]
        return _refusal(self.g, "forbidden", causes) if causes else None

    def _away_from_home(self, dog: Dog) -> Refusal:
        return self._barred("dog.here", (dog,), "not_at_home", card=dog, home=dog.home)

    def _pick_up(self, dog: Dog) -> Refusal | None:
        g, w = self.g, self.w
        reason = pick_up_obstacle(g, w, dog)
        if reason == "not_in_market":
            refusal = self._struck_off("pick_up.sources", dog.id)
            return refusal or _refusal(g, "not_in_market", card=dog)
        if reason == "not_at_home":
            return self._away_from_home(dog)
        if refusal := self._against_terms(g.box.pick_up, dog):
            return refusal
        pets = to_treat(g, w, dog)
        match reason:
            case "leashes" | "slots":
                limit = self._account(f"action.{reason}")
                return _refusal(g, reason, limit.changes, limit=limit.value)
            case "unavailable":
                return self._barred("dog.available", (dog,), "not_in_market", card=dog)
            case "held_back":
                holder = holder_of(g, dog)
                losing = self.explainer.account(g, holder, "card.lose", (dog,)) if holder else None
                changes = self._account("card.leave", dog).changes
                changes += losing.changes if losing else ()
                return _refusal(g, "forbidden", [each for each in changes if not each.after])
            case "stubborn":
                hooks = ((hook, pet) for pet in pets for hook in ("dog.picky", "treat.give"))
                causes = [
                    each
                    for hook, pet in hooks
                    for each in self._account(hook, pet, pet.dog).changes
                ]
                return _refusal(g, "stubborn", causes, pets=pets)
            case "picky":
                lack = self._lacking_treats(g.box.pick_up, pets)
                usual = _refusal(g, "picky", pets=pets, have=w.treats)
                return lack if lack and lack.causes else usual
        return None

    def _lacking_treats(self, action: Action | None, pets: tuple[Pet, ...]) -> Refusal | None:
        numbered = enumerate(pets, next_treat(self.g, self.w))
        prices = [self._account("treat.price", pet, pet.dog, number) for number, pet in numbered]
        causes = tuple(each for price in prices for each in price.changes)
        return self._lacking(action, *treat_costs(self.g, self.w, pets)[0], causes)

    def _drop_off(self, dog: Dog) -> Refusal | None:
        g = self.g
        walk = next((walk for walk in self.w.walks if walk.dog is dog), None)
        if walk is None:
            return _refusal(g, "not_walked", card=dog)
        match drop_off_obstacle(g, self.w, walk):
            case "not_due" if walk.ready:
                return self._barred("dog.due", (walk, dog), "just_ready", card=dog)
            case "not_due":
                return _refusal(g, "not_ready", card=dog, age=walk.age, length=walk.length)
            case "not_at_home":
                return self._away_from_home(dog)
        return self._against_terms(g.box.drop_off, dog)

    def _treat(self, pet: Pet) -> Refusal | None:
        g, w = self.g, self.w
        if pet not in w.pets:
            return _refusal(g, "not_walked", card=pet.dog)
        if has_token(g, pet, TREATED):
            return _refusal(g, "treated", pet=pet)
        if pet not in treatable(g, w):
            return _refusal(g, "needs_no_treat", pet=pet)
        return self._forbidden("treat.give", pet, pet.dog) or self._lacking_treats(None, (pet,))

    def _take(self, offer: Offer) -> Refusal | None:
        g, w, action = self.g, self.w, offer.action
        if g.phase not in action.during:
            return _refusal(g, "phase", phase=g.phase)
        reason = obstacle(g, w, offer)
        is_held = action.local or any(
            each.offer is offer for each in w.rules.hooks[OFFERS[g.phase]]
        )
        if not is_held and reason != "disabled":
            return _refusal(g, "not_held", action=action, card=offer.card)
        match reason:
            case "disabled":
                return _refusal(g, "disabled", action=action)
            case "not_here":
                here = w.space.neighborhood
                return (
                    self._forbidden("action.here", action)
                    or self._struck_off("action.icons", action.id, here)
                    or _refusal(g, "not_here", action=action, neighborhood=here)
                )
            case "spared":
                return self._forbidden("event.affects")
        if refusal := self._against_terms(action, offer.card):
            return refusal
        match reason:
            case "used":
                is_period = action.once in PERIODS
                period = (action.once or "").rpartition(":")[2].replace(".", "_")
                key: RefusalKey = "used" if is_period else "used_until"
                return _refusal(g, key, action=action, period=period)
            case None if any(
                _is_its_twin(g, offer, each) for each in w.rules.hooks[OFFERS[g.phase]]
            ):
                return _refusal(g, "copy", card=offer.card)
            case "when":
                switch = switch_of(offer.card.kind)
                if switch in g.box.hooks and (blank := self._forbidden(switch, offer.card)):
                    return blank
                text = card_text(action) or card_text(offer.card)
                words = {"text": worded("aside", text=text) if text else text}
                return _refusal(g, "condition", self._conditions(action), words, action=action)
            case "opening":
                return _refusal(g, "nothing_to_choose", action=action)
        return None

    def _conditions(self, action: Action) -> list[Cause]:
        layers = self.explainer.catalogue.cards[action.id].layers
        members = (member for layer in layers for member in layer.body)
        tests = [
            each for each in members if isinstance(each, tree.Field) and each.name.text == "when"
        ]
        return [Cause(card=action.id, name=action.label, rule=show(each)) for each in tests[-1:]]

    def _against_terms(self, action: Action, card: Card) -> Refusal | None:
        g, w = self.g, self.w
        if action.actions > actions_for(g, w, action):
            return _refusal(g, "actions", self._account("action.count").changes)
        deed = deed_of(g, action, card)
        pricing = self._account("action.price", *deed).changes
        refusals = (
            self._lacking(action, currency, amount, pricing if currency == "tips" else ())
            for currency, amount in costs_of(g, w, action, card, NOTHING)
        )
        return (
            self._forbidden("action.here", action)
            or self._forbidden("action.take", *deed)
            or next(filter(None, refusals), None)
            or self._forbidden("action.useful", action)
        )

    def _lacking(
        self,
        action: Action | None,
        currency: str | Variable,
        amount: int,
        causes: tuple[Cause, ...],
    ) -> Refusal | None:
        g, w = self.g, self.w
        if can_pay(g, action, ((currency, amount),), w):
            return None
        cost, have = price(g, action, w, currency, amount), held(g, w, currency)
        if isinstance(currency, Variable):
            return _refusal(
                g,
                "own_cost",
                (),
                {"supply": currency.label},
                supply=currency.id,
                cost=cost,
                have=have,
            )
        causes += self._account(f"{currency}.price", amount, action).changes
        words = {"cost": amount_of(currency, cost), "supply": worded(f"supply.{currency}")}
        return _refusal(g, "cost", causes, words, supply=currency, cost=cost, have=have)
