"""Every built-in value, permission and moment."""

from __future__ import annotations

from typing import Literal, NamedTuple

from barkrules.vocabulary import limits

Form = Literal["value", "permission", "moment"]


WORKED_OUT = object()
"""The start of a hook that the rulebook works out from the position."""


class Hook(NamedTuple):
    form: Form
    type: str
    binds: dict[str, str]
    """What the hook's rules can name, beside `walker` and `this`, with the types."""
    doc: str
    start: object = None
    """What a value or permission is before any rule."""
    personal: bool = True
    """False if it concerns the whole table rather than one walker."""
    about: str | None = None
    """A bound card whose own rules on this hook apply to it alone, live or not."""
    bounds: tuple[int, int] | None = None
    reads: tuple[str, ...] = ()
    """Hooks that its starting value depends on."""
    group: str | None = None
    """Hooks that the engine asks together share one, so that one look can pass over them all."""


def _value(type_: str, start: object, doc: str, /, **binds: str) -> Hook:
    return Hook("value", type_, binds, doc, start)


def _count(start: object, low: int, high: int, doc: str, /, **binds: str) -> Hook:
    return Hook("value", "int", binds, doc, start, bounds=(low, high))


def _permission(start: object, doc: str, /, **binds: str) -> Hook:
    return Hook("permission", "bool", binds, doc, start)


def _moment(doc: str, /, **binds: str) -> Hook:
    return Hook("moment", "bool", binds, doc)


def _table(hook: Hook, about: str | None = None) -> Hook:
    return hook._replace(personal=False, about=about)


_FAR, _MANY = limits.DISTANCE, limits.NUMBER

HOOKS = {
    "turn.start": _moment("A turn begins."),
    "roll.happens": _permission(
        WORKED_OUT, "Whether the walker rolls. Open if the turn began with a dog."
    ),
    "roll.start": _moment("The walker is about to roll. Setting `roll.face` replaces the roll."),
    "roll.die": _value("die?", None, "The die to roll."),
    "roll.face": _value(
        "face?", WORKED_OUT, "The face that counts. Starts as the one rolled.", rolled="face"
    ),
    "roll.end": _moment("The die has been rolled.", face="face"),
    "move.start": _moment("The Move phase begins."),
    "move.distance": _count(
        WORKED_OUT,
        0,
        _FAR,
        "Movement points. Starts as the slowest dog's speed, or 4 without dogs.",
    )._replace(reads=("dog.speed",)),
    "move.short": _permission(
        WORKED_OUT, "Whether the Move may stop short. Open without dogs."
    )._replace(group="manner"),
    "move.forced": _count(
        1, 0, _FAR, "Steps that must follow the arrow, if there is one. Starts as 1."
    )._replace(group="manner"),
    "move.step": _permission(
        WORKED_OUT,
        "Whether a step is possible. Open for plain steps, and for trains without dogs.",
        step="step",
    )._replace(group="manner"),
    "move.step_cost": _count(
        1, 1, _FAR, "Points that a step costs. Starts as 1.", step="step"
    )._replace(group="manner"),
    "move.end": _moment("The walker has finished the Move, even by standing still."),
    "action.count": _count(1, 0, _MANY, "Actions in a turn. Starts as 1."),
    "action.take": _permission(
        True, "Whether an action may be taken. Open.", action="action"
    )._replace(group="terms"),
    "action.price": _count(
        WORKED_OUT, 0, _MANY, "Tips that an action costs, as printed.", action="action"
    )._replace(group="terms"),
    "action.leashes": _count(2, 0, _MANY, "Dog cards that can be walked at once. Starts as 2."),
    "action.slots": _count(3, 0, _MANY, "Pets that can be walked at once. Starts as 3."),
    "action.pleases": _permission(
        WORKED_OUT,
        "Whether an activity makes a pet happy. Open for its favorite.",
        pet="pet",
        dog="dog",
        activity="activity",
    ),
    "action.pick_up": _moment("A dog has been picked up.", walk="walk", dog="dog"),
    "action.drop_off": _moment(
        "A dog has been dropped off and paid for. It still counts as on its leash.",
        walk="walk",
        dog="dog",
    ),
    "action.taken": _moment("An action of any sort is complete.", action="action"),
    "treat.given": _moment("A pet has been given a treat.", pet="pet", dog="dog"),
    "track.steps": _count(1, 0, _FAR, "Spaces that tokens slide in the Track phase. Starts as 1."),
    "track.slide": _permission(True, "Whether a token slides. Open.", walk="walk", dog="dog"),
    "track.ready": _moment("A token has flipped to its Home side.", walk="walk", dog="dog"),
    "track.late": _moment("A dog has become late.", walk="walk", dog="dog"),
    "track.end": _moment("The Track phase, and with it the turn, ends."),
    "dog.available": _permission(
        True, "Whether a market dog may be picked up. Open.", dog="dog"
    )._replace(about="dog"),
    "dog.picky": _permission(
        WORKED_OUT,
        "Whether a pet insists on its restrictions. Open until it is treated.",
        pet="pet",
        dog="dog",
    ),
    "dog.speed": _count(
        WORKED_OUT, 0, _FAR, "A walked dog's speed, as printed.", walk="walk", dog="dog"
    ),
    "dog.length": _count(
        WORKED_OUT,
        1,
        limits.ROUNDS,
        "A walk's length, as printed; fixed at pick-up.",
        walk="walk",
        dog="dog",
    ),
    "dog.pay": _count(
        WORKED_OUT, 0, _MANY, "A walk's pay, as printed; fixed at drop-off.", walk="walk", dog="dog"
    ),
    "dog.tips": _count(
        WORKED_OUT,
        0,
        _MANY,
        "Tips for a drop-off on time. One for each token.",
        walk="walk",
        dog="dog",
    ),
    **{
        f"{supply}.{change}": _moment(f"The walker has {change} {supply}.", amount="int")
        for supply in ("tips", "treats", "coffee", "stars")
        for change in ("gained", "spent")
    },
    "game.setup": _table(_moment("The game is being set up.")),
    "game.rounds": _table(_count(0, 0, _MANY, "The number of the last round.")),
    "round.start": _table(_moment("A round begins.")),
    "round.end": _table(_moment("Every walker has had a turn.")),
    "event.reveal": _table(_moment("An event has come into play; once.")),
    "event.apply": _moment("An event has come into play; once for each walker."),
    "event.reversed": _table(
        _value("bool", False, "Whether `event.apply` starts with the last walker.")
    ),
    "event.affects": _permission(True, "Whether the event's rules hold for the walker. Open."),
    "deck.holds": _table(
        _permission(True, "Whether a card is in its deck at all. Open.", card="card"), about="card"
    ),
    "deck.draw": _table(
        _permission(
            WORKED_OUT,
            "Whether a drawn card is kept rather than discarded and redrawn. "
            "Open from its `min_players` up.",
            card="card",
        ),
        about="card",
    ),
    "market.changed": _table(_moment("Cards have entered or left the market.")),
    "game.end": _table(_moment("The last round is over; scoring follows.")),
    "game.tie_break": _count(
        WORKED_OUT, -_MANY, _MANY, "What decides between equal scores. Starts as the stars."
    ),
    "game.wins": _permission(
        WORKED_OUT, "Whether the walker wins. Open for the best score."
    )._replace(reads=("score", "game.tie_break")),
}

NUMBERS = {name: number for number, name in enumerate(HOOKS)}
