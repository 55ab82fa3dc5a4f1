"""From what a designer may try to write, to the word or form that does it."""

from barkrules.vocabulary.hooks import SPENDABLE

SYNONYMS = {
    "yes": "true", "no": "false", "null": "none", "nil": "none", "self": "this", "me": "walker",
    "you": "walker", "player": "walker", "len": "count", "length": "count", "size": "count",
    "number": "int", "integer": "int", "string": "text", "str": "text", "boolean": "bool",
    "description": "text", "money": "tips", "action.cost": "action.price", "cost": "price",
    "action.costs": "action.price", "dog.late": "dog.late_at", "track.late_at": "dog.late_at",
    "steal": "give", "spend": "pay", "sorted": "ranked", "sort": "ranked", "free": "waive",
    "turn.skip": "turn.happens", "log": "say", "print": "say", "opponents": "others",
    "dog.fee": "dog.pay", "move.speed": "move.distance", "walker.speed": "move.distance",
    "walkers": "turn.order", "first_walker": "turn.order", "copy": "borrow", "take": "perform",
    "take_action": "perform", "do_action": "perform", "has_room": "can_walk",
    "space.neighbors": "move.shortcuts", "space.adjacent": "move.shortcuts",
    "treat.cost": "treat.price", "space.occupied": "space.share",
    "move.land": "move.stop", "space.stop": "move.stop", "exchange": "swap", "trade": "swap",
    "everyone": "walkers", "everybody": "walkers",
    **dict.fromkeys(("walker.chosen", "walker.choose", "walker.target"), "choice.target"),
    **{f"{supply}.cost": f"{supply}.price" for supply in SPENDABLE},
}  # fmt: skip
"""Each is suggested only where the other word could stand."""

_SKIP = (
    "use `forbid turn.happens`, or `roll.`, `move.`, `action.` or `track.happens` for one phase; "
    "for a later turn, put it in `lasting next turn { }`; for this one, use `end_turn()`"
)
FOR_CALLS = {
    "skip": _SKIP,
    "skip_turn": _SKIP,
    "lose": "use `pay(tips: 1)` for a payment, and `walker.tips -= 1` for a loss",
    **dict.fromkeys(("remove", "banish", "trash", "destroy"), "write `move(cards, removed)`"),
    "keep": "write `move(cards, walker.kept)`, or `move(cards, table)` for all walkers",
    "turn_up": "write `draw(deck, face_up, amount)`",
    "can_pick_up": "write `can(pick_up, dog)`",
    "can_drop_off": "write `can(drop_off, dog)`",
}
"""Advice on a verb or function that does not exist."""

_WALKS = "use `pick_up`, `drop_off` or `hand_over`"
FOR_ASSIGNMENTS = {
    "space": "use `place`",
    "walk.walker": "use `hand_over(walk, walker)`",
    "turn.walker": "use `extra_turn` or `modify turn.order`",
    "space.walker": "use `place`",
    "occupied": "use `forbid space.enter` or `allow space.share`",
    "neighbors": "use `modify move.shortcuts`",
    "dogs": _WALKS,
    "walks": _WALKS,
    "late": "move the token, as in `walk.age -= 2`, or use `modify dog.late_at`",
    "late_at": "use `modify dog.late_at`",
    "ready": "move the token, as in `walk.age = walk.length`",
    "left": "add to `action.extra`, or use `grant`",
    "actions": "use `modify action.icons`",
    "likes": "use `allow action.pleases`",
    "solo": "use `forbid dog.picky`",
    "avoids": "use `forbid dog.picky`",
    "round": "use `modify game.rounds` for a longer or shorter day",
    "walkers": "use `modify turn.order`",
    **{field: f"use `modify dog.{field}`" for field in ("speed", "length", "pay")},
}
"""Advice on setting a name or a field that can only be read."""

_BEFORE_AND_AFTER = {
    "turn.happens": "turn.start",
    "roll.happens": "roll.start",
    "move.happens": "move.start",
    "action.happens": "action.start",
    "track.happens": "track.start",
    "move.step": "move.stepped",
    "action.take": "action.taken",
    "treat.give": "treat.given",
    "card.gain": "card.gained",
    "card.lose": "card.lost",
    "card.leave": "card.moved",
}
FOR_FORMS = {
    **{(name, "moment"): f"`on {moment}`" for name, moment in _BEFORE_AND_AFTER.items()},
    **{(moment, "permission"): f"`forbid {name}`" for name, moment in _BEFORE_AND_AFTER.items()},
    ("space.enter", "moment"): "`on move.stepped`, and test `step.to`",
    ("move.end", "permission"): "`forbid move.stop`",
    ("move.stop", "moment"): "`on move.end`",
    ("track.late", "permission"): "`modify dog.late_at` or `forbid track.slide`",
    ("action.pick_up", "permission"): "`forbid action.take when action == pick_up`",
    ("action.drop_off", "permission"): "`forbid action.take when action == drop_off`",
    **{(f"{each}.gained", "permission"): f"`modify {each}.gain = 0`" for each in SPENDABLE},
    **{(f"{each}.gained", "value"): f"`modify {each}.gain`" for each in SPENDABLE},
    **{(f"{each}.spent", "value"): f"`modify {each}.price`" for each in SPENDABLE},
    **{
        (f"{each}.gain", "moment"): f"`on {each}.gaining` or `on {each}.gained`"
        for each in SPENDABLE
    },
    **{
        (f"{each}.loss", "moment"): f"`on {each}.losing` or `on {each}.spent`" for each in SPENDABLE
    },
}
"""For a hook that is used as another form of hook: the rule that was most likely meant."""

FOR_FIELDS = {
    "size": "write `modify pet.size`",
    "likes": "write a rule on `action.pleases`",
    "avoids": "write a rule on `dog.picky`",
    "solo": "write a rule on `dog.picky`",
    "home": "write a rule on `dog.here`",
    "actions": "write `modify action.icons`",
    "icon": "write a rule on `action.here`",
    "faces": "write `modify roll.die` or `modify roll.face`",
    "open": "write a rule on `move.step`, which names `step.link`",
    "works": "write `forbid action.take`",
    **dict.fromkeys(("rounds", "players", "stars"), "suspend a rule with `forbid rule.works`"),
}
"""For the printed fields that the engine reads itself: what changes their effect."""
