"""Building a position from a save, trusting none of it."""

from __future__ import annotations

from typing import Any

from barkrules.arguments import safe
from barkrules.rulebook.day import run
from barkrules.rulebook.move import is_occupied
from barkrules.rulebook.pieces.tokens import BITS
from barkrules.rulebook.steps import PHASE_DECISIONS
from barkrules.runtime.cards import Card, Offer, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.questions import pose
from barkrules.runtime.state import State, new_state
from barkrules.runtime.variables import room_for_log
from barkrules.runtime.walkers import Lasting, Walk, Walker
from barkrules.saves.frames import read_block, read_question, read_step
from barkrules.saves.index import Index
from barkrules.saves.logs import bulk_in
from barkrules.saves.model import SavedBlock, SavedPosition, SavedTurn, SavedWalk, SavedWalker
from barkrules.saves.values import Decoder, Json, misfit
from barkrules.vocabulary.types import ARROWS


def read_position(index: Index, saved: SavedPosition, log: list[tuple[Any, ...]]) -> State:
    decode, chance = decoder_for(index, saved, saved.table), saved.chance
    g = new_state(index.box, len(saved.walkers), bytes.fromhex(chance.key), chance.manual)
    g.hashes, g.entropy = chance.hashes, int(chance.entropy, 16)
    g.log, g.names = log, names_of(saved.names, len(g.walkers))
    g.decisions = g.sealed = saved.decisions
    g.round, g.over, g.depth = saved.round, saved.over, saved.depth
    g.first = decode.number("walker", saved.first)
    g.order = g.box.orders[g.players][g.first]
    if saved.order is not None:
        g.order = tuple(decode.number("walker", seat) for seat in saved.order)
    g.played = min(saved.played, len(g.order))
    g.disabled = frozenset(saved.disabled)
    g.walks = [_walk(decode, number, walk) for number, walk in enumerate(saved.walks)]
    for w, walker in zip(g.walkers, saved.walkers, strict=True):
        _walker(g, decode, w, walker)
    g.loose = tuple(decode.number("walk", number) for number in saved.loose)
    for number in g.loose:
        _lay(g, g.walks[number].dog, Pile(None, number))
    led = {*g.loose, *(walk.number for w in g.walkers for walk in w.walks)}
    if any(walk.ended is None and walk.number not in led for walk in g.walks):
        misfit("a walk in progress is on no leash")
    for token, bit in BITS.items():
        for pet in (decode.thing("pet", id_) for id_ in getattr(saved.tokens, token)):
            g.tokens[pet] = g.tokens.get(pet, 0) | bit
    for id_, data in saved.variables.items():
        # One that the packs no longer declare is of use to no rule.
        if variable := index.things.get(f"variable {id_}"):
            _variable(g, decode, variable, data)
    g.room, g.bulk = room_for_log(g), bulk_in(log)
    for id_, seats in saved.known.items():
        card = decode.thing("card", id_)
        if card not in g.where or g.where[card].variable is None:
            misfit(f"{card.id} is secret, but lies in no pile")
        if g.where[card].is_secret:
            g.known[card] = decode.knowers(seats)
    _turn(g, decode, saved.turn)
    recount(g)
    g.used = {
        (offer, decode.number("walker", use.seat), use.grant): use.time
        for use in saved.used
        if (offer := _offer(index, use.option))
    }
    _decision(g, decode, saved)
    return g


def decoder_for(index: Index, saved: SavedPosition, table: list[str]) -> Decoder:
    return Decoder(index, len(saved.walkers), len(saved.walks), table)


def names_of(names: list[str], players: int) -> tuple[str, ...]:
    if len(names) not in (0, players) or any(safe(name) != name for name in names):
        misfit("its seats cannot have those names")
    return tuple(names)


def _offer(index: Index, id_: str) -> Offer | None:
    """A borrowed one exists only once some game of the ruleset has needed it."""
    box = index.box
    card, _, action = id_.removeprefix("take:").partition("/")
    if id_ not in box.offers and box.models and card in box.cards and action in index.offers:
        return box.offer_by(box.cards[card], index.offers[action])
    return box.offers.get(id_)


def _walk(decode: Decoder, number: int, saved: SavedWalk) -> Walk:
    dog = decode.thing("card", saved.dog, "dog")
    walk = Walk(number, decode.number("walker", saved.seat), dog, saved.started)
    walk.length, walk.age, walk.flipped = saved.length, saved.age, saved.flipped
    walk.late_at, walk.slot = saved.late_at or 2 * walk.length, saved.slot
    walk.ended, walk.pay = saved.ended, saved.pay
    return walk


def _walker(g: State, decode: Decoder, w: Walker, saved: SavedWalker) -> None:
    space = decode.thing("space", saved.space)
    if space is not g.box.off_board and is_occupied(g, space) and not g.box.spaces_are_shared:
        misfit(f"two walkers stand on {space.id}")
    w.space = space
    w.tips, w.treats, w.coffee, w.stars = saved.tips, saved.treats, saved.coffee, saved.stars
    walks, w.finished = (
        tuple(g.walks[decode.number("walk", number)] for number in dict.fromkeys(numbers))
        for numbers in (saved.walks, saved.finished)
    )
    w.hold(walks)
    for slot, walk in enumerate(walks, 1):
        walk.slot = walk.slot or slot
    w.grants = tuple(
        tuple(decode.thing("card", id_, "action") for id_ in sorts) for sorts in saved.grants
    )
    w.effects = tuple(
        Lasting(decode.thing("card", effect.card, "effect"), effect.unit, effect.left)
        for effect in saved.effects
    )
    # While a dog is being dropped off, its walk is both in progress and finished.
    for walk in dict.fromkeys((*w.walks, *w.finished)):
        if walk.seat != w.seat:
            misfit(f"walk {walk.number} belongs to two walkers")
        _lay(g, walk.dog, Pile(None, walk.number))


def _lay(g: State, card: Card, pile: Pile) -> None:
    if card in g.where:
        misfit(f"{card.id} lies in two places")
    g.where[card] = pile


def _variable(g: State, decode: Decoder, variable: Variable, data: Json) -> None:
    if not variable.per:
        g.variables[variable.index] = _value(g, decode, variable, None, data)
        return
    by_owner = {decode.owner(variable, owner): own for owner, own in data}
    values = {owner: _value(g, decode, variable, owner, own) for owner, own in by_owner.items()}
    g.variables[variable.index] = {
        owner: value for owner, value in values.items() if value != variable.default
    }


def _value(g: State, decode: Decoder, variable: Variable, owner: Value, data: Json) -> Value:
    is_pile = variable.type.shape == "pile"
    type_ = variable.type._replace(shape="list") if is_pile else variable.type
    value = decode.typed(data, type_, variable.id)
    for card in value if is_pile else ():
        _lay(g, card, Pile(variable, owner))
    setting = g.box.settings.get(variable.id)
    if setting and value not in setting.valid:
        misfit(f"the setting {variable.id} cannot be {value!r}")
    return value


def _turn(g: State, decode: Decoder, saved: SavedTurn) -> None:
    if saved.arrow is not None and saved.arrow not in ARROWS:
        misfit(f"no arrow points {saved.arrow!r}")
    g.turn, g.phase, g.dogless, g.arrow = saved.number, saved.phase, saved.dogless, saved.arrow
    g.walker = None if saved.seat is None else g.walkers[decode.number("walker", saved.seat)]
    g.origin = decode.thing("space", saved.origin)
    g.face = None if saved.face is None else decode.thing("card", saved.face, "face")
    g.extra_actions, g.asked = saved.extra_actions, saved.asked
    g.actions_used = saved.actions_used


def _decision(g: State, decode: Decoder, saved: SavedPosition) -> None:
    if saved.question and not g.over:
        g.frames = [
            read_block(g, decode, each)
            if isinstance(each, SavedBlock)
            else read_step(g, decode, each)
            for each in saved.frames
        ]
        pose(g, read_question(g, decode, saved.question))
    elif saved.question or saved.frames:
        misfit("something waits, but for no question")
    elif not g.over:
        if not (g.walker and g.phase):
            misfit("nobody has anything to decide")
        g.later(PHASE_DECISIONS[g.phase], g.walker)
        run(g)
