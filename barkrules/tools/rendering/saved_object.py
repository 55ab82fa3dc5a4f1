"""Describes decks and a board in the JSON of Tabletop Simulator's saved objects."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple
from zlib import crc32

from barkrules.knowledge.info import CardInfo

_NOTE = "Drawn by barkrules."
OBJECT_MARK = f'"Note": "{_NOTE}"'.encode()
_IDS_ON_A_SHEET = 100
_BOARD_SCALE, _DECKS_IN_A_ROW = 8, 8
_WHITE = {"r": 1, "g": 1, "b": 1}


class Sheet(NamedTuple):
    """A picture of faces, which lie in reading order."""

    url: str
    columns: int
    rows: int
    cards: Sequence[tuple[CardInfo, int]]
    """Each with its number of copies."""


class Deck(NamedTuple):
    name: str
    back_url: str
    sheets: Sequence[Sheet]
    face_down: bool


def saved_object(name: str, decks: Sequence[Deck], board_url: str, board_shape: float) -> str:
    """`board_shape` is the width of its picture over the height."""
    maker = _Maker(name)
    objects = [maker.deck(deck, place, len(decks)) for place, deck in enumerate(decks)]
    objects.append(maker.board(board_url, board_shape))
    blank = ("GameMode", "Date", "Table", "Sky", "Rules", "XmlUI", "LuaScript", "LuaScriptState")
    save = {"Note": _NOTE, "SaveName": _plain(name), **dict.fromkeys(blank, "")}
    return json.dumps(save | {"TabStates": {}, "ObjectStates": objects}, indent=1) + "\n"


def _plain(text: str) -> str:
    """The game takes `[b]` or `[ff0000]` in a tooltip for markup, unless it is broken up."""
    return re.sub(r"\[(?=\S)", "[\N{ZERO WIDTH SPACE}", text)


class _Maker:
    def __init__(self, name: str) -> None:
        # Numbers that go by the pack keep clear of another pack's on the same table.
        seed = crc32(name.encode(errors="replace"))
        self._sheet_ids, self._guids = count(1 + seed % 9_000), count(seed)

    def _object(self, type_: str, name: str, transform: dict[str, float]) -> dict[str, Any]:
        return {
            "GUID": f"{next(self._guids) % 16**6:06x}",
            "Name": type_,
            "Nickname": _plain(name),
            "Description": "",
            "Transform": transform,
            "ColorDiffuse": _WHITE,
            "Locked": False,
            **dict.fromkeys(("Grid", "Snap", "Autoraise", "Sticky", "Tooltip"), True),
        }

    def deck(self, deck: Deck, place: int, of: int) -> dict[str, Any]:
        row, column = divmod(place, _DECKS_IN_A_ROW)
        x = 3 * (column - (min(of, _DECKS_IN_A_ROW) - 1) / 2)
        transform = _transform(x, -_BOARD_SCALE - 3 - 4 * row, face_down=deck.face_down)
        shared = {"SidewaysCard": False, "HideWhenFaceDown": True}
        pictures, cards = {}, []
        for sheet, sheet_id in zip(deck.sheets, self._sheet_ids, strict=False):
            pictures[str(sheet_id)] = picture = {
                "FaceURL": sheet.url,
                "BackURL": deck.back_url,
                "NumWidth": sheet.columns,
                "NumHeight": sheet.rows,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": 0,
            }
            cards += [
                self._object("Card", card.name, transform)
                | shared
                | {
                    "Description": _plain(card.text),
                    "Hands": True,
                    "CardID": sheet_id * _IDS_ON_A_SHEET + slot,
                    "CustomDeck": {str(sheet_id): picture},
                }
                for slot, (card, copies) in enumerate(sheet.cards)
                for _ in range(copies)
            ]
        if len(cards) == 1:  # The game has no deck of one.
            return cards[0]
        return self._object("DeckCustom", deck.name, transform) | {
            **shared,
            "Hands": False,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": pictures,
            "ContainedObjects": cards,
        }

    def board(self, url: str, shape: float) -> dict[str, Any]:
        # A stretched tile keeps its depth and grows in width, so a long board is scaled down.
        transform = _transform(0, 0, scale=_BOARD_SCALE * min(1, 2 / shape))
        return self._object("Custom_Tile", "Board", transform) | {
            "CustomImage": {
                "ImageURL": url,
                "ImageSecondaryURL": url,
                "WidthScale": 0,
                "CustomTile": {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True},
            }
        }


def _transform(
    x: float, z: float, *, face_down: bool = False, scale: float = 1
) -> dict[str, float]:
    return {
        "posX": x,
        "posY": 1,
        "posZ": z,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 180 if face_down else 0,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    }
