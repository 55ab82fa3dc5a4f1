"""All that generated code can name, beside its own constants and functions."""

from barkrules.engine import (
    choices,
    decks,
    effects,
    events,
    hooks,
    move,
    offers,
    piles,
    reaches,
    roll,
    scoring,
    state,
    supplies,
    track,
    values,
    variables,
    walks,
)

_EXPORTS = {
    choices: "ask random_item roll_die",
    decks: "deck_size draw peek refill shuffle",
    effects: "begin_effect",
    events: "current_event reveal",
    hooks: "fire read",
    move: "distance is_occupied nearest_empty place",
    offers: "actions_left is_used obstacle set_extra_actions",
    piles: "cards_in discard move show",
    reaches: "is_dogless",
    roll: "set_arrow set_face",
    scoring: "scored total",
    state: "attach detach exhausted turn_order",
    supplies: "set_supply",
    track: "slide track would_slide",
    values: "as_list converted design_of designs_of distinct divisor handled is_kind item_at "
    "joined last_items numbers position present whole without",
    variables: "Pile assign",
    walks: "bonus_tokens dogs_of drop_off leash mark pets_of pick_up please pleased_by set_token",
}

NEVER_PAUSE = frozenset(
    {"begin_effect", "mark", "place", "please", "set_arrow", "set_extra_actions"}
    | {"set_face", "set_token", "show", "shuffle"}
)
"""The verbs that fire no moment and draw on no chance."""

RUNTIME = {
    **{name: getattr(module, name) for module, names in _EXPORTS.items() for name in names.split()},
    "__builtins__": {each.__name__: each for each in (abs, filter, len, max, min, tuple)},
}
