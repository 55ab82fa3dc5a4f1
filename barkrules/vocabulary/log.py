"""Every sort of log entry: its key, the names of its arguments, and its English."""

from typing import Literal, TypeAlias

from barkrules.vocabulary import hooks

LogKey: TypeAlias = Literal[
    "round", "turn", "roll", "face", "arrow", "random", "move", "place", "take", "leash",
    "drop_off", "token", "slide", "ready", "late", "supply", "card", "shuffle", "show", "event",
    "variable", "effect", "effect_end", "choice", "disable", "end", "skip", "aside", "hand_over",
    "say", "reset",
]  # fmt: skip

_MOVED = {"origin": "space?", "target": "space"}
_COUNTED = {"before": "int", "after": "int"}

# Each has its arguments with their types. `{why}` names the card that did it, if one did.
ENTRIES: dict[LogKey, tuple[dict[str, str], str]] = {
    "round": ({"round": "int"}, "Round {round} begins."),
    "turn": ({}, "It is {walker}'s turn."),
    "skip": ({}, "{walker} misses a turn."),
    "roll": ({"die": "die", "face": "face"}, "{walker} rolls {die}: {face}."),
    "face": ({"face": "face?"}, "The roll counts as {face}{why}."),
    "arrow": ({"arrow": "arrow?"}, "The arrow points {arrow}{why}."),
    "random": ({"value": "any"}, "Chance decides{why}."),
    "move": (_MOVED | {"route": "[space]"}, "{walker} moves from {origin} to {target}."),
    "place": (_MOVED, "{walker} is placed on {target}."),
    "take": ({"action": "action"}, '{walker} takes the action "{action}".'),
    "leash": ({"card": "dog", "origin": "place?"}, "{walker} starts walking {card}."),
    "aside": ({"card": "dog"}, "{walker} leaves {card} waiting{why}."),
    "hand_over": ({"card": "dog"}, "{walker} takes over the walk of {card}{why}."),
    "drop_off": ({"card": "dog", "pay": "int"}, "{walker} drops off {card} for ${pay}."),
    "token": (
        {"pet": "pet", "token": "token", "value": "bool"},
        "{pet} loses its {token} token{why}.",
    ),
    "slide": ({"card": "dog"} | _COUNTED, "{card}'s token slides to {after}{why}."),
    "ready": ({"card": "dog"}, "{card} is ready to go home."),
    "late": ({"card": "dog"}, "{card} is late."),
    "supply": (
        {"supply": "supply"} | _COUNTED | {"reason": "reason"},
        "{walker} gains {change}{why}.",
    ),
    "card": (
        {"card": "card", "origin": "place?", "target": "place?"},
        "{card} goes from {origin} to {target}.",
    ),
    "shuffle": ({"deck": "place"}, "{deck} is shuffled."),
    "show": ({"card": "card"}, "{card} is shown to {walker}."),
    "event": ({"card": "event"}, "The event is {card}."),
    "variable": (
        {"variable": "variable", "owner": "any", "value": "any"},
        "{variable} for {owner}: {value}.",
    ),
    "reset": ({"variable": "variable"}, "{variable} starts afresh."),
    "effect": ({"card": "card"}, "{walker} comes under the effect of {card}."),
    "effect_end": ({"card": "card"}, "The effect of {card} wears off for {walker}."),
    "choice": ({"value": "any"}, "{walker} chooses: {value}."),
    "say": ({"key": "text", "template": "text", "names": "[text]", "values": "[any]"}, "{text}"),
    "disable": ({"rule": "text"}, "The rule {rule} is switched off."),
    "end": ({}, "The sun sets, and the game is over."),
}

# Where an entry's arguments call for other words.
VARIANTS = {
    "face.none": "The roll does not count{why}.",
    "arrow.none": "The arrow no longer counts{why}.",
    "random.open": "Chance picks {value}{why}.",
    "move.stay": "{walker} stays on {target}.",
    "take.offer": '{walker} chooses "{action}".',
    "token.pooped": "{pet} poops.",
    "token.photographed": "{pet} has a photo taken.",
    "token.happy": "{pet} is happy.",
    "token.treated": "{pet} gets a treat.",
    "slide.start": "{card}'s token goes on the tracker.",
    "supply.spent": "{walker} spends {change}{why}.",
    "supply.gift": "{walker} hands over {change}{why}.",
    "supply.loss": "{walker} loses {change}{why}.",
    "card.discard": "{card} is discarded.",
    "card.draw": "{walker} draws {card}.",
    "card.market": "{card} enters the market.",
    "card.event": "{card} is turned up.",
    "card.join": "{card} joins {target}.",
    "card.back": "{card} is put back on {target}.",
    "card.box": "{card} goes back in the box.",
    "variable.marked": '{owner} is marked "{variable}".',
    "variable.unmarked": '{owner} is no longer marked "{variable}".',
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
TOKENS = hooks.TOKENS | {"treated": "treat"}
HIDDEN_CARD = "a hidden card"
