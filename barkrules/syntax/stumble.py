"""The place where the parser stumbled, and trials of what would have fitted there."""

from __future__ import annotations

from barkrules.syntax.feeder import Trial
from barkrules.syntax.grammar import terminals
from barkrules.syntax.lexer import Token, tokenize

ENDS = ("NEWLINE", "END")


class Stumble:
    """An item of a file or of braces, up to the token that did not fit and a little beyond."""

    def __init__(
        self, start: Trial, outer: list[Token], before: list[Token], ahead: list[Token]
    ) -> None:
        """`outer` is the item whose braces hold this one, and `start` stands before this one."""
        self.outer = outer
        last = next(
            (i for i, token in enumerate(ahead) if token.kind in ENDS or token.text in "{}"), None
        )
        self.tokens = before + (ahead if last is None else ahead[: last + 1])
        self.at = len(before)
        self.token = ahead[0]
        self._trials: dict[int, Trial | None] = {0: start}

    def fits(self, word: str, at: int | None = None) -> bool:
        """Whether a keyword, sign or terminal could stand at a place, by default the faulty one."""
        trial = self._before(self.at if at is None else at)
        return bool(trial and trial.after(word))

    def gain(self, at: int, text: str) -> int:
        """How much further the parser gets with `text` for a token; 0 if it hardly helps."""
        trial = self._before(at)
        for token in tokenize(text, "")[:-1]:
            trial = trial and _after(trial, token)
        reached = at + 1
        while trial and reached < len(self.tokens):
            if trial := _after(trial, self.tokens[reached]):
                reached += 1
        enough = min(len(self.tokens), self.at + 2)
        return reached - self.at if reached >= enough and (trial or reached > at + 1) else 0

    def _before(self, at: int) -> Trial | None:
        if at not in self._trials:
            start = self._trials[0]
            self._trials[at] = start and start.after(*(token.type for token in self.tokens[:at]))
        return self._trials[at]


def _after(trial: Trial, token: Token) -> Trial | None:
    """Where a token leads, in the first of its readings that fits."""
    readings = [terminals().get(token.text), token.kind]
    if token.kind in ENDS or token.text == ",":
        readings += ["_SEP", "$END"]
    return next(filter(None, (trial.after(each) for each in readings if each)), None)
