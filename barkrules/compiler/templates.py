"""The Python that each primitive stands for, and all that such code can name.

In a template, `g` is the game, `this` the running card, and `{0}` the first part. A verb or
function without one calls the rulebook's function of its name; a field is an attribute.
"""

from __future__ import annotations

from inspect import isroutine
from typing import Any

from barkrules.rulebook import (
    covers,
    deeds,
    errands,
    move,
    offers,
    reaches,
    roll,
    routes,
    scoring,
    track,
    turns,
)
from barkrules.rulebook.pieces import (
    card_moves,
    copies,
    decks,
    events,
    lasting,
    piles,
    supplies,
    tokens,
    uses,
    walks,
)
from barkrules.runtime import budget, chance, dispatch, lists, phrases, questions, state, variables
from barkrules.runtime.places import Pile
from barkrules.vocabulary import limits
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.primitives import Effects, Primitive

_MODULES = (
    budget, card_moves, chance, copies, covers, decks, deeds, dispatch, errands, events, lasting,
    lists, move, offers, phrases, piles, questions, reaches, roll, routes, scoring, state, supplies,
    tokens, track, turns, uses, variables, walks,
)  # fmt: skip
NAMESPACE: dict[str, Any] = {
    **{
        name: function
        for module in _MODULES
        for name, function in vars(module).items()
        if isroutine(function) and function.__module__ == module.__name__ and name[0] != "_"
    },
    "Pile": Pile,
    "__builtins__": {each.__name__: each for each in (abs, filter, len, max, min, tuple)},
}

_WHOLE = f"(n if -{limits.NUMBER} <= (n := {{}}) <= {limits.NUMBER} else whole(n))"
_ONE_WAY = {
    "number +": f"(n if (n := {{0}} + {{1}}) <= {limits.NUMBER} else whole(n))",
    "number -": f"(n if (n := {{0}} - {{1}}) >= -{limits.NUMBER} else whole(n))",
}
"""With a number that the text shows, only one of the limits can be passed."""
_TEMPLATES = {
    **{f"number {sign}": _WHOLE.format(f"{{0}} {sign} {{1}}") for sign in "+-*"},
    **{f"number {sign}": f"({{0}} {sign} {{1}})" for sign in ("<", "<=", ">", ">=")},
    "number /": "({0} // divisor({1}))",
    "number %": "({0} % divisor({1}))",
    "list +": "joined(g, {0}, {1})",
    "list -": "without(g, {0}, {1})",
    "min of": "min({0})",
    "max of": "max({0})",
    "negated": "(-{0})",
    "range": "numbers(g, {0}, {1})",
    "in range": "({1} <= {0} <= {2})",
    "equal": "({0} == {1})",
    "among": "({0} in {1})",
    "design": "design_of({0})",
    "designs": "designs_of(g, {0})",
    "either": "({1} if {0} else {2})",
    "or_default": "or_default({all})",
    "length": "len({0})",
    "as list": "as_list({0})",
    "without none": "tuple(filter(None, {0}))",
    "trait": "{0}.traits[{1}]",
    "seated": "g.walkers[{0}]",
    "cards in": "cards_in(g, {0})",
    "watched": "{0}({1}, {2})",
    "or else": "({0} or {1})",
    "endless": "endless()",
    "return": "hand_back_value(g, {0})",
    "listeners": "{0}.listeners(g, {1})",
    "pay": "try_to_pay(g, this, {all})",
    "can_pay": "can_pay(g, this, {all})",
    "price_in_words": "price_in_words(g, this, {all})",
    # Fields
    **{f"walker.{name} =": f"set_supply(g, this, {{0}}, {name!r}, {{1}})" for name in SUPPLIES},
    **{f"pet.{name}": f"(g.tokens.get({{0}}, 0) & {bit} > 0)" for name, bit in tokens.BITS.items()},
    **{f"pet.{name} =": f"set_tokens(g, this, ({{0}},), {name!r}, {{1}})" for name in tokens.BITS},
    "poop": "set_tokens(g, this, {0}, 'pooped')",
    "photograph": "set_tokens(g, this, {0}, 'photographed')",
    "top": "discard(g, this, {0}, 'top')",
    "bottom": "discard(g, this, {0}, 'bottom')",
    "would_please": "(not not pleased_by(g, {all}))",
    "walker.neighborhood": "{0}.space.neighborhood",
    "walker.left": "g.walkers[({0}.seat + 1) % g.players]",
    "walker.right": "g.walkers[{0}.seat - 1]",
    "walker.delivered": "delivered(g, {0})",
    "walker.delivered_pets": "delivered_pets(g, {0})",
    "walker.budget": "budget(g, this, {0})",
    "walk.age =": "set_age(g, this, {all})",
    "space.walker": "walker_on(g, {0})",
    "space.walkers": "walkers_on(g, {0})",
    "card.holder": "holder_of(g, {0})",
    "dog.walk": "walk_of(g, {0})",
    "action.free": "(not {0}.actions)",
    "walk.pets": "{0}.dog.pets",
    "walk.walker": "g.walkers[{0}.seat]",
    "walk.ended": "({0}.ended or 0)",
    "walk.tokens": "bonus_tokens(g, {0})",
    "walk.treated": "is_treated(g, {0})",
    "space.city": "(not {0}.park)",
    "space.side": "{0}.neighborhood.side",
    "space.column": "({0}.column + 1)",
    "space.row": "({0}.row + 1)",
    "space.occupied": "is_occupied(g, {0})",
    "step.from": "{0}.origin",
    "step.to": "{0}.target",
    "card.used": "is_used(g, {0})",
    "dog.side": "{0}.home.side",
    "deck.size": "deck_size(g, {0})",
    # Names
    "round": "g.round",
    "players": "g.players",
    "walkers": "seat_order(g)",
    "first_walker": "g.walkers[g.first]",
    "first_walker =": "set_first(g, this, {0})",
    "board": "g.box.board",
    "event": "current_event(g)",
    "loose": "loose_walks(g)",
    "turn.number": "g.played",
    "turn.repeat": "is_repeat(g)",
    "turn.actions": "actions_taken(g)",
    "move.route": "route_taken(g)",
    "move.steps": "steps_taken(g)",
    "move.chased": "is_chased(g)",
    "turn.walker": "g.walker",
    "turn.origin": "(g.origin if g.walker is {0} else {0}.space)",
    "turn.dogless": "is_dogless(g, {0})",
    "roll.face": "g.face",
    "roll.face =": "set_face(g, this, {0})",
    "roll.arrow": "g.arrow",
    "roll.arrow =": "set_arrow(g, this, {0})",
    "action.extra": "g.extra_actions",
    "action.extra =": "set_extra_actions(g, this, {0})",
    "action.left": "actions_left(g, {0})",
    # Functions that need no game
    "first": "first_of({all})",
    "last": "last_of({all})",
    "at": "item_at({all})",
    "position": "position({all})",
    "distinct": "distinct({0})",
    "reversed": "{0}[::-1]",
    "abs": "abs({0})",
}
_HAVE_A_CAUSE = ("give", *(f"walker.{name} =" for name in SUPPLIES))
_MAY_SKIP_PARTS = ("either", "in range", "or else")
_COMPARE_ITEMS = ("equal", "among", "first", "last", "position", "distinct", "reversed")
"""These go through a list with no game at hand, so their caller pays for it."""
_PAY_FOR_LISTS = ("poop", "photograph", "move", "discard", "top", "bottom", "show", "shuffle_in")


def code_for(primitive: Primitive, parts: list[str], cause: str | None = None) -> str:
    name, listed = primitive.name, ", ".join(parts)
    cause = parts[-1] if primitive.is_willing else cause
    if cause and name in _HAVE_A_CAUSE:
        call = code_for(primitive._replace(is_willing=False), parts)
        return f"{call.removesuffix(')')}, cause={cause})"
    if name in _ONE_WAY and parts[1].isdigit():
        return _ONE_WAY[name].format(*parts)
    if name in _TEMPLATES:
        return _TEMPLATES[name].format(*parts, all=listed)
    if name.startswith("test "):
        return f"{parts[0]}.{name.removeprefix('test ')}({', '.join(parts[1:])})"
    if "." in name:
        return f"{parts[0]}.{name.partition('.')[2]}"
    assert name in NAMESPACE, f"the rulebook has no function `{name}`"
    return f"{name}(g, {'this, ' * (Effects.CHANGES in primitive.effects)}{listed})"


def keeps_order(primitive: Primitive) -> bool:
    """Whether its parts must be worked out in place, and no sooner."""
    return primitive.name in _MAY_SKIP_PARTS or primitive.name.startswith("test ")


def goes_through_lists(primitive: Primitive) -> bool:
    is_verb = Effects.CHANGES in primitive.effects and not primitive.name.startswith("test ")
    if is_verb:
        return primitive.name not in _PAY_FOR_LISTS
    return primitive.name in (*_COMPARE_ITEMS, "nearest_empty")
