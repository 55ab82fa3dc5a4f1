"""What a walker may start besides a phase's own business: offers and treats."""

from __future__ import annotations

from collections.abc import Callable

from barkrules.engine.cards import Action, Card, Dog, Offer, Pet, Posting
from barkrules.engine.choices import count_decision
from barkrules.engine.hooks import fire, settle
from barkrules.engine.options import Option, Text
from barkrules.engine.piles import show
from barkrules.engine.state import ACTIONS, State, Walker, resumable
from barkrules.engine.supplies import pay
from barkrules.engine.tables import OFFERS
from barkrules.engine.walks import give_treats, treatable
from barkrules.vocabulary.hooks import NUMBERS

_COUNT, _TAKEN = NUMBERS["action.count"], NUMBERS["action.taken"]
_TAKE, _PRICE = NUMBERS["action.take"], NUMBERS["action.price"]


def actions_left(g: State, w: Walker) -> int:
    count: int = settle(g, w, _COUNT, ACTIONS, ()) if w.has.count else ACTIONS
    if g.walker is w:
        count += g.spare_actions - ACTIONS
    return count if count > 0 else 0


def set_extra_actions(g: State, amount: int) -> bool:
    g.spare_actions += amount - g.extra_actions
    g.extra_actions = amount
    return False


def price_of(g: State, w: Walker, action: Action) -> int:
    if action.actions and w.hooks[_PRICE]:
        return settle(g, w, _PRICE, action.tips, (action,))  # type: ignore[no-any-return]
    return action.tips


def may_take(g: State, w: Walker, action: Action) -> bool:
    """Whether an action is permitted and its price is in reach."""
    if not w.has.terms:
        return w.tips >= action.tips
    if w.hooks[_TAKE] and not settle(g, w, _TAKE, True, (action,)):
        return False
    return w.tips >= (price_of(g, w, action) if w.hooks[_PRICE] else action.tips)


def _now(g: State, period: str) -> int:
    return g.turn if period == "turn" else g.round if period == "round" else 0


def is_used(g: State, card: Card) -> bool:
    g.spend(len(g.used) >> 2)
    return any(offer.card is card and offer.action.once == "game" for offer, _ in g.used)


def obstacle(g: State, w: Walker, offer: Offer, left: int) -> str | None:
    """Why an offer is shut, or None if it is open."""
    action = offer.action
    if action.actions > left:
        return "actions"
    if action.coffee > w.coffee or action.treats > w.treats:
        return "supplies"
    if not (may_take(g, w, action) if action.actions else w.tips >= action.tips):
        return "refused"
    if action.once and g.used.get((offer, w.seat)) == _now(g, action.once):
        return "used"
    if g.disabled and action.key in g.disabled:
        return "disabled"
    if action.when and not action.when(g, w, offer.card):
        return "when"
    if action.opening and not _opens(g, w, offer):
        return "opening"
    return None


def _opens(g: State, w: Walker, offer: Offer) -> bool:
    # Costs are paid before `do`, so its opening choice is judged without them.
    action = offer.action
    assert action.opening is not None
    supplies = w.tips, w.treats, w.coffee
    w.tips -= price_of(g, w, action)
    w.treats -= action.treats
    w.coffee -= action.coffee
    try:
        return bool(action.opening(g, w, offer.card))
    finally:
        w.tips, w.treats, w.coffee = supplies


def live_offers(g: State, w: Walker, phase: str) -> tuple[Posting, ...]:
    """Those of an idle face join only here, so that most turns need no table for it."""
    face = g.face
    if face is not None and face.offers and g.walker is w:
        return w.live.facing(g, face).hooks[OFFERS[phase]]
    return w.hooks[OFFERS[phase]]


def open_extras(g: State, w: Walker, phase: str) -> tuple[Option, ...]:
    """The open offers that cards make in a phase, and the treats that can be given."""
    options: tuple[Option, ...] = ()
    for _, offer, _ in live_offers(g, w, phase):
        action = offer.action
        if action.coffee > w.coffee or action.treats > w.treats:
            continue
        if action.local and offer not in w.space.neighborhood.local_offers[phase]:
            continue
        if not obstacle(g, w, offer, actions_left(g, w) if action.actions else 0):
            options += (offer.option,)
    if w.treats and w.walks and phase in ("move", "action"):
        for pet in treatable(g, w):
            options += (_treat_option(g, pet),)
    return options


def take_extra(g: State, w: Walker, option: Option) -> bool:
    """Take an offer, or give a treat."""
    offer = g.rules.offers.get(option.id)
    if offer is None:
        return _treat(g, w, option)
    action, card = offer.action, offer.card
    if card in g.known:
        show(g, card, (card,), None)
    g.log.append(("take", w.seat, card, action))
    if action.once is not None:
        g.used = {**g.used, (offer, w.seat): _now(g, action.once)}
    if charge(g, w, action):
        return g.later(do_offer, w, action, card)
    return do_offer(g, w, action, card)


def _treat(g: State, w: Walker, option: Option) -> bool:
    dog = g.rules.cards[option.card or ""]
    assert isinstance(dog, Dog)
    count_decision(g)
    return give_treats(g, w, tuple(pet for pet in dog.pets if pet.id in option.pets))


def _treat_option(g: State, pet: Pet) -> Option:
    option = g.rules.options.get(("treat", pet))
    if option is None:
        label = Text(f"Give {pet.name} a treat", "option.treat", {"pet": pet.id})
        option = Option(f"treat:{pet.id}", label, "treat", card=pet.dog.id, pets=(pet.id,))
        g.rules.options["treat", pet] = option
    return option


def charge(g: State, w: Walker, action: Action) -> bool:
    count_decision(g)
    g.spare_actions -= action.actions
    if action.is_free and not w.has.terms:
        return False
    costs = ("tips", price_of(g, w, action)), ("treats", action.treats), ("coffee", action.coffee)
    return pay(g, action, w, costs)


@resumable
def do_offer(g: State, w: Walker, action: Action, card: Card) -> bool:
    do = action.do
    if do(g, w, card, ()):
        return g.later(announce_action, w, action)
    return w.has.taken and announce_action(g, w, action)


@resumable
def announce_action(g: State, w: Walker, action: Action) -> bool:
    return fire(g, w, _TAKEN, (action,)) if action.actions else False


def offer_pause(
    g: State, w: Walker, go_on: Option, prompt: Text, answer: Callable[[State, int], bool]
) -> bool:
    """Before a phase that has no decision of its own, stop if any offer is open."""
    if not (w.hooks[OFFERS[g.phase]] and (options := open_extras(g, w, g.phase))):
        return False
    g.options = (*options, go_on)
    g.seat, g.prompt, g.answer = w.seat, prompt, answer
    return True
