"""Every reason why an option may not be on offer: its key, and its English."""

from typing import Literal, TypeAlias

RefusalKey: TypeAlias = Literal[
    "over", "not_yours", "unknown", "question", "not_an_answer", "no_question", "phase", "hidden",
    "occupied", "arrow", "out_of_reach", "too_far", "exact", "wall", "not_adjacent", "train",
    "diagonal", "forbidden", "actions", "cost", "not_in_market", "not_at_home", "leashes", "slots",
    "picky", "not_walked", "not_ready", "just_ready", "treated", "needs_no_treat", "not_here",
    "not_held", "used", "disabled", "condition", "nothing_to_choose",
]  # fmt: skip

# `{cards}` names the cards behind it; `{why}` does so in brackets, if there are any.
REFUSALS: dict[RefusalKey, str] = {
    "over": "The game is over.",
    "not_yours": "It is not your decision.",
    "unknown": "This game has no such option.",
    "question": "A card's question comes first.",
    "not_an_answer": "That is not one of the answers to this question.",
    "no_question": "No card is asking anything.",
    "phase": "That cannot be done in the {phase} phase.",
    "hidden": "A hidden card prevents it.",
    "occupied": "{walker} stands on {space}.",
    "arrow": "You must follow the arrow, {arrow}, which leads away from {space}.",
    "out_of_reach": "{space} is out of reach because of {cards}.",
    "too_far": "{space} is too far for a Move of {distance}.",
    "exact": "No Move of exactly {distance} ends on {space}, without a step straight back.",
    "wall": "A wall lies between {origin} and {target}.",
    "not_adjacent": "{target} is not one step from {origin}.",
    "train": "Dogs may not ride the train.",
    "diagonal": "Steps cannot be diagonal.",
    "forbidden": "That is forbidden by {cards}.",
    "actions": "That takes more actions than you have left{why}.",
    "cost": "That costs {cost}{why}, and you have {have}.",
    "not_in_market": "{card} is not in the market.",
    "not_at_home": "{card} lives in {home}, and you are not there.",
    "leashes": "All your leashes are in use: you have {limit}{why}.",
    "slots": "You can walk at most {limit} pets at once{why}.",
    "picky": "The dogs do not get along without a treat for {pets}, and you have {have}.",
    "not_walked": "You are not walking {card}.",
    "not_ready": "{card} is not ready to go home: its token is on {age} of {length}.",
    "just_ready": "{card} became ready in this turn, and can go home from the next.",
    "treated": "{pet} has had a treat already.",
    "needs_no_treat": "A treat would change nothing for {pet}.",
    "not_here": '"{action}" is not offered in {neighborhood}.',
    "not_held": '"{action}" needs {card}, which is not in play for you.',
    "used": '"{action}" can be used only once a {period}.',
    "disabled": '"{action}" has been switched off.',
    "condition": 'The condition of "{action}" is not met.{text}',
    "nothing_to_choose": '"{action}" would have nothing to choose from.',
}
