"""How saves follow corrections to the bundled cards, which must never stop one from opening.

Each release that moves a bundled rule or pause adds a `Correction` to the end of `CORRECTIONS`. A
save's `edition` says how many of them it has had; format 1 has had none.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from barkrules.saves.ids import positions_in, prefixes, with_ids
from barkrules.saves.values import Json


class Moved(NamedTuple):
    """Where a pause is now. Statements that can pause count from 1, in the order of the text."""

    block: str
    statement: int
    renamed: Mapping[str, str] = {}
    """The new names of locals, by their old ones."""
    added: Mapping[str, Json] = {}
    """The values of new locals, as a save writes them."""


class Correction(NamedTuple):
    """Its parts apply in this order, so `edit` and the keys of `pauses` use the old ids."""

    edit: Callable[[Json], None] | None = None
    """Changes a saved position in place, where the two tables cannot."""
    pauses: Mapping[tuple[str, int], Moved | None] = {}
    """By block and statement. With None, the rest of that block is skipped."""
    renamed: Mapping[str, str] = {}
    """The new id of a card, rule, def, effect, menu option or variable. Its parts go with it.

    A rule that is deleted becomes its card's `#0`, which no rule is. One that keeps its place and
    changes its hook is listed as itself.
    """

    def rename(self, id_: str) -> str:
        whole = next((each for each in prefixes(id_)[::-1] if each in self.renamed), None)
        return id_ if whole is None else self.renamed[whole] + id_[len(whole) :]


CORRECTIONS = [
    # Since format 1.
    Correction(pauses={}, renamed={}),
]


def corrected(document: Json, is_outside: Callable[[str], bool]) -> Json:
    """A save or record as the present edition would have written it. It may be changed in place."""
    for correction in CORRECTIONS[document.get("edition", 0) :]:
        document = _once(correction, document)
        for position in positions_in(document):
            for frame in position["frames"]:
                # The tables answer for a bundled block, whatever its shape has become.
                if "block" in frame and not is_outside(frame["block"]):
                    frame["shape"] = None
    return document


def _once(correction: Correction, document: Json) -> Json:
    if correction.edit:
        for position in positions_in(document):
            correction.edit(position)
    waiting = [frames_after(correction, each["frames"]) for each in positions_in(document)]
    if correction.renamed:
        document = with_ids(document, correction.rename)
    for position, frames in zip(positions_in(document), waiting, strict=True):
        position["frames"] = frames
    return document


def frames_after(correction: Correction, frames: Json) -> Json:
    after = []
    for old, frame in zip(frames, with_ids(frames, correction.rename), strict=True):
        pause = old.get("block"), old.get("statement")
        if pause not in correction.pauses:
            after.append(_without_deleted_triggers(frame))
        elif moved := correction.pauses[pause]:
            values = {moved.renamed.get(name, name): each for name, each in frame["values"].items()}
            place = {"block": moved.block, "statement": moved.statement}
            after.append({**frame, **place, "values": {**values, **moved.added}})
    return after


def _without_deleted_triggers(frame: Json) -> Json:
    for value in frame["values"] if "step" in frame else ():
        if type(value) is dict and "triggers" in value:
            value["triggers"] = [each for each in value["triggers"] if "#0" not in each[0]]
    return frame
