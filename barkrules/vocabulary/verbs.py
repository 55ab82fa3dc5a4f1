"""Every built-in verb: its types, its effects and what it means."""

from __future__ import annotations

from barkrules.vocabulary.hooks import PRICES, TREAT_PRICES
from barkrules.vocabulary.primitives import Effects
from barkrules.vocabulary.words import AMOUNTS, CHECKS, DEED, DEED_EXTRAS, WAYS, Function

_CHANGES = Effects.CHANGES
_FIRES = _CHANGES | Effects.PAUSES
_DRAWS = _FIRES | Effects.CHANCE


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
        )._replace(heard_as=("move.placed",)),
    ),
    "travel": (
        Function(
            {"distance": "int"},
            None,
            "Let the walker move some spaces now, by the rules of a Move but with no arrow. Cards "
            "hear each step, but not `move.start` or `move.end`.",
            _FIRES,
            WAYS,
            True,
        ),
        Function(
            {"distance": "int", "to": "[space]"},
            None,
            "The same, but only to one of some spaces. If none is in reach, the walker stays.",
            _FIRES,
            WAYS,
            True,
            ("to",),
            runs="travel_to",
        ),
    ),
    "track": (_verb(_FIRES, None, "Slide each of a walker's tokens once.", walker="walker"),),
    "slide": (_verb(_FIRES, None, "Slide one walk's token once.", walk="walk"),),
    **{
        verb: (
            Function(
                {"pets": "[pet]"},
                None,
                f"Give pets a {token} token.",
                _CHANGES,
                heard_as=(f"{token}.given",),
            ),
        )
        for verb, token in (("poop", "poop"), ("photograph", "photo"))
    },
    "please": (
        _verb(
            _CHANGES,
            None,
            "Give a happy token to each of a walker's pets that likes an activity.",
            walker="walker",
            activity="activity",
        )._replace(heard_as=("happy.given", "activity.done")),
    ),
    "leash": (
        _verb(
            _FIRES,
            None,
            "Start a walk with no checks. It does not count as a pick-up.",
            walker="walker",
            dog="dog",
        ),
    ),
    "pick_up": (
        _verb(
            _FIRES,
            None,
            "Pick a dog up with no checks. To keep the usual rules, use `perform`.",
            walker="walker",
            dog="dog",
        ),
    ),
    "drop_off": (
        _verb(
            _FIRES,
            None,
            "Finish a walk here and now, with no checks. It pays as usual.",
            walk="walk",
        ),
    ),
    "hand_over": (
        _verb(
            _FIRES,
            None,
            "Give a walk to a walker as it stands. Only `walk.leave` is checked.",
            walk="walk",
            walker="walker",
        ),
    ),
    "swap": (
        Function(
            {"one": "C?", "other": "C?"},
            "bool",
            "Put each of two cards in the other's place in its pile. It gives `false`, and does "
            "nothing, if either may not go there, or is in a deck or on a leash.",
            _FIRES,
            ("card.gain", "card.lose", "card.leave"),
        ),
        Function(
            {"one": "walk?", "other": "walk?"},
            "bool",
            "Let two walkers exchange walks: both or neither. Only `walk.leave` is checked.",
            _FIRES,
            ("walk.leave",),
            runs="swap_walks",
        ),
    ),
    "set_aside": (
        _verb(
            _CHANGES, None, "Take a walk off its leash. It waits in `loose`.", walk="walk?"
        )._replace(heard_as=("walk.set_aside",)),
    ),
    "perform": (
        Function(
            DEED,
            "bool",
            "Take an action or offer by the usual rules, without using an action. It gives "
            "`false`, and does nothing, where `can` would. With `at:`, the pawn stands on that "
            "space until it is done.",
            _FIRES,
            CHECKS,
            True,
            DEED_EXTRAS,
        ),
    ),
    "grant": (
        Function(
            {"amount": "int", "actions": "[action]"},
            None,
            "Give the walker extra actions of some sorts, for this turn or else for their next.",
            _CHANGES,
            personal=True,
        ),
    ),
    "pay": (
        Function(
            AMOUNTS,
            "bool",
            "Pay all of it at today's prices, or else nothing. It gives whether the walker could.",
            _FIRES,
            PRICES,
            True,
        ),
        Function(
            {**AMOUNTS, "to": "walker"},
            "bool",
            "The same, to a walker, who gains what really leaves the payer.",
            _FIRES,
            PRICES,
            True,
            ("to",),
            runs="pay_to",
        ),
    ),
    "give": (
        Function(
            {"walker": "walker", **AMOUNTS},
            None,
            "Hand supplies to another walker, as far as the giver has them.",
            _FIRES,
            personal=True,
        ),
    ),
    "give_treat": (
        Function(
            {"pet": "pet"},
            None,
            "Pay for a treat and give it to a pet, by the usual rules.",
            _FIRES,
            ("treat.give", *TREAT_PRICES),
            True,
        ),
    ),
    "extra_turn": (
        _verb(_CHANGES, None, "Give a walker a turn straight after this one.", walker="walker"),
    ),
    "reroll": (_verb(_DRAWS, None, "Roll the turn's die again, in `on roll.seen`."),),
    "borrow": (
        _verb(
            _CHANGES,
            None,
            "Give this card the rules of another of its kind, in place of any that it borrowed "
            "before, until it goes back to its deck. A `rule` or a `face` cannot borrow.",
            model="card?",
        ),
    ),
    "draw": (
        _verb(_DRAWS, _CARDS, "Move a deck's top card to a pile.", deck=_DECK, pile=_PILE),
        _verb(_DRAWS, _CARDS, "Draw several cards.", deck=_DECK, pile=_PILE, amount="int"),
    ),
    "refill": (
        _verb(
            _DRAWS,
            _CARDS,
            "Draw until a pile has `size` cards.",
            pile=_PILE,
            deck=_DECK,
            size="int",
        ),
    ),
    "move": (
        _verb(
            _FIRES, None, "Put cards in a pile, from wherever they lie.", cards=_CARDS, pile=_PILE
        ),
    ),
    "discard": (_verb(_FIRES, None, "Move cards to their deck's discards.", cards=_CARDS),),
    "top": (_verb(_FIRES, None, "Put cards on their deck, the first on top.", cards=_CARDS),),
    "bottom": (_verb(_FIRES, None, "Put cards under their deck.", cards=_CARDS),),
    "shuffle": (_verb(_CHANGES, None, "Shuffle a deck and its discards together.", deck=_DECK),),
    "shuffle_in": (
        _verb(_FIRES, None, "Shuffle cards into their deck, without its discards.", cards=_CARDS),
    ),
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
    "roll": (
        _verb(
            _DRAWS,
            "face",
            "Roll a die just to see a face. The face's rules do not apply.",
            die="die",
        ),
    ),
    "random": (_verb(_DRAWS, "T?", "Pick an item by chance.", items="[T]"),),
}

HEARD_ON_DEMAND = frozenset(
    ("choice.target", *(moment for each in VERBS.values() for moment in each[0].heard_as))
)
