"""The types of the card language, and the built-in kinds of card with their printed fields."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

Shape = Literal["one", "optional", "list", "pile", "deck"]
_SPELLINGS: dict[Shape, tuple[str, str]] = {
    "list": ("[", "]"),
    "pile": ("pile of ", ""),
    "deck": ("deck of ", ""),
    "optional": ("", "?"),
    "one": ("", ""),
}


class Type(NamedTuple):
    """A built-in name such as `int` or `dog`, or a pack's own such as `base:review`."""

    name: str
    shape: Shape = "one"

    @classmethod
    @cache
    def parse(cls, spelling: str) -> Type:
        return next(
            cls(spelling.removeprefix(before).removesuffix(after), shape)
            for shape, (before, after) in _SPELLINGS.items()
            if spelling.startswith(before) and spelling.endswith(after)
        )

    @property
    def item(self) -> Type:
        return Type(self.name)

    @property
    def is_many(self) -> bool:
        return self.shape in ("list", "pile")

    def __str__(self) -> str:
        before, after = _SPELLINGS[self.shape]
        return before + self.name.rpartition(":")[2] + after


INT, BOOL, TEXT = Type("int"), Type("bool"), Type("text")
WALKER, SPACE, CARD = Type("walker"), Type("space"), Type("card")
NOTHING = "nothing"
"""The item type of `none` and `[]`, which fits every other."""

TYPES = {
    "int": "A whole number.",
    "bool": "`true` or `false`.",
    "text": "Words in double quotes.",
    "walker": "A player.",
    "walk": "One dog card's time on a leash, in progress or finished.",
    "pet": "One animal on a dog card; most cards have one.",
    "space": "A space of the board, named by column and row, such as `c4`.",
    "step": "One step of a Move, from a space to another.",
    "card": "A card of any kind. Test its kind with `is`.",
}

DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
ARROWS = {
    f"{first}_then_{second}": (first, second)
    for first, (across, _) in DIRECTIONS.items()
    for second in (("north", "south") if across else ("east", "west"))
}
PHASES = ("roll", "move", "action", "track")
ENUMS = {
    "size": ("small", "medium", "large"),
    "side": ("west", "east"),
    "arrow": tuple(ARROWS),
    "phase": PHASES,
    "reason": ("payment", "gift", "loss", "reward", "delivery"),
    "check": ("place", "source", "price", "room", "fuss", "own_fuss", "limit"),
}

STARS = 5
REQUIRED = object()


class Trait(NamedTuple):
    """A field printed on a card."""

    type: str
    default: object
    doc: str
    bounds: tuple[int, int] | None = None


class Kind(NamedTuple):
    doc: str
    traits: dict[str, Trait]


CARD_TRAITS = {
    "text": Trait("text", "", "What the card does, in words for players."),
    "copies": Trait("int", 1, "How many of this card there are.", (1, 100)),
    "min_players": Trait(
        "int", 1, "With fewer players, a drawn card is discarded and a rule is not live.", (1, 5)
    ),
}

ART = "art"
ART_FIELD = Trait("text", "", "The path of its picture in the pack's folder. Rules cannot read it.")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

PET_TRAITS = {
    "size": Trait("size", REQUIRED, "Small, medium or large."),
    "likes": Trait("activity", REQUIRED, "The favorite activity."),
    "avoids": Trait("[size]", (), "Sizes that it will not walk with, unless treated."),
    "solo": Trait("bool", False, "Whether it walks alone, unless treated."),
}

KINDS = {
    "rule": Kind(
        "A standing rule: always live, for every walker.",
        {
            "rounds": Trait("[int]", (), "The only rounds in which it is live; all when left out."),
            "players": Trait("[int]", (), "The only player counts at which it is live."),
            "stars": Trait("int", 0, "The stars from which it is live for a walker.", (0, STARS)),
        },
    ),
    "dog": Kind(
        "A dog card, live while on a leash. Several animals on one card are `pet` blocks.",
        {
            "home": Trait("neighborhood", REQUIRED, "Where it is picked up and dropped off."),
            "speed": Trait("int", REQUIRED, "Spaces moved with it.", (0, 64)),
            "length": Trait("int", REQUIRED, "Turns until it is ready to go home.", (1, 200)),
            "pay": Trait("int", 0, "Dollars for dropping it off."),
            "foster": Trait("bool", False, "Whether it is a foster dog."),
            **PET_TRAITS,
        },
    ),
    "event": Kind(
        "An event, live for every walker until the next replaces it.",
        {"instant": Trait("bool", False, "Whether it is discarded once it has been applied.")},
    ),
    "goal": Kind("A secret goal, live for the walker who holds it.", {}),
    "activity": Kind("Something that a pet can like.", {}),
    "face": Kind(
        "A face of a die, live for the rest of the turn in which it is rolled.",
        {"arrow": Trait("bool", False, "Whether it points the way of the first step.")},
    ),
    "die": Kind("A die.", {"faces": Trait("[face]", REQUIRED, "Its faces, repeats included.")}),
    "action": Kind(
        "An offer that is open wherever a neighborhood shows its icon.",
        {"icon": Trait("action?", None, "Another action, at whose icon this one works too.")},
    ),
    "neighborhood": Kind(
        "A group of spaces.",
        {
            "key": Trait("text", REQUIRED, "What stands for its spaces on a board's map."),
            "side": Trait("side?", None, "West or east; none in the Park."),
            "park": Trait("bool", False, "Whether its spaces are Park spaces."),
            "actions": Trait("[action]", (), "The icons that it shows."),
            "becomes": Trait(
                "neighborhood?",
                None,
                "Where its dogs live on a board that lacks it. By default, in one with its id.",
            ),
        },
    ),
    "link": Kind(
        "A way between two spaces that the grid does not give, such as a bridge. It is one step.",
        {
            "from": Trait("space", REQUIRED, "One end."),
            "to": Trait("space", REQUIRED, "The other end."),
            "open": Trait("bool", True, "If `false`, a card must `allow move.step` along it."),
        },
    ),
    "board": Kind(
        "The board. Of several, the one from the last pack is played on.",
        {"map": Trait("text", REQUIRED, "A picture of the board, in neighborhood keys.")},
    ),
}

SINGLE_KINDS = ("rule", "action", "board", "neighborhood", "effect", "link")
"""Of these there are no copies."""

UNHELD_KINDS = ("rule", "face")
"""Their cards are live without lying anywhere."""

OFFER_FIELDS = {
    "text": "What the offer does, in words for players.",
    "during": "The phases in which it is open, or `any`; `[action]` when left out.",
    "when": "A condition for it to be open.",
    "open_to": "With `anyone`, every walker may take it from a held card. `walker` is then the "
    "one who takes it, and `holder` the one who has the card.",
    "once": "How often it can be taken: once a `turn`, `round` or `game`, once until a moment "
    "that you name, or `false` for freely.",
}
PERIODS = ("turn", "round", "game")
"""Those of `once`."""
COSTS = ("actions", "tips", "treats", "coffee")
CORE_ACTIONS = {"pick_up": "Pick Up Dog", "drop_off": "Drop Off Dog"}
