"""Draws what a dog card shows between its heading and its foot."""

from __future__ import annotations

from functools import cached_property

from barkrules.knowledge.contents import Contents
from barkrules.knowledge.info import DogInfo, PetInfo
from barkrules.packs.art import Art
from barkrules.pictures import emblems
from barkrules.pictures.board import outline
from barkrules.pictures.canvas import MUTED, SIDES, Box, Canvas, Colours
from barkrules.pictures.card_frame import (
    BOTTOM,
    CORNER,
    EDGE,
    FULL,
    INNER,
    KEPT,
    LEFT,
    fills,
    window,
)
from barkrules.pictures.card_words import rows_of, traits_of, wording
from barkrules.pictures.lettering import DOT, fit

_PAWS = {"small": 0.42, "medium": 0.58, "large": 0.76}
_MOST_PET_ROWS = 4
_GAP = 5
# With art: the height of the home and of the numbers, and the bounds of a picture beside those.
_HOME, _NUMBERS = 32, 36
_LEAST_ART, _NARROWEST_ART, _WIDEST_ART = 84, 70, 170


class DogPainter:
    def __init__(self, rules: Contents) -> None:
        self._rules = rules

    def paint(
        self, canvas: Canvas, dog: DogInfo, art: Art | None, top: float, colours: Colours
    ) -> None:
        text, face = wording(dog)
        pets = dog.pets if len(dog.pets) <= _MOST_PET_ROWS else ()
        listed = (
            f"{pet.name}: {', '.join(traits_of(self._rules, pet))}" for pet in dog.pets[len(pets) :]
        )
        text = "\n".join(filter(None, (*listed, *map(str, rows_of(self._rules, dog)), text)))
        if art:
            size = 9 if face == "code" else 11.5
            words = fit(text, INNER, 110, size, size, face).height + 4 if text else 0
            below = _HOME + min(34 * len(pets), 24 * len(pets) + 10) + words
            room = max(_LEAST_ART, BOTTOM - top - below - 2 * _GAP)
            y = _art_and_numbers(canvas, dog, art, top, room, colours) + _GAP + 1
            home = _HOME + min(20, max(0, BOTTOM - y - below) / 2)
            self._home(canvas, dog, Box(LEFT, y, INNER, home), colours)
            y += home + 3
            pet_room = max(20 * len(pets), BOTTOM - y - words)
        else:
            # A card with more to say gives less room to its home and its numbers.
            size, band = 13, 46 if text or len(pets) > 2 else 62
            self._home(canvas, dog, Box(LEFT, top, INNER, band), colours)
            _numbers(canvas, dog, Box(LEFT, top + band + 10, INNER, band), colours)
            y = top + 2 * band + 18
            pet_room = min(48 * len(pets), 92 if len(text) < 80 else 72) if text else BOTTOM - y
        for pet in pets:
            height = pet_room / len(pets)
            self._pet(canvas, pet, Box(LEFT, y, INNER, height), colours, len(pets) > 1)
            y += height
        canvas.write(text, Box(LEFT, y + 2, INNER, BOTTOM - y - 1), size, face=face)

    def _home(self, canvas: Canvas, dog: DogInfo, box: Box, colours: Colours) -> None:
        home, board = self._rules.neighborhoods[dog.home], self._rules.board
        plan = Canvas(board.columns, board.rows)
        plan.place(self._plan, 0, 0)
        plan.add("path", d=outline(board.spaces[id_] for id_ in home.spaces), fill=colours.strong)
        scale = min(78 / plan.width, box.height / plan.height)
        width = box.width - scale * plan.width - 6
        side = "The Park" if home.park else f"{home.side} Side" if home.side else ""
        heading = DOT.join(filter(None, ("Home", side))).upper()
        canvas.write(heading, Box(box.x, box.y + 1, width, 12), 8.5, face="bold", fill=MUTED)
        name = Box(box.x, box.y + 13, width, box.height - 13)
        canvas.write(home.name, name, 17, face="bold", centred=False)
        canvas.place(plan, box.x + width + 6, box.y, scale)

    @cached_property
    def _plan(self) -> Canvas:
        """The board in miniature."""
        board = self._rules.board
        plan = Canvas(board.columns, board.rows)
        park = (space for space in board.spaces.values() if space.park)
        plan.add("path", d=outline(board.spaces.values()), fill=SIDES[None].pale)
        plan.add("path", d=outline(park), fill="#b9d8ad")
        return plan

    def _pet(self, canvas: Canvas, pet: PetInfo, box: Box, colours: Colours, named: bool) -> None:
        r = min(32, box.height / 2 - 2)
        canvas.circle(box.x + r, box.y + box.height / 2, r, colours.pale)
        emblems.paw(canvas, box.x + r, box.y + box.height / 2, r * _PAWS[pet.size], colours.strong)
        traits = traits_of(self._rules, pet)
        is_tall = box.height > 66
        title = pet.name if named else traits.pop(0)
        x, width = box.x + 2 * r + 10, box.width - 2 * r - 10
        split = box.y + box.height * (0.45 if is_tall else 0.5)
        head = min(24, box.height * 0.46)
        canvas.write(title, Box(x, split - head, width, head), 17 if is_tall else 13, face="bold")
        below = Box(x, split, width, box.y + box.height - split)
        size = 13 if is_tall else min(13, head / 1.35)
        canvas.write(("\n" if is_tall else DOT).join(traits), below, size, centred=False, least=6)


def _art_and_numbers(
    canvas: Canvas, dog: DogInfo, art: Art, top: float, room: float, colours: Colours
) -> float:
    """The numbers go below the picture or beside it, whichever shows it larger. Gives their end."""
    shape = art.width / art.height
    above = min(room - _NUMBERS - _GAP, FULL / shape)
    beside = min(room, _WIDEST_ART / shape)
    if above > beside and (fills(art, FULL, above) or above > 1.2 * beside):
        height = max(above, _NUMBERS)
        window(canvas, art, Box(EDGE, top, FULL, height), colours)
        _numbers(canvas, dog, Box(EDGE, top + height + _GAP, FULL, _NUMBERS), colours)
        return top + height + _GAP + _NUMBERS
    # A tall picture gives up a little of its height, to take more of the width.
    width = min(max(beside * shape / (KEPT + 0.01), _NARROWEST_ART), _WIDEST_ART)
    height = max(beside, _LEAST_ART)
    window(canvas, art, Box(EDGE, top, width, height), colours)
    column = Box(EDGE + width + _GAP, top, FULL - width - _GAP, height)
    _numbers(canvas, dog, column, colours, stacked=True)
    return top + height


def _numbers(
    canvas: Canvas, dog: DogInfo, box: Box, colours: Colours, *, stacked: bool = False
) -> None:
    numbers = {"SPEED": str(dog.speed), "LENGTH": str(dog.length), "PAY": f"${dog.pay}"}
    step = ((box.height if stacked else box.width) + _GAP) / len(numbers)
    for place, (label, number) in enumerate(numbers.items()):
        x, y, width, height = (
            box._replace(y=box.y + place * step, height=step - _GAP)
            if stacked
            else box._replace(x=box.x + place * step, width=step - _GAP)
        )
        canvas.rect(Box(x, y, width, height), colours.pale, rx=CORNER)
        foot = min(18, height * 0.36)
        above = Box(x + 7, y + 2, width - 14, height - foot - 1)
        canvas.write(number, above, 28, face="bold", fill=colours.strong, align="middle")
        below = Box(x, y + height - foot - 1, width, min(foot - 1, 12))
        canvas.write(label, below, min(8.5, foot * 0.6), face="bold", align="middle", least=5)
