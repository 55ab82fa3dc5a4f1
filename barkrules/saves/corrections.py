"""How saves follow corrections to the bundled cards, which must never stop one from opening.

Each release that moves a bundled rule or pause adds a `Correction` to the end of
cards/corrections.json. A save's `edition` says how many of them it has had; format 1 has had none.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping
from itertools import compress
from typing import NamedTuple

from barkrules.resources import data_folder
from barkrules.saves.ids import holders_in, ids_in, positions_in, prefixes, with_ids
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
    """Its parts apply in this order, so all but the new names use the old ids."""

    removed: Collection[str] = ()
    """Cards, effects, menu options and variables that are gone, with their parts.

    Such effects end, such triggers no longer wait, and the log's entries about them are left out.
    """
    pauses: Mapping[str, Moved | None] = {}
    """By block, a space and statement. With None, the rest of that block is skipped."""
    renamed: Mapping[str, str] = {}
    """The new id of a card, rule, def, effect, menu option or variable. Its parts go with it.

    A rule that is deleted becomes its card's `#0`, which no rule is. One that keeps its place and
    changes its hook is listed as itself.
    """
    copied: Mapping[str, str] = {}
    """For a new variable, the one whose value it starts with. These are the new ids."""

    def removes(self, data: Json) -> bool:
        """Whether some part of a save names anything that is gone."""
        return any(each in self.removed for id_ in ids_in(data) for each in prefixes(id_))

    def rename(self, id_: str) -> str:
        whole = next((each for each in prefixes(id_)[::-1] if each in self.renamed), None)
        return id_ if whole is None else self.renamed[whole] + id_[len(whole) :]


def _read(entry: Json) -> Correction:
    pauses = {old: new and Moved(**new) for old, new in entry.get("pauses", {}).items()}
    return Correction(**entry | {"pauses": pauses})


_LISTED = json.loads((data_folder("cards") / "corrections.json").read_bytes())
CORRECTIONS = [_read(entry) for entry in _LISTED]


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
    if correction.removed:
        _forget(correction, document)
    waiting = [frames_after(correction, each["frames"]) for each in positions_in(document)]
    if correction.renamed:
        document = with_ids(document, correction.rename)
    for position, frames in zip(positions_in(document), waiting, strict=True):
        position["frames"] = frames
        variables = position["variables"]
        variables |= {
            new: variables[old] for new, old in correction.copied.items() if old in variables
        }
    return document


def _forget(correction: Correction, document: Json) -> None:
    spelt = {f"@{number}": name for number, name in enumerate(document.get("table", ()))}

    def is_gone(parts: Json) -> bool:
        return correction.removes([spelt.get(p, p) if type(p) is str else p for p in parts])

    log = document["log"]
    stays = [not is_gone(entry[3:]) for entry in log]
    for holder in holders_in(document):
        if "entries" in holder:
            holder["entries"] = sum(stays[: holder["entries"]])
        position = holder["position"]
        for walker in position["walkers"]:
            walker["effects"] = [each for each in walker["effects"] if not correction.removes(each)]
        for waiting in _waiting_triggers(position["frames"]):
            waiting[:] = [each for each in waiting if not correction.removes(each)]
    document["log"] = [
        [*entry[:2], None if is_gone(entry[2:3]) else entry[2], *entry[3:]]
        for entry in compress(log, stays)
    ]


def frames_after(correction: Correction, frames: Json) -> Json:
    after = []
    for old, frame in zip(frames, with_ids(frames, correction.rename), strict=True):
        pause = f"{old.get('block')} {old.get('statement')}"
        if pause not in correction.pauses:
            after.append(frame)
        elif moved := correction.pauses[pause]:
            values = {moved.renamed.get(name, name): each for name, each in frame["values"].items()}
            place = {"block": moved.block, "statement": moved.statement, "shape": None}
            after.append({**frame, **place, "values": {**values, **moved.added}})
    for waiting in _waiting_triggers(after):
        waiting[:] = [each for each in waiting if "#0" not in each[0]]
    return after


def _waiting_triggers(frames: Json) -> list[Json]:
    values = (value for frame in frames if "step" in frame for value in frame["values"])
    return [value["triggers"] for value in values if type(value) is dict and "triggers" in value]
