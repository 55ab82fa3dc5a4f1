"""Tells a picture's format and size from its first bytes, without decoding it."""

from __future__ import annotations

import struct
from contextlib import suppress
from typing import NamedTuple

_JPEG_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_EXIF_ORIENTATION = 0x0112
_ON_ITS_SIDE = range(5, 9)


class Measures(NamedTuple):
    media_type: str
    width: int
    height: int


def measure(data: bytes) -> Measures | None:
    """None for a file that is no PNG, JPEG or WebP, or that is cut off."""
    with suppress(struct.error, IndexError):
        if data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR":
            return _png(data)
        if data.startswith(b"\xff\xd8"):
            return _jpeg(data)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp(data) if struct.unpack_from("<I", data, 4)[0] + 8 <= len(data) else None
    return None


def _png(data: bytes) -> Measures | None:
    width, height = struct.unpack_from(">II", data, 16)
    exif = data.find(b"eXIf", 0, data.find(b"IDAT"))
    size = (height, width) if exif > 0 and _is_turned(data[exif + 4 :]) else (width, height)
    return Measures("image/png", *size) if data.rfind(b"\0\0\0\0IEND") > 0 else None


def _jpeg(data: bytes) -> Measures | None:
    at, is_turned = 2, False
    while data[at] == 0xFF:
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            size = (height, width) if is_turned else (width, height)
            return Measures("image/jpeg", *size) if data.rfind(b"\xff\xd9") > at else None
        if marker == 0xE1 and data.startswith(b"Exif\0\0", at + 4):
            is_turned = _is_turned(data[at + 10 : at + 2 + length])
        # A marker may be padded with more bytes of 0xFF.
        at += 1 if marker == 0xFF else 2 + length
    return None


def _is_turned(exif: bytes) -> bool:
    """A camera that is held upright stores its picture on its side, with a note that says so."""
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        for number in range(struct.unpack_from(f"{order}H", exif, start)[0]):
            tag, value = struct.unpack_from(f"{order}H6xH", exif, start + 2 + 12 * number)
            if tag == _EXIF_ORIENTATION:
                return value in _ON_ITS_SIDE
    return False


def _webp(data: bytes) -> Measures | None:
    match data[12:16]:
        case b"VP8 ":
            width, height = (each & 0x3FFF for each in struct.unpack_from("<HH", data, 26))
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            width, height = 1 + (bits & 0x3FFF), 1 + (bits >> 14 & 0x3FFF)
        case b"VP8X":
            sides = struct.unpack_from("3s3s", data, 24)
            width, height = (1 + int.from_bytes(side, "little") for side in sides)
        case _:
            return None
    return Measures("image/webp", width, height)
