"""The generated Python module. No text of a pack enters it: only numbers, and numbered names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from barkrules.checker.program import Routine
from barkrules.compiler.templates import NAMESPACE
from barkrules.diagnostics import Span
from barkrules.runtime.box import Block, Origin

Line = tuple[int, str, Span]
"""Indent, code, and the card text that it comes from."""

_LINES_IN_A_PIECE = 2_000
"""Python takes some thousand bytes to compile a line, so a large module is compiled in pieces."""


class Module:
    def __init__(self, link: Callable[[Any], Any]) -> None:
        self.link = link
        """Gives the engine's object for a checked thing or constant."""
        self.namespace: dict[str, Any] = {**NAMESPACE, "__name__": "<cards>"}
        self.origins: dict[str, dict[int, Origin]] = {}
        self.blocks: dict[str, Block] = {}
        self.unbound: list[tuple[Block, str]] = []
        self.waiting: list[Routine] = []
        self._written: list[str] = []
        self._origins: dict[int, Origin] = {}
        self._names: dict[object, str] = {}
        self._fresh = 0

    def fresh(self, prefix: str) -> str:
        self._fresh += 1
        return f"{prefix}{self._fresh}"

    def constant(self, value: Any) -> str:
        """Code for one of the engine's objects or a plain value."""
        if value is None or type(value) in (int, bool):
            return f"({value!r})" if value and value < 0 else repr(value)
        name = self._names.get(id(value))
        if name is None:
            name = self._names[id(value)] = self.fresh("k")
            self.namespace[name] = value
        return name

    def function(self, routine: Routine) -> str:
        """The name of a routine's function, which is written once the routine's turn comes."""
        name = self._names.get(routine)
        if name is None:
            name = self._names[routine] = self.fresh("f")
            self.waiting.append(routine)
        return name

    def write(self, lines: Iterable[Line], rule: str | None) -> None:
        for indent, code, span in lines:
            self.write_plain(" " * indent + code)
            self._origins[len(self._written)] = Origin(span, rule)

    def write_plain(self, code: str) -> None:
        """A line that stands for no card text."""
        if len(self._written) > _LINES_IN_A_PIECE and code.startswith("def "):
            self.run()
        self._written.append(code)

    def run(self) -> None:
        """Define the functions written so far."""
        name, source = f"<cards {len(self.origins)}>", "\n".join(self._written)
        self.origins[name], self._origins, self._written = self._origins, {}, []
        exec(compile(source, name, "exec"), self.namespace)
