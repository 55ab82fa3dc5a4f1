"""Every built-in field, name, function and verb, with the engine code that it stands for.

A pack can reach nothing in Python but the `code` written here. In it, `g` is the game, `this` the
running card, `{0}` the first argument or the owner of a field, and `{w}` the rule's walker.
"""

from __future__ import annotations

from typing import NamedTuple


class Field(NamedTuple):
    type: str
    code: str
    doc: str
    fixed: bool = True
    """Whether it never changes in play."""
    assign: str | None = None
    """The verb that sets it to `{1}`."""
    reads: tuple[str, ...] = ()


class Function(NamedTuple):
    parameters: dict[str, str]
    """Names and types. `T` is any one type, `C` any one kind of card."""
    result: str | None
    code: str
    doc: str
    reads: tuple[str, ...] = ()


class Pile(NamedTuple):
    type: str
    label: str
    doc: str
    per: str | None = None
    live: bool = False
    secret: bool = False


def _changing(type_: str, code: str, doc: str, assign: str | None = None) -> Field:
    return Field(type_, code, doc, fixed=False, assign=assign)


def _supply(name: str, doc: str) -> Field:
    return _changing("int", "{0}." + name, doc, f"set_supply(g, this, {{0}}, {name!r}, {{1}})")


def _token(name: str, doc: str) -> Field:
    code = f"({{0}} in g.{name})"
    return _changing("bool", code, doc, f"set_token(g, this, {{0}}, {name!r}, {{1}})")


FIELDS = {
    "walker": {
        "seat": Field("int", "{0}.seat", "The seat, counted from 0."),
        "space": _changing("space", "{0}.space", "Where the walker stands."),
        "neighborhood": _changing("neighborhood", "{0}.space.neighborhood", "Its neighborhood."),
        "tips": _supply("tips", "Banked tips."),
        "treats": _supply("treats", "Spare treats."),
        "coffee": _supply("coffee", "Sips of coffee; a cup holds two."),
        "stars": _supply("stars", "Stars unlocked, at most 5."),
        "walks": _changing("[walk]", "{0}.walks", "Walks in progress."),
        "dogs": _changing("[dog]", "{0}.dogs", "Dog cards on the leashes."),
        "pets": _changing("[pet]", "{0}.pets", "Pets on the leashes."),
        "finished": _changing("[walk]", "{0}.finished", "Walks that ended with a drop-off."),
        "delivered": _changing("[dog]", "dogs_of(g, {0}.finished)", "Dog cards dropped off."),
        "delivered_pets": _changing("[pet]", "pets_of(g, {0}.finished)", "Pets dropped off."),
    },
    "walk": {
        "dog": Field("dog", "{0}.dog", "The dog card."),
        "pets": Field("[pet]", "{0}.dog.pets", "Its pets."),
        "walker": _changing("walker", "g.walkers[{0}.seat]", "Whose walk it is."),
        "age": _changing("int", "{0}.age", "How often its token has moved."),
        "length": _changing("int", "{0}.length", "The age at which it is ready."),
        "ready": _changing("bool", "{0}.ready", "Whether it has been walked long enough."),
        "late": _changing("bool", "{0}.late", "Whether it is late."),
        "started": Field("int", "{0}.started", "The round of its pick-up; 0 in set-up."),
        "ended": _changing("int", "({0}.ended or 0)", "The round of its drop-off; 0 before."),
        "pay": _changing("int", "{0}.pay", "What it paid; 0 before the drop-off."),
        "tokens": _changing("int", "bonus_tokens(g, {0})", "Its poop, photo and happy tokens."),
        "treated": _changing(
            "bool", "(not g.treated.isdisjoint({0}.dog.pets))", "Whether any pet had a treat."
        ),
    },
    "pet": {
        "name": Field("text", "{0}.name", "Its name."),
        "dog": Field("dog", "{0}.dog", "Its card."),
        "size": Field("size", "{0}.size", "Its size."),
        "likes": Field("activity", "{0}.likes", "Its favorite activity."),
        "avoids": Field("[size]", "{0}.avoids", "Sizes that it will not walk with."),
        "solo": Field("bool", "{0}.solo", "Whether it walks alone."),
        "pooped": _token("pooped", "Whether it has a poop token."),
        "photographed": _token("photographed", "Whether it has a photo token."),
        "happy": _token("happy", "Whether it has a happy token."),
        "treated": _token("treated", "Whether it has a treat."),
    },
    "space": {
        "neighborhood": Field("neighborhood", "{0}.neighborhood", "Its neighborhood."),
        "park": Field("bool", "{0}.park", "Whether it is a Park space."),
        "city": Field("bool", "(not {0}.park)", "Whether it is a City space."),
        "train": Field("bool", "{0}.train", "Whether it is a train stop."),
        "side": Field("side?", "{0}.neighborhood.side", "Its side; none in the Park."),
        "column": Field("int", "({0}.column + 1)", "Its column, from 1 in the west."),
        "row": Field("int", "({0}.row + 1)", "Its row, from 1 in the north."),
        "neighbors": Field("[space]", "{0}.neighbors", "Spaces one plain step away."),
        "occupied": _changing("bool", "is_occupied(g, {0})", "Whether a walker stands there."),
    },
    "step": {
        "from": Field("space", "{0}.origin", "Where it starts."),
        "to": Field("space", "{0}.target", "Where it ends."),
        "train": Field("bool", "{0}.train", "Whether it is a train ride."),
        "diagonal": Field("bool", "{0}.diagonal", "Whether it is diagonal."),
        "corners": Field("[space]", "{0}.corners", "The spaces that a diagonal step cuts past."),
    },
    "card": {
        "name": Field("text", "{0}.name", "Its display name."),
        "used": _changing("bool", "is_used(g, {0})", "Whether its once-a-game offer was taken."),
    },
    "dog": {
        "pets": Field("[pet]", "{0}.pets", "Its pets."),
        "side": Field("side?", "{0}.home.side", "The side that it lives on."),
    },
    "action": {"local": Field("bool", "{0}.local", "Whether it is a neighborhood action.")},
    "neighborhood": {"spaces": Field("[space]", "{0}.spaces", "Its spaces.")},
    "board": {
        "spaces": Field("[space]", "{0}.spaces", "Every space."),
        "neighborhoods": Field("[neighborhood]", "{0}.neighborhoods", "Every neighborhood on it."),
    },
    "deck": {
        "size": Field("int", "deck_size(g, {0})", "Cards left.", False, reads=("deck.holds",)),
        "discards": _changing("pile of C", "{0}.discards", "Its discard pile."),
    },
}

NAMES = {
    "round": _changing("int", "g.round", "The number of this round; 0 in set-up."),
    "players": _changing("int", "g.players", "How many walkers play."),
    "walkers": _changing("[walker]", "turn_order(g)", "The walkers, in turn order."),
    "first_walker": _changing("walker", "g.walkers[g.first]", "Who goes first in each round."),
    "board": Field("board", "g.rules.board", "The board."),
    "event": _changing("event?", "current_event(g)", "The event in play."),
    "turn.walker": _changing("walker?", "g.walker", "Whose turn it is; none between turns."),
    "turn.origin": _changing(
        "space", "(g.origin if g.walker is {w} else {w}.space)", "Where the turn began."
    ),
    "turn.dogless": _changing("bool", "is_dogless(g, {w})", "Whether the turn began without dogs."),
    "roll.face": _changing("face?", "g.face", "This turn's face.", "set_face(g, this, {1})"),
    "roll.arrow": _changing(
        "arrow?", "g.arrow", "Where this turn's face points.", "set_arrow(g, this, {1})"
    ),
    "action.extra": _changing(
        "int", "g.extra_actions", "Actions added to this turn.", "set_extra_actions(g, {1})"
    ),
    "action.left": Field(
        "int", "actions_left(g, {w})", "Actions left this turn.", False, reads=("action.count",)
    ),
}

PILES = {
    "market": Pile("pile of dog", "Market", "The available dogs. New ones enter on the left."),
    "event_slot": Pile("pile of event", "Event", "Holds the event in play.", live=True),
    "goals": Pile("pile of goal", "Goals", "A walker's goals.", "walker", live=True, secret=True),
    "dog_deck": Pile("deck of dog", "Dog deck", "Every dog whose home is on the board."),
    "event_deck": Pile("deck of event", "Event deck", "Every event."),
    "goal_deck": Pile("deck of goal", "Goal deck", "Every goal; discards face down.", secret=True),
}

SPECIAL_FUNCTIONS = {
    "count": ("count(x in LIST where COND)", "How many there are. Also `count(LIST)`."),
    "sum": ("sum(NUMBER for x in LIST where COND)", "The total."),
    "min": ("min(NUMBER for x in LIST)", "The least; 0 of none. Also `min(a, b, ...)`."),
    "max": ("max(NUMBER for x in LIST)", "The greatest; 0 of none. Also `max(a, b, ...)`."),
    "any": ("any(x in LIST where COND)", "Whether the condition holds for at least one."),
    "all": ("all(x in LIST where COND)", "Whether the condition holds for each."),
    "every": ("every(KIND)", "All cards of a kind, by id, or all words of an enum."),
    "allowed": ("allowed(PERMISSION, [walker,] ...)", "Whether a permission is open."),
    "fire": ("fire(MOMENT, [walker,] ...)", "Make one of a pack's own moments happen."),
}

_LIST, _SOME = {"items": "[T]"}, {"items": "[T]", "amount": "int"}

FUNCTIONS = {
    "first": (
        Function(_LIST, "T?", "item_at({0}, 1)", "The first item."),
        Function(_SOME, "[T]", "{0}[:max({1}, 0)]", "The first few items."),
    ),
    "last": (
        Function(_LIST, "T?", "item_at({0}[-1:], 1)", "The last item."),
        Function(_SOME, "[T]", "last_items({0}, {1})", "The last few items."),
    ),
    "at": (
        Function({**_LIST, "place": "int"}, "T?", "item_at({0}, {1})", "The item there, from 1."),
    ),
    "position": (
        Function({**_LIST, "item": "T?"}, "int", "position({0}, {1})", "From 1; 0 if absent."),
    ),
    "distinct": (Function(_LIST, "[T]", "distinct({0})", "The list without repeats."),),
    "reversed": (Function(_LIST, "[T]", "{0}[::-1]", "The list, last item first."),),
    "abs": (Function({"number": "int"}, "int", "abs({0})", "The number without its sign."),),
    "distance": (
        Function(
            {"origin": "space", "target": "space"},
            "int",
            "distance(g, {0}, {1})",
            "Plain steps between two spaces; 1000 if there is no way.",
        ),
    ),
    "nearest_empty": (
        Function(
            {"spaces": "[space]"},
            "[space]",
            "nearest_empty(g, {0})",
            "Those of the spaces that are empty, or else the nearest empty ones.",
        ),
    ),
    "would_please": (
        Function(
            {"walker": "walker", "activity": "activity"},
            "bool",
            "(not not pleased_by(g, {0}, {1}))",
            "Whether `please` would make any pet happy.",
            ("action.pleases",),
        ),
    ),
    "would_slide": (
        Function(
            {"walk": "walk"},
            "bool",
            "would_slide(g, {0})",
            "Whether `slide` would move its token.",
            ("track.slide",),
        ),
    ),
    "scored": (
        Function(
            {"card": "card"},
            "int",
            "scored(g, {w}, {0})",
            "What a card's `score` lines give the walker.",
            ("score",),
        ),
    ),
    "total": (
        Function({"walker": "walker"}, "int", "total(g, {0})", "A walker's score.", ("score",)),
    ),
}


def _verb(call: str, result: str | None, doc: str, /, **parameters: str) -> Function:
    function, _, extra = call.partition(" ")
    arguments = ["g", "this", *(f"{{{n}}}" for n in range(len(parameters))), *extra.split()]
    return Function(parameters, result, f"{function}({', '.join(arguments)})", doc)


_DECK, _PILE, _CARDS = "deck of C", "pile of C", "[C]"

VERBS = {
    "place": (
        _verb(
            "place",
            None,
            "Put a walker on a space, or the nearest empty one.",
            walker="walker",
            space="space",
        ),
    ),
    "track": (_verb("track 1", None, "Slide each of a walker's tokens once.", walker="walker"),),
    "slide": (_verb("slide", None, "Slide one walk's token once.", walk="walk"),),
    "poop": (_verb("mark 'pooped'", None, "Give pets a poop token.", pets="[pet]"),),
    "photograph": (_verb("mark 'photographed'", None, "Give pets a photo token.", pets="[pet]"),),
    "please": (
        _verb(
            "please",
            None,
            "Give a happy token to each of a walker's pets that likes an activity.",
            walker="walker",
            activity="activity",
        ),
    ),
    "leash": (_verb("leash", None, "Start a walk, with no checks.", walker="walker", dog="dog"),),
    "pick_up": (
        _verb("pick_up", None, "`leash`, then fire `action.pick_up`.", walker="walker", dog="dog"),
    ),
    "drop_off": (_verb("drop_off", None, "Finish a walk here and now.", walk="walk"),),
    "draw": (
        _verb("draw 1", _CARDS, "Move a deck's top card to a pile.", deck=_DECK, pile=_PILE),
        _verb("draw", _CARDS, "Draw several cards.", deck=_DECK, pile=_PILE, amount="int"),
    ),
    "refill": (
        _verb("refill", _CARDS, "Draw until a pile is full.", pile=_PILE, deck=_DECK, size="int"),
    ),
    "move": (_verb("move", None, "Move cards from wherever they lie.", cards=_CARDS, pile=_PILE),),
    "discard": (_verb("discard", None, "Move cards to their deck's discards.", cards=_CARDS),),
    "top": (
        _verb("discard 'top'", None, "Put cards on their deck, the first on top.", cards=_CARDS),
    ),
    "bottom": (_verb("discard 'bottom'", None, "Put cards under their deck.", cards=_CARDS),),
    "shuffle": (_verb("shuffle", None, "Shuffle a deck and its discards together.", deck=_DECK),),
    "peek": (
        _verb(
            "peek",
            _CARDS,
            "Let a walker see a deck's top cards.",
            deck=_DECK,
            amount="int",
            walker="walker",
        ),
    ),
    "show": (
        _verb("show None", None, "Let everyone see cards.", cards=_CARDS),
        _verb("show", None, "Let one walker see cards.", cards=_CARDS, walker="walker"),
    ),
    "reveal": (
        _verb(
            "reveal",
            None,
            "Put an event in play in place of the last, and apply it.",
            event="event?",
        ),
    ),
    "roll": (_verb("roll_die", "face", "Roll a die, apart from the turn's own.", die="die"),),
    "random": (_verb("random_item", "T?", "Pick an item by chance.", items="[T]"),),
}
