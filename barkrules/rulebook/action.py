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
from barkrules.rulebook.offers import PLACES, TERMS, actions_for, actions_left
from barkrules.rulebook.track import offer_track
from barkrules.runtime.cards import Dog
from barkrules.runtime.dispatch import Hook, built_in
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
    if not w.hooks[START.number]:
        return offer_actions(g, w)
    return g.later(go_on_acting, w) if START.fire(g, w, ()) else go_on_acting(g, w)


def go_on_acting(g: State, w: Walker) -> bool:
    """What has just been done may have closed the phase."""
    return offer_actions(g, w) if HAPPENS.read(g, w, ()) else offer_track(g, w)


def offer_actions(g: State, w: Walker) -> bool:
    g.phase = "action"
    options: list[Option] = []
    if w.grants or actions_left(g, w):
        # Unless a rule says otherwise, only what lies in this neighborhood can be open.
        here, anywhere = w.space.neighborhood, w.hooks[PLACES]
        for walk in w.walks:
            if walk.dog.home is here or anywhere:
                _list_drop_off(g, w, walk, options)
        dogs: tuple[Dog, ...] = _in_reach(g, w) if anywhere else g.variables[g.box.market.index]
        for dog in dogs:
            if dog.home is here or anywhere:
                _list_pick_up(g, w, dog, options)
        if anywhere or w.hooks[TERMS] or w.grants or g.disabled:
            _list_offers(g, w, options)
        else:
            open_shop = here.open_shop
            open_shop(g, w, options)
    if w.treats or w.coffee or w.hooks[_CHEAP_OFFERS]:
        options.extend(open_extras(g, w, "action"))
    if not options and not g.stepwise and not (g.box.must_stop and must_stop(g, w)):
        return offer_track(g, w)
    options.append(END_TURN)
    return present_options(g, w, _PROMPT, tuple(options))


def _in_reach(g: State, w: Walker) -> tuple[Dog, ...]:
    dogs = sources(g, w)
    g.spend(len(dogs))
    return dogs


def _list_offers(g: State, w: Walker, options: list[Option]) -> None:
    offers = w.space.neighborhood.shop
    if w.hooks[PLACES]:
        offers += without(g, g.box.local_offers, offers)
    g.spend(len(offers))
    for offer in offers:
        if is_open(g, w, offer):
            options.append(offer.option)


def _list_drop_off(g: State, w: Walker, walk: Walk, options: list[Option]) -> None:
    if drop_off_obstacle(g, w, walk) is None and actions_for(g, w, g.box.drop_off):
        options.append(drop_off_option(walk.dog))


def _list_pick_up(g: State, w: Walker, dog: Dog, options: list[Option]) -> None:
    known = ("source",) if w.hooks[PLACES] else ("source", "place")
    if pick_up_obstacle(g, w, dog, known) is None and actions_for(g, w, g.box.pick_up):
        options.append(pick_up_option(dog, to_treat(g, w, dog)))


def answer_action(g: State, w: Walker, option: Option) -> bool:
    if option is END_TURN:
        return offer_track(g, w)
    if take_extra(g, w, option):
        return g.later(go_on_acting, w)
    return go_on_acting(g, w) if w.hooks[HAPPENS.number] else offer_actions(g, w)
