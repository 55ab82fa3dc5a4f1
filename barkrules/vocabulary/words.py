"""Every built-in field, name, function and verb: its types, its effects and what it means."""

from __future__ import annotations

from typing import NamedTuple

from barkrules.vocabulary.primitives import Effects, Primitive

_READS, _CHANGES = Effects.READS, Effects.CHANGES
_FIRES = _CHANGES | Effects.PAUSES
_DRAWS = _FIRES | Effects.CHANCE


class Field(NamedTuple):
    type: str
    doc: str
    effects: Effects = Effects.NONE
    setting: Effects | None = None
    """The effects of assigning to it, if that is possible."""
    hooks: tuple[str, ...] = ()
    """The values and permissions that it reads."""
    personal: bool = False
    """For a name: whether it concerns the rule's walker."""

    def primitive(self, name: str) -> Primitive:
        setter = None if self.setting is None else Primitive(f"{name} =", self.setting)
        return Primitive(name, self.effects, self.hooks, setter)


class Function(NamedTuple):
    parameters: dict[str, str]
    """Names and types. `T` is any one type, `C` any one kind of card."""
    result: str | None
    doc: str
    effects: Effects = Effects.NONE
    hooks: tuple[str, ...] = ()
    personal: bool = False
    """Whether the rule's walker follows its arguments."""

    def primitive(self, name: str) -> Primitive:
        return Primitive(name, self.effects, self.hooks)


class Pile(NamedTuple):
    type: str
    label: str
    doc: str
    per: str | None = None
    live: bool = False
    secret: bool = False


def _changing(type_: str, doc: str, setting: Effects | None = None) -> Field:
    return Field(type_, doc, _READS, setting)


def _supply(doc: str) -> Field:
    return _changing("int", doc, _FIRES)


def _token(doc: str) -> Field:
    return _changing("bool", doc, _CHANGES)


FIELDS = {
    "walker": {
        "seat": Field("int", "The seat, counted from 0."),
        "space": _changing("space", "Where the walker stands."),
        "neighborhood": _changing("neighborhood", "Its neighborhood."),
        "tips": _supply("Banked tips."),
        "treats": _supply("Spare treats."),
        "coffee": _supply("Sips of coffee; a cup holds two."),
        "stars": _supply("Stars unlocked, at most 5."),
        "walks": _changing("[walk]", "Walks in progress."),
        "dogs": _changing("[dog]", "Dog cards on the leashes."),
        "pets": _changing("[pet]", "Pets on the leashes."),
        "finished": _changing("[walk]", "Walks that ended with a drop-off."),
        "delivered": _changing("[dog]", "Dog cards dropped off."),
        "delivered_pets": _changing("[pet]", "Pets dropped off."),
    },
    "walk": {
        "dog": Field("dog", "The dog card."),
        "pets": Field("[pet]", "Its pets."),
        "walker": _changing("walker", "Whose walk it is."),
        "age": _changing("int", "How often its token has moved."),
        "length": _changing("int", "The age at which it is ready."),
        "ready": _changing("bool", "Whether it has been walked long enough."),
        "late": _changing("bool", "Whether it is late."),
        "started": Field("int", "The round of its pick-up; 0 in set-up."),
        "ended": _changing("int", "The round of its drop-off; 0 before."),
        "pay": _changing("int", "What it paid; 0 before the drop-off."),
        "tokens": _changing("int", "Its poop, photo and happy tokens."),
        "treated": _changing("bool", "Whether any pet had a treat."),
    },
    "pet": {
        "name": Field("text", "Its name."),
        "dog": Field("dog", "Its card."),
        "size": Field("size", "Its size."),
        "likes": Field("activity", "Its favorite activity."),
        "avoids": Field("[size]", "Sizes that it will not walk with."),
        "solo": Field("bool", "Whether it walks alone."),
        "pooped": _token("Whether it has a poop token."),
        "photographed": _token("Whether it has a photo token."),
        "happy": _token("Whether it has a happy token."),
        "treated": _token("Whether it has a treat."),
    },
    "space": {
        "neighborhood": Field("neighborhood", "Its neighborhood."),
        "park": Field("bool", "Whether it is a Park space."),
        "city": Field("bool", "Whether it is a City space."),
        "train": Field("bool", "Whether it is a train stop."),
        "side": Field("side?", "Its side; none in the Park."),
        "column": Field("int", "Its column, from 1 in the west."),
        "row": Field("int", "Its row, from 1 in the north."),
        "neighbors": Field("[space]", "Spaces one plain step away."),
        "occupied": _changing("bool", "Whether a walker stands there."),
    },
    "step": {
        "from": Field("space", "Where it starts."),
        "to": Field("space", "Where it ends."),
        "train": Field("bool", "Whether it is a train ride."),
        "diagonal": Field("bool", "Whether it is diagonal."),
        "corners": Field("[space]", "The spaces that a diagonal step cuts past."),
    },
    "card": {
        "name": Field("text", "Its display name."),
        "used": _changing("bool", "Whether its once-a-game offer was taken."),
    },
    "dog": {
        "pets": Field("[pet]", "Its pets."),
        "side": Field("side?", "The side that it lives on."),
    },
    "action": {"local": Field("bool", "Whether it is a neighborhood action.")},
    "neighborhood": {"spaces": Field("[space]", "Its spaces.")},
    "board": {
        "spaces": Field("[space]", "Every space."),
        "neighborhoods": Field("[neighborhood]", "Every neighborhood on it."),
    },
    "deck": {
        "size": Field("int", "Cards left.", _READS, hooks=("deck.holds",)),
        "discards": Field("pile of C", "Its discard pile.", _READS | Effects.SECRET),
    },
}

NAMES = {
    "round": _changing("int", "The number of this round; 0 in set-up."),
    "players": _changing("int", "How many walkers play."),
    "walkers": _changing("[walker]", "The walkers, in turn order."),
    "first_walker": _changing("walker", "Who goes first in each round."),
    "board": Field("board", "The board."),
    "event": _changing("event?", "The event in play."),
    "turn.walker": _changing("walker?", "Whose turn it is; none between turns."),
    "turn.origin": Field("space", "Where the turn began.", _READS, personal=True),
    "turn.dogless": Field("bool", "Whether the turn began without dogs.", _READS, personal=True),
    "roll.face": _changing("face?", "This turn's face.", _CHANGES),
    "roll.arrow": _changing("arrow?", "Where this turn's face points.", _CHANGES),
    "action.extra": _changing("int", "Actions added to this turn.", _CHANGES),
    "action.left": Field(
        "int", "Actions left this turn.", _READS, hooks=("action.count",), personal=True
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
        Function(_LIST, "T?", "The first item."),
        Function(_SOME, "[T]", "The first few items."),
    ),
    "last": (
        Function(_LIST, "T?", "The last item."),
        Function(_SOME, "[T]", "The last few items."),
    ),
    "at": (Function({**_LIST, "place": "int"}, "T?", "The item there, from 1."),),
    "position": (Function({**_LIST, "item": "T?"}, "int", "From 1; 0 if absent."),),
    "distinct": (Function(_LIST, "[T]", "The list without repeats."),),
    "reversed": (Function(_LIST, "[T]", "The list, last item first."),),
    "abs": (Function({"number": "int"}, "int", "The number without its sign."),),
    "distance": (
        Function(
            {"origin": "space", "target": "space"},
            "int",
            "Plain steps between two spaces; 1000 if there is no way.",
        ),
    ),
    "nearest_empty": (
        Function(
            {"spaces": "[space]"},
            "[space]",
            "Those of the spaces that are empty, or else the nearest empty ones.",
            _READS,
        ),
    ),
    "would_please": (
        Function(
            {"walker": "walker", "activity": "activity"},
            "bool",
            "Whether `please` would make any pet happy.",
            _READS,
            ("action.pleases",),
        ),
    ),
    "would_slide": (
        Function(
            {"walk": "walk"},
            "bool",
            "Whether `slide` would move its token.",
            _READS,
            ("track.slide",),
        ),
    ),
    "scored": (
        Function(
            {"card": "card"},
            "int",
            "What a card's `score` lines give the walker.",
            _READS,
            ("score",),
            personal=True,
        ),
    ),
    "total": (Function({"walker": "walker"}, "int", "A walker's score.", _READS, ("score",)),),
}


def _verb(effects: Effects, result: str | None, doc: str, /, **parameters: str) -> Function:
    return Function(parameters, result, doc, effects)


_DECK, _PILE, _CARDS = "deck of C", "pile of C", "[C]"

VERBS = {
    "place": (
        _verb(
            _CHANGES,
            None,
            "Put a walker on a space, or the nearest empty one.",
            walker="walker",
            space="space",
        ),
    ),
    "track": (_verb(_FIRES, None, "Slide each of a walker's tokens once.", walker="walker"),),
    "slide": (_verb(_FIRES, None, "Slide one walk's token once.", walk="walk"),),
    "poop": (_verb(_CHANGES, None, "Give pets a poop token.", pets="[pet]"),),
    "photograph": (_verb(_CHANGES, None, "Give pets a photo token.", pets="[pet]"),),
    "please": (
        _verb(
            _CHANGES,
            None,
            "Give a happy token to each of a walker's pets that likes an activity.",
            walker="walker",
            activity="activity",
        ),
    ),
    "leash": (_verb(_FIRES, None, "Start a walk, with no checks.", walker="walker", dog="dog"),),
    "pick_up": (
        _verb(_FIRES, None, "`leash`, then fire `action.pick_up`.", walker="walker", dog="dog"),
    ),
    "drop_off": (_verb(_FIRES, None, "Finish a walk here and now.", walk="walk"),),
    "draw": (
        _verb(_DRAWS, _CARDS, "Move a deck's top card to a pile.", deck=_DECK, pile=_PILE),
        _verb(_DRAWS, _CARDS, "Draw several cards.", deck=_DECK, pile=_PILE, amount="int"),
    ),
    "refill": (
        _verb(_DRAWS, _CARDS, "Draw until a pile is full.", pile=_PILE, deck=_DECK, size="int"),
    ),
    "move": (_verb(_FIRES, None, "Move cards from wherever they lie.", cards=_CARDS, pile=_PILE),),
    "discard": (_verb(_FIRES, None, "Move cards to their deck's discards.", cards=_CARDS),),
    "top": (_verb(_FIRES, None, "Put cards on their deck, the first on top.", cards=_CARDS),),
    "bottom": (_verb(_FIRES, None, "Put cards under their deck.", cards=_CARDS),),
    "shuffle": (_verb(_CHANGES, None, "Shuffle a deck and its discards together.", deck=_DECK),),
    "peek": (
        _verb(
            _DRAWS,
            _CARDS,
            "Let a walker see a deck's top cards.",
            deck=_DECK,
            amount="int",
            walker="walker",
        ),
    ),
    "show": (
        _verb(_CHANGES, None, "Let everyone see cards.", cards=_CARDS),
        _verb(_CHANGES, None, "Let one walker see cards.", cards=_CARDS, walker="walker"),
    ),
    "reveal": (
        _verb(
            _FIRES,
            None,
            "Put an event in play in place of the last, and apply it.",
            event="event?",
        ),
    ),
    "roll": (_verb(_DRAWS, "face", "Roll a die, apart from the turn's own.", die="die"),),
    "random": (_verb(_DRAWS, "T?", "Pick an item by chance.", items="[T]"),),
}
