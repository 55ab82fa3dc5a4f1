"""A position as JSON. What can be worked out again, or lasts only for one call, is left out."""

from __future__ import annotations

from barkrules.rulebook.pieces.tokens import BITS, has_token
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.saves.frames import write_frame, write_question
from barkrules.saves.index import Index
from barkrules.saves.values import Encoder, Json, name_of, seats_in, unless_empty


def write_position(index: Index, g: State) -> Json:
    encode = Encoder()
    uses = sorted(
        (offer.option.id, seat, grant, time) for (offer, seat, grant), time in g.used.items()
    )
    position = {
        "decisions": g.decisions,
        "round": g.round,
        "first": g.first,
        "played": g.played,
        "over": g.over,
        "chance": {
            "manual": g.manual,
            "key": g.key.hex(),
            "hashes": g.hashes,
            "entropy": f"{g.entropy:x}",
        },
        "disabled": sorted(g.disabled),
        "walkers": list(map(_walker, g.walkers)),
        "walks": list(map(_walk, g.walks)),
        "tokens": {
            token: sorted(pet.id for pet in g.tokens if has_token(g, pet, bit))
            for token, bit in BITS.items()
        },
        "variables": {each.id: _variable(encode, g, each) for each in g.box.variables},
        "known": {card.id: seats_in(knowers) for card, knowers in g.known.items()},
        "used": [
            {"option": option, "seat": seat, "time": time} | unless_empty(grant=grant)
            for option, seat, grant, time in uses
        ],
        "turn": _turn(g),
        "depth": g.depth,
        "frames": [write_frame(index, encode, frame) for frame in g.frames],
        "question": g.question and write_question(encode, g.question),
    }
    if g.order != g.box.orders[g.players][g.first]:
        position["order"] = list(g.order)
    return position | unless_empty(
        loose=list(g.loose), names=list(g.names), table=list(encode.table)
    )


def _walker(w: Walker) -> Json:
    return {
        "space": w.space.id,
        "tips": w.tips,
        "treats": w.treats,
        "coffee": w.coffee,
        "stars": w.stars,
        "walks": [walk.number for walk in w.walks],
        "finished": [walk.number for walk in w.finished],
        "effects": [
            {"card": card.id, "unit": unit, "left": left} for card, unit, left in w.effects
        ],
    } | unless_empty(grants=[[card.id for card in sorts] for sorts in w.grants])


def _walk(walk: Walk) -> Json:
    return {
        "seat": walk.seat,
        "dog": walk.dog.id,
        "started": walk.started,
        "length": walk.length,
        "age": walk.age,
        "flipped": walk.flipped,
        "ended": walk.ended,
        "pay": walk.pay,
        "slot": walk.slot,
    } | unless_empty(late_at=walk.late_at != 2 * walk.length and walk.late_at)


def _variable(encode: Encoder, g: State, variable: Variable) -> Json:
    value = g.variables[variable.index]
    if not variable.per:
        return encode(value)
    return [[encode(owner), encode(value[owner])] for owner in sorted(value, key=name_of)]


def _turn(g: State) -> Json:
    return {
        "number": g.turn,
        "seat": g.walker and g.walker.seat,
        "phase": g.phase,
        "origin": g.origin.id,
        "dogless": g.dogless,
        "face": g.face and g.face.id,
        "arrow": g.arrow,
        "actions_used": g.actions_used,
        "extra_actions": g.extra_actions,
        "asked": g.asked,
    }
