"""From JSON text to a game, or to a `SaveError` that says what is wrong with it."""

from __future__ import annotations

import json

from pydantic import ValidationError

from barkrules.driver.history import History
from barkrules.errors import SaveError
from barkrules.rulebook.day import decide
from barkrules.runtime.faults import fault_from
from barkrules.runtime.state import State, new_state
from barkrules.saves import FORMAT, GAME
from barkrules.saves.index import Index
from barkrules.saves.logs import read_entry
from barkrules.saves.model import Save, SavedPack, SavedUndo
from barkrules.saves.positions import decoder_for, read_position
from barkrules.saves.values import Json, canonical, misfit, too_large
from barkrules.saves.writing import checksum, replay_cost, write_position
from barkrules.vocabulary import limits

_FOREIGN = "this is not a barkrules save"
_MOST_ERRORS = 1_000
"""Listing a great many would take far more memory than the save itself."""


def restore(index: Index, text: str | bytes, accept_changes: bool) -> tuple[State, History, int]:
    try:
        save = _checked(_parsed(text))
    except RecursionError:
        raise SaveError("the save is damaged: it is nested too deeply") from None
    if not accept_changes:
        _compare_packs(index, save.packs)
    try:
        decode = decoder_for(index, save.position)
        g = read_position(index, save.position, [read_entry(decode, each) for each in save.log])
    except SaveError:
        raise
    except Exception as error:
        misfit(str(fault_from(new_state(index.box, 1, b""), error)))
    history = _replayed(index, g, save.undo) if save.undo else None
    if history:
        g.sealed = history.checkpoints[0].decisions
    return g, history or History.starting_at(g), save.revision - g.decisions


def _parsed(text: str | bytes) -> Json:
    if not isinstance(text, (str, bytes, bytearray)):
        raise SaveError(f"a save is text or bytes, not {type(text).__name__}")
    if len(text) > limits.SAVE_BYTES:
        too_large()
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise SaveError(_why_not_json(error)) from None
    except UnicodeError:
        raise SaveError(f"{_FOREIGN}, or it is damaged: it is not UTF-8 text") from None
    except ValueError:
        raise SaveError("the save is damaged: a number in it is far too long") from None


def _why_not_json(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "the save is empty"
    if not text.startswith("{"):
        return f"{_FOREIGN}: it is not a JSON object"
    runs_out = error.msg.startswith("Unterminated") or "}" not in error.doc[error.pos :]
    if runs_out and error.msg != "Extra data":
        return f"the save is cut off after {len(error.doc):,} characters"
    return f"the save is damaged at line {error.lineno}, column {error.colno}"


def _checked(document: Json) -> Save:
    if not isinstance(document, dict) or document.get("game") != GAME:
        raise SaveError(_FOREIGN)
    number = document.get("format")
    if type(number) is int and number > FORMAT:
        raise SaveError(
            f"the save has format {number!r:.20}, from a newer barkrules; this one reads {FORMAT}"
        )
    body = {key: value for key, value in document.items() if key != "checksum"}
    if document.get("checksum") != checksum(canonical(body)):
        raise SaveError("the save is damaged: it does not match its checksum")
    try:
        return Save.model_validate(document)
    except ValidationError as error:
        if error.error_count() > _MOST_ERRORS:
            raise SaveError("the save is damaged in many places") from None
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        raise SaveError(f"the save is damaged at {place!r:.200}: {first['msg']}") from None


def _compare_packs(index: Index, packs: list[SavedPack]) -> None:
    saved = {pack.id: pack for pack in packs}
    problems = []
    for pack in index.catalogue.packs.values():
        then = saved.pop(pack.id, None)
        if then is None:
            problems.append(f"it was played without the pack {pack.id!r}")
        elif then.digest != pack.digest and not pack.bundled:
            versions = f"version {then.version!r:.70} then, {pack.version!r} now"
            problems.append(f"the pack {pack.id!r} has changed ({versions})")
    problems += (f"the pack {id_!r:.70} is missing" for id_ in list(saved)[:20])
    if problems:
        advice = "Load the same packs, or pass accept_changes=True."
        raise SaveError(f"the save belongs to other packs: {'; '.join(problems)}. {advice}")


def _replayed(index: Index, now: State, undo: SavedUndo) -> History | None:
    """The way to a position since the last roll or reveal, if today's cards still lead there."""
    try:
        g = read_position(index, undo.position, now.log[: undo.entries])
        history = History.starting_at(g)
        start, work = g.decisions, 0
        for id_ in undo.played:
            history.journal.append({option.id: option for option in g.options}[id_])
            decide(g, history.journal[-1])
            work += replay_cost(g)
            if work > limits.WORK:
                return None
        is_same = write_position(index, g) == write_position(index, now)
    except Exception:
        return None
    return history if is_same and g.sealed == start and len(g.log) == len(now.log) else None
