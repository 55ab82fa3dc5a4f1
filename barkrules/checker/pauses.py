"""What a paused block still needs, told from its checked text rather than from generated code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from hashlib import sha256
from typing import NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    Choose,
    For,
    If,
    Local,
    Routine,
    Run,
    Step,
    Steps,
    bluff_of,
    can_pause,
    pauses_in,
    steps_in,
)
from barkrules.vocabulary.types import CARD, INT, WALKER, Type


class Kept(NamedTuple):
    """A local that the rest of a block may read."""

    name: str
    place: int
    """Its index among a frame's locals."""
    type: Type


class Pause(NamedTuple):
    kept: tuple[Kept, ...]
    asks: Type | None
    """What is being chosen, if the statement is a choice."""


def _holds_pause(step: Step) -> bool:
    return any(map(can_pause, steps_in((step,))))


def _bound_by(step: Step) -> tuple[Local, ...]:
    if isinstance(step, If):
        return ()
    if isinstance(step, Run):
        return (step.into,) if step.into else ()
    if not isinstance(step, For):
        return (step.local,)
    if not _holds_pause(step):
        return ()
    name, slot, item = step.local.name, step.local.slot, step.local.type
    items = Local(f"items for {name}", item._replace(shape="list"), f"{slot}_items")
    return step.local, items, Local(f"items done for {name}", INT, f"{slot}_done")


def _slots_read(steps: Steps) -> set[str]:
    terms = [step.term for step in steps_in(steps)]
    terms += [term for step in steps_in(steps) if isinstance(step, Choose) for term in step.terms()]
    return {node.data.slot for term in terms for node in term.walk() if node.op == "local"}


def _given(routine: Routine) -> list[Local]:
    """The locals that a block has from its start."""
    named = (term.data for term in routine.terms() if term.op == "local")
    this = next((local for local in named if local.slot == "this"), Local("this", CARD, "this"))
    other = [Local("other", WALKER, "other")] if routine.shared else []
    may_lack = routine.tells_cause and not routine.uses("w")
    walker = WALKER._replace(shape="optional") if may_lack else WALKER
    return [Local("walker", walker, "w"), this, *other, *routine.parameters]


def frame_locals(routine: Routine) -> list[Local]:
    """Every local of a block, in the order in which its frames hold them."""
    bound = (local for step in steps_in(routine.body) for local in _bound_by(step))
    return list({local.slot: local for local in (*_given(routine), *bound)}.values())


def pause_at(routine: Routine, statement: int) -> Pause:
    """The statements that can pause are numbered from 1, in the order of the text."""
    pausing = pauses_in(routine.body)
    target = pausing[statement - 1]
    in_scope = {local.slot for local in _given(routine)}
    needed = {"this", "w"} if routine.tells_cause else {"this"}
    steps = routine.body
    while steps:
        at = next(at for at, step in enumerate(steps) if _leads_to((step,), target))
        in_scope.update(_declared(steps[:at]))
        needed |= _slots_read(steps[at + 1 :])
        step, steps = steps[at], ()
        if isinstance(step, If):
            steps = step.then if _leads_to(step.then, target) else step.otherwise
        elif isinstance(step, For):
            item, *progress = (local.slot for local in _bound_by(step))
            # The next time round reads again whatever was declared outside the loop.
            needed.update(progress, _slots_read(step.body) & in_scope)
            in_scope.update(progress, (item,))
            steps = step.body
    kept = _named(enumerate(frame_locals(routine)), in_scope, needed)
    return Pause(tuple(kept), target.local.type if isinstance(target, Choose) else None)


def _leads_to(steps: Steps, target: Step) -> bool:
    return any(step is target for step in steps_in(steps))


def _declared(steps: Steps) -> Iterator[str]:
    return (local.slot for step in steps if not isinstance(step, For) for local in _bound_by(step))


def _named(
    places: Iterable[tuple[int, Local]], in_scope: set[str], needed: set[str]
) -> Iterator[Kept]:
    uses: Counter[str] = Counter()
    for place, local in places:
        if local.slot in in_scope:
            uses[local.name] += 1
            if local.slot in needed:
                count = uses[local.name]
                yield Kept(f"{local.name} {count}" if count > 1 else local.name, place, local.type)


def outline(steps: Steps) -> str:
    """Where a block can pause. While this is the same, a statement's number means the same."""
    parts = []
    for step in filter(_holds_pause, steps):
        if isinstance(step, If) and bluff_of(step):
            parts.append(outline(step.then))
        elif isinstance(step, If):
            parts.append(f"if({outline(step.then)}|{outline(step.otherwise)})")
        elif isinstance(step, For):
            parts.append(f"for({outline(step.body)})")
        elif isinstance(step, Choose):
            parts.append("choose")
        else:
            is_named = step.term.op in ("call", "fire")
            parts.append(step.term.data.id if is_named else "verb")
    return " ".join(parts)


class Pauses:
    """The pauses of a catalogue's blocks, by key. Racing threads only ever store equal entries."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.at = cache(self._at)
        self.shape = cache(self._shape)

    @cached_property
    def routines(self) -> dict[str, Routine]:
        return {each.key: each for each in self._catalogue.routines() if each.form == "block"}

    def _at(self, key: str, statement: int) -> Pause:
        return pause_at(self.routines[key], statement)

    def _shape(self, key: str) -> str:
        return sha256(outline(self.routines[key].body).encode()).hexdigest()[:16]
