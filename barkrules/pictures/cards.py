"""Draws cards of every kind. A unit is a hundredth of an inch, and a card has poker size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from zlib import crc32

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.knowledge.contents import Contents, check_ruleset
from barkrules.knowledge.info import ActionInfo, CardInfo, DogInfo, NeighborhoodInfo, PetInfo
from barkrules.knowledge.model import Value
from barkrules.pictures import emblems
from barkrules.pictures.board import colours_of, outline
from barkrules.pictures.canvas import LINE, MUTED, SIDES, WHITE, Box, Canvas, Colours
from barkrules.pictures.lettering import DOT, Face, fit, initials
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.types import CARD_TRAITS, KINDS

WIDTH, HEIGHT = 250, 350
MILLIMETRES = 0.254
_LEFT, _INNER, _TOP, _BOTTOM = 18, 214, 82, 320
_KINDS = {"event": Colours("#8a6100", "#faefcf"), "goal": Colours("#63408f", "#eae2f4")}
_OWN_KINDS = (
    Colours("#16696c", "#d8eeec"),
    Colours("#96305a", "#f7e0e8"),
    Colours("#5a6420", "#ebeed3"),
    Colours("#3d4a94", "#e1e4f6"),
)
_EMBLEMS = {"event": emblems.sparkle, "goal": emblems.target}
_PAWS = {"small": 0.42, "medium": 0.58, "large": 0.76}
_MOST_PET_ROWS, _MOST_FIELD_ROWS = 4, 8


def draw_card(rules: Contents, card: CardInfo | str) -> str:
    """A card of any kind, or the card with that id, as SVG in poker size.

    Raises:
        SetupError: The ruleset has no such card.
    """
    check_ruleset(rules)
    id_ = card.id if isinstance(card, CardInfo) else card
    if not isinstance(id_, str) or id_ not in rules.cards:
        raise SetupError(f"there is no card {shown(id_)}")
    return CardPainter(rules).paint(id_).svg(rules.cards[id_].name, MILLIMETRES)


def _spoken(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").capitalize()


class CardPainter:
    """Draws the cards of one ruleset."""

    def __init__(self, rules: Contents) -> None:
        self._rules = rules

    def paint(self, id_: str) -> Canvas:
        card = self._rules.cards[id_]
        canvas = Canvas(WIDTH, HEIGHT)
        colours = self._colours(card)
        canvas.rect(Box(0.5, 0.5, WIDTH - 1, HEIGHT - 1), WHITE, rx=12, stroke=LINE)
        canvas.rect(Box(8, 8, WIDTH - 16, 64), colours.strong, rx=7)
        kind = "Foster dog" if isinstance(card, DogInfo) and card.foster else _spoken(card.kind)
        canvas.write(kind.upper(), Box(_LEFT, 14, _INNER, 12), 9, face="bold", fill=colours.pale)
        canvas.write(card.name, Box(_LEFT, 26, _INNER, 42), 24, face="bold", fill=WHITE)
        if isinstance(card, DogInfo):
            self._dog(canvas, card, colours)
        else:
            self._other(canvas, card, colours)
        self._footer(canvas, card)
        return canvas

    def _colours(self, card: CardInfo) -> Colours:
        if isinstance(card, DogInfo):
            return colours_of(self._rules.neighborhoods[card.home])
        if isinstance(card, NeighborhoodInfo):
            return colours_of(card)
        if ":" in card.kind:
            return _OWN_KINDS[crc32(card.kind.encode()) % len(_OWN_KINDS)]
        return _KINDS.get(card.kind, SIDES[None])

    def _footer(self, canvas: Canvas, card: CardInfo) -> None:
        canvas.stroke(f"M{_LEFT} {_BOTTOM + 6}h{_INNER}", LINE, 0.7)
        pack = self._rules.packs.get(card.pack)
        canvas.write(pack.name if pack else "", Box(_LEFT, _BOTTOM + 9, 150, 12), 8, fill=MUTED)
        if (players := card.fields.get("min_players", 1)) != 1:
            box = Box(_LEFT + 154, _BOTTOM + 9, _INNER - 154, 12)
            canvas.write(f"{players}+ players", box, 8, face="bold", align="end")

    def _dog(self, canvas: Canvas, dog: DogInfo, colours: Colours) -> None:
        text, face = _wording(dog)
        extras = [f"{label}: {value}" for label, value in self._fields(dog)]
        rows = dog.pets if len(dog.pets) <= _MOST_PET_ROWS else ()
        listed = [f"{pet.name}: {', '.join(self._traits(pet))}" for pet in dog.pets[len(rows) :]]
        text = "\n".join(filter(None, (*listed, *extras, text)))
        # A card with more to say gives less room to its home and its numbers.
        band = 46 if text or len(rows) > 2 else 62
        self._home(canvas, dog, Box(_LEFT, _TOP, _INNER, band), colours)
        y: float = _TOP + band + 10
        numbers = {"SPEED": str(dog.speed), "LENGTH": str(dog.length), "PAY": f"${dog.pay}"}
        for column, (label, number) in enumerate(numbers.items()):
            x = _LEFT + column * 74
            canvas.rect(Box(x, y, 66, band), colours.pale, rx=7)
            box = Box(x + 4, y + 3, 58, band - 20)
            canvas.write(number, box, 28, face="bold", fill=colours.strong, align="middle")
            canvas.write(label, Box(x, y + band - 17, 66, 12), 8.5, face="bold", align="middle")
        y += band + 8
        if rows:
            height = (
                min(48, (92 if len(text) < 80 else 72) / len(rows))
                if text
                else (_BOTTOM - y) / len(rows)
            )
            for pet in rows:
                self._pet(canvas, pet, Box(_LEFT, y, _INNER, height), colours, len(rows) > 1)
                y += height
        canvas.write(text, Box(_LEFT, y + 2, _INNER, _BOTTOM - y - 2), 13, face=face)

    def _home(self, canvas: Canvas, dog: DogInfo, box: Box, colours: Colours) -> None:
        home, board = self._rules.neighborhoods[dog.home], self._rules.board
        side = "The Park" if home.park else f"{home.side} Side" if home.side else ""
        heading = DOT.join(filter(None, ("Home", side))).upper()
        canvas.write(heading, Box(box.x, box.y + 2, 130, 12), 8.5, face="bold", fill=MUTED)
        name = Box(box.x, box.y + 16, 130, box.height - 16)
        canvas.write(home.name, name, 17, face="bold", centred=False)
        plan = Canvas(board.columns, board.rows)
        plan.place(self._plan, 0, 0)
        plan.add("path", d=outline(board.spaces[id_] for id_ in home.spaces), fill=colours.strong)
        scale = min(78 / plan.width, box.height / plan.height)
        canvas.place(plan, box.x + box.width - scale * plan.width, box.y, scale)

    @cached_property
    def _plan(self) -> Canvas:
        """The board in miniature."""
        board = self._rules.board
        plan = Canvas(board.columns, board.rows)
        park = (space for space in board.spaces.values() if space.park)
        plan.add("path", d=outline(board.spaces.values()), fill=SIDES[None].pale)
        plan.add("path", d=outline(park), fill="#b9d8ad")
        return plan

    def _traits(self, pet: PetInfo) -> list[str]:
        """Its size and liking, then whatever makes it hard to walk."""
        traits = [pet.size.capitalize(), f"Likes {self._rules.name(pet.likes)}"]
        if pet.solo:
            traits.append("Solo")
        if pet.avoids:
            traits.append(f"Avoids {', '.join(dict.fromkeys(pet.avoids))}")
        return traits

    def _pet(self, canvas: Canvas, pet: PetInfo, box: Box, colours: Colours, named: bool) -> None:
        r = min(32, box.height / 2 - 2)
        canvas.circle(box.x + r, box.y + box.height / 2, r, colours.pale)
        emblems.paw(canvas, box.x + r, box.y + box.height / 2, r * _PAWS[pet.size], colours.strong)
        traits = self._traits(pet)
        is_tall = box.height > 60
        title = pet.name if named else traits.pop(0)
        x, width = box.x + 2 * r + 10, box.width - 2 * r - 10
        split = box.y + box.height * 0.45
        head = min(24, box.height * 0.42)
        canvas.write(title, Box(x, split - head, width, head), 17 if is_tall else 13, face="bold")
        below = Box(x, split, width, box.y + box.height - split)
        canvas.write(("\n" if is_tall else DOT).join(traits), below, 13, centred=False, least=6)

    def _other(self, canvas: Canvas, card: CardInfo, colours: Colours) -> None:
        fields = list(self._fields(card))
        text, face = _wording(card)
        if len(fields) > _MOST_FIELD_ROWS:
            text = "\n".join((text, *map(": ".join, fields)))
            fields = []
        bottom = _BOTTOM - self._table(canvas, fields, 130 if text else 170, colours)
        size = 10 if face == "code" else 16
        needed = fit(text, _INNER, bottom - _TOP, size, size, face).height if text else 0
        top: float = _TOP
        spare = bottom - _TOP - needed
        if spare >= 64:
            r = min(40, spare / 2 - 12)
            y = top + (spare - 2 * r) / (3 if text else 2) + r
            self._emblem(canvas, card, y, r, colours)
            top = y + r + 4
        box = Box(_LEFT, top, _INNER, bottom - top - 4)
        canvas.write(text, box, size, face=face, align="start" if face == "code" else "middle")

    def _emblem(self, canvas: Canvas, card: CardInfo, y: float, r: float, colours: Colours) -> None:
        canvas.circle(WIDTH / 2, y, r, colours.pale)
        if card.kind in _EMBLEMS:
            _EMBLEMS[card.kind](canvas, WIDTH / 2, y, 0.62 * r, colours.strong)
        else:
            canvas.badge(initials(card.name), WIDTH / 2, y, 0.7 * r, "none", colours.strong)

    def _table(
        self, canvas: Canvas, fields: list[tuple[str, str]], most: float, colours: Colours
    ) -> float:
        """Draws fields at the foot of a card, and gives the height that they take."""
        wanted = [8 + fit(value, 116, most, 11, 11, "bold").height for _, value in fields]
        total = min(most, sum(wanted))
        # Each row keeps room for a line, and the long ones share the rest.
        share = (total - 14 * len(fields)) / (sum(wanted) - 14 * len(fields) or 1)
        y = _BOTTOM - total
        for (label, value), full in zip(fields, wanted, strict=True):
            height = 14 + (full - 14) * share
            canvas.rect(Box(_LEFT, y + 1, _INNER, height - 2), colours.pale, rx=4)
            canvas.write(label, Box(_LEFT + 6, y + 2, 82, height - 4), 11)
            box = Box(_LEFT + 92, y + 2, 116, height - 4)
            canvas.write(value, box, 11, face="bold", align="end")
            y += height
        return total

    def _fields(self, card: CardInfo) -> Iterator[tuple[str, str]]:
        """The printed fields that have no place of their own, in words."""
        built_in = KINDS[card.kind].traits if card.kind in KINDS else {}
        for name, value in card.fields.items():
            is_placed = isinstance(card, DogInfo) or name in ("map", "key")
            if name in built_in and (is_placed or value == built_in[name].default):
                continue
            if name not in CARD_TRAITS and value is not False and value not in (None, (), ""):
                yield _spoken(name), self._said(value)
        if isinstance(card, ActionInfo):
            costs = (
                f"{amount} {SUPPLIES.get(supply, ('action', 'actions'))[amount > 1]}"
                for supply, amount in card.costs.items()
                if amount
            )
            yield "Costs", ", ".join(costs) or "nothing"
            if card.once:
                yield "Once a", card.once

    def _said(self, value: Value) -> str:
        if isinstance(value, tuple):
            counts = Counter(map(self._said, value))
            times = " \N{MULTIPLICATION SIGN}"
            return ", ".join(item + (f"{times}{n}" if n > 1 else "") for item, n in counts.items())
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self._rules.name(value) if isinstance(value, str) else str(value)


def _wording(card: CardInfo) -> tuple[str, Face]:
    """A card's text, or else its rules."""
    if card.text or not card.rules:
        return card.text, "regular"
    return "\n".join(card.rules), "code"
