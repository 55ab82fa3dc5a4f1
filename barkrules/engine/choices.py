"""Questions that cards put to players, and the door through which all chance comes."""

from __future__ import annotations

from collections import Counter
from typing import Any

from barkrules.engine.board import Space
from barkrules.engine.cards import Card, Die, Pet, Thing, Value
from barkrules.engine.options import Option, Text
from barkrules.engine.state import (
    Overstep,
    Reference,
    Secret,
    State,
    Walk,
    Walker,
    attach,
    detach,
    resumable,
    secret_of,
)
from barkrules.engine.values import SHORT_LIST
from barkrules.engine.variables import Deck, check_storage
from barkrules.vocabulary import limits

DECLINE = Option("decline", Text("No, thanks", "option.decline"), "decline")
_WORK_FOR_AN_OPTION = 20
_MOST_ASKED = limits.DECISIONS_IN_A_TURN
_PICK = Text("What does chance pick?", "prompt.random")


class Choice(Thing):
    """One named option of a `choose { }`."""

    __slots__ = ()

    def __init__(self, id_: str, word: str, label: str) -> None:
        super().__init__(id_, label)
        self.option = Option(f"choose:{id_}", Text(label, id_), "choose", value=word)


def count_decision(g: State) -> None:
    g.asked += 1
    if g.asked > _MOST_ASKED:
        raise Overstep(f"more than {_MOST_ASKED:,} decisions in one turn")


def ask(
    g: State, this: Card, w: Walker, prompt: Text, candidates: tuple[Value, ...], may: bool
) -> bool:
    """Leave a walker's pick among different candidates in `g.result`, or None if there is none."""
    count = len(candidates)
    if count == 0:
        g.result = None
        return False
    count_decision(g)
    if may:
        candidates += (None,)
    elif count == 1 and not g.stepwise:
        g.result = candidates[0]
        return False
    if count > SHORT_LIST:
        g.spend(_WORK_FOR_AN_OPTION * count)
    sort = type(candidates[0])
    if sort is Walker or sort is Walk:
        candidates = detach(candidates)
    return pose(g, w.seat, prompt, this, candidates, None)


def by_chance(
    g: State, prompt: Text, outcomes: tuple[Value, ...], deck: Deck | None = None
) -> bool:
    """Leave one of the equally likely outcomes in `g.result`."""
    if not g.manual:
        g.result = g.pick(outcomes)
        return False
    g.sealed = g.decisions
    if len(set(outcomes)) == 1 and not g.stepwise:
        g.result = outcomes[0]
        return False
    return pose(g, None, prompt, None, detach(outcomes), deck)


def pose(
    g: State,
    seat: int | None,
    prompt: Text,
    source: Card | None,
    candidates: tuple[Value, ...],
    deck: Deck | None,
) -> bool:
    """Put a `Question`, given by its fields."""
    g.asking = seat, prompt, source, candidates, deck
    g.seat, g.prompt, g.answer = seat, prompt, _answer
    if seat is None:
        weights = Counter(candidates)
        g.values = tuple(weights)
        g.options = tuple([_outcome(g, value, weight) for value, weight in weights.items()])
        return True
    g.values = candidates
    options = []
    for value in candidates:
        options.append(getattr(value, "option", None) or option_for(g, value))
    g.options = tuple(options)
    return True


def _outcome(g: State, value: Value, weight: int) -> Option:
    key = "chance", value
    option = g.rules.options.get(key) if weight == 1 else None
    if option is None:
        option = option_for(g, value)._replace(kind="chance", weight=weight)
        if weight == 1 and isinstance(value, Thing):
            g.rules.options[key] = option
    return option


def _answer(g: State, index: int) -> bool:
    value = g.values[index]
    g.result = attach(g, value) if type(value) is Reference else value
    g.asking = None
    if g.seat is None:
        g.sealed = g.decisions
    else:
        knowers = 1 << g.seat
        secret = secret_of(value, knowers) if isinstance(value, Thing) else Secret(knowers, value)
        g.log.append(("choice", g.seat, None, secret))
    return False


def option_for(g: State, value: Value) -> Option:
    if isinstance(value, Thing):
        if value.option is None:
            value.option = _thing_option(value)
        return value.option
    if value is None:
        return DECLINE
    if not isinstance(value, Reference):
        id_ = str(value).lower() if type(value) is bool else str(value)
        return _named(id_, spoken(value), value=value)
    if value.kind == "walk":
        dog = option_for(g, g.walks[value.number].dog)
        return dog._replace(id=f"choose:walk:{value.number}")
    return _named(f"walker:{value.number}", walker_name(value.number), seat=value.number)


def _thing_option(thing: Thing) -> Option:
    if isinstance(thing, Pet):
        return _named(thing.id, thing.name, card=thing.dog.id, pets=(thing.id,))
    if isinstance(thing, Space):
        return _named(thing.id, thing.name, space=thing.id)
    return _named(thing.id, thing.name, card=thing.id)


def _named(id_: str, name: str, **details: Any) -> Option:
    return Option(f"choose:{id_}", Text(name, "option.choose", {"value": id_}), "choose", **details)


def walker_name(seat: int) -> str:
    return f"Walker {seat + 1}"


def spoken(value: int | str) -> str:
    """A number, truth value or enum word as a person reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).replace("_", " ")


def roll_die(g: State, this: Card, die: Die) -> bool:
    return random_item(g, this, die.faces, die.prompt)


def random_item(g: State, this: Card, items: tuple[Value, ...], prompt: Text = _PICK) -> bool:
    if not items:
        g.result = None
        return False
    if by_chance(g, prompt, items):
        return g.later(note_random, this)
    return note_random(g, this)


@resumable
def note_random(g: State, this: Card) -> bool:
    # The card may keep the outcome in a secret variable, so only what it does with it is public.
    g.log.append(("random", None, g.cite(this), Secret(0, detach(g.result))))
    check_storage(g)
    return False
