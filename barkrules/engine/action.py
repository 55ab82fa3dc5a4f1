"""Action: pick up a dog, drop one off, or take what the neighborhood or a card offers."""

from __future__ import annotations

from barkrules.engine.cards import Dog, Pet
from barkrules.engine.hooks import settle
from barkrules.engine.offers import (
    actions_left,
    announce_action,
    charge,
    may_take,
    obstacle,
    open_extras,
    take_extra,
)
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walk, Walker, resumable
from barkrules.engine.track import TRACK_STEPS, offer_track, tick
from barkrules.engine.walks import drop_off, objectors, pick_up
from barkrules.vocabulary.hooks import NUMBERS

LEASHES, SLOTS = 2, 3
_LEASHES, _SLOTS = NUMBERS["action.leashes"], NUMBERS["action.slots"]
_AVAILABLE = NUMBERS["dog.available"]

END_TURN = Option("end_turn", Text("End the turn", "option.end_turn"), "end_turn")
_LAST = (END_TURN,)
_PROMPT = Text("What do you do here?", "prompt.action")


def pick_up_obstacle(g: State, w: Walker, dog: Dog) -> str | None:
    """Why a market dog cannot be picked up at its home, or None if it can."""
    if w.leashed >= (settle(g, w, _LEASHES, LEASHES, ()) if w.has.leashes else LEASHES):
        return "leashes"
    slots = settle(g, w, _SLOTS, SLOTS, ()) if w.hooks[_SLOTS] else SLOTS
    if len(w.pets) + len(dog.pets) > slots:
        return "slots"
    if not may_take(g, w, g.rules.pick_up):
        return "refused"
    if (w.hooks[_AVAILABLE] or dog.about) and not settle(g, w, _AVAILABLE, True, (dog,)):
        return "unavailable"
    if len(objectors(g, w, dog)) > w.treats:
        return "treats"
    return None


def is_due(g: State, walk: Walk) -> bool:
    """A token must have shown its Home side since the turn began."""
    return walk.age >= walk.length and walk.flipped != g.turn


@resumable
def offer_actions(g: State, w: Walker) -> bool:
    g.phase = "action"
    options: tuple[Option, ...] = ()
    left = actions_left(g, w) if w.has.count else g.spare_actions
    if left > 0:
        here = w.space.neighborhood
        if here in w.homes:
            for walk in w.walks:
                if walk.dog.home is here and is_due(g, walk) and may_take(g, w, g.rules.drop_off):
                    options += (_drop_off_option(walk.dog),)
        if w.leashed < LEASHES or w.has.leashes:
            for dog in g.variables[g.rules.market.index]:
                if dog.home is here and not pick_up_obstacle(g, w, dog):
                    options += (_pick_up_option(dog, objectors(g, w, dog) if w.treats else ()),)
        if w.has.terms:
            for offer in here.shop:
                if not obstacle(g, w, offer, left):
                    options += (offer.option,)
        else:
            open_shop = here.open_shop
            options = open_shop(g, w, left, options)
    if w.treats > 0 or w.coffee > 0 or w.has.cheap_actions:
        options += open_extras(g, w, "action")
    if not options and not g.stepwise:
        return (
            offer_track(g, w) if w.has.tracking else tick(g, None, w, w.walks, TRACK_STEPS, False)
        )
    g.options = options + _LAST
    g.seat = w.seat
    g.prompt = _PROMPT
    g.answer = _answer
    return True


def _answer(g: State, index: int) -> bool:
    w, option = g.walker, g.options[index]
    assert w is not None
    if option is END_TURN:
        return (
            offer_track(g, w) if w.has.tracking else tick(g, None, w, w.walks, TRACK_STEPS, False)
        )
    kind = option.kind
    if kind == "pick_up":
        paused = _pick_up(g, w, option)
    elif kind == "drop_off":
        paused = _drop_off(g, w, option)
    else:
        paused = take_extra(g, w, option)
    return g.later(offer_actions, w) if paused else offer_actions(g, w)


def _pick_up(g: State, w: Walker, option: Option) -> bool:
    dog = g.rules.cards[option.card or ""]
    assert isinstance(dog, Dog)
    treated = objectors(g, w, dog) if option.pets else ()
    if charge(g, w, g.rules.pick_up):
        return g.later(do_pick_up, w, dog, treated)
    return do_pick_up(g, w, dog, treated)


@resumable
def do_pick_up(g: State, w: Walker, dog: Dog, treated: tuple[Pet, ...]) -> bool:
    if pick_up(g, None, w, dog, treated):
        return g.later(announce_action, w, g.rules.pick_up)
    return w.has.taken and announce_action(g, w, g.rules.pick_up)


def _drop_off(g: State, w: Walker, option: Option) -> bool:
    walk = g.walks[g.where[g.rules.cards[option.card or ""]].owner]
    if charge(g, w, g.rules.drop_off):
        return g.later(do_drop_off, w, walk)
    return do_drop_off(g, w, walk)


@resumable
def do_drop_off(g: State, w: Walker, walk: Walk) -> bool:
    if drop_off(g, None, walk):
        return g.later(announce_action, w, g.rules.drop_off)
    return w.has.taken and announce_action(g, w, g.rules.drop_off)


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
