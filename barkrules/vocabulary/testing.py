"""Every step, function and `given` field of card tests.

Each is a method of the running test. A parameter's type may list alternatives with `|`; such an
argument only has to name an option, and `anything` names any.
"""

from __future__ import annotations

from typing import NamedTuple

from barkrules.vocabulary import limits
from barkrules.vocabulary.words import Function

ANYTHING = "anything"
_PLACE, _PET = "space|neighborhood", "pet|dog"


def _step(doc: str, /, **parameters: str) -> Function:
    return Function(parameters, None, doc)


OPTION_STEPS = {
    "roll": (
        _step("Make the next die show a face.", face="face"),
        _step("Make it show a face with an arrow.", face="face", arrow="arrow"),
    ),
    "chance": (_step("Fix the next draw or random pick.", outcome=ANYTHING),),
    "move": (_step("Move to a space, or a neighborhood's first within reach.", to=_PLACE),),
    "pick_up": (_step("Pick a dog up, with the treats that it takes.", dog="dog"),),
    "drop_off": (_step("Drop a dog off.", dog="dog"),),
    "treat": (_step("Give a pet a treat.", pet=_PET),),
    "take": (_step("Take an action or a card's offer.", action="action"),),
    "pick": (_step("Answer a choice with a value or an option's id.", answer=ANYTHING),),
    "decline": (_step("Turn a `may choose` down."),),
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
}

TEST_FUNCTIONS = {
    "walk": Function({"dog": "dog"}, "walk", "A dog's latest walk."),
    "pet": Function({"pet": _PET}, "pet", "A pet, or a dog card's first."),
    "reachable": Function({}, "[space]", "Where the Move can end, row by row from the north."),
    "deciding": Function({}, "walker?", "Who makes the next decision; none after the game."),
    "choices": Function({}, "int", "How many answers a waiting choice has, declining aside."),
    "game_over": Function({}, "bool", "Whether the final score is in."),
}

PROBES = {
    "offered": "Whether a step could be played now. It is not played.",
    "refused": "Whether a step could not be played now.",
}


class GivenField(NamedTuple):
    type: str
    doc: str
    bounds: tuple[int, int] | None = None


DEFAULT_PLAYERS = 3
_AMOUNT = (0, limits.NUMBER)

GIVEN_GAME = {
    "players": GivenField("int", "How many walkers play. 3.", (1, limits.PLAYERS)),
    "seed": GivenField("int", "What decides all chance that the test does not fix. 0.", _AMOUNT),
    "round": GivenField("int", "The round, whose start is already over. 1.", (1, limits.ROUNDS)),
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
