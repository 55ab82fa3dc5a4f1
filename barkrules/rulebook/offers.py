"""Whether an action or a card's offer is open to a walker, and if not, why."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.pieces.events import AFFECTS
from barkrules.rulebook.pieces.supplies import Amounts, can_pay, held, keep, least_to_hold
from barkrules.runtime.budget import FEW, Overstep
from barkrules.runtime.cards import Action, Card, Offer
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import distinct
from barkrules.runtime.rule_index import GROUPS, OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits


class Waived:
    """The checks that are set aside, from words of the enum `check`."""

    __slots__ = ("fuss", "limit", "own_fuss", "place", "price", "room", "source")

    def __init__(self, words: tuple[str, ...]) -> None:
        self.place = "place" in words
        self.source = "source" in words
        self.price = "price" in words
        self.room = "room" in words
        self.fuss = "fuss" in words
        self.own_fuss = "own_fuss" in words
        self.limit = "limit" in words


NOTHING: Final = Waived(())


def deed_of(g: State, action: Action, card: Card) -> tuple[Action, Card | None, Card | None]:
    """What a deed gives its hooks. `card` is the dog of an errand, or else makes the offer."""
    if action is g.box.pick_up or action is g.box.drop_off:
        return action, card, None
    return action, None, None if action.local else card.origin or card


def price_of(g: State, w: Walker, action: Action, dog: Card | None, card: Card | None) -> int:
    start = action.tips
    return (
        PRICE.settle(g, w, start, (action, dog, card))
        if w.rules.hooks[PRICE.number] or action.about
        else start
    )


def icons_of(g: State, w: Walker, neighborhood: Card) -> tuple[Action, ...]:
    start: tuple[Action, ...] = neighborhood.traits["actions"]
    return ICONS.settle(g, w, start, (neighborhood,)) if w.rules.hooks[ICONS.number] else start


def is_here(g: State, w: Walker, action: Action) -> bool:
    start = not action.local
    if not start:
        icons = icons_of(g, w, w.space.neighborhood)
        start = action in icons or action.traits["icon"] in icons
    for posting in w.rules.hooks[_PLACES]:
        start = start or (posting.card is action and posting.rule.key == action.key)
    return HERE.settle(g, w, start, (action,)) if w.rules.hooks[HERE.number] else start


def is_useful(g: State, w: Walker, action: Action) -> bool:
    offer = offer_of(g, w, action)
    if offer is None:
        return USEFUL.settle(g, w, True, (action,))
    if (USEFUL, action) in g.weighing:
        return False
    with Weighing(g, (USEFUL, action)):
        return _why_useless(g, w, offer, NOTHING) is None


COUNT: Final[Hook[int]] = built_in("action.count")
TAKE: Final[Hook[bool]] = built_in("action.take")
PRICE: Final[Hook[int]] = built_in("action.price", price_of)
ICONS: Final[Hook[tuple[Action, ...]]] = built_in("action.icons", icons_of)
HERE: Final[Hook[bool]] = built_in("action.here", is_here)
USEFUL: Final[Hook[bool]] = built_in("action.useful", is_useful)

_PLACES: Final = GROUPS["places"]


class Weighing:
    """While card text asks about a deed, the same question asked again has the answer no."""

    def __init__(self, g: State, deed: object) -> None:
        if len(g.weighing) >= limits.NESTED_QUESTIONS:
            raise Overstep(f"`can` is asked more than {limits.NESTED_QUESTIONS} deep")
        g.spend(FEW)
        self._g, self._before = g, g.weighing
        g.weighing += (deed,)

    def __enter__(self) -> None:
        return None

    def __exit__(self, *error: object) -> None:
        self._g.weighing = self._before


def actions_left(g: State, w: Walker) -> int:
    count = COUNT.read(g, w, ()) if w.rules.on_count else COUNT.usual
    if g.walker is w:
        count += g.extra_actions - g.actions_used
    return count if count > 0 else 0


def actions_for(g: State, w: Walker, action: Action) -> int:
    """Those left, and those that were granted for this sort of action."""
    count = actions_left(g, w)
    for sorts in w.grants:
        count += action in sorts
    return count


def spend_actions(g: State, w: Walker, action: Action) -> None:
    g.actions_used += _spend_grants(w, action) if w.grants else action.actions


def _spend_grants(w: Walker, action: Action) -> int:
    """Use the narrowest that fit, and give how many actions they do not cover."""
    for paid in range(action.actions):
        fitting = [(len(each), at) for at, each in enumerate(w.grants) if action in each]
        if not fitting:
            return action.actions - paid
        narrowest = min(fitting)[1]
        w.grants = w.grants[:narrowest] + w.grants[narrowest + 1 :]
    return 0


def grant(g: State, this: Card | None, amount: int, sorts: tuple[Card, ...], w: Walker) -> None:
    if len(w.grants) + amount > limits.GRANTS:
        raise Overstep(f"a walker has more than {limits.GRANTS} granted actions")
    w.grants += (distinct(sorts),) * amount


def set_extra_actions(g: State, this: Card | None, amount: int) -> None:
    g.extra_actions = amount


def costs_of(g: State, w: Walker, action: Action, card: Card, waived: Waived) -> Amounts:
    if waived.price:
        return ()
    if not (w.rules.hooks[PRICE.number] or action.about):
        return action.costs
    _, dog, offering = deed_of(g, action, card)
    tips = price_of(g, w, action, dog, offering)
    return (("tips", tips), *action.other_costs) if tips else action.other_costs


def terms_obstacle(g: State, w: Walker, action: Action, card: Card, waived: Waived) -> str | None:
    if not waived.place and (action.local or w.rules.on_places) and not is_here(g, w, action):
        return "not_here"
    if w.rules.hooks[TAKE.number] and not TAKE.settle(g, w, TAKE.usual, deed_of(g, action, card)):
        return "forbidden"
    costs = costs_of(g, w, action, card, waived)
    return None if not costs or can_pay(g, action, costs, w) else "cost"


def offer_of(g: State, w: Walker, action: Action) -> Offer | None:
    """An action as the board or a live card offers it to the walker, unused if there is one."""
    if action.local:
        return action.offers[-1] if action.offers else None
    postings = [each for phase in action.during for each in w.rules.hooks[OFFERS[phase]]]
    g.spend(len(postings))
    offers = [each.offer for each in postings if each.offer and each.offer.action is action]
    fresh = [offer for offer in offers if free_use(g, w, offer) >= 0]
    return (fresh or offers)[0] if offers else None


def now(g: State, period: str) -> int:
    return g.turn if period == "turn" else g.round if period == "round" else 0


def free_use(g: State, w: Walker, offer: Offer) -> int:
    """Which grant of a limited offer is still unused; below 0 if none is."""
    once, card = offer.action.once, offer.card
    if once is None:
        return 0
    time = now(g, once)
    if card.kind == "effect":
        return _free_grant(g, w, offer, time)
    if not g.used:
        return 0
    # A card in somebody's hand is one card, whoever holds it.
    pile = g.where.get(card)
    is_held = pile is not None and pile.owner is not None
    for user in g.walkers:
        if (is_held or user is w) and g.used.get((offer, user.seat, 0)) == time:
            return -1
    return 0


def _free_grant(g: State, w: Walker, offer: Offer, time: int) -> int:
    """Of the lasting effects that make an offer, the unused one that ends first."""
    own = [each for each in w.effects if each.card is offer.card]
    free = [
        (each.left, at)
        for at, each in enumerate(own)
        if g.used.get((offer, w.seat, at)) != time and not each.unit.startswith("next")
    ]
    return min(free)[1] if free else -1


def is_used(g: State, card: Card) -> bool:
    g.spend(len(g.used))
    return any(offer.card is card and offer.action.once == "game" for offer, _, _ in g.used)


def renew(g: State, this: Card | None, action: Action, w: Walker | None) -> None:
    g.spend(len(g.used))
    for key in list(g.used):
        if key[0].action is action and (w is None or key[1] == w.seat):
            del g.used[key]


def obstacle(g: State, w: Walker, offer: Offer, waived: Waived = NOTHING) -> str | None:
    """Why an offer is shut, or None if it is open. The phase and the actions left are not asked."""
    action = offer.action
    if g.disabled and action.key in g.disabled:
        return "disabled"
    if offer.card.kind == "event" and not AFFECTS.read(g, w, ()):
        return "spared"
    if reason := terms_obstacle(g, w, action, offer.card, waived):
        return reason
    if action.once is not None and not waived.limit and free_use(g, w, offer) < 0:
        return "used"
    return _why_useless(g, w, offer, waived)


def _why_useless(g: State, w: Walker, offer: Offer, waived: Waived) -> str | None:
    action, when, reason = offer.action, offer.action.when, None
    if when is not None and not when(g, w, offer.card):
        reason = "when"
    elif action.opening is not None and not _opens(g, w, offer, waived):
        reason = "opening"
    if not w.rules.hooks[USEFUL.number]:
        return reason
    return None if USEFUL.settle(g, w, reason is None, (action,)) else reason or "useless"


def _opens(g: State, w: Walker, offer: Offer, waived: Waived) -> bool:
    """Costs are paid before `do`, so its opening choice is judged as things will stand then."""
    action, opening = offer.action, offer.action.opening
    assert opening is not None
    owed, costs = [], costs_of(g, w, action, offer.card, waived)
    for currency, amount in costs:
        due = least_to_hold(g, action, w, currency, amount, costs)
        owed.append((currency, held(g, w, currency), due))
    used, grants = g.actions_used, w.grants
    try:
        # What `can` asks about takes no action.
        if not g.weighing or g.weighing[-1] == (USEFUL, action):
            spend_actions(g, w, action)
        for currency, before, due in owed:
            keep(g, w, currency, before - max(0, due))
        return bool(opening(g, w, offer.card))
    finally:
        g.actions_used, w.grants = used, grants
        for currency, before, _ in owed:
            keep(g, w, currency, before)
