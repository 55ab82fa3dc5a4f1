"""Action: pick up a dog, drop one off, or take what the neighborhood or a card offers."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.offers import (
    TERMS,
    actions_left,
    announce_action,
    charge,
    may_take,
    obstacle,
    open_extras,
    take_extra,
)
from barkrules.rulebook.track import offer_track
from barkrules.rulebook.walks import drop_off, objectors, pick_up
from barkrules.runtime.cards import Dog, Pet
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.options import Option, Text
from barkrules.runtime.questions import present_options
from barkrules.runtime.rule_index import CHEAP_OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker

LEASHES: Final[Hook[int]] = built_in("action.leashes")
SLOTS: Final[Hook[int]] = built_in("action.slots")
AVAILABLE: Final[Hook[bool]] = built_in("dog.available")

END_TURN: Final = Option("end_turn", Text("End the turn", "option.end_turn"), "end_turn")
_PROMPT: Final = Text("What do you do here?", "prompt.action")
_CHEAP_OFFERS: Final = CHEAP_OFFERS["action"]


def pick_up_obstacle(g: State, w: Walker, dog: Dog) -> str | None:
    """Why a market dog cannot be picked up at its home, or None if it can."""
    if len(w.walks) >= LEASHES.read(g, w, ()):
        return "leashes"
    if len(w.pets) + len(dog.pets) > SLOTS.read(g, w, ()):
        return "slots"
    if not may_take(g, w, g.box.pick_up):
        return "refused"
    if not AVAILABLE.read(g, w, (dog,)):
        return "unavailable"
    if len(objectors(g, w, dog)) > w.treats:
        return "treats"
    return None


def is_due(g: State, walk: Walk) -> bool:
    """A token must have shown its Home side since the turn began."""
    return walk.ready and walk.flipped != g.turn


def offer_actions(g: State, w: Walker) -> bool:
    g.phase = "action"
    options: list[Option] = []
    left = actions_left(g, w)
    if left > 0:
        here = w.space.neighborhood
        for walk in w.walks:
            if walk.dog.home is here and is_due(g, walk) and may_take(g, w, g.box.drop_off):
                options.append(_drop_off_option(walk.dog))
        if len(w.walks) < LEASHES.usual or w.hooks[LEASHES.number]:
            market: tuple[Dog, ...] = g.variables[g.box.market.index]
            for dog in market:
                if dog.home is here and pick_up_obstacle(g, w, dog) is None:
                    options.append(_pick_up_option(dog, objectors(g, w, dog) if w.treats else ()))
        if w.hooks[TERMS] or g.disabled:
            for offer in here.shop:
                if obstacle(g, w, offer, left) is None:
                    options.append(offer.option)
        else:
            open_shop = here.open_shop
            open_shop(g, w, left, options)
    if w.treats or w.coffee or w.hooks[_CHEAP_OFFERS]:
        options.extend(open_extras(g, w, "action"))
    if not options and not g.stepwise:
        return offer_track(g, w)
    options.append(END_TURN)
    return present_options(g, w, _PROMPT, tuple(options))


def answer_action(g: State, w: Walker, option: Option) -> bool:
    if option is END_TURN:
        return offer_track(g, w)
    if option.kind == "pick_up":
        paused = _pick_up(g, w, option)
    elif option.kind == "drop_off":
        paused = _drop_off(g, w, option)
    else:
        paused = take_extra(g, w, option)
    return g.later(offer_actions, w) if paused else offer_actions(g, w)


def _pick_up(g: State, w: Walker, option: Option) -> bool:
    dog = g.box.cards[option.card or ""]
    assert isinstance(dog, Dog)
    treated = objectors(g, w, dog) if option.pets else ()
    if charge(g, w, g.box.pick_up):
        return g.later(do_pick_up, w, dog, treated)
    return do_pick_up(g, w, dog, treated)


def do_pick_up(g: State, w: Walker, dog: Dog, treated: tuple[Pet, ...]) -> bool:
    if pick_up(g, None, w, dog, treated):
        return g.later(announce_action, w, g.box.pick_up)
    return announce_action(g, w, g.box.pick_up)


def _drop_off(g: State, w: Walker, option: Option) -> bool:
    walk = g.walks[g.where[g.box.cards[option.card or ""]].owner]
    return (
        g.later(do_drop_off, w, walk) if charge(g, w, g.box.drop_off) else do_drop_off(g, w, walk)
    )


def do_drop_off(g: State, w: Walker, walk: Walk) -> bool:
    if drop_off(g, None, walk):
        return g.later(announce_action, w, g.box.drop_off)
    return announce_action(g, w, g.box.drop_off)


def _pick_up_option(dog: Dog, treated: tuple[Pet, ...]) -> Option:
    option = dog.pick_up_option
    if option is None:
        label = Text(f"Pick up {dog.name}", "option.pick_up", {"card": dog.id})
        option = dog.pick_up_option = Option(f"pick_up:{dog.id}", label, "pick_up", dog.id)
    if not treated:
        return option
    english = f"{option.label}, with a treat for {' and '.join(pet.name for pet in treated)}"
    label = Text(english, "option.pick_up_treating", {"card": dog.id, "treats": len(treated)})
    return option._replace(label=label, pets=tuple(pet.id for pet in treated))


def _drop_off_option(dog: Dog) -> Option:
    if dog.drop_off_option is None:
        label = Text(f"Drop off {dog.name}", "option.drop_off", {"card": dog.id})
        dog.drop_off_option = Option(f"drop_off:{dog.id}", label, "drop_off", dog.id)
    return dog.drop_off_option
