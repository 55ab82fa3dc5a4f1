"""Action: pick up a dog, drop one off, or take what the neighborhood or a card offers."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.deeds import is_open, open_extras, take_extra
from barkrules.rulebook.errands import (
    LEASHES,
    drop_off_obstacle,
    drop_off_option,
    pick_up_obstacle,
    pick_up_option,
    sources,
    to_treat,
)
from barkrules.rulebook.offers import TERMS, actions_for, actions_left
from barkrules.rulebook.track import offer_track
from barkrules.runtime.cards import Dog
from barkrules.runtime.dispatch import (
    Hook,
    built_in,
)
from barkrules.runtime.lists import without
from barkrules.runtime.options import Option
from barkrules.runtime.questions import must_stop, present_options
from barkrules.runtime.rule_index import CHEAP_OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import worded

HAPPENS: Final[Hook[bool]] = built_in("action.happens")
START: Final[Hook[None]] = built_in("action.start")

END_TURN: Final = Option("end_turn", worded("option.end_turn"), "end_turn")
_PROMPT: Final = worded("prompt.action")
_CHEAP_OFFERS: Final = CHEAP_OFFERS["action"]


def begin_actions(g: State, w: Walker) -> bool:
    if not HAPPENS.read(g, w, ()):
        return offer_track(g, w)
    g.phase = "action"
    return g.later(offer_actions, w) if START.fire(g, w, ()) else offer_actions(g, w)


def offer_actions(g: State, w: Walker) -> bool:
    g.phase = "action"
    options: list[Option] = []
    if w.hooks[TERMS] or w.grants or g.disabled:
        _list_actions(g, w, options)
    elif actions_left(g, w) > 0:
        # With no rule on the terms, only what lies in this neighborhood can be open.
        here = w.space.neighborhood
        for walk in w.walks:
            if walk.dog.home is here:
                _list_drop_off(g, w, walk, options)
        if len(w.walks) < LEASHES.usual or w.hooks[LEASHES.number]:
            market: tuple[Dog, ...] = g.variables[g.box.market.index]
            for dog in market:
                if dog.home is here:
                    _list_pick_up(g, w, dog, options)
        open_shop = here.open_shop
        open_shop(g, w, options)
    if w.treats or w.coffee or w.hooks[_CHEAP_OFFERS]:
        options.extend(open_extras(g, w, "action"))
    if not options and not g.stepwise and not (g.box.must_stop and must_stop(g, w)):
        return offer_track(g, w)
    options.append(END_TURN)
    return present_options(g, w, _PROMPT, tuple(options))


def _list_actions(g: State, w: Walker, options: list[Option]) -> None:
    for walk in w.walks if actions_for(g, w, g.box.drop_off) else ():
        _list_drop_off(g, w, walk, options)
    dogs = sources(g, w) if actions_for(g, w, g.box.pick_up) else ()
    g.spend(len(dogs) + len(g.box.local_offers))
    for dog in dogs:
        _list_pick_up(g, w, dog, options)
    shop = w.space.neighborhood.shop
    for offer in shop + without(g, g.box.local_offers, shop):
        if is_open(g, w, offer):
            options.append(offer.option)


def _list_drop_off(g: State, w: Walker, walk: Walk, options: list[Option]) -> None:
    if drop_off_obstacle(g, w, walk) is None:
        options.append(drop_off_option(walk.dog))


def _list_pick_up(g: State, w: Walker, dog: Dog, options: list[Option]) -> None:
    if pick_up_obstacle(g, w, dog) is None:
        options.append(pick_up_option(dog, to_treat(g, w, dog)))


def answer_action(g: State, w: Walker, option: Option) -> bool:
    if option is END_TURN:
        return offer_track(g, w)
    return g.later(offer_actions, w) if take_extra(g, w, option) else offer_actions(g, w)
