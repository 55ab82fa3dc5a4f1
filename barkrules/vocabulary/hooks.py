"""Every built-in value, permission and moment."""

from __future__ import annotations

from barkrules.vocabulary import limits
from barkrules.vocabulary.hook_record import WORKED_OUT, Hook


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


def _of_deed(hook: Hook) -> Hook:
    more = {"dog": "dog?", "card": "card?"}
    doc = f"{hook.doc} A pick-up or drop-off has a `dog`, and an offer the `card` that makes it."
    return hook._replace(binds=hook.binds | more, optional=tuple(more), doc=doc)


def _asked(phase: str | None, group: str | None, hooks: dict[str, Hook]) -> dict[str, Hook]:
    return {name: hook._replace(phase=phase, group=group) for name, hook in hooks.items()}


_FAR, _MANY = limits.DISTANCE, limits.NUMBER
_WALK, _PET = {"walk": "walk", "dog": "dog"}, {"pet": "pet", "dog": "dog"}
_WHY = {"reason": "reason", "source": "card?", "partner": "walker?", "cause": "walker?"}
SPENDABLE = ("tips", "treats", "coffee")
PRICES = tuple(f"{each}.{what}" for each in SPENDABLE for what in ("price", "credit"))
TREAT_PRICES = ("treat.price", *PRICES)
TOKENS = {"pooped": "poop", "photographed": "photo", "happy": "happy"}
"""The tokens that earn tips: by a pet's field, what their hooks call them."""

_TURN = _asked("roll", "roll", {
    "turn.happens": _permission(True, "Whether the walker takes this turn. If not, it is skipped."),
    "turn.start": _moment("A walker's turn begins."),
})  # fmt: skip

_ROLL = _asked("roll", "roll", {
    "roll.happens": _permission(
        WORKED_OUT, "Whether the walker rolls. By default, only if the turn began with a dog."
    ),
    "roll.start": _moment("The walker is about to roll. Set `roll.face` to replace the roll."),
}) | _asked("roll", None, {
    "roll.die": _value("die?", None, "Which die the walker rolls. With `none`, there is no roll."),
}) | _asked("roll", "roll_end", {
    "roll.face": _value(
        "face?", WORKED_OUT, "The face that counts. By default it is the one rolled.", rolled="face"
    ),
    "roll.seen": _moment(
        "The die has been seen, and has not yet counted. This is the time to `reroll()` or to "
        "set `roll.face`. With `cancel()`, the roll is final: no later card hears it.", face="face",
    )._replace(cancels=True),
    "roll.end": _moment("The roll is final, and its face takes effect.", face="face"),
})  # fmt: skip

_MOVE = _asked("move", "move_start", {
    "move.happens": _permission(
        True,
        "Whether the walker moves. It is asked until the Move is made, so an offer can replace it."
    ),
    "move.start": _moment("The Move phase begins."),
}) | _asked("move", "pace", {
    "move.distance": _count(
        WORKED_OUT, 0, _FAR,
        "How many spaces the walker moves. By default it is the speed of the slowest dog, or 4 "
        "without dogs.",
    )._replace(reads=("dog.speed",)),
    "dog.speed": _count(
        WORKED_OUT, 0, _FAR, "The speed of a walked dog. By default it is as printed.", **_WALK
    ),
}) | _asked("move", "manner", {
    "move.short": _permission(
        WORKED_OUT,
        "Whether a walker may stop before using the whole distance. By default, only without dogs.",
    ),
    "move.back": _permission(
        False, "Whether a step may lead straight back to the space just left. By default, no."
    ),
    "move.forced": _count(1, 0, _FAR, "How many steps must follow a rolled arrow. By default, 1."),
    "move.step": _permission(
        WORKED_OUT,
        "Whether one step of a Move is possible. By default plain steps are, train rides only "
        "without dogs, and diagonal steps never.", step="step",
    ),
    "move.step_cost": _count(
        1, 1, _FAR, "How much of the distance one step uses. By default, 1.", step="step"
    ),
    "move.shortcuts": _value(
        "[space]", (),
        "More spaces that are one step from a space for the walker. By default, none.",
        space="space",
    ),
    "space.enter": _permission(
        True, "Whether the walker may step onto a space, or be placed on it.", space="space"
    ),
    "move.stop": _permission(
        True,
        "Whether a Move or `travel` may end on a space. It may pass there all the same. One who "
        "can stop nowhere stays.", space="space",
    ),
}) | _asked("move", None, {
    "space.share": _permission(
        False,
        "Whether the walker may end a Move, or be placed, where another walker stands. By "
        "default, no.", space="space",
    ),
}) | _asked("move", "route", {
    "move.stepping": _moment(
        "The walker is about to take a step. With `cancel()`, the Move ends before it.", step="step"
    )._replace(cancels=True),
    "move.stepped": _moment(
        "The walker takes one step of the Move. The pawn is lifted only after the last, so use "
        "`step.to`. With `cancel()`, the Move ends with this step.", step="step",
    )._replace(cancels=True),
}) | {
    "move.placed": _moment("A card has put the walker on another space, with `place`."),
} | _asked("action", "arrival", {
    "move.end": _moment("The walker has finished the Move, even by standing still."),
    "action.happens": _permission(
        True, "Whether the walker has an Action phase. It is asked again after each action."
    ),
    "action.start": _moment("The Action phase begins."),
})  # fmt: skip

_ACTION = _asked("action", "count", {
    "action.count": _count(1, 0, _MANY, "How many actions a turn has. By default, 1."),
}) | _asked("action", "room", {
    "action.leashes": _count(
        2, 0, _MANY, "How many dog cards the walker can walk at once. By default, 2."
    ),
    "action.slots": _count(3, 0, _MANY, "How many pets can be walked at once. By default, 3."),
}) | _asked("action", "tokens", {
    "action.pleases": _permission(
        WORKED_OUT, "Whether an activity makes a pet happy. By default, only its favorite does.",
        **_PET, activity="activity",
    ),
    "activity.done": _moment(
        "An activity has made some of the walker's pets happy, by its action or by `please`.",
        activity="activity",
    ),
}) | _asked("action", "deeds", {
    "action.chosen": _of_deed(_moment(
        "An action or offer has been chosen and paid for, and is about to happen. With "
        "`cancel()`, it does not.", action="action",
    ))._replace(cancels=True),
    "action.taken": _of_deed(
        _moment("An action or offer of any sort is complete.", action="action")
    ),
}) | _asked("action", None, {
    "action.pick_up": _moment("A dog has been picked up.", **_WALK),
    "action.drop_off": _moment(
        "A dog has been dropped off and paid for. It still counts as on its leash.", **_WALK
    ),
    "dog.available": _permission(
        True, "Whether a dog that is on offer may be picked up.", dog="dog"
    )._replace(about="dog"),
    "dog.picky": _permission(
        WORKED_OUT,
        "Whether a pet insists on its restrictions. By default it does until it has had a treat.",
        **_PET,
    ),
    "dog.length": _count(
        WORKED_OUT, 1, limits.ROUNDS,
        "How long a walk is. By default it is as printed. It is settled at the pick-up.", **_WALK,
    ),
    "dog.pay": _count(
        WORKED_OUT, 0, _MANY,
        "What a walk pays. By default it is as printed. It is settled at the drop-off.", **_WALK,
    ),
    "dog.tips": _count(
        WORKED_OUT, 0, _MANY,
        "How many tips a drop-off on time earns. By default, one for each token.", **_WALK,
    ),
}) | _asked("action", "terms", {
    "action.take": _of_deed(_permission(
        True, "Whether the walker may take an action or offer.", action="action"
    )),
    "action.price": _of_deed(_count(
        WORKED_OUT, 0, _MANY,
        "How many tips an action or offer costs. By default it is as printed.", action="action",
    ))._replace(about="action", if_named=True),
    "action.useful": _permission(
        WORKED_OUT,
        "Whether an action or offer has anything to do. By default its `when` must hold, and a "
        "`choose` that it opens with must have a candidate.", action="action",
    )._replace(reads=("action.price", "action.count", *PRICES)),
}) | _asked("action", "places", {
    "action.icons": _value(
        "[action]", WORKED_OUT,
        "Which actions a neighborhood has. By default, those that it shows.",
        neighborhood="neighborhood",
    ),
    "action.here": _permission(
        WORKED_OUT,
        "Whether an action or offer is open where the walker stands. By default a neighborhood "
        "action is open at its icon or while its card is live, and any other is open anywhere.",
        action="action",
    )._replace(reads=("action.icons",)),
    "pick_up.sources": _value(
        "[dog]", WORKED_OUT, "Which dogs the walker can pick up. By default, those in the market."
    ),
    "dog.here": _permission(
        WORKED_OUT,
        "Whether a dog can be picked up or dropped off where the walker stands. By default, only "
        "in its home neighborhood.", dog="dog",
    ),
}) | _asked("action", None, {
    "dog.due": _permission(
        WORKED_OUT,
        "Whether a walked dog may go home. By default it must have been ready since the turn "
        "began.", **_WALK,
    ),
})  # fmt: skip

_TRACK = _asked("track", "track", {
    "track.happens": _permission(True, "Whether the walker has a Track phase in this turn."),
    "track.start": _moment("The Track phase begins."),
    "track.steps": _count(
        1, 0, _FAR, "How many spaces tokens slide in the Track phase. By default, 1."
    ),
    "track.end": _moment("The Track phase is over, or has been skipped."),
    "turn.end": _moment("The walker's turn ends, or has been skipped."),
}) | _asked("track", "slide", {
    "track.slide": _permission(True, "Whether a dog's token slides.", **_WALK),
    "dog.late_at": _count(
        WORKED_OUT, 2, 4 * limits.ROUNDS,
        "The age at which a walk is late. By default it is twice its length, and always more "
        "than that length. It is asked whenever the token slides, until the dog is late.", **_WALK,
    ),
}) | _asked("track", None, {
    "track.ready": _moment("A dog's token has flipped to its Home side.", **_WALK),
    "track.late": _moment("A dog has become late.", **_WALK),
})  # fmt: skip

_SUPPLIES = {
    "walk.leave": _permission(
        True, "Whether a card may hand over or set aside a walk that the walker has.", **_WALK
    ),
    "walk.set_aside": _moment("One of the walker's walks has been set aside.", **_WALK)._replace(
        about="dog"
    ),
    "walk.handed_over": _moment(
        "The walker has taken over a walk, which `giver` had last.", **_WALK, giver="walker"
    ),
    "treat.give": _permission(True, "Whether the walker may give a pet a treat.", **_PET),
    "treat.price": _count(
        1, 0, _MANY,
        "How many treats it costs to give a pet one, also at a pick-up. By default, 1. `number` "
        "is 1 for the first that the walker gives in a turn, 2 for the second, and so on.",
        **_PET, number="int",
    )._replace(group="prices"),
    "treat.given": _moment("A pet has been given a treat.", **_PET),
    **{
        name: hook._replace(group="tokens")
        for token in TOKENS.values()
        for name, hook in {
            f"{token}.give": _permission(True, f"Whether a pet may get a {token} token.", **_PET),
            f"{token}.given": _moment(f"A pet has got a {token} token.", **_PET),
        }.items()
    },
    **{
        f"{supply}.{change}": _moment(
            f"The walker has {words} {supply}. `source` is the card behind it, `partner` "
            "the other walker of a gift or a payment, and `cause` the walker who brought it about.",
            amount="int", **_WHY,
        )
        for supply in (*SPENDABLE, "stars")
        for change, words in (("gained", "gained"), ("spent", "paid, given away or lost"))
    },
} | _asked(None, "supplies", {
    **{
        f"{supply}.{change}": _moment(
            f"The walker is about to {words}. `amount` is what is due. With `cancel()`, {outcome}.",
            amount="int", **_WHY,
        )._replace(cancels=True)
        for supply in (*SPENDABLE, "stars")
        for change, words, outcome in (
            ("gaining", f"gain {supply}", "the walker gets none, and a giver still parts with it"),
            ("losing", f"lose {supply} or give some away", "it stays. A payment is no loss"),
        )
    },
    **{
        f"{supply}.received": _moment(
            f"The walker was due an `amount` of {supply}. Unlike `{supply}.gained`, this comes "
            f"even if `{supply}.gain` has cut it to nothing.",
            amount="int", **_WHY,
        )
        for supply in SPENDABLE
    },
    **{
        f"{supply}.gain": _count(
            WORKED_OUT, 0, _MANY,
            f"The number that the walker really gets when gaining {supply}. By default it is the "
            "`amount` that is due.",
            amount="int", **_WHY,
        )
        for supply in (*SPENDABLE, "stars")
    },
    **{
        f"{supply}.loss": _count(
            WORKED_OUT, 0, _MANY,
            f"What a loss or a gift of {supply} takes from the walker. By default, the whole "
            "`amount`.", amount="int", **_WHY,
        )
        for supply in (*SPENDABLE, "stars")
    },
})  # fmt: skip
_SUPPLIES |= {
    name: hook._replace(optional=("cause",))
    for name, hook in _SUPPLIES.items()
    if "cause" in hook.binds
}
for _supply in SPENDABLE:
    _SUPPLIES |= _asked(None, "prices", {
        f"{_supply}.price": _count(
            WORKED_OUT, 0, _MANY,
            f"What any payment of {_supply} costs. By default, the `amount` that is asked. "
            "`source` is the action or offer that is paid for, or else the card that asks. It is "
            "`none` for a treat that a player gives unasked.",
            amount="int", source="card?",
        ),
        f"{_supply}.credit": _count(
            0, 0, _MANY,
            f"How much the walker can pay with something else, in place of {_supply}. Add to it, "
            f"and take that other thing away in `on {_supply}.covered`. `amount` is today's price, "
            f"and `source` is as for `{_supply}.price`.", amount="int", source="card?",
        ),
        f"{_supply}.covered": _moment(
            f"The walker has used this card's `{_supply}.credit` in a payment. `amount` says how "
            "much of it.", amount="int",
        ),
        f"{_supply}.paid": _moment(
            f"The walker has made a payment of {_supply}, even if its price fell to 0.",
            amount="int", source="card?",
        ),
    })  # fmt: skip

_CARD_MOVES = {
    "card.gain": _permission(
        True, "Whether a card may enter one of the walker's piles.", card="card"
    ),
    "card.lose": _permission(True, "Whether a card may leave the walker's piles.", card="card"),
    "card.leave": _table(
        _permission(True, "Whether a card that is out of its deck may be moved.", card="card")
    ),
    "card.gained": _moment("A card has entered one of the walker's piles.", card="card"),
    "card.lost": _moment("A card has left the walker's piles.", card="card"),
    "card.moved": _table(
        _moment("A card has been drawn, moved, leashed or discarded.", card="card")
    ),
    "card.discarded": _table(
        _moment("A card has been discarded, other than by `deck.draw`.", card="card")
    ),
}

_CARDS = {
    **{name: hook._replace(about="card", if_named=True) for name, hook in _CARD_MOVES.items()},
    "deck.holds": _table(
        _permission(True, "Whether a card is in its deck at all.", card="card"), about="card"
    )._replace(group="decks"),
    "deck.draw": _table(
        _permission(
            WORKED_OUT,
            "Whether a drawn card is kept. If not, it is discarded and another is drawn. By "
            "default it is kept if the game has its `min_players`.", card="card",
        ),
        about="card",
    )._replace(group="decks"),
    "choice.target": _permission(
        True, "Whether the walker can be the answer when another walker has to `choose` one.",
        chooser="walker",
    ),
    "market.changed": _table(
        _moment("Cards have entered or left the market.", entered="[dog]", departed="[dog]")
    ),
}  # fmt: skip

_DAY = {
    "game.setup": _table(_moment("The game is being set up.")),
    "game.rounds": _table(_count(0, 0, _MANY, "The number of the last round.")),
    "round.start": _table(_moment("A round begins.")),
    "turn.order": _table(_value(
        "[walker]", WORKED_OUT,
        "Who takes a turn in this round, in order. By default, each walker once from the first. "
        "It is settled after `round.start`.",
    )),
    "round.end": _table(_moment("Every turn of the round is over.")),
    "event.reveal": _table(_moment(
        "An event has come into play. This happens once. With `cancel()`, it is discarded unused."
    ))._replace(cancels=True),
    "event.apply": _moment("An event has come into play. This happens once for each walker."),
    "event.done": _table(_moment(
        "An event has been applied to every walker. An instant one is gone by now.", event="event"
    ), about="event"),
    "event.reversed": _table(_value(
        "bool", False, "Whether `event.apply` starts with the last walker. By default, no."
    )),
    "event.affects": _permission(True, "Whether the event's rules hold for the walker."),
    "game.end": _table(_moment("The last round is over, and scoring follows.")),
    "game.tie_break": _count(
        WORKED_OUT, -_MANY, _MANY,
        "The number that breaks a tie. By default it is the walker's stars.",
    ),
    "game.wins": _permission(
        WORKED_OUT, "Whether the walker wins. By default, those with the best score do."
    )._replace(reads=("score", "game.tie_break")),
}  # fmt: skip

HOOKS = _TURN | _ROLL | _MOVE | _ACTION | _TRACK | _SUPPLIES | _CARDS | _DAY
NUMBERS = {name: number for number, name in enumerate(HOOKS)}
CLOSING = 3
"""The `stage` of a trigger that clears up after all the others, such as by ending an effect."""
