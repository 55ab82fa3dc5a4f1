"""A pending choice as JSON, and back: the question, and the frames that wait for its answer."""

from __future__ import annotations

from types import UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin

from barkrules.rulebook.pieces.decks import unplaced
from barkrules.rulebook.steps import ARGUMENTS, STEPS
from barkrules.runtime.box import Block
from barkrules.runtime.cards import NOBODY, Card, Posting, Thing, Value
from barkrules.runtime.dispatch import Listeners
from barkrules.runtime.rule_index import HELD, post
from barkrules.runtime.state import Frame, Question, State, attach
from barkrules.runtime.walkers import Reference
from barkrules.saves.index import Index
from barkrules.saves.prompts import read_prompt, write_parts
from barkrules.saves.values import Decoder, Encoder, Json, misfit

if TYPE_CHECKING:
    from barkrules.saves.model import SavedBlock, SavedQuestion, SavedStep

_Answer = int | str | Thing | Reference | None


def write_frame(index: Index, encode: Encoder, frame: Frame) -> Json:
    step, arguments = frame.step, frame.arguments
    if not isinstance(step, Block):
        values = [
            {"triggers": list(map(_write_trigger, each.postings))}
            if type(each) is Listeners
            else encode(each)
            for each in arguments
        ]
        return {"step": step.__name__, "values": values}
    statement, *saved = arguments
    kept = index.pause(step, statement).kept
    past: Json = (
        {"past": index.past(step, statement)} if index.families.is_outside(step.key) else {}
    )
    return past | {
        "block": step.key,
        "shape": index.shape(step),
        "statement": statement,
        "values": {local.name: encode(saved[local.place]) for local in kept},
    }


def _write_trigger(posting: Posting) -> Json:
    return [posting.rule.key, posting.card.id, None if posting.seat == NOBODY else posting.seat]


def write_question(encode: Encoder, question: Question) -> Json:
    return {
        "seat": question.seat,
        "prompt": str(question.prompt),
        "key": question.prompt.key,
        "args": dict(question.prompt.args),
        "parts": write_parts(question.prompt),
        "source": question.source and question.source.id,
        "candidates": [] if question.deck else encode(question.candidates),
        "deck": question.deck and question.deck.id,
    }


def read_block(g: State, decode: Decoder, saved: SavedBlock) -> Frame:
    index, block = decode.index, g.box.blocks.get(saved.block)
    if not (
        block
        and 1 <= saved.statement <= block.pauses
        and saved.shape in (None, index.shape(block))
        and (saved.past is None or saved.past == index.past(block, saved.statement))
    ):
        misfit(f"it stops in the middle of {saved.block!r}, whose steps have changed")
    values = [None] * len(block.names)
    for name, place, type_ in index.pause(block, saved.statement).kept:
        if name not in saved.values:
            misfit(f"it stops in the middle of {block.key}, and has no value for `{name}`")
        values[place] = decode.typed(saved.values[name], type_, f"`{name}` in {block.key}")
    return Frame(block, (saved.statement, *attach(g, tuple(values))))


def read_step(g: State, decode: Decoder, saved: SavedStep) -> Frame:
    step = STEPS.get(saved.step)
    if step is None:
        misfit(f"the engine has no step {saved.step!r}")
    arguments = tuple(
        Listeners(tuple(_read_trigger(decode, *trigger) for trigger in each["triggers"]))
        if type(each) is dict and "triggers" in each
        else attach(g, decode(each))
        for each in saved.values
    )
    types = ARGUMENTS[step]
    if len(arguments) > len(types) or not all(map(_conforms, arguments, types)):
        misfit(f"the step {saved.step} cannot take those values")
    return Frame(step, arguments)


def _read_trigger(decode: Decoder, key: str, id_: str, seat: int | None) -> Posting:
    card: Card = decode.thing("card", id_)
    rule = decode.index.triggers.get(key)
    own = (each.rule for postings in card.about.values() for each in postings)
    may_borrow = decode.index.box.models is not None
    if rule is None or not (
        may_borrow or rule.is_cover or rule in (*card.rules, *card.shared_rules, *own)
    ):
        misfit(f"{card.id} has no trigger {key!r}")
    return post(rule, card, HELD, decode.number("walker", seat) if rule.shared else NOBODY)


def _conforms(value: Value, hint: Any) -> bool:
    """Whether a value is what an annotation of a resumable step says."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_conforms(value, part) for part in parts)
    if origin is not tuple:
        return hint is Any or isinstance(value, origin or hint)
    if not isinstance(value, tuple):
        return False
    parts = parts[:1] * len(value) if parts[-1] is ... else parts
    return len(value) == len(parts) and all(map(_conforms, value, parts))


def read_question(g: State, decode: Decoder, saved: SavedQuestion) -> Question:
    """The game's frames must be read first."""
    deck = None if saved.deck is None else decode.thing("deck", saved.deck)
    candidates = unplaced(g, deck) if deck else decode(saved.candidates)
    distinct = set(candidates)
    if len(distinct) < (2 if saved.seat is None else 1) or (
        saved.seat is not None and len(distinct) < len(candidates)
    ):
        misfit("its question needs different answers")
    if not all(isinstance(each, _Answer) for each in distinct):
        misfit("its question has an answer that nobody can give")
    step, arguments = (g.frames[0].step, g.frames[0].arguments) if g.frames else (None, ())
    asks = decode.index.pause(step, arguments[0]).asks if isinstance(step, Block) else None
    if asks and not decode.index.fits(tuple(distinct - {None}), asks._replace(shape="list")):
        misfit(f"its question is not answered by a {asks}")
    return Question(
        None if saved.seat is None else decode.number("walker", saved.seat),
        read_prompt(g, decode.index, saved),
        None if saved.source is None else decode.thing("card", saved.source),
        candidates,
        deck,
    )
