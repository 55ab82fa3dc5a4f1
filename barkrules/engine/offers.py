"""What a walker may start besides a phase's own business: offers and treats."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from barkrules.engine.cards import Action, Card, Offer, Pet, Value
from barkrules.engine.choices import count_decision
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import OFFERS
from barkrules.engine.options import Option, Text
from barkrules.engine.piles import show
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.supplies import pay
from barkrules.engine.walks import give_treats, treatable
from barkrules.vocabulary.hooks import NUMBERS

ACTIONS = 1
_COUNT, _TAKEN = NUMBERS["action.count"], NUMBERS["action.taken"]
_TAKE, _PRICE = NUMBERS["action.take"], NUMBERS["action.price"]

Deed: TypeAlias = tuple[Callable[[State, Walker, Value], bool], Value]
"""What an option does, and to what."""


def actions_left(g: State, w: Walker) -> int:
    count = settle(g, w, _COUNT, ACTIONS, ()) if w.hooks[_COUNT] else ACTIONS
    left = count + g.extra_actions - g.actions_used if g.walker is w else count
    return max(0, left)


def set_extra_actions(g: State, amount: int) -> bool:
    g.extra_actions = amount
    return False


def price_of(g: State, w: Walker, action: Action) -> int:
    if action.actions and w.hooks[_PRICE]:
        return settle(g, w, _PRICE, action.tips, (action,))  # type: ignore[no-any-return]
    return action.tips


def may_take(g: State, w: Walker, action: Action) -> bool:
    """Whether an action is permitted and its price is in reach."""
    hooks = w.hooks
    if hooks[_TAKE] and not settle(g, w, _TAKE, True, (action,)):
        return False
    return w.tips >= (price_of(g, w, action) if hooks[_PRICE] else action.tips)


def _now(g: State, period: str) -> int:
    return g.turn if period == "turn" else g.round if period == "round" else 0


def is_used(g: State, card: Card) -> bool:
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


def add_extras(
    g: State, w: Walker, phase: str, left: int, options: list[Option], deeds: list[Deed]
) -> None:
    """Add the open offers of a phase, and the treats that can be given."""
    for offer in w.space.neighborhood.local_offers[phase]:
        if offer.action.actions <= left and not obstacle(g, w, offer, left):
            options.append(offer.option)
            deeds.append((take, offer))
    for _, offer, _ in w.hooks[OFFERS[phase]]:
        if offer.action.coffee <= w.coffee and not obstacle(g, w, offer, left):
            options.append(offer.option)
            deeds.append((take, offer))
    if w.treats and w.walks and phase in ("move", "action"):
        for pet in treatable(g, w):
            options.append(_treat_option(g, pet))
            deeds.append((give_treats, (pet,)))


def _treat_option(g: State, pet: Pet) -> Option:
    option = g.rules.options.get(("treat", pet))
    if option is None:
        label = Text(f"Give {pet.name} a treat", "option.treat", {"pet": pet.id})
        option = Option(f"treat:{pet.id}", label, "treat", card=pet.dog.id, pets=(pet.id,))
        g.rules.options["treat", pet] = option
    return option


def charge(g: State, w: Walker, action: Action) -> bool:
    count_decision(g)
    g.actions_used += action.actions
    tips = price_of(g, w, action)
    if not (tips or action.treats or action.coffee):
        return False
    costs = ("tips", tips), ("treats", action.treats), ("coffee", action.coffee)
    return pay(g, action, w, costs)


def take(g: State, w: Walker, offer: Offer) -> bool:
    action = offer.action
    if offer.card in g.known:
        show(g, offer.card, (offer.card,), None)
    g.log.append(("take", w.seat, offer.card, action))
    if action.once:
        g.used = {**g.used, (offer, w.seat): _now(g, action.once)}
    if charge(g, w, action):
        return g.later(do_offer, w, action, offer.card)
    return do_offer(g, w, action, offer.card)


@resumable
def do_offer(g: State, w: Walker, action: Action, card: Card) -> bool:
    if action.do(g, w, card, ()):
        return g.later(announce_action, w, action)
    return announce_action(g, w, action)


@resumable
def announce_action(g: State, w: Walker, action: Action) -> bool:
    return bool(action.actions and w.hooks[_TAKEN]) and fire(g, w, _TAKEN, (action,))


def offer_pause(
    g: State, w: Walker, go_on: Option, prompt: Text, answer: Callable[[State, int], bool]
) -> bool:
    """Before a phase that has no decision of its own, stop if any offer is open."""
    options: list[Option] = []
    deeds: list[Deed] = []
    add_extras(g, w, g.phase, actions_left(g, w), options, deeds)
    if not options:
        return False
    g.options, g.values = (*options, go_on), (*deeds, None)
    g.seat, g.prompt, g.answer = w.seat, prompt, answer
    return True
