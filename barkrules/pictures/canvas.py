"""Draws shapes and text as SVG. A picture has no ids, styles or scripts, so pages can share it."""

from __future__ import annotations

from base64 import b64encode
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from barkrules.arguments import safe
from barkrules.packs.art import Art
from barkrules.pictures.lettering import LEADING, Face, balanced, ems, fit, is_right_to_left

INK, MUTED, LINE, PAPER, WHITE = "#22272b", "#596168", "#cfcac0", "#f7f4ed", "#ffffff"
_SANS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_MONO = "Menlo, 'Liberation Mono', 'Courier New', monospace"
_BASELINE = 0.97
SVG_MARK = b' text-rendering="geometricPrecision" role="img"><title'
"""What tells a document of `Canvas.svg` from other people's drawings."""


class Colours(NamedTuple):
    strong: str
    pale: str


SIDES = {
    "west": Colours("#2d5f8b", "#dbe8f3"),
    "east": Colours("#a4502a", "#f8e4d3"),
    "park": Colours("#37703f", "#d8ebcf"),
    None: Colours("#565c66", "#e7e6e3"),
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def _attributes(named: dict[str, str | float]) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 3):g}"
        for name, value in named.items()
    }


class Canvas:
    """A drawing, which can be placed on another or written out."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.shortened = False
        """Whether some text was too long for its place."""
        self._group = Element("g")

    def add(self, tag: str, **attributes: str | float) -> Element:
        return SubElement(self._group, tag, _attributes(attributes))

    def rect(self, box: Box, fill: str, **attributes: str | float) -> None:
        self.add("rect", **box._asdict(), fill=fill, **attributes)

    def circle(self, x: float, y: float, r: float, fill: str, **attributes: str | float) -> None:
        self.add("circle", cx=x, cy=y, r=r, fill=fill, **attributes)

    def stroke(self, path: str, colour: str, width: float, **attributes: str | float) -> None:
        self.add("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes)

    def place(self, other: Canvas, x: float, y: float, scale: float = 1) -> None:
        self.group(other, transform=f"translate({x:g} {y:g}) scale({scale:g})")

    def group(self, other: Canvas, **attributes: str | float) -> None:
        self.add("g", **attributes).append(other._group)

    def image(self, art: Art, box: Box) -> None:
        """A picture keeps its shape: it is trimmed to fill the box."""
        self.add(
            "image",
            **box._asdict(),
            preserveAspectRatio="xMidYMid slice",
            href=f"data:{art.media_type};base64,{b64encode(art.data).decode()}",
        )

    def characters(self) -> set[str]:
        """All that are written on it."""
        return {character for text in self._group.itertext() for character in text}

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        *,
        face: Face = "regular",
        fill: str = INK,
        align: Literal["start", "middle", "end"] = "start",
        centred: bool = True,
        least: float = 6.5,
    ) -> float:
        """Wrap and shrink a text into a box, `centred` in its height. Gives the height used."""
        if not text.strip():
            return 0
        block = fit(text, box.width, box.height, size, min(size, least), face)
        if align == "middle":
            block = balanced(text, block, box.width, face)
        self.shortened |= block.shortened
        group = self.add("g", font_size=block.size, fill=fill)
        if face != "regular":
            group.set(*(("font-weight", "bold") if face == "bold" else ("font-family", _MONO)))
        share = {"start": 0, "middle": 0.5, "end": 1}[align]
        if is_backwards := is_right_to_left(text):
            # Not every viewer swaps start and end for such text, so each line hangs by its middle.
            group.set("direction", "rtl")
            align, share = "middle", 1 - share
        if align != "start":
            group.set("text-anchor", align)
        top = box.y + ((box.height - block.height) / 2 if centred else 0)
        for number, line in enumerate(block.lines):
            width = min(ems(line, face) * block.size, box.width)
            place: dict[str, str | float] = {
                "x": box.x + share * box.width + is_backwards * (0.5 - share) * width,
                "y": top + block.size * (number * LEADING + _BASELINE),
            }
            # The reader's font may be wider than we reckon, so a line at risk is held to its width.
            if width > 0.8 * box.width or not line.isascii():
                place |= {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}
            SubElement(group, "text", _attributes(place)).text = line
        return block.height

    def badge(self, text: str, x: float, y: float, r: float, fill: str, ink: str = WHITE) -> None:
        """A disc with a letter or two."""
        self.circle(x, y, r, fill)
        box = Box(x - 0.8 * r, y - 0.75 * r, 1.6 * r, 1.5 * r)
        self.write(text, box, 1.15 * r, face="bold", fill=ink, align="middle", least=r / 2)

    def svg(self, title: str, millimetres: float | None = None) -> str:
        """The drawing as a document. `millimetres` is the true size of one unit."""
        scale, unit = (millimetres, "mm") if millimetres else (1, "")
        root = Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "width": f"{self.width * scale:g}{unit}",
                "height": f"{self.height * scale:g}{unit}",
                "viewBox": f"0 0 {self.width:g} {self.height:g}",
                "font-family": _SANS,
                "text-rendering": "geometricPrecision",
                "role": "img",
            },
        )
        SubElement(root, "title").text = safe(title)
        root.append(self._group)
        return tostring(root, encoding="unicode") + "\n"
