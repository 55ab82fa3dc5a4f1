"""Fitting a save to outside packs that have been edited since: rightly, or not at all."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from barkrules.saves.ids import prefixes, with_ids
from barkrules.saves.index import Index
from barkrules.saves.marks import Fate, Mark, family_of, fates, is_by_place
from barkrules.saves.model import SavedPack
from barkrules.saves.values import Json, misfit

_ALIKE = (Fate.SAME, Fate.RENUMBERED)


class PackChange(NamedTuple):
    """How a pack differs from the one that a game was saved or recorded with."""

    pack: str
    change: Literal["wording", "corrected", "rules", "added", "removed"]
    """`wording` covers the version too, and `corrected` is any change to a bundled pack."""
    old_version: str | None
    new_version: str | None


def pack_changes(index: Index, packs: Iterable[SavedPack]) -> tuple[PackChange, ...]:
    saved, changes = {pack.id: pack for pack in packs}, []
    for pack in index.catalogue.packs.values():
        then = saved.pop(pack.id, None)
        if then is None:
            changes.append(PackChange(pack.id, "added", None, pack.version))
        elif then.digest == pack.digest:
            continue
        elif pack.bundled:
            changes.append(PackChange(pack.id, "corrected", then.version, pack.version))
        elif then.rules == pack.rules_digest:
            changes.append(PackChange(pack.id, "wording", then.version, pack.version))
        else:
            changes.append(PackChange(pack.id, "rules", then.version, pack.version))
    return *changes, *(
        PackChange(id_, "removed", pack.version, None) for id_, pack in saved.items()
    )


def weighty(changes: Iterable[PackChange]) -> list[PackChange]:
    """Those that a host has to accept."""
    return [each for each in changes if each.change not in ("wording", "corrected")]


class Update:
    """Gives the parts of a save with the ids that their rules have now."""

    def __init__(self, index: Index, marks: Json, changes: Iterable[PackChange]) -> None:
        self._index = index
        self._marks = marks
        self._edited = {each.pack for each in weighty(changes)} & index.families.outside
        self._is_idle = not weighty(changes)
        self._fates = cache(self._fates_in)

    def position(self, saved: Json) -> Json:
        if self._is_idle:
            return {**saved, "frames": [_without_past(frame) for frame in saved["frames"]]}
        question = saved["question"]
        rest: Json = {**saved, "frames": [], "disabled": [], "question": None, "used": []}
        # What an edited effect once kept is of no use. One that still holds is refused for itself.
        rest["variables"] = {
            id_: value
            for id_, value in saved["variables"].items()
            if not is_by_place(id_) or self._find(id_)[0] in _ALIKE
        }
        return with_ids(rest, self._surely) | {
            "frames": list(map(self._frame, saved["frames"])),
            "disabled": list(map(self.disabled, saved["disabled"])),
            "question": question and self._question(question),
            "used": [use for each in saved["used"] if (use := self._use(each))],
        }

    def told(self, data: Json) -> Json:
        """What is only told of, as in the log, and needs no more than a name."""
        return data if self._is_idle else with_ids(data, self._for_its_name)

    def disabled(self, rule: str) -> str:
        if self._is_idle or not is_by_place(rule) or "#0" in rule:
            return rule
        fate, key = self._find(rule)
        if fate is Fate.GONE:
            # No rule has such a key, and the game keeps the room that switching one off gave it.
            return f"{family_of(rule)}#0{rule.removeprefix(family_of(rule)).lstrip('#')}"
        return key if fate in _ALIKE else self._lost(rule)

    def _fates_in(self, family: str) -> dict[str, tuple[Fate, str]]:
        old = {family + place: Mark(*mark) for place, mark in self._marks[family].items()}
        return fates(old, self._index.families.marks(family))

    def _find(self, key: str) -> tuple[Fate, str]:
        """The fate of the rule, def, offer or effect that something is part of, and its key now."""
        family = family_of(key)
        if family not in self._marks:
            is_edited = not self._edited.isdisjoint(self._index.families.packs_of(key))
            return Fate.UNSURE if is_edited else Fate.SAME, key
        found = Fate.GONE, key
        for whole in prefixes(key):
            if whole in self._fates(family):
                fate, now = self._fates(family)[whole]
                found = fate, now + key[len(whole) :]
                if fate in _ALIKE:
                    break
        return found

    def _surely(self, key: str) -> str:
        if not is_by_place(key):
            return key
        fate, now = self._find(key)
        is_option = f"option {now}" in self._index.things
        return now if fate in _ALIKE or (fate is Fate.REWRITTEN and is_option) else self._lost(key)

    def _frame(self, frame: Json) -> Json:
        if "block" not in frame:
            return with_ids(frame, self._surely)
        key = frame["block"]
        fate, now = self._find(key)
        is_checked = frame.get("past") and fate is not Fate.UNSURE and fate is not Fate.GONE
        if fate is not Fate.SAME and not is_checked:
            self._lost(key)
        frame = {**frame, "block": now, "values": with_ids(frame["values"], self._surely)}
        return _without_past(frame) if fate is Fate.SAME else frame

    def _question(self, saved: Json) -> Json:
        words = {part: saved[part] for part in ("key", "args")}
        rest = {**saved, "key": "", "args": {}, "parts": {}}
        return with_ids(rest, self._surely) | self.told(words) | {"parts": saved["parts"]}

    def _use(self, saved: Json) -> Json:
        """An effect that cannot be found has ended, or else the save is refused for that."""
        key = saved["option"].removeprefix("take:")
        fate, now = self._find(key) if is_by_place(key) else (Fate.SAME, key)
        return {**saved, "option": f"take:{now}"} if fate in _ALIKE else None

    def _for_its_name(self, key: str) -> str:
        return self._find(key)[1] if is_by_place(key) else key

    def _lost(self, key: str) -> str:
        if family_of(key) in self._marks:
            misfit(f"it still needs {key!r}, which has been deleted or rewritten")
        misfit(
            f"it still needs {key!r}, and does not say what that was before the pack changed. "
            "Restore it with the packs that it was played with, and save it again"
        )


def _without_past(frame: Json) -> Json:
    """A block that is as it was needs no check of what it has done so far."""
    return {part: value for part, value in frame.items() if part != "past"}
