"""Every built-in field, name and function: its types, its effects and what it means."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from barkrules.vocabulary.hooks import PRICES, TOKENS, TREAT_PRICES
from barkrules.vocabulary.primitives import Effects, Primitive, pausing_if

_READS, _CHANGES = Effects.READS, Effects.CHANGES
_FIRES = _CHANGES | Effects.PAUSES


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
    heard_as: tuple[str, ...] = ()
    """As for a `Function`, when it is assigned to."""

    def primitive(self, name: str, heard: Container[str] = ()) -> Primitive:
        setter = None
        if self.setting is not None:
            is_heard = any(each in heard for each in self.heard_as)
            setter = Primitive(f"{name} =", pausing_if(is_heard, self.setting))
        return Primitive(name, self.effects, self.hooks, setter)


class Function(NamedTuple):
    parameters: dict[str, str]
    """Names and types. `T` is any one type, `C` any one kind of card. `amounts` stands for
    named currencies, as in `tips: 1, treats: 2`."""
    result: str | None
    doc: str
    effects: Effects = Effects.NONE
    hooks: tuple[str, ...] = ()
    personal: bool = False
    """Whether the rule's walker follows its arguments. `by:` names another."""
    optional: tuple[str, ...] = ()
    """The last parameters, which may be left out or given by name."""
    heard_as: tuple[str, ...] = ()
    """Moments that it fires. It can pause only where one is among the moments `heard`."""
    runs: str | None = None
    """The rulebook's function, if that has another name."""

    def primitive(self, name: str, heard: Container[str] = ()) -> Primitive:
        is_heard = any(each in heard for each in self.heard_as)
        return Primitive(self.runs or name, pausing_if(is_heard, self.effects), self.hooks)


class Pile(NamedTuple):
    type: str
    label: str
    doc: str
    per: str | None = None
    live: bool = False
    secret: bool = False
    is_spare: bool = False
    """Whether a game has it only if some card names it."""


def _changing(type_: str, doc: str, setting: Effects | None = None) -> Field:
    return Field(type_, doc, _READS, setting)


def _supply(doc: str) -> Field:
    return _changing("int", doc, _FIRES)


def _token(word: str) -> Field:
    doc = f"Whether it has a {word} token."
    return Field("bool", doc, _READS, _CHANGES, heard_as=(f"{word}.given",))


FIELDS = {
    "walker": {
        "seat": Field("int", "The walker's place at the table, counted from 0."),
        "left": Field("walker", "The walker in the next seat. One who plays alone is their own."),
        "right": Field("walker", "The walker in the seat before."),
        "space": _changing("space", "Where the walker stands."),
        "neighborhood": _changing("neighborhood", "The neighborhood in which the walker stands."),
        "tips": _supply("The tips that the walker has, and can spend."),
        "treats": _supply("The treats that the walker has not yet used."),
        "coffee": _supply("The sips of coffee that the walker has. A cup holds two."),
        "stars": _supply("How many stars the walker has unlocked, at most 5."),
        "budget": Field(
            "int",
            "The most tips that the walker could pay, at today's prices.",
            _READS,
            hooks=("tips.price", "tips.credit"),
        ),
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
        "age": _changing("int", "How often its token has moved. Set it to move the token.", _FIRES),
        "slot": _changing("int", "Which of its walker's leashes it is on, from 1."),
        "late_at": _changing("int", "The age at which it is late."),
        "length": _changing("int", "The age at which it is ready."),
        "ready": _changing("bool", "Whether it has been walked long enough."),
        "late": _changing("bool", "Whether it is late."),
        "started": Field("int", "The round of its pick-up; 0 in set-up."),
        "ended": _changing("int", "The round of its drop-off; 0 before."),
        "pay": _changing("int", "What it paid; 0 before the drop-off."),
        "tokens": _changing("int", "How many poop, photo and happy tokens its pets have."),
        "treated": _changing("bool", "Whether any pet had a treat."),
    },
    "pet": {
        "name": Field("text", "Its name."),
        "dog": Field("dog", "Its card."),
        "size": Field("size", "Its size."),
        "likes": Field("activity", "Its favorite activity."),
        "avoids": Field("[size]", "Sizes that it will not walk with."),
        "solo": Field("bool", "Whether it walks alone."),
        **{field: _token(word) for field, word in TOKENS.items()},
        "treated": _changing("bool", "Whether it has a treat.", _CHANGES),
    },
    "space": {
        "neighborhood": Field("neighborhood", "Its neighborhood."),
        "park": Field("bool", "Whether it is a Park space."),
        "city": Field("bool", "Whether it is a City space."),
        "train": Field("bool", "Whether it is a train stop."),
        "side": Field("side?", "Whether it lies `west` or `east`. In the Park it is `none`."),
        "column": Field("int", "Its column, from 1 in the west."),
        "row": Field("int", "Its row, from 1 in the north."),
        "neighbors": Field("[space]", "Spaces one plain step away."),
        "occupied": _changing("bool", "Whether a walker stands there."),
        "walker": _changing("walker?", "The walker who stands there; of several, the first seat."),
        "walkers": _changing("[walker]", "All who stand there. See `space.share`."),
        "edge": Field("bool", "Whether it lies on the edge of the board."),
    },
    "step": {
        "from": Field("space", "Where it starts."),
        "to": Field("space", "Where it ends."),
        "train": Field("bool", "Whether it is a train ride."),
        "diagonal": Field("bool", "Whether it is diagonal."),
        "shortcut": Field("bool", "Whether it is one of `move.shortcuts`."),
        "number": Field("int", "Its place in the Move, from 1."),
        "link": Field("link?", "The link that it follows."),
        "corners": Field("[space]", "The spaces that a diagonal step cuts past."),
    },
    "card": {
        "name": Field("text", "Its display name."),
        "used": _changing("bool", "Whether its once-a-game offer was taken."),
        "holder": Field(
            "walker?", "The walker who has it in a pile or on a leash.", _READS | Effects.SECRET
        ),
    },
    "dog": {
        "pets": Field("[pet]", "Its pets."),
        "side": Field("side?", "The side that it lives on."),
        "walk": _changing("walk?", "Its walk, in progress or finished."),
    },
    "action": {
        "local": Field("bool", "Whether it is a neighborhood action."),
        "free": Field("bool", "Whether it is taken without using an action."),
    },
    "neighborhood": {"spaces": Field("[space]", "Its spaces.")},
    "board": {
        "spaces": Field("[space]", "Every space."),
        "neighborhoods": Field("[neighborhood]", "Every neighborhood on it."),
    },
    "deck": {
        "size": Field("int", "How many cards are left.", _READS, hooks=("deck.holds",)),
        "discards": Field("pile of C", "Its discard pile.", _READS | Effects.SECRET),
    },
}

_STEPS = ("move.step", "move.step_cost", "move.shortcuts", "space.enter")

NAMES = {
    "round": _changing("int", "The number of this round; 0 in set-up."),
    "players": _changing("int", "How many walkers play."),
    "walkers": _changing("[walker]", "The walkers, in turn order."),
    "others": Field(
        "[walker]", "The other walkers, in turn order from the walker's left.", personal=True
    ),
    "loose": _changing("[walk]", "The walks that have been set aside."),
    "first_walker": _changing(
        "walker",
        "Who goes first. Once a round's turns have begun, a change is for the next.",
        _CHANGES,
    ),
    "board": Field("board", "The board."),
    "event": _changing("event?", "The event in play."),
    "turn.walker": _changing("walker?", "Whose turn it is; none between turns."),
    "turn.number": _changing("int", "How many turns have begun in this round."),
    "turn.repeat": _changing("bool", "Whether this walker has had a turn in this round already."),
    "turn.actions": _changing("[action]", "The actions and offers taken so far in this turn."),
    "move.route": _changing("[space]", "The spaces that this turn's Move has entered, in order."),
    "move.steps": Field("[step]", "The steps of this turn's Move, in order.", _READS, hooks=_STEPS),
    "move.chased": Field(
        "bool", "Whether this turn's Move must follow an arrow.", _READS, hooks=("move.forced",)
    ),
    "turn.origin": Field("space", "Where the turn began.", _READS, personal=True),
    "turn.dogless": Field("bool", "Whether the turn began without dogs.", _READS, personal=True),
    "roll.face": _changing("face?", "This turn's face.", _CHANGES),
    "roll.arrow": _changing("arrow?", "Where this turn's face points.", _CHANGES),
    "action.extra": _changing(
        "int", "Actions added to this turn. Add 1 to give one more.", _CHANGES
    ),
    "action.left": Field(
        "int",
        "The actions that the walker has left; outside their turn, all of `action.count`.",
        _READS,
        hooks=("action.count",),
        personal=True,
    ),
}

PILES = {
    "market": Pile("pile of dog", "Market", "The available dogs. New ones enter on the left."),
    "event_slot": Pile("pile of event", "Event", "Holds the event in play.", live=True),
    "goals": Pile("pile of goal", "Goals", "A walker's goals.", "walker", live=True, secret=True),
    "dog_deck": Pile("deck of dog", "Dog deck", "Every dog whose home is on the board."),
    "event_deck": Pile("deck of event", "Event deck", "Every event."),
    "goal_deck": Pile("deck of goal", "Goal deck", "Every goal; discards face down.", secret=True),
    **{
        name: Pile("pile of card", label, doc, per, live, is_spare=True)
        for name, label, doc, per, live in (
            ("table", "Table", "Cards that stay in play, live for every walker.", None, True),
            ("kept", "Kept cards", "A walker's cards, face up and live.", "walker", True),
            (
                "face_up",
                "Face-up cards",
                "Cards that are turned up for now. Not live.",
                None,
                False,
            ),
            ("removed", "Removed cards", "Cards that are out of the game.", None, False),
        )
    },
}

SPECIAL_FUNCTIONS = {
    "count": ("count(x in LIST where COND)", "How many fit. `count(LIST)` counts them all."),
    "sum": ("sum(NUMBER for x in LIST where COND)", "The numbers, added up."),
    "min": (
        "min(NUMBER for x in LIST)",
        "The smallest number, or 0 if the list is empty. You can also write `min(a, b)`.",
    ),
    "max": (
        "max(NUMBER for x in LIST)",
        "The largest number, or 0 if the list is empty. You can also write `max(a, b)`.",
    ),
    "any": (
        "any(x in LIST where COND)",
        "Whether at least one fits. `any(LIST)` asks for any item, or of `bool`s for a true one.",
    ),
    "all": ("all(x in LIST where COND)", "Whether the condition holds for each."),
    "ranked": (
        "ranked(NUMBER for x in LIST)",
        "The items, from the one with the least to the one with the most. Ties keep their order.",
    ),
    "with_least": ("with_least(NUMBER for x in LIST)", "The first item with the least."),
    "with_most": ("with_most(NUMBER for x in LIST)", "The first item with the most."),
    "every": ("every(KIND)", "All cards of a kind, by id, or all words of an enum."),
    "allowed": ("allowed(PERMISSION, [walker,] ...)", "Whether a permission is open."),
    "gain": (
        "gain(SUPPLY: AMOUNT, ..., [by: WALKER])",
        "Take supplies from the bank, one after the other, as `walker.tips += 1` does.",
    ),
    "fire": (
        "fire(MOMENT, [walker,] ..., [only: CARD])",
        "Make a pack's own moment happen, for all cards or one. It gives `false` if cancelled.",
    ),
    "listeners": ("listeners(MOMENT)", "The walker's cards that have a trigger on a moment."),
    "say": ('say("TEXT")', "Put a line in the log. In braces it can name things, as `{walker}`."),
    "wear_off": ("wear_off()", "End the `lasting` effect that this is written in."),
    "cancel": ("cancel()", "End this trigger, skip the moment's other ones, and call it off."),
}

CHECKS = (
    *TREAT_PRICES, "action.take", "action.price", "action.here", "action.useful", "action.leashes",
    "action.slots", "pick_up.sources", "dog.here", "dog.due", "dog.available", "dog.picky",
    "treat.give", "event.affects", "card.leave", "card.lose",
)  # fmt: skip
DEED = {"action": "action", "dog": "dog?", "waive": "[check]", "at": "space?"}
DEED_EXTRAS = ("dog", "waive", "at")
WAYS = ("move.short", "move.back", "move.stop", "space.share", *_STEPS)
AMOUNTS = {"amounts": "amounts"}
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
    "at": (Function({**_LIST, "place": "int"}, "T?", "The item at a place. The first is 1."),),
    "position": (
        Function(
            {**_LIST, "item": "T?"},
            "int",
            "An item's place in a list. The first is 1, and a missing item gives 0.",
        ),
    ),
    "distinct": (Function(_LIST, "[T]", "The list without repeats."),),
    "reversed": (Function(_LIST, "[T]", "The list, last item first."),),
    "abs": (Function({"number": "int"}, "int", "The number without its sign."),),
    "prize": (
        Function(
            {"prizes": "[int]", "number": "int", "numbers": "[int]"},
            "int",
            "What `number` wins among all the `numbers`, its own included. The highest takes the "
            "first prize. Equal ones share the prizes for their places, rounded down.",
        ),
    ),
    "distance": (
        Function(
            {"origin": "space", "target": "space"},
            "int",
            "How many plain steps apart two spaces are. It is 1000 if there is no way.",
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
    "destinations": (
        Function(
            {"distance": "int"},
            "[space]",
            "Where `travel` could take the walker, row by row from the north.",
            _READS,
            WAYS,
            True,
        ),
    ),
    "would_please": (
        Function(
            {"walker": "walker", "activity": "activity"},
            "bool",
            "Whether `please` would make any pet happy.",
            _READS,
            ("action.pleases", "happy.give"),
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
    "subtotal": (
        Function(
            {"walker": "walker"},
            "int",
            "A walker's score without the `score last` lines.",
            _READS,
            ("score",),
        ),
    ),
    "can": (
        Function(
            DEED,
            "bool",
            "Whether the walker could take an action or offer by the usual rules, if no action "
            "were needed. A pick-up or drop-off may name its dog. With `at:`, as if the walker "
            "stood on that space.",
            _READS,
            CHECKS,
            True,
            DEED_EXTRAS,
        ),
    ),
    "can_pay": (
        Function(
            AMOUNTS,
            "bool",
            "Whether the walker could pay, at today's prices.",
            _READS,
            PRICES,
            True,
        ),
    ),
    "compatible": (
        Function(
            {"dogs": "[dog]"},
            "bool",
            "Whether dogs could walk together, by their own rules too, with no more treats.",
            _READS,
            ("dog.picky",),
            True,
        ),
    ),
    "can_walk": (
        Function(
            {"dogs": "[dog]"},
            "bool",
            "Whether the walker could walk just these dogs: they are `compatible`, and there are "
            "leashes and room for all.",
            _READS,
            ("dog.picky", "action.leashes", "action.slots"),
            True,
        ),
    ),
    "matters_in": (
        Function({"card": "card?"}, "[phase]", "The phases of a turn that a card's rules touch."),
    ),
}
