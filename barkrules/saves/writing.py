"""A game as JSON text. What can be worked out again, or lasts only for one call, is left out."""

from __future__ import annotations

from hashlib import sha256

from barkrules.driver.match import Match
from barkrules.errors import SaveError
from barkrules.rulebook.day import decide
from barkrules.rulebook.tokens import BITS, has_token
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.saves import FORMAT, GAME
from barkrules.saves.frames import write_frame, write_question
from barkrules.saves.index import Index
from barkrules.saves.logs import write_entry
from barkrules.saves.values import Encoder, Json, canonical, seats_in, too_large
from barkrules.vocabulary import limits


def save(match: Match, index: Index) -> str:
    try:
        body = _body(match, index)
    except SaveError:
        raise
    except Exception as error:
        raise SaveError(f"the game cannot be saved: {type(error).__name__}: {error}") from None
    text = f'{body[:-1]},"checksum":"{checksum(body)}"}}'
    if len(text) > limits.SAVE_BYTES:
        too_large()
    return text


def checksum(body: str) -> str:
    return sha256(body.encode()).hexdigest()


def _body(match: Match, index: Index) -> str:
    """The canonical text of all but the checksum, put together around the log's."""
    packs = index.catalogue.packs.values()
    rest = {
        "packs": [
            {"id": pack.id, "version": pack.version, "digest": pack.digest} for pack in packs
        ],
        "position": write_position(index, match._state),
        "revision": match.revision,
        "undo": _undo(index, match),
    }
    return f'{{"format":{FORMAT},"game":"{GAME}","log":[{_log(match)}],{canonical(rest)[1:]}'


def _log(match: Match) -> str:
    """A server saves after every decision, so only the new entries are written."""
    log, memo = match._state.log, match._history.memo
    written, text = memo.get("log", (0, ""))
    if written < len(log):
        encode = Encoder()
        new = canonical([write_entry(encode, entry) for entry in log[written:]])[1:-1]
        text = f"{text},{new}" if text else new
        memo["log"] = len(log), text
    return str(text)


def replay_cost(g: State) -> int:
    """The work of the last decision. A save keeps an undo only while its replay is one call's."""
    return 100 + limits.WORK - g.work


def _undo(index: Index, match: Match) -> Json:
    if not match.can_undo:
        return None
    history = match._history
    history.forget_before(match._state.sealed)
    g = history.state_at(match._state.sealed)
    undo: Json = {"position": write_position(index, g), "entries": len(g.log), "played": []}
    work = 0
    for choice in history.journal:
        undo["played"].append(choice.id)
        decide(g, choice)
        work += replay_cost(g)
        if work > limits.WORK:
            return None
    return undo


def write_position(index: Index, g: State) -> Json:
    encode = Encoder()
    uses = sorted((offer.option.id, seat, time) for (offer, seat), time in g.used.items())
    return {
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
        "used": [{"option": option, "seat": seat, "time": time} for option, seat, time in uses],
        "turn": _turn(g),
        "depth": g.depth,
        "frames": [write_frame(index, encode, frame) for frame in g.frames],
        "question": g.question and write_question(encode, g.question),
    }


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
    }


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
    }


def _variable(encode: Encoder, g: State, variable: Variable) -> Json:
    value = g.variables[variable.index]
    if not variable.per:
        return encode(value)
    return sorted([encode(owner), encode(own)] for owner, own in value.items())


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
