"""What a walker may start besides a phase's own business: offers and treats."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.piles import show
from barkrules.rulebook.supplies import pay
from barkrules.rulebook.walks import give_treats, treatable
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Action, Card, Dog, Offer, Pet
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.options import Option, Text
from barkrules.runtime.questions import count_decision, present_options
from barkrules.runtime.rule_index import GROUPS, OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


def price_of(g: State, w: Walker, action: Action) -> int:
    start = action.tips
    return (
        PRICE.settle(g, w, start, (action,)) if w.hooks[PRICE.number] and action.actions else start
    )


COUNT: Final[Hook[int]] = built_in("action.count")
TAKE: Final[Hook[bool]] = built_in("action.take")
PRICE: Final[Hook[int]] = built_in("action.price", price_of)
TAKEN: Final[Hook[None]] = built_in("action.taken")


TERMS: Final = GROUPS["terms"]


def actions_left(g: State, w: Walker) -> int:
    count = COUNT.read(g, w, ()) if w.hooks[COUNT.number] else COUNT.usual
    if g.walker is w:
        count += g.extra_actions - g.actions_used
    return count if count > 0 else 0


def set_extra_actions(g: State, this: Card | None, amount: int) -> None:
    g.extra_actions = amount


def may_take(g: State, w: Walker, action: Action) -> bool:
    """Whether an action is permitted and its price is in reach."""
    if w.hooks[TAKE.number] and action.actions and not TAKE.read(g, w, (action,)):
        return False
    return w.tips >= price_of(g, w, action)


def _now(g: State, period: str) -> int:
    return g.turn if period == "turn" else g.round if period == "round" else 0


def is_used(g: State, card: Card) -> bool:
    g.spend(len(g.used))
    return any(offer.card is card and offer.action.once == "game" for offer, _ in g.used)


def obstacle(g: State, w: Walker, offer: Offer, left: int) -> str | None:
    """Why an offer is shut, or None if it is open."""
    action = offer.action
    if action.actions > left:
        return "actions"
    if action.has_costs or w.hooks[TERMS]:
        if action.coffee > w.coffee or action.treats > w.treats:
            return "supplies"
        if not may_take(g, w, action):
            return "refused"
    if action.once is not None and g.used.get((offer, w.seat)) == _now(g, action.once):
        return "used"
    if g.disabled and action.key in g.disabled:
        return "disabled"
    when = action.when
    if when is not None and not when(g, w, offer.card):
        return "when"
    if action.opening is not None and not _opens(g, w, offer):
        return "opening"
    return None


def _opens(g: State, w: Walker, offer: Offer) -> bool:
    # Costs are paid before `do`, so its opening choice is judged without them.
    action, opening = offer.action, offer.action.opening
    assert opening is not None
    if not (action.has_costs or w.hooks[PRICE.number]):
        return bool(opening(g, w, offer.card))
    supplies = w.tips, w.treats, w.coffee
    w.tips -= price_of(g, w, action)
    w.treats -= action.treats
    w.coffee -= action.coffee
    try:
        return bool(opening(g, w, offer.card))
    finally:
        w.tips, w.treats, w.coffee = supplies


def open_extras(g: State, w: Walker, phase: str) -> tuple[Option, ...]:
    """The open offers that cards make in a phase, and the treats that can be given."""
    options = []
    postings = w.hooks[OFFERS[phase]]
    if len(postings) > FEW:
        g.spend(len(postings))
    for posting in postings:
        offer = posting.offer
        assert offer is not None
        action = offer.action
        if action.local and offer not in w.space.neighborhood.local_offers[phase]:
            continue
        if obstacle(g, w, offer, actions_left(g, w) if action.actions else 0) is None:
            options.append(offer.option)
    if w.treats and w.walks and phase in ("move", "action"):
        options += [_treat_option(pet) for pet in treatable(g, w)]
    return tuple(options)


def take_extra(g: State, w: Walker, option: Option) -> bool:
    """Take an offer, or give a treat."""
    offer = g.box.offers.get(option.id)
    if offer is None:
        return _treat(g, w, option)
    action, card = offer.action, offer.card
    if card in g.known:
        show(g, card, (card,))
    g.log.append(("take", w.seat, card, action))
    if action.once is not None:
        g.used[offer, w.seat] = _now(g, action.once)
    if charge(g, w, action):
        return g.later(do_offer, w, action, card)
    return do_offer(g, w, action, card)


def _treat(g: State, w: Walker, option: Option) -> bool:
    dog = g.box.cards[option.card or ""]
    assert isinstance(dog, Dog)
    count_decision(g)
    return give_treats(g, w, tuple([pet for pet in dog.pets if pet.id in option.pets]))


def _treat_option(pet: Pet) -> Option:
    if pet.treat_option is None:
        label = Text(f"Give {pet.name} a treat", "option.treat", {"pet": pet.id})
        pet.treat_option = Option(f"treat:{pet.id}", label, "treat", pet.dog.id, pets=(pet.id,))
    return pet.treat_option


def charge(g: State, w: Walker, action: Action) -> bool:
    count_decision(g)
    g.actions_used += action.actions
    if not (action.has_costs or w.hooks[PRICE.number]):
        return False
    costs = ("tips", price_of(g, w, action)), ("treats", action.treats), ("coffee", action.coffee)
    return pay(g, action, w, costs)


def do_offer(g: State, w: Walker, action: Action, card: Card) -> bool:
    do = action.do
    if do(g, w, card, ()):
        return g.later(announce_action, w, action)
    return announce_action(g, w, action)


def announce_action(g: State, w: Walker, action: Action) -> bool:
    return TAKEN.fire(g, w, (action,)) if w.hooks[TAKEN.number] and action.actions else False


def offer_pause(g: State, w: Walker, go_on: Option, prompt: Text) -> bool:
    """Before a phase that has no decision of its own, stop if any offer is open."""
    options = open_extras(g, w, g.phase)
    return bool(options) and present_options(g, w, prompt, (*options, go_on))
