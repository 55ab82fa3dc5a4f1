"""Turns drawings into PNG, with resvg and Pillow."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable
from itertools import islice

from barkrules.errors import BarkError
from barkrules.extras import needs_extra
from barkrules.packs.art import Art
from barkrules.pictures.canvas import WHITE, Box, Canvas
from barkrules.pictures.lettering import ems

with needs_extra("images"):
    from PIL import Image, ImageOps
    from PIL.PngImagePlugin import PngInfo
    from resvg_py import svg_to_bytes

PNG_MARK = b"tEXtSoftware\0barkrules"
# For a computer that has none of the fonts that the drawings ask for.
_SANS, _MONO = "DejaVu Sans", "DejaVu Sans Mono"
_IN_NO_FONT = "\U0010fffd"
_RIGHT_TO_LEFT = re.compile('<g [^<>]* direction="rtl".*?</g>')
_CELL, _CELLS = 24, 1_000


def png(canvas: Canvas, scale: float, background: str = WHITE) -> bytes:
    """`scale` is in pixels to the unit."""
    info, file = PngInfo(), io.BytesIO()
    info.add_text("Software", "barkrules")
    _pixels(canvas, scale, background).save(file, "PNG", pnginfo=info, compress_level=3)
    return file.getvalue()


def _pixels(canvas: Canvas, scale: float, background: str) -> Image.Image:
    scaled = Canvas(max(1, round(canvas.width * scale)), max(1, round(canvas.height * scale)))
    scaled.place(canvas, 0, 0, scale)
    svg = _RIGHT_TO_LEFT.sub(_embedded, scaled.svg(""))
    data = svg_to_bytes(svg, background=background, sans_serif_family=_SANS, monospace_family=_MONO)
    return Image.open(io.BytesIO(data)).convert("RGB")


def _embedded(group: re.Match[str]) -> str:
    """resvg ignores `direction`, which would put a full stop at the wrong end of its line."""
    return re.sub("<text [^>]*>", "\\g<0>\N{RIGHT-TO-LEFT EMBEDDING}", group[0])


def shrunk(art: Art, longest: int) -> Art:
    """A picture as plain, upright PNG, and no larger than it is drawn."""
    file = io.BytesIO()
    try:
        image: Image.Image = Image.open(io.BytesIO(art.data), formats=("PNG", "JPEG", "WEBP"))
        image.draft("RGB", (longest, longest))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey, and not scale them.
            image = image.point(lambda level: level / 257)
        image = image.convert("RGBA")
        image.thumbnail((longest, longest))
        image.save(file, "PNG", compress_level=0)
    except Exception as error:  # Pillow has no one error for a damaged file.
        raise BarkError(f"the picture {art.path} is damaged; save it again") from error
    return Art(art.path, "image/png", *image.size, file.getvalue())


def without_a_font(characters: Iterable[str]) -> str:
    """The characters that come out as the box that stands for any unknown one.

    Raises:
        BarkError: There is no font at all, so that no words would be drawn.
    """
    unknown, letter = _glyphs([_IN_NO_FONT, "A"])
    if len(set(letter)) == 1:
        advice = "install Liberation Sans or DejaVu Sans, as with `apt install fonts-liberation`"
        raise BarkError(f"this computer has no font to write the cards in; {advice}")
    asked = iter(sorted(each for each in characters if _shows(each)))
    missing = ""
    while some := list(islice(asked, _CELLS)):
        pairs = zip(some, _glyphs(some), strict=True)
        missing += "".join(character for character, glyph in pairs if glyph == unknown)
    return missing


def _shows(character: str) -> bool:
    is_ink = not character.isspace() and ems(character, "regular") > 0
    return is_ink and not character.isascii() and not "\ufe00" <= character <= "\ufe0f"


def _glyphs(characters: list[str]) -> list[bytes]:
    canvas = Canvas(_CELL, _CELL * len(characters))
    boxes = [Box(0, _CELL * row, _CELL, _CELL) for row in range(len(characters))]
    for character, box in zip(characters, boxes, strict=True):
        canvas.add("text", x=6, y=box.y + 16, font_size=10).text = character
    image = _pixels(canvas, 1, WHITE)
    return [image.crop((0, box.y, _CELL, box.y + _CELL)).tobytes() for box in boxes]
