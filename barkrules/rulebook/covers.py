"""What keeps undo, and who is asked, from telling a secret.

A walker who might hold a card is asked whenever its holder would be, if only to pass.
"""

from __future__ import annotations

from barkrules.rulebook.offers import Waived, actions_for, obstacle
from barkrules.runtime.cards import Card, Compiled, Offer, Rule, Secret, Value
from barkrules.runtime.live_cards import held_cards
from barkrules.runtime.options import Text
from barkrules.runtime.places import Variable
from barkrules.runtime.questions import NOTHING_TO_PLAY, count_decision, pose
from barkrules.runtime.rule_index import OFFERS
from barkrules.runtime.state import Question, State, detach
from barkrules.runtime.walkers import Walker


def seal(g: State) -> bool:
    """Something is about to depend on a secret, which no undo can take back."""
    g.sealed = g.decisions
    return True


def seal_for(g: State, w: Walker) -> bool:
    """The same for a walker's own secret, which is no news if that walker decided last."""
    return w.seat == g.seat or seal(g)


def glimpse(g: State, w: Walker, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """A walker who chooses among cards has seen them."""
    for card in cards:
        if card in g.known:
            g.known[card] |= 1 << w.seat
    return cards


def confirm(
    g: State, this: Card | None, w: Walker, prompt: Text, piles: tuple[Variable, ...]
) -> bool:
    """Ask for the one answer in `g.result`, unless all can see that there is no other."""
    if g.stepwise or (piles and not _unseen(g, w, piles)):
        return False
    count_decision(g)
    return pose(g, Question(w.seat, prompt, this, (detach(g.result),)))


def has_passed(g: State, this: Card, w: Walker, key: str) -> bool:
    """Whether a hidden card's holder has just declined what an earlier copy of its rule asked."""
    if this not in g.known or g.stepwise or g.log[-1] != _declined(w):
        return False
    askers = [
        card
        for card in w.held
        if card.actor in g.known and any(rule.key == key for rule in card.rules + card.shared_rules)
    ]
    # A borrowed rule goes by the slug of its model.
    slugs = [card.slug for card in askers if card.actor is this]
    copies = [card.actor for card in askers if card.slug in slugs]
    return bool(copies) and copies[0] is not this


def _declined(w: Walker) -> tuple[object, ...]:
    return "choice", w.seat, None, Secret(1 << w.seat, None)


def _unseen(g: State, w: Walker, piles: tuple[Variable, ...]) -> list[Card]:
    cards = [card for pile in piles for card in g.variables[pile.index].get(w.seat, ())]
    g.spend(len(cards) // 8)
    return [card for card in cards if card in g.known]


class Hand:
    """Where some cards of one kind can be live unseen."""

    def __init__(
        self, piles: tuple[Variable, ...], cards: tuple[Card, ...], effects: frozenset[Card]
    ) -> None:
        self._piles = piles
        self._cards = cards
        """Empty if any card of the kind may have their rules, by borrowing them."""
        self._effects = effects
        """If these are lasting effects: all that only their own walker can tell apart."""

    def unseen(self, g: State, w: Walker) -> list[Card]:
        """A walker's hidden cards there, if for all the table knows one has the rules of these."""
        if self._effects:
            return [card for card in held_cards(g, w) if card in self._effects]
        held = _unseen(g, w, self._piles)
        if held:
            for card in self._cards:
                if card in g.known or card not in g.where:
                    return held
        return [] if self._cards else held


class TriggerCover:
    """Runs for every walker, before and after the rule of a card that they might hold."""

    def __init__(
        self, hand: Hand, tests: tuple[Compiled, ...], seals: bool, asks: Rule | None, is_own: bool
    ) -> None:
        self._hand = hand
        self._tests = tests
        """If there are any, one must hold."""
        self._seals = seals
        self._asks = asks
        """The trigger, if it opens with a question."""
        self._is_own = is_own
        """Whether it hears only its own card move, which is then the first that is given."""

    def before(
        self, g: State, w: Walker, this: Card, given: tuple[Value, ...], other: Value = None
    ) -> bool:
        held = self._suspects(g, w, this, given, other)
        return bool(held) and not self._is_asked(g, w, this, held) and self._bluff(g, w)

    def fold(
        self,
        g: State,
        w: Walker,
        this: Card,
        value: Value,
        given: tuple[Value, ...],
        other: Value = None,
    ) -> Value:
        """For a rule on a value or a permission, which it leaves as it is."""
        self._suspects(g, w, this, given, other)
        return value

    def _suspects(
        self, g: State, w: Walker, this: Card, given: tuple[Value, ...], other: Value
    ) -> list[Card]:
        """The cards whose rule might run now. If there are any, undo ends as if it did."""
        held = self._moved(g, this, given[0]) if self._is_own else self._hand.unseen(g, w)
        if not held or not self._holds(g, w, this, given, other):
            return []
        if self._seals:
            seal(g)
        else:
            seal_for(g, w)
        return held

    def _moved(self, g: State, this: Card, card: Card) -> list[Card]:
        return [card] if card in g.known and card.kind == this.kind else []

    def _is_asked(self, g: State, w: Walker, this: Card, held: list[Card]) -> bool:
        """Whether one of the hidden cards has the trigger, if only by borrowing it."""
        rule = self._asks
        if rule is None or self._is_own:
            return held[0].design is this
        live = w.rules.hooks[rule.hook]
        g.spend(len(live))
        return any(each.rule is rule and each.card in held for each in live)

    def after(
        self, g: State, w: Walker, this: Card, given: tuple[Value, ...], other: Value = None
    ) -> bool:
        """One who has just played a copy might hold another."""
        last = g.log[-1]
        has_answered = last[:2] == ("choice", w.seat) and type(last[3]) is Secret
        if has_answered or not self._hand.unseen(g, w):
            return False
        return self._holds(g, w, this, given, other) and self._bluff(g, w)

    def _bluff(self, g: State, w: Walker) -> bool:
        if self._asks is None or self._asks.key in g.disabled:
            return False
        g.result = None
        return confirm(g, None, w, NOTHING_TO_PLAY, ())

    def _holds(
        self, g: State, w: Walker, this: Card, given: tuple[Value, ...], other: Value
    ) -> bool:
        more = () if other is None else (other,)
        return not self._tests or any(test(g, w, this, False, given, *more) for test in self._tests)


class OfferCover:
    def __init__(
        self,
        offer: Offer,
        test: Compiled,
        hand: Hand | None,
        piles: tuple[Variable, ...],
        seals: bool,
    ) -> None:
        self._offer = offer
        self._test = test
        self._hand = hand
        """None unless the card itself can be hidden."""
        self._piles = piles
        self._seals = seals
        costs = [each for each, _ in offer.action.other_costs if isinstance(each, Variable)]
        self._waived = Waived(("price",) if any(each.secret for each in costs) else ())

    def may_be_open(self, g: State, w: Walker) -> bool:
        offer, is_unseen = self._offer, self._hand is not None and bool(self._hand.unseen(g, w))
        if not is_unseen and not (self._is_made(g, w) and self._is_in_doubt(g, w)):
            return False
        if offer.action.actions and offer.action.actions > actions_for(g, w, offer.action):
            return False
        why = obstacle(g, w, offer, self._waived)
        is_possible = why in (None, "when", "opening") or (why == "used" and is_unseen)
        return is_possible and bool(self._test(g, w, offer.card))

    def weigh(self, g: State, w: Walker) -> None:
        """Runs wherever offers are listed, so that undo ends just as if the walker had this one."""
        self.may_be_open(g, w)
        if self._seals and self._hand is not None and self._hand.unseen(g, w):
            seal(g)

    def _is_made(self, g: State, w: Walker) -> bool:
        offer = self._offer
        if offer.action.local:
            return True
        postings = w.rules.hooks[OFFERS[g.phase]]
        return any(
            each.card.design is offer.card and each.rule.key == offer.rule.key for each in postings
        )

    def _is_in_doubt(self, g: State, w: Walker) -> bool:
        return not self._piles or bool(_unseen(g, w, self._piles))


class PhaseCovers:
    def __init__(self, by_phase: dict[str, list[OfferCover]]) -> None:
        self._by_phase = by_phase

    def stop(self, g: State, w: Walker) -> bool:
        """Whether the phase stops although the walker has nothing to choose."""
        covers = self._by_phase.get(g.phase)
        if not covers or g.stepwise:
            return False
        return any(cover.may_be_open(g, w) for cover in covers)
