"""Python functions for checked routines.

A block that can pause is cut into sections, each under `if at == N`. The statements that can
pause are numbered from 1, in the order of the text, and a frame resumes just after one of them.
"""

from __future__ import annotations

from barkrules.compiler.program import Line, Program
from barkrules.compiler.runtime import NEVER_PAUSE
from barkrules.compiler.terms import Terms, spend, weight
from barkrules.diagnostics import Span
from barkrules.engine.options import Text
from barkrules.engine.rules import Block
from barkrules.language.checked import Choose, For, If, Routine, Run, Set, Step, Steps, steps_in

_SIGNATURES = {
    "fold": "g, w, this, value, args",
    "block": "g, w, this, args, at=0, saved=()",
    "formula": "g, w, this",
    "score": "g, w, this",
    "start": "g, w, args, this=None",
}
_OTHERWISE = {"fold": "value", "block": "False"}
_FREE_WEIGHT = 4
"""A rule this light is paid for by whoever runs its hook."""


def write_waiting(program: Program) -> None:
    """Write and define every routine that has been named so far."""
    while program.waiting:
        routine = program.waiting.pop()
        program.write(_Writer(program, routine).lines(), routine.rule)
    program.run()
    while program.unbound:
        block, name = program.unbound.pop()
        block.run = program.namespace[name]


def can_pause(step: Step) -> bool:
    if not isinstance(step, Run):
        return isinstance(step, Choose)
    if step.term.op == "code":
        return step.term.data.template.partition("(")[0] not in NEVER_PAUSE
    return step.term.op != "assign"


def _pauses(steps: Steps) -> bool:
    return any(map(can_pause, steps_in(steps)))


def _weight(steps: Steps) -> int:
    return weight(term for step in steps_in(steps) for term in step.term.walk())


class _Writer:
    def __init__(self, program: Program, routine: Routine) -> None:
        self.program = program
        self.routine = routine
        self.terms = Terms(program, routine.rule)
        self.body: list[Line] = []
        self.pauses = 0
        self.labels = 0
        self.slots = {local.slot: local.name for local in routine.parameters}

    def lines(self) -> list[Line]:
        routine, span = self.routine, self.routine.span
        slots = "".join(f"{local.slot}, " for local in routine.parameters)
        signature = _SIGNATURES[routine.form] + (f", {slots}" if routine.form == "formula" else "")
        entry: list[str] = []
        if routine.shared:
            entry += ["other = w", "this, seat = this", "w = g.walkers[seat]"]
        if slots and routine.form != "formula":
            entry.append(f"{slots}= args")
        if routine.condition:
            test = self.terms.code(routine.condition, span)
            entry.append(f"if not {test}: return {_OTHERWISE.get(routine.form)}")
        lines: list[Line] = [(0, f"def {self.program.function(routine)}({signature}):", span)]
        work = weight(routine.terms())
        if work > _FREE_WEIGHT or (routine.rule is None and routine.form != "start"):
            lines += spend(work, 1, span)
        if routine.value:
            entry.append(f"return {self.terms.code(routine.value, span)}")
        elif _pauses(routine.body):
            return lines + self._pausing(entry)
        else:
            self._plain(routine.body, 1)
            entry += self._sealing()
        return [*lines, *((1, line, span) for line in entry), *self.body, (1, "return False", span)]

    def _sealing(self) -> list[str]:
        """What a block does with a secret variable may give it away, which no undo takes back."""
        is_revealing = any(
            term.op == "variable" and term.data.secret and term.data.form == "var"
            for term in self.routine.terms()
        )
        return ["g.sealed = g.decisions"] if is_revealing else []

    def _pausing(self, entry: list[str]) -> list[Line]:
        routine, span, program = self.routine, self.routine.span, self.program
        self._section(0, span)
        self._sections(routine.body)
        fixed = {"w": "walker", "this": "this"} | ({"other": "other"} if routine.shared else {})
        slots = fixed | self.slots
        block = Block(routine.key, routine.rule, span, tuple(slots.values()), self.pauses)
        program.blocks[routine.key] = block
        program.unbound.append((block, program.function(routine)))
        unset = list(self.slots)[len(routine.parameters) :]
        blank = ["".join(f"{slot} = " for slot in unset) + "None"] if unset else []
        return [
            (1, "if at:", span),
            (2, f"{', '.join(slots)} = saved", span),
            (1, "else:", span),
            *((2, line, span) for line in (*entry, *blank, "pass")),
            *((1, line, span) for line in self._sealing()),
            (1, "while True:", span),
            *self.body,
            (2, "return False", span),
            (1, f"g.frames.append(({program.constant(block)}, (at, {', '.join(slots)})))", span),
            (1, "return True", span),
        ]

    def _plain(self, steps: Steps, indent: int) -> None:
        """Statements that cannot pause, as Python would write them."""
        for step in steps:
            span, term = step.span, self.terms.code(step.term, step.span)
            if isinstance(step, Set):
                self.slots[step.local.slot] = step.local.name
                self.body.append((indent, f"{step.local.slot} = {term}", span))
            elif isinstance(step, Run):
                self.body.append((indent, term, span))
            elif isinstance(step, If):
                for opening, branch in ((f"if {term}:", step.then), ("else:", step.otherwise)):
                    self.body += [(indent, opening, span), (indent + 1, "pass", span)]
                    self._plain(branch, indent + 1)
            else:
                assert isinstance(step, For)
                self.body.append((indent, f"items = {term}", span))
                self.body += spend(f"len(items) * {_weight(step.body)}", indent, span)
                self.body.append((indent, f"for {step.local.slot} in items:", span))
                self.body.append((indent + 1, "pass", span))
                self._plain(step.body, indent + 1)

    def _label(self) -> int:
        self.labels -= 1
        return self.labels

    def _section(self, label: int, span: Span) -> None:
        self.body.append((2, f"if at == {label}:", span))

    def _put(self, span: Span, *lines: str) -> None:
        self.body += ((3, line, span) for line in lines)

    def _enter(self, label: int, span: Span) -> None:
        self._put(span, f"at = {label}")
        self._section(label, span)
        self._put(span, "pass")

    def _pause(self, call: str, span: Span) -> None:
        self.pauses += 1
        self._put(span, f"at = {self.pauses}", f"if {call}: break")
        self._section(self.pauses, span)
        self._put(span, "pass")

    def _branch(self, test: str, otherwise: int, span: Span) -> None:
        """Go on if the test holds. Later sections are skipped until the one named."""
        label = self._label()
        self._put(span, f"at = {label} if {test} else {otherwise}")
        self._section(label, span)
        self._put(span, "pass")

    def _sections(self, steps: Steps) -> None:
        end = self._label() if any(isinstance(step, Choose) for step in steps) else None
        for step in steps:
            if isinstance(step, Choose):
                assert end is not None
                self._choose(step, end)
            elif _pauses((step,)):
                self._step(step)
            else:
                self._plain((step,), 3)
        if end:
            self._enter(end, steps[-1].span)

    def _choose(self, step: Choose, end: int) -> None:
        span, slot, key = step.span, step.local.slot, f"{self.routine.key}/{self.pauses + 1}"
        noun = step.local.name.replace("_", " ") if step.local.span else "one"
        prompt = self.program.constant(Text(step.prompt or f"Choose: {noun}", key))
        by, items = self.terms.code(step.by, span), self.terms.code(step.term, span)
        self._pause(f"ask(g, this, {by}, {prompt}, {items}, {step.may})", span)
        self.slots[slot] = step.local.name
        self._put(span, f"{slot} = g.result")
        self._branch(f"{slot} is not None", end, span)

    def _step(self, step: Step) -> None:
        span, term = step.span, self.terms.code(step.term, step.span)
        if isinstance(step, Run):
            self._pause(term, span)
            if step.into:
                self.slots[step.into.slot] = step.into.name
                self._put(span, f"{step.into.slot} = g.result")
        elif isinstance(step, If):
            end = self._label()
            otherwise = self._label() if step.otherwise else end
            self._branch(term, otherwise, span)
            self._sections(step.then)
            if step.otherwise:
                self._put(span, f"at = {end}")
                self._section(otherwise, span)
                self._sections(step.otherwise)
            self._enter(end, span)
        else:
            assert isinstance(step, For)
            self._loop(step, term)

    def _loop(self, step: For, source: str) -> None:
        span, slot, name = step.span, step.local.slot, step.local.name
        items, done = f"{slot}_items", f"{slot}_done"
        self.slots |= {slot: name, items: f"items for {name}", done: f"items done for {name}"}
        top, end = self._label(), self._label()
        self._put(span, f"{items} = {source}", f"{done} = 0")
        self._enter(top, span)
        # Each time round also passes over the sections before this one.
        self.body += spend(_weight(step.body) + (self.pauses - self.labels) // 8, 3, span)
        self._branch(f"{done} < len({items})", end, span)
        self._put(span, f"{slot} = {items}[{done}]", f"{done} += 1")
        self._sections(step.body)
        self._put(span, f"at = {top}", "continue")
        self._section(end, span)
        self._put(span, f"{items} = None")
