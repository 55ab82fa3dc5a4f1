"""Action: pick up a dog, drop one off, or take what the neighborhood or a card offers."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.deeds import is_open, open_extras, take_extra
from barkrules.rulebook.errands import (
    drop_off_obstacle,
    drop_off_option,
    pick_up_obstacle,
    pick_up_option,
    sources,
    to_treat,
)
from barkrules.rulebook.offers import NOTHING, Waived, actions_for, actions_left
from barkrules.rulebook.track import offer_track
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Dog
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import without
from barkrules.runtime.options import Option
from barkrules.runtime.questions import must_stop
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import worded

HAPPENS: Final[Hook[bool]] = built_in("action.happens")
START: Final[Hook[None]] = built_in("action.start")

END_TURN: Final = Option("end_turn", worded("option.end_turn"), "end_turn")
_END_TURN: Final[tuple[Option, ...]] = (END_TURN,)
_AT_HAND: Final = Waived(("source", "place"))
"""What need not be asked again of the things in the walker's neighborhood."""
_ON_OFFER: Final = Waived(("source",))


def begin_actions(g: State, w: Walker) -> bool:
    if not HAPPENS.read(g, w, ()):
        return offer_track(g, w)
    g.phase = "action"
    if not w.rules.hooks[START.number]:
        return offer_actions(g, w)
    return g.later(go_on_acting, w) if START.fire(g, w, ()) else go_on_acting(g, w)


def go_on_acting(g: State, w: Walker) -> bool:
    """What has just been done may have closed the phase."""
    return offer_actions(g, w) if HAPPENS.read(g, w, ()) else offer_track(g, w)


def offer_actions(g: State, w: Walker) -> bool:
    g.phase = "action"
    options: tuple[Option, ...] = ()
    # The phase begins with an action in hand, unless a card has had a say.
    if (
        not (g.actions_used or g.extra_actions or w.rules.on_count)
        or w.grants
        or actions_left(g, w)
    ):
        here = w.space.neighborhood
        if w.rules.on_places:
            options = _errands_anywhere(g, w)
        else:
            for walk in w.walks:
                if walk.dog.home is here:
                    options += _dropping_off(g, w, walk, _AT_HAND)
            market: tuple[Dog, ...] = g.variables[g.box.market.index]
            for dog in market:
                if dog.home is here:
                    options += _picking_up(g, w, dog, _AT_HAND)
        if w.rules.on_terms or w.grants or g.disabled:
            options += _open_shop(g, w)
        else:
            open_shop = here.open_shop
            options = open_shop(g, w, options)
    if w.treats or w.coffee or w.rules.offer_in_action:
        options += open_extras(g, w, "action")
    if options or g.stepwise or (g.box.must_stop and must_stop(g, w)):
        g.seat = w.seat
        g.options = options + _END_TURN
        return True
    return offer_track(g, w)


def _errands_anywhere(g: State, w: Walker) -> tuple[Option, ...]:
    """While a rule bears on places, any dog may be within reach."""
    options = [each for walk in w.walks for each in _dropping_off(g, w, walk, NOTHING)]
    dogs = sources(g, w)
    g.spend(len(dogs))
    return (*options, *[each for dog in dogs for each in _picking_up(g, w, dog, _ON_OFFER)])


def _open_shop(g: State, w: Walker) -> tuple[Option, ...]:
    offers, known = w.space.neighborhood.shop, _AT_HAND
    if w.rules.on_places:
        offers, known = offers + without(g, g.box.local_offers, offers), NOTHING
    if len(offers) > FEW:
        g.spend(len(offers))
    options = []
    for offer in offers:
        if is_open(g, w, offer, known):
            options.append(offer.option)
    return tuple(options)


def _dropping_off(g: State, w: Walker, walk: Walk, known: Waived) -> tuple[Option, ...]:
    if drop_off_obstacle(g, w, walk, known) or (w.grants and not actions_for(g, w, g.box.drop_off)):
        return ()
    return (drop_off_option(walk.dog),)


def _picking_up(g: State, w: Walker, dog: Dog, known: Waived) -> tuple[Option, ...]:
    if pick_up_obstacle(g, w, dog, known) or (w.grants and not actions_for(g, w, g.box.pick_up)):
        return ()
    return (pick_up_option(dog, to_treat(g, w, dog)),)


def answer_action(g: State, w: Walker, option: Option) -> bool:
    if option is END_TURN:
        return offer_track(g, w)
    if take_extra(g, w, option):
        return g.later(go_on_acting, w)
    return go_on_acting(g, w) if w.rules.on_arrival else offer_actions(g, w)
