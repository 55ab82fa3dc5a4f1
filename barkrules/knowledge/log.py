"""What has happened, as one seat may know it."""

from __future__ import annotations

from typing import Any

from barkrules.knowledge.model import ById, Model, Value
from barkrules.knowledge.plain import plain, said
from barkrules.knowledge.sight import UNTOLD, Sight
from barkrules.runtime.cards import Secret
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.questions import walker_name
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Reference
from barkrules.vocabulary.log import ENTRIES, HIDDEN_CARD, SUPPLIES, TOKENS, VARIANTS, LogKey

_PARTS = {"top": "the top of the {}", "bottom": "the bottom of the {}"}


class LogEntry(Model):
    """One thing that happened."""

    number: int
    """From 0, and the same for every seat."""
    key: LogKey
    args: ById[Value]
    text: str
    seat: int | None
    """The walker that it concerns."""
    source: str | None
    """The card that made it happen."""
    origin: str | None
    """The space that a walker left, or the pile or deck that a card left; `leash` for a walk."""
    target: str | None
    """Where it went. A pile's owner is in `args`, as `origin_owner` or `target_owner`."""
    route: tuple[str, ...]
    """For a Move, every space from `origin` to `target`."""
    hidden: tuple[str, ...]
    """The arguments that this seat may not know, and `source` if so. They are None."""

    def __str__(self) -> str:
        return self.text


def log_of(g: State, sight: Sight, since: int) -> tuple[LogEntry, ...]:
    return tuple([_entry(g, sight, number) for number in range(since, len(g.log))])


def _entry(g: State, sight: Sight, number: int) -> LogEntry:
    key, seat, *parts = sight.entry(g.log[number])
    given = dict(zip(("source", *ENTRIES[key][0]), parts, strict=True))
    hidden = _unwrap(given)
    route = given.pop("route", ())
    if type(route) is not tuple:
        route = route.route(given["origin"], given["target"])
    text = _english(g, key, seat, given, hidden)
    source = given.pop("source")
    args: dict[str, Any] = {}
    for name, value in given.items():
        if isinstance(value, Pile):
            args[name] = value.variable.id if value.variable else "leash"
            args[f"{name}_owner"] = plain(value.owner)
        elif isinstance(value, (Deck, Variable)):
            args[name] = value.id
        else:
            args[name] = None if value is g.box.off_board else plain(value)
    return LogEntry(
        number=number,
        key=key,
        args=args,
        text=text,
        seat=seat,
        source=source and source.id,
        origin=args.get("origin"),
        target=args.get("target"),
        route=tuple([space.id for space in route]),
        hidden=tuple(hidden),
    )


def _unwrap(given: dict[str, Any]) -> list[str]:
    """Take each secret out of its wrapping. Gives the names of those that are untold."""
    hidden = []
    for name, value in given.items():
        if isinstance(value, Pile) and isinstance(value.owner, Secret):
            given[name] = Pile(value.variable, value.owner.value)
            hidden += [f"{name}_owner"] if value.owner is UNTOLD else []
        elif isinstance(value, Secret):
            given[name] = value.value
            hidden += [name] if value is UNTOLD else []
    return hidden


def _english(
    g: State, key: LogKey, seat: int | None, given: dict[str, Any], hidden: list[str]
) -> str:
    words = {
        name: (HIDDEN_CARD if name in ("card", "source") else "a secret")
        if name in hidden
        else _said(g, value)
        for name, value in given.items()
    }
    words["walker"] = "everyone" if seat is None else walker_name(seat)
    words["why"] = f" ({words['source']})" if given["source"] or "source" in hidden else ""
    if key == "supply":
        amount = abs(given["after"] - given["before"])
        words["change"] = f"{amount} {SUPPLIES[given['supply']][amount > 1]}"
    elif key == "token":
        words["token"] = TOKENS[given["token"]]
    elif key == "disable":
        words["rule"] = given["rule"]
    elif key == "variable" and "owner" not in hidden:
        variable = given["variable"]
        words["owner"] = _owner(g, variable, given["owner"])
        if variable.type.name == "text" and isinstance(given["value"], str):
            words["value"] = given["value"]
    variant = _variant(g, key, given, hidden)
    template = VARIANTS[f"{key}.{variant}"] if variant else ENTRIES[key][1]
    text = template.format_map(words)
    # Names stay as they were typed; only our own words take a capital.
    starts_with_ours = template.startswith("{deck}") or (
        template.startswith("{card}") and "card" in hidden
    )
    return text[0].upper() + text[1:] if starts_with_ours else text


def _variant(g: State, key: LogKey, given: dict[str, Any], hidden: list[str]) -> str | None:
    match key:
        case "choice" | "disable" if hidden:
            return "hidden"
        case "face" | "arrow" | "choice" if given[ENTRIES[key][0][0]] is None:
            return "none"
        case "move" if given["origin"] is given["target"]:
            return "stay"
        case "token" if given["value"]:
            return str(given["token"])
        case "slide" if not given["before"] and given["after"] == 1:
            return "start"
        case "supply" if given["after"] < given["before"]:
            return "spent"
        case "variable" if "owner" in hidden:
            return "hidden"
        case "variable" if not given["variable"].per:
            return "game"
        case "card":
            return _card_variant(g, given["origin"], given["target"])
    return None


def _card_variant(g: State, origin: Pile | Deck | None, target: Pile | None) -> str | None:
    if target is None or target.variable is None:
        return "box"
    if origin is None:
        return "join"
    if target == g.box.market:
        return "market"
    if target == g.box.event_slot:
        return "event"
    if target.variable.form == "discards":
        return "discard"
    return "draw" if isinstance(origin, Deck) and target.variable.per == "walker" else None


def _owner(g: State, variable: Variable, owner: Any) -> str:
    is_numbered = variable.per in ("walker", "walk")
    return said(g, Reference(str(variable.per), owner) if is_numbered else owner)


def _said(g: State, value: object) -> str:
    if isinstance(value, Variable):
        return value.name
    if isinstance(value, Deck):
        return f"the {value.name}"
    if not isinstance(value, Pile):
        return said(g, value)
    variable, owner = value.variable, value.owner
    if variable is None:
        return f"{walker_name(g.walks[owner].seat)}'s leash"
    if variable.form in _PARTS:
        return _PARTS[variable.form].format(variable.name.removesuffix(f" {variable.form}"))
    if not variable.per:
        return f"the {variable.name}"
    whose = HIDDEN_CARD if owner is None else _owner(g, variable, owner)
    return (
        f"{whose}'s {variable.name}" if variable.per == "walker" else f"{variable.name} ({whose})"
    )
