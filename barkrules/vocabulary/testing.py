"""Every step, function and `given` field of card tests.

Each is a method of the running test. A parameter's type may list alternatives with `|`; such an
argument only has to name an option, and `anything` names any.
"""

from __future__ import annotations

from typing import NamedTuple

from barkrules.vocabulary import limits
from barkrules.vocabulary.words import Function

ANYTHING = "anything"
SPECTATOR = "spectator"
"""Stands for someone who only watches, where a walker's knowledge is asked about."""
_PLACE, _PET, _SEAT = "space|neighborhood", "pet|dog", f"walker|{SPECTATOR}"


def _step(doc: str, /, **parameters: str) -> Function:
    return Function(parameters, None, doc)


OPTION_STEPS = {
    "roll": (
        _step("Make the next die show a face.", face="face"),
        _step("Make it show a face with an arrow.", face="face", arrow="arrow"),
    ),
    "chance": (_step("Fix the next draw or random pick.", outcome=ANYTHING),),
    "move": (
        _step("Move to a space, or a neighborhood's first within reach.", to=_PLACE),
        _step("Move there by way of some spaces, in this order.", to=_PLACE, via="[space]"),
    ),
    "pick_up": (_step("Pick a dog up, with the treats that it takes.", dog="dog"),),
    "drop_off": (_step("Drop a dog off.", dog="dog"),),
    "treat": (_step("Give a pet a treat.", pet=_PET),),
    "take": (
        _step("Take an action or a card's offer.", action="action"),
        _step("Take the offer that one card makes.", action="action", card="card"),
    ),
    "pick": (_step("Answer a choice with a value or an option's id.", answer=ANYTHING),),
    "accept": (_step("Say yes to a `may` that has only one other answer than no."),),
    "decline": (_step("Turn a `may` down."),),
    "end_turn": (_step("End the Action phase, so that the tokens slide."),),
    "go_on": (_step("Pass over the offers that stand before the Roll or the Track."),),
}
"""Steps that play one option."""

SHORTCUTS = {
    "stay": Function({}, None, "Skip the Roll, and end the Move where the walker stands."),
    "go_to": Function({"to": _PLACE}, None, "Skip the Roll, and end the Move anywhere."),
    "pass_turn": Function({}, None, "Stay, do nothing more, and end the turn."),
    "next_round": Function({}, None, "Pass every turn that is left, and begin the next round."),
    "skip_to": Function(
        {"round": "int"},
        None,
        "Pass turns until a round begins. Choices before then are declined, or made by chance.",
    ),
    "end_game": Function({}, None, "Like `skip_to`, until the game is over."),
    "set_up": Function({}, None, "Go back to round 0, and play the set-up."),
    "must_fail": Function(
        {"words": "text"}, None, "The rest of the test must fail, with these words in its message."
    ),
}


def _gives(result: str, doc: str, /, **parameters: str) -> Function:
    return Function(parameters, result, doc)


QUESTION_FUNCTIONS = {
    "deciding": (_gives("walker?", "Who makes the next decision; none after the game."),),
    "choices": (_gives("int", "How many answers a waiting choice has, declining aside."),),
    "prompt": (_gives("text", "The question of the next decision."),),
    "labels": (_gives("[text]", "The options of the next decision, as a player reads them."),),
    "asked": (
        _gives("bool", "Whether the next decision's question has some words.", words="text"),
    ),
}
"""Functions that read the decision that waits."""

WITNESS_FUNCTIONS = {
    "knows": (
        _gives(
            "bool", "Whether a seat knows a card, some cards or a variable.", who=_SEAT, what="card"
        ),
    ),
    "has_seen": (
        _gives(
            "bool", "Whether a seat has ever been shown a card or cards.", who=_SEAT, what="card"
        ),
    ),
    "log": (
        _gives("[text]", "The lines of the log, as a spectator reads them."),
        _gives("[text]", "The lines as one walker reads them.", who=_SEAT),
    ),
    "logged": (
        _gives("bool", "Whether a line that a spectator reads has some words.", words="text"),
        _gives("bool", "Whether one that a walker reads has them.", words="text", who=_SEAT),
    ),
    "turns": (
        _gives("[walker]", "Whose turns have begun in this test, in order."),
        _gives("[walker]", "Those of one round.", round="int"),
    ),
    "route": (_gives("[space]", "The spaces that the latest Move entered, in order."),),
}
"""Functions that read what the seats have been told."""

TEST_FUNCTIONS = {
    "walk": (_gives("walk", "A dog's latest walk.", dog="dog"),),
    "pet": (_gives("pet", "A pet, or a dog card's first.", pet=_PET),),
    "copy": (_gives("card", "One copy of a card, counted from 1.", card="card", number="int"),),
    "reachable": (_gives("[space]", "Where the Move can end, row by row from the north."),),
    "game_over": (_gives("bool", "Whether the final score is in."),),
    "winners": (_gives("[walker]", "Who wins, or would if the game ended now."),),
    **QUESTION_FUNCTIONS,
    **WITNESS_FUNCTIONS,
}

STEPS = {**OPTION_STEPS, **{name: (step,) for name, step in SHORTCUTS.items()}}

BEFORE_DEFS = frozenset({
    "roll", "chance", "move", "pick_up", "drop_off", "treat", "take", "pick", "decline", "end_turn",
    "go_on", "stay", "go_to", "pass_turn", "next_round", "skip_to", "end_game", "set_up", "walk",
    "pet", "reachable", "deciding", "choices", "game_over",
})  # fmt: skip
"""In a test, these hide a pack's def of the same name. A def hides any other step or function."""

PROBES = {
    "offered": "Whether a step could be played now. It is not played.",
    "refused": "Whether a step could not be played now.",
}


class GivenField(NamedTuple):
    type: str
    doc: str
    bounds: tuple[int, int] | None = None


DEFAULT_PLAYERS = 3
CARDS_FOR_TESTS = 100_000
"""How many cards may be checked anew, over all the tests of a pack that make something up."""
_AMOUNT = (0, limits.NUMBER)

GIVEN_GAME = {
    "players": GivenField("int", "How many walkers play. 3.", (1, limits.PLAYERS)),
    "seed": GivenField("int", "What decides all chance that the test does not fix. 0.", _AMOUNT),
    "round": GivenField("int", "The round, whose start is already over. 1.", (1, limits.ROUNDS)),
    "before_round": GivenField(
        "int", "In place of `round`: the round that is about to start.", (1, limits.ROUNDS)
    ),
    "event": GivenField("[event]", "The event in play."),
    "without": GivenField("[rule]", "Standing rules that are switched off."),
}

GIVEN_WALKER = {
    "at": GivenField(_PLACE, "A space, or a neighborhood's first free one."),
    "tips": GivenField("int", "Banked tips.", _AMOUNT),
    "treats": GivenField("int", "Spare treats.", _AMOUNT),
    "coffee": GivenField("int", "Sips of coffee.", _AMOUNT),
    "stars": GivenField("int", "Stars unlocked.", (0, 5)),
    "delivered": GivenField("[dog]", "Dogs dropped off on time, in the round before."),
    "walking": GivenField("[dog]", "Dogs on the leashes, each at age 1 like a starting dog."),
}

GIVEN_WALK = {
    "age": GivenField("int", "How often its token has moved.", (0, 2 * limits.ROUNDS)),
    "ready": GivenField("bool", "Whether its token has just flipped to the Home side."),
    "late": GivenField("bool", "Whether it is late."),
    "started": GivenField("int", "The round of its pick-up.", (0, limits.ROUNDS)),
    "ended": GivenField("int", "The round of its drop-off.", (0, limits.ROUNDS)),
}

GIVEN_PET = {
    "pooped": GivenField("bool", "Whether it has a poop token."),
    "photographed": GivenField("bool", "Whether it has a photo token."),
    "happy": GivenField("bool", "Whether it has a happy token."),
    "treated": GivenField("bool", "Whether it has a treat."),
}
