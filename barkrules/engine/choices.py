"""Questions that cards put to players, and the door through which all chance comes."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from barkrules.engine.board import Space
from barkrules.engine.cards import Card, Die, Pet, Value
from barkrules.engine.options import Option, Text
from barkrules.engine.state import (
    Overstep,
    Reference,
    Secret,
    State,
    Walker,
    attach,
    detach,
    resumable,
)
from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from barkrules.engine.variables import Deck

DECLINE = Option("decline", Text("No, thanks", "option.decline"), "decline")
_PICK = Text("What does chance pick?", "prompt.random")


class Choice:
    """One named option of a `choose { }`."""

    __slots__ = ("id", "name", "option")

    def __init__(self, id_: str, word: str, label: str) -> None:
        self.id = id_
        self.name = label
        self.option = Option(f"choose:{id_}", Text(label, id_), "choose", value=word)


class Question(NamedTuple):
    """A pending choice. Chance decides it if it has no seat."""

    seat: int | None
    prompt: Text
    source: Card | None
    candidates: tuple[Value, ...]
    """Detached values. None declines; a repeat adds to a chance outcome's weight."""
    deck: Deck | None = None
    """The deck that the candidates are the unplaced cards of."""


def count_decision(g: State) -> None:
    g.asked += 1
    if g.asked > limits.DECISIONS_IN_A_TURN:
        raise Overstep(f"more than {limits.DECISIONS_IN_A_TURN:,} decisions in one turn")


def ask(
    g: State, this: Card, w: Walker, prompt: Text, candidates: tuple[Value, ...], may: bool
) -> bool:
    """Leave a walker's pick in `g.result`, or None if there is none."""
    if not candidates:
        g.result = None
        return False
    count_decision(g)
    distinct = tuple(dict.fromkeys((*candidates, None) if may else candidates))
    if len(distinct) == 1 and not g.stepwise:
        g.result = distinct[0]
        return False
    g.spend(len(distinct))
    if not isinstance(distinct[0], (Card, Space, Pet, Choice)):
        distinct = detach(distinct)
    return pose(g, Question(w.seat, prompt, this, distinct))


def by_chance(
    g: State, prompt: Text, outcomes: tuple[Value, ...], deck: Deck | None = None
) -> bool:
    """Leave one of the equally likely outcomes in `g.result`."""
    if not g.manual:
        g.result = outcomes[g.random(len(outcomes))]
        return False
    g.sealed = g.decisions
    if len(set(outcomes)) == 1 and not g.stepwise:
        g.result = outcomes[0]
        return False
    return pose(g, Question(None, prompt, None, detach(outcomes), deck))


def pose(g: State, question: Question) -> bool:
    g.question = question
    g.seat = question.seat
    g.prompt = question.prompt
    g.answer = _answer
    if question.seat is None:
        weights = Counter(question.candidates)
        g.values = tuple(weights)
        g.options = tuple(
            option_for(g, value)._replace(kind="chance", weight=weight)
            for value, weight in weights.items()
        )
    else:
        g.values = question.candidates
        g.options = tuple([option_for(g, value) for value in question.candidates])
    return True


def _answer(g: State, index: int) -> bool:
    value = g.values[index]
    g.result = attach(g, value)
    g.question = None
    if g.seat is None:
        g.sealed = g.decisions
    else:
        g.log.append(("choice", g.seat, None, Secret(1 << g.seat, value)))
    return False


def option_for(g: State, value: Value) -> Option:
    if isinstance(value, (Card, Space, Choice)):
        if value.option is None:
            option = _named(value.id, value.name)
            is_card = isinstance(value, Card)
            value.option = option._replace(**{"card" if is_card else "space": value.id})
        return value.option
    if value is None:
        return DECLINE
    if isinstance(value, Pet):
        options = g.rules.options
        if value not in options:
            options[value] = _named(value.id, value.name)._replace(
                card=value.dog.id, pets=(value.id,)
            )
        return options[value]
    if isinstance(value, Reference):
        if value.kind == "walk":
            return option_for(g, g.walks[value.number].dog)._replace(
                id=f"choose:walk:{value.number}"
            )
        seat = value.number
        return _named(f"walker:{seat}", walker_name(seat))._replace(seat=seat)
    return _named(
        str(value).lower() if type(value) is bool else str(value), spoken(value)
    )._replace(value=value)


def _named(id_: str, name: str) -> Option:
    return Option(f"choose:{id_}", Text(name, "option.choose", {"value": id_}), "choose")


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
    return False
