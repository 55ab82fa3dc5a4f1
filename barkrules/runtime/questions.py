"""Putting a decision to a player, and the options that stand for its answers."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any, Final

from barkrules.runtime.board import Space
from barkrules.runtime.box import Block
from barkrules.runtime.budget import FEW, Overstep
from barkrules.runtime.cards import Card, Pet, Secret, Thing, Value
from barkrules.runtime.lists import distinct
from barkrules.runtime.naming import as_route, plainly, walker_name
from barkrules.runtime.options import Option, Text
from barkrules.runtime.places import Pile
from barkrules.runtime.state import Question, State, attach, detach
from barkrules.runtime.walkers import Reference, Walk, Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import worded

DECLINE: Final = Option("decline", worded("option.decline"), "decline")
NOTHING_TO_PLAY: Final = worded("prompt.pass")
_WORK_FOR_AN_OPTION: Final = 20
_MOST_ASKED: Final = limits.DECISIONS_IN_A_TURN


def must_stop(g: State, w: Walker) -> bool:
    """Whether going on by itself would tell that a walker lacks a hidden card or a secret."""
    stop = g.box.must_stop
    return stop is not None and bool(stop(g, w))


def count_decision(g: State) -> None:
    g.asked += 1
    if g.asked > _MOST_ASKED:
        raise Overstep(f"more than {_MOST_ASKED:,} decisions in one turn")


def ask(
    g: State, this: Card | None, w: Walker, prompt: Text, items: tuple[Value, ...], may: bool
) -> bool:
    """Leave a walker's pick among some items in `g.result`, or None if there is none."""
    if not items:
        g.result = None
        return False
    count_decision(g)
    candidates = items
    count = len(items)
    if count > 1:
        candidates = _one_of_each(g, items) if g.box.has_copies else distinct(items)
        if count > FEW:
            g.spend(count + _WORK_FOR_AN_OPTION * len(candidates))
        count = len(candidates)
    if may:
        candidates += (None,)
    elif count == 1 and not g.stepwise:
        g.result = candidates[0]
        return False
    if isinstance(candidates[0], (Walker, Walk)):
        candidates = detach(candidates)
    return pose(g, Question(w.seat, prompt, this, candidates))


def look_of(g: State, card: Card) -> object:
    """Copies of a card look alike, unless their place or their tokens set them apart."""
    pile = g.where.get(card)
    if not card.copies or (pile is not None and (pile.variable is None or _is_a_row(pile))):
        return card
    g.spend(len(g.box.card_variables) + len(g.used))
    is_marked = any(card in g.variables[each.index] for each in g.box.card_variables)
    is_used = any(offer.card is card for offer, _, _ in g.used)
    return card if is_marked or is_used else (card.design, pile)


def _is_a_row(pile: Pile) -> bool:
    return pile.seat is None and pile.variable is not None and pile.variable.is_row


def _one_of_each(g: State, items: tuple[Value, ...]) -> tuple[Value, ...]:
    """Copies that look alike make one option."""
    by_look: dict[object, Value] = {}
    for item in items:
        by_look.setdefault(look_of(g, item) if isinstance(item, Card) else item, item)
    if len(by_look) == 1 and items[0] in g.known:
        # Not to be asked would tell the table that they are alike.
        return distinct(items)[:2]
    return tuple(by_look.values())


def pose(g: State, question: Question) -> bool:
    g.question, g.seat = question, question.seat
    options = []
    if question.seat is None:
        weights = Counter(question.candidates)
        g.answers = tuple(weights)
        for value, weight in weights.items():
            options.append(_outcome(g, value, weight))
    else:
        g.answers = question.candidates
        for value in g.answers:
            options.append((isinstance(value, Thing) and value.option) or option_for(g, value))
    g.options = tuple(options)
    return True


def _outcome(g: State, value: Value, weight: int) -> Option:
    option = g.box.outcomes.get(value) if weight == 1 else None
    if option is None:
        option = option_for(g, value)._replace(kind="chance", weight=weight)
        if weight == 1 and isinstance(value, Thing):
            g.box.outcomes[value] = option
    return option


def answer_question(g: State, option: Option) -> bool:
    question = g.question
    assert question is not None
    value, seat = g.answers[g.options.index(option)], question.seat
    g.result = attach(g, value) if type(value) is Reference else value
    g.question = None
    if seat is None:
        g.sealed = g.decisions
        return False
    is_open, is_final = False, question.prompt == NOTHING_TO_PLAY
    if g.frames and isinstance(block := g.frames[0].step, Block):
        statement: int = g.frames[0].arguments[0]
        is_open, is_final = statement in block.open_answers, statement in block.final_answers
    if is_final:
        g.sealed = g.decisions
    if not is_open:
        knowers = 1 << seat
        value = value.known_to(knowers) if isinstance(value, Thing) else Secret(knowers, value)
    g.log.append(("choice", seat, None, value))
    return False


def option_for(g: State, value: Value) -> Option:
    if isinstance(value, Thing):
        if value.option is None:
            value.option = _thing_option(value)
        return value.option
    if value is None:
        return DECLINE
    if not isinstance(value, Reference):
        route = as_route(g, value) if isinstance(value, str) else None
        return _named(value, route, value=value) if route else _plain_option(value)
    if value.kind == "walk":
        dog = option_for(g, g.walks[value.number].dog)
        return dog._replace(id=f"choose:walk:{value.number}")
    return _named(f"walker:{value.number}", walker_name(g, value.number), seat=value.number)


@lru_cache(maxsize=1024, typed=True)
def _plain_option(value: int | str) -> Option:
    id_ = str(value).lower() if type(value) is bool else str(value)
    return _named(id_, plainly(value), value=value)


def _thing_option(thing: Thing) -> Option:
    if isinstance(thing, Pet):
        return _named(thing.id, thing.label, card=thing.dog.id, pets=(thing.id,))
    if isinstance(thing, Space):
        return _named(thing.id, thing.label, space=thing.id)
    return _named(thing.id, thing.label, card=thing.id)


def _named(id_: str, name: Text, **details: Any) -> Option:
    label = worded("option.choose", {"value": id_}, value=name)
    return Option(f"choose:{id_}", label, "choose", **details)
