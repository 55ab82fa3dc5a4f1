"""A game as the text of a save or of a record."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from barkrules.driver.history import History
from barkrules.driver.journal import deed_of, follow
from barkrules.errors import SaveError
from barkrules.runtime.faults import is_ours
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.saves.corrections import CORRECTIONS
from barkrules.saves.documents import RECORDS, SAVES, Sort, check_size, signed
from barkrules.saves.ids import ids_in, positions_in
from barkrules.saves.index import Index
from barkrules.saves.logs import write_entry
from barkrules.saves.marks import family_of, is_by_place
from barkrules.saves.snapshots import write_position
from barkrules.saves.stories import StoryText
from barkrules.saves.values import Encoder, Json, canonical, unless_empty
from barkrules.vocabulary import limits


class _LogText:
    """A server saves after every decision, so this is kept, and only new entries are added."""

    def __init__(self) -> None:
        self.encode = Encoder()
        self.by_place: set[str] = set()
        """The families that it names a part of by its place."""
        self._count, self._text = 0, ""

    def catch_up(self, index: Index, log: list[tuple[Any, ...]]) -> str:
        if self._count < len(log):
            entries = [write_entry(self.encode, entry) for entry in log[self._count :]]
            self.by_place |= _by_place(index, entries)
            self._text += "," * bool(self._count) + canonical(entries)[1:-1]
            self._count = len(log)
        return f"[{self._text}]"


def save(index: Index, g: State, history: History, revision: int) -> str:
    try:
        if "log" not in history.memo:
            history.memo["log"] = _LogText()
        position, undo = write_position(index, g), _undo(index, g, history)
        parts = {"position": position, "undo": undo, "revision": revision}
        return _document(SAVES, index, g, history, history.memo["log"], parts)
    except Exception as error:
        if not is_ours(error):
            raise
        raise SaveError(f"the game cannot be saved: {type(error).__name__}: {error}") from None


def record(index: Index, g: State, history: History) -> str:
    return _document(RECORDS, index, g, history, _LogText(), {})


def _document(
    sort: Sort, index: Index, g: State, history: History, log: _LogText, parts: dict[str, Json]
) -> str:
    if "story" not in history.memo:
        history.memo["story"] = StoryText(index, g, history)
    story: StoryText = history.memo["story"]
    texts = {"story": story.catch_up(g, history)}
    if sort is RECORDS:
        texts["log"] = log.catch_up(index, g.log[: story.start.get("entries", 0)])
    else:
        texts["log"] = log.catch_up(index, g.log)
        texts["story"] = "null" if story.is_empty else texts["story"]
    parts |= unless_empty(table=list(log.encode.table))
    families = log.by_place | _by_place(index, [parts, story.start, story.words])
    for position in positions_in({**parts, "story": {"start": story.start}}):
        families |= {family_of(frame["block"]) for frame in position["frames"] if "block" in frame}
    parts |= {"format": sort.format, "game": sort.game, "edition": len(CORRECTIONS)}
    parts |= {"packs": _packs(index), **unless_empty(marks=_marks(index, families))}
    text = signed(texts | {key: canonical(part) for key, part in parts.items()})
    check_size(sort, text)
    return text


def _packs(index: Index) -> Json:
    return [
        {"id": pack.id, "version": pack.version, "digest": pack.digest}
        | ({} if pack.bundled else {"rules": pack.rules_digest})
        for pack in index.catalogue.packs.values()
    ]


def _by_place(index: Index, data: Json) -> set[str]:
    ids = set(ids_in(data)) if index.families.outside else ()
    return {family_of(id_) for id_ in ids if is_by_place(id_)}


def _marks(index: Index, families: Iterable[str]) -> Json:
    return {
        family: {key[len(family) :]: mark for key, mark in index.families.marks(family).items()}
        for family in families
        if index.families.is_outside(family)
    }


def replay_cost(g: State) -> int:
    """The work of the last decision. A save keeps an undo only while its replay is one call's."""
    return 100 + limits.WORK - g.work


def _undo(index: Index, now: State, history: History) -> Json:
    floor = history.floor(now)
    if floor == now.decisions:
        return None
    history.forget_before(floor)
    g = history.state_at(floor)
    undo: Json = {"position": write_position(index, g), "entries": len(g.log), "played": []}
    work = 0
    for entry in history.played(floor, now.decisions):
        option = deed_of(entry)
        assert isinstance(option, Option), "no undo reaches past a rule's switching off"
        undo["played"].append(option.id)
        follow(g, entry)
        work += replay_cost(g)
        if work > limits.WORK:
            return None
    return undo
