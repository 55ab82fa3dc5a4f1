"""Python functions for checked routines.

A block that can pause is cut into numbered sections, each under `if at <= N`, so that it runs on
from one to the next and jumps by setting `at`. The statements that can pause are numbered from 1,
as `pauses_in` lists them, and a frame resumes just after one of them.
"""

from __future__ import annotations

from barkrules.checker.program import (
    Choose,
    For,
    If,
    Routine,
    Run,
    Set,
    Step,
    Steps,
    Term,
    can_pause,
    ends_block,
    pauses_in,
    steps_in,
)
from barkrules.compiler.module import Line, Module
from barkrules.compiler.terms import Statements, Terms, is_true, placed
from barkrules.compiler.work import FREE_WEIGHT, is_small, spend, spend_on_loop, weight
from barkrules.diagnostics import Span
from barkrules.runtime.box import Block
from barkrules.runtime.questions import NOTHING_TO_PLAY
from barkrules.text import Text
from barkrules.vocabulary.phrases import template, written

_SIGNATURES = {
    "fold": "g, w, this, value, args",
    "block": "g, w, this, args",
    "formula": "g, w, this",
    "score": "g, w, this",
    "mark": "g, w, this, args, other=None",
    "start": "g, w, args, this=None",
}
_OTHERWISE = {"fold": "value", "block": "False", "mark": "False"}


def write_waiting(module: Module) -> None:
    """Write and define every routine that has been named so far."""
    while module.waiting:
        routine = module.waiting.pop()
        module.write(_Writer(module, routine).lines(), routine.rule)
    module.run()
    while module.unbound:
        block, name = module.unbound.pop()
        block.run = module.namespace[name]


def _pauses(steps: Steps) -> bool:
    return any(map(can_pause, steps_in(steps)))


def _nodes(steps: Steps) -> list[Term]:
    return [term for step in steps_in(steps) for term in step.term.walk()]


def _finished(*frame: object) -> bool:
    return False


class _Label:
    """A section's number, which is known once the section is reached."""

    number = 0


class _Writer:
    def __init__(self, module: Module, routine: Routine) -> None:
        self.module = module
        self.routine = routine
        self.terms = Terms(module, routine.rule, "w" if routine.tells_cause else None)
        self.used = {term.data.slot for term in routine.terms() if term.op == "local"}
        self.slots = {local.slot: local.name for local in routine.parameters}
        self.body: list[Line] = []
        self.indent = 1
        self.jumps: dict[int, _Label] = {}
        """By their place in `body`, the lines that end in a section's number."""
        self.pausing = pauses_in(routine.body)
        self.numbers = {id(step): number for number, step in enumerate(self.pausing, 1)}
        self.resumes = [0] * (1 + len(self.pausing))
        """The section after each statement that can pause."""
        self.prompts: dict[int, Text] = {}
        self.section = 0
        self.is_open = True
        """Whether the line that opens the section is written. An empty one needs none."""

    def lines(self) -> list[Line]:
        routine, span = self.routine, self.routine.span
        slots = "".join(f"{local.slot}, " for local in routine.parameters)
        signature = _SIGNATURES[routine.form]
        if routine.form == "formula":
            signature += f", {slots}"
        elif routine.form == "score" and routine.shared:
            signature += ", other=None"
            self._put(span, "if other is None: return None")  # It is no line of the holder's own.
        elif routine.form in ("fold", "block") and (self.pausing or routine.shared):
            signature += ", other=None, saved=None"
        head: list[Line] = [(0, f"def {self.module.function(routine)}({signature}):", span)]
        pausing = self.pausing
        is_straight = not pausing or self._pauses_only_last(pausing)
        self.indent = 1 if is_straight else 2
        work = weight(routine.terms())
        is_def = routine.rule is None
        if not is_small(routine) if is_def else work > FREE_WEIGHT:
            self._put(span, *spend(work))
        # A moment that was saved before it gave more has only the first of its values.
        for place, local in enumerate(routine.parameters if routine.form != "formula" else ()):
            if local.slot in self.used:
                self._put(span, f"{local.slot} = args[{place}]")
            elif not is_straight:
                self._put(span, f"{local.slot} = None")
        if routine.condition:
            test = self._code(routine.condition, span)
            self._put(span, f"if not {test}: return {_OTHERWISE.get(routine.form)}")
        if routine.value:
            self._put(span, f"return {self._code(routine.value, span)}")
        elif not is_straight:
            return head + self._pausing()
        elif pausing:
            self._plain(routine.body[:-1])
            self._last(routine.body[-1])
        else:
            self._plain(routine.body)
            self._put(span, "return False")
        return head + self.body

    def _pauses_only_last(self, pausing: list[Step]) -> bool:
        last = self.routine.body[-1]
        is_verb = isinstance(last, Run) and not last.into
        return pausing[0] is last and is_verb

    def _last(self, step: Step) -> None:
        """Nothing is left to do after it, so the frame only says whose pause it is."""
        call, block = self._code(step.term, step.span), self._block(pauses=1)
        block.run = _finished
        unset = ", None" * (len(block.names) - 2)
        later = f"g.wait({self.module.constant(block)}, (1, w, this{unset}))"
        self._put(step.span, f"return {later} if {call} else False")

    def _frame(self) -> dict[str, str]:
        """The names of a frame's locals, by slot."""
        other = {"other": "other"} if self.routine.shared else {}
        return {"w": "walker", "this": "this"} | other | self.slots

    def _block(self, pauses: int) -> Block:
        routine = self.routine
        names = tuple(self._frame().values())
        block = Block(routine.key, routine.rule, routine.span, names, pauses)
        self.module.blocks[routine.key] = block
        block.prompts = self.prompts
        for number, step in enumerate(self.pausing, 1):
            if isinstance(step, Choose) and step.local.slot in routine.open_picks:
                block.open_answers.add(number)
            elif isinstance(step, Choose) and (
                step.cover is not None or step.local.slot in routine.veiled_picks
            ):
                block.final_answers.add(number)
        return block

    def _pausing(self) -> list[Line]:
        routine, span, module = self.routine, self.routine.span, self.module
        entry, self.body, self.is_open = self.body, [], False
        self._sections(routine.body)
        for place, label in self.jumps.items():
            indent, line, origin = self.body[place]
            self.body[place] = indent, f"{line}{label.number}", origin
        slots, block = self._frame(), self._block(len(self.resumes) - 1)
        module.unbound.append((block, module.function(routine)))
        unset = list(self.slots)[len(routine.parameters) :]
        blank = [(2, "".join(f"{slot} = " for slot in unset) + "None", span)] if unset else []
        is_in_step = self.resumes == list(range(len(self.resumes)))
        return [
            (1, "if saved is None:", span),
            *entry,
            *blank,
            (2, "at = 0", span),
            (1, "else:", span),
            (2, f"at, {', '.join(slots)} = saved", span),
            *([] if is_in_step else [(2, f"at = {tuple(self.resumes)}[at]", span)]),
            (1, "while True:", span),
            *self.body,
            (2, "return False", span),
            (1, f"return g.wait({module.constant(block)}, (at, {', '.join(slots)}))", span),
        ]

    def _put(self, span: Span, *lines: str) -> None:
        self._write([(0, line) for line in lines], span)

    def _write(self, statements: Statements, span: Span) -> None:
        if statements and not self.is_open:
            opening = f"if at <= {self.section}:"
            self.body.append((2, opening, span))
            self.is_open, self.indent = True, 3
        self.body += placed(statements, self.indent, span)

    def _code(self, term: Term, span: Span) -> str:
        """The expression for a term. Its loops are written first, as statements."""
        before: Statements = []
        expression = self.terms.code(term, span, before)
        self._write(before, span)
        return expression

    def _plain(self, steps: Steps) -> None:
        """Statements that cannot pause, as Python would write them."""
        for step in steps:
            span, term = step.span, self._code(step.term, step.span)
            if isinstance(step, Set):
                self.slots[step.local.slot] = step.local.name
                self._put(span, f"{step.local.slot} = {term}")
            elif isinstance(step, Run):
                self._put(span, f"return {term}" if ends_block(step) else term)
            elif isinstance(step, If):
                self._nest(f"if {term}:", step.then, span)
                if step.otherwise:
                    self._nest("else:", step.otherwise, span)
            else:
                assert isinstance(step, For)
                is_innermost = not any(isinstance(each, For) for each in steps_in(step.body))
                nodes = _nodes(step.body)
                charge = spend(f"len(t) * {weight(nodes)}")
                if is_innermost:
                    charge = spend_on_loop(step.term, nodes)
                self._put(span, f"t = {term}", *charge)
                self._nest(f"for {step.local.slot} in t:", step.body, span)

    def _nest(self, opening: str, steps: Steps, span: Span) -> None:
        self._put(span, opening if steps else f"{opening} pass")
        self.indent += 1
        self._plain(steps)
        self.indent -= 1

    def _enter(self, label: _Label | None = None) -> None:
        if self.is_open or not self.section:
            self.section += 1
            self.is_open = False
        if label:
            label.number = self.section

    def _jump(self, label: _Label, span: Span, condition: str = "") -> None:
        self._put(span, f"{condition}at = ")
        self.jumps[len(self.body) - 1] = label

    def _unless(self, test: str, otherwise: _Label, span: Span) -> None:
        """Go on if the test fails, and else skip to a later section."""
        self._jump(otherwise, span, f"if {test}: ")
        self._put(span, "else:")
        self.indent += 1
        self._put(span, "pass")

    def _pause(self, call: str, step: Step) -> None:
        number = self.numbers[id(step)]
        self._put(step.span, f"if {call}: at = {number}; break")
        self._enter()
        self.resumes[number] = self.section

    def _sections(self, steps: Steps) -> None:
        end = _Label()
        for step in steps:
            if isinstance(step, Choose):
                self._choose(step, end)
            elif not _pauses((step,)):
                self._plain((step,))
            elif isinstance(step, If):
                self._branches(step)
            elif isinstance(step, For):
                self._loop(step)
            else:
                assert isinstance(step, Run)
                self._pause(self._code(step.term, step.span), step)
                if step.into:
                    self.slots[step.into.slot] = step.into.name
                    self._put(step.span, f"{step.into.slot} = g.result")
                    if step.into.slot in self.routine.open_picks:
                        self._put(step.span, "tell_random(g)")
        if any(isinstance(step, Choose) for step in steps):
            self._enter(end)

    def _choose(self, step: Choose, end: _Label) -> None:
        span, slot = step.span, step.local.slot
        noun = step.local.name.replace("_", " ")
        usual = f"Choose: {noun}" if step.local.span else template("prompt.choose")
        text = written("ask", self.routine.key, step.prompt or usual)
        text = NOTHING_TO_PLAY if step.is_bluff else text
        self.prompts[self.numbers[id(step)]], prompt = text, self.module.constant(text)
        if step.named:
            names = self.module.constant(tuple(name for name, _ in step.named))
            values = Term("list", step.term.type, tuple(term for _, term in step.named))
            prompt = f"phrase(g, {prompt}, {names}, {self._code(values, span)})"
        by, items = self._code(step.by, span), self._code(step.term, span)
        call = f"ask(g, this, {by}, {prompt}, {items}, {step.may})"
        if step.cover is not None:
            piles = self.module.constant(self.module.link(step.cover))
            call += f" or confirm(g, this, {by}, {prompt}, {piles})"
        self._pause(call, step)
        self.slots[slot] = step.local.name
        self._put(span, f"{slot} = g.result")
        self._unless(f"{slot} is None", end, span)

    def _branches(self, step: If) -> None:
        span, otherwise, end = step.span, _Label(), _Label()
        if not is_true(step.term):
            self._unless(f"not {self._code(step.term, span)}", otherwise, span)
        self._sections(step.then)
        if step.otherwise:
            self._jump(end, span)
        self._enter(otherwise)
        self._sections(step.otherwise)
        self._enter(end)

    def _loop(self, step: For) -> None:
        span, slot, name = step.span, step.local.slot, step.local.name
        items, done = f"{slot}_items", f"{slot}_done"
        self.slots |= {slot: name, items: f"items for {name}", done: f"items done for {name}"}
        top, end = _Label(), _Label()
        self._put(span, f"{items} = {self._code(step.term, span)}", f"{done} = 0")
        self._enter(top)
        self._unless(f"{done} >= len({items})", end, span)
        # Each time round also passes over the sections before this one.
        self._put(span, *spend(weight(_nodes(step.body)) + self.section // 8))
        self._put(span, f"{slot} = {items}[{done}]", f"{done} += 1")
        self._sections(step.body)
        self._jump(top, span)
        self._put(span, "continue")
        self._enter(end)
        self._put(span, f"{items} = None")
