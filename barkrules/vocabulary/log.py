"""Every sort of log entry: its key, the names of its arguments, and its English."""

from typing import Literal, TypeAlias

LogKey: TypeAlias = Literal[
    "round", "turn", "roll", "face", "arrow", "random", "move", "place", "take", "leash",
    "drop_off", "token", "slide", "ready", "late", "supply", "card", "shuffle", "show", "event",
    "variable", "effect", "effect_end", "choice", "disable", "end",
]  # fmt: skip

# `{why}` names the card that did it, in brackets, if one did.
ENTRIES: dict[LogKey, tuple[tuple[str, ...], str]] = {
    "round": (("round",), "Round {round} begins."),
    "turn": ((), "It is {walker}'s turn."),
    "roll": (("die", "face"), "{walker} rolls the {die}: {face}."),
    "face": (("face",), "The roll counts as {face}{why}."),
    "arrow": (("arrow",), "The arrow points {arrow}{why}."),
    "random": (("value",), "Chance decides{why}."),
    "move": (("origin", "target", "route"), "{walker} moves from {origin} to {target}."),
    "place": (("origin", "target"), "{walker} is placed on {target}."),
    "take": (("action",), "{walker} uses {action}."),
    "leash": (("card", "origin"), "{walker} starts walking {card}."),
    "drop_off": (("card", "pay"), "{walker} drops off {card} for ${pay}."),
    "token": (("pet", "token", "value"), "{pet} loses its {token} token{why}."),
    "slide": (("card", "before", "after"), "{card}'s token slides to {after}{why}."),
    "ready": (("card",), "{card} is ready to go home."),
    "late": (("card",), "{card} is late."),
    "supply": (("supply", "before", "after"), "{walker} gains {change}{why}."),
    "card": (("card", "origin", "target"), "{card} goes from {origin} to {target}."),
    "shuffle": (("deck",), "{deck} is shuffled."),
    "show": (("card",), "{card} is shown to {walker}."),
    "event": (("card",), "The event is {card}."),
    "variable": (("variable", "owner", "value"), "{variable} for {owner}: {value}."),
    "effect": (("card",), "{walker} comes under the effect of {card}."),
    "effect_end": (("card",), "The effect of {card} wears off for {walker}."),
    "choice": (("value",), "{walker} chooses: {value}."),
    "disable": (("rule",), "The rule {rule} is switched off."),
    "end": ((), "The sun sets, and the game is over."),
}

# Where an entry's arguments call for other words.
VARIANTS = {
    "face.none": "The roll does not count{why}.",
    "arrow.none": "The arrow no longer counts{why}.",
    "move.stay": "{walker} stays on {target}.",
    "token.pooped": "{pet} poops.",
    "token.photographed": "{pet} has a photo taken.",
    "token.happy": "{pet} is happy.",
    "token.treated": "{pet} gets a treat.",
    "slide.start": "{card}'s token goes on the tracker.",
    "supply.spent": "{walker} spends {change}{why}.",
    "card.discard": "{card} is discarded.",
    "card.draw": "{walker} draws {card}.",
    "card.market": "{card} enters the market.",
    "card.event": "{card} is turned up.",
    "card.join": "{card} joins {target}.",
    "card.box": "{card} goes back in the box.",
    "variable.game": "{variable}: {value}.",
    "variable.hidden": "{variable} changes in secret.",
    "choice.none": "{walker} declines.",
    "choice.hidden": "{walker} makes a choice.",
    "disable.hidden": "A rule of a hidden card is switched off.",
}

SUPPLIES = {
    "tips": ("tip", "tips"),
    "treats": ("treat", "treats"),
    "coffee": ("sip of coffee", "sips of coffee"),
    "stars": ("star", "stars"),
}
TOKENS = {"pooped": "poop", "photographed": "photo", "happy": "happy", "treated": "treat"}
HIDDEN_CARD = "a hidden card"
