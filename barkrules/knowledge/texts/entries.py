"""Puts a log entry into words."""

from __future__ import annotations

from typing import Any

from barkrules.runtime.naming import EVERYBODY, HIDDEN_CARD, owner_name, said, walker_name
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.state import State
from barkrules.text import Text, as_typed, filled
from barkrules.vocabulary import limits
from barkrules.vocabulary.log import ENTRIES, LogKey
from barkrules.vocabulary.phrases import NOTHING, amount_of, quoted, sentence, the, why, worded

_SECRET = worded("hidden.value")


def part(g: State, value: object) -> Text | int:
    """Numbers stay numbers, so that a translation can pick its plural."""
    return value if type(value) is int else said(g, value)


def _brief(g: State, value: object) -> Text | int:
    """A long text may be chosen in every entry of a full log."""
    if type(value) is str and len(value) > limits.NAME_LENGTH:
        return worded("list.cut", first=as_typed(value[: limits.NAME_LENGTH]))
    return part(g, value)


def entry_text(
    g: State, key: LogKey, seat: int | None, given: dict[str, Any], hidden: list[str]
) -> Text:
    """`given` has the entry's `source` and its arguments; those in `hidden` are None."""
    if key == "say":
        named = zip(given["names"], given["values"], strict=False)
        parts = {name: part(g, value) for name, value in named}
        return sentence("log.say", {"text": filled(given["key"], given["template"], parts)})
    parts = {
        name: (HIDDEN_CARD if name == "card" else _SECRET) if name in hidden else _brief(g, value)
        for name, value in given.items()
        if name != "source"
    }
    source = None if given["source"] is given.get("card") else given["source"]
    parts["walker"] = EVERYBODY if seat is None else walker_name(g, seat)
    parts["why"] = why(HIDDEN_CARD if "source" in hidden else source.label if source else NOTHING)
    if key == "roll":
        parts["die"] = the(given["die"].label)
    elif key == "supply":
        parts["supply"] = worded(f"supply.{given['supply']}")
        parts["change"] = amount_of(given["supply"], abs(given["after"] - given["before"]))
    elif key == "token":
        parts["token"] = worded(f"token.{given['token']}")
    elif key == "disable" and not hidden:
        parts["rule"] = as_typed(given["rule"])
    elif key == "variable" and "owner" not in hidden:
        variable = given["variable"]
        parts["owner"] = owner_name(g, variable, given["owner"])
        if variable.type.name == "text" and isinstance(given["value"], str):
            parts["value"] = quoted(given["value"])
    variant = _variant(g, key, given, hidden)
    return sentence(f"log.{key}.{variant}" if variant else f"log.{key}", parts)


def _variant(g: State, key: LogKey, given: dict[str, Any], hidden: list[str]) -> str | None:
    match key:
        case "choice" | "disable" if hidden:
            return "hidden"
        case "face" | "arrow" | "choice" if given[next(iter(ENTRIES[key][0]))] is None:
            return "none"
        case "random" if "value" not in hidden:
            return "open"
        case "move" if given["origin"] is given["target"]:
            return "stay"
        case "take" if given["action"] and not given["action"].local:
            return "offer"
        case "token" if given["value"]:
            return str(given["token"])
        case "slide" if not given["before"] and given["after"] == 1:
            return "start"
        case "supply" if given["after"] < given["before"]:
            return given["reason"] if given["reason"] in ("gift", "loss") else "spent"
        case "variable" if "owner" in hidden:
            return "hidden"
        case "variable" if not given["variable"].per:
            return "game"
        case "variable" if type(given["value"]) is bool:
            return "marked" if given["value"] else "unmarked"
        case "card":
            return _card_variant(g, given["origin"], given["target"])
    return None


def _card_variant(g: State, origin: Pile | Deck | None, target: Pile | None) -> str | None:
    if target is None or target.variable is None:
        return "box"
    if origin is None:
        return "join"
    if origin == target and target.variable.form in ("top", "bottom"):
        return "back"
    if target == g.box.market:
        return "market"
    if target == g.box.event_slot:
        return "event"
    if target.variable.form == "discards":
        return "discard"
    return "draw" if isinstance(origin, Deck) and target.variable.per == "walker" else None
