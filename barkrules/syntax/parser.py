"""Card text to declarations. After a mistake it goes on at the next line of the same braces."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from barkrules.diagnostics import Findings
from barkrules.syntax import tree
from barkrules.syntax.brackets import partners, starts_declaration, with_braces_closed
from barkrules.syntax.feeder import Feeder, Misfit
from barkrules.syntax.grammar import terminals
from barkrules.syntax.hints import explain
from barkrules.syntax.keywords import ASSIGNS, FIELD_SIGNS, is_keyword
from barkrules.syntax.lexer import Mistake, Token, tokenize
from barkrules.syntax.nesting import check_depth, too_deep
from barkrules.syntax.recovery import declared_ids, pack_header, sort_of_braces, stand_in_heading
from barkrules.syntax.stumble import Stumble
from barkrules.vocabulary import limits

MOST_MISTAKES = 500
"""How many syntax errors of one file are explained."""

_SIGNS = {"+", "-", "*", "/", "%", "..", "==", "!=", "<", "<=", ">", ">=", *ASSIGNS}
OPERATORS = frozenset({*_SIGNS, "and", "or", "in", "is", "when", "where", "else"})
CONTINUATIONS = frozenset(
    {"and", "or", "when", "where", "by", "else", "with", "before", "after", "{"}
)


class ParsedFile(NamedTuple):
    declarations: tuple[tree.Declaration, ...]
    damaged: frozenset[str]
    """Ids of declarations lost to a syntax error."""


def parse(text: str, path: str, findings: Findings) -> ParsedFile:
    """The declarations of one file. One that holds a syntax error is left out."""
    return parse_tokens(tokenize(text, path), findings)


def parse_tokens(tokens: list[Token], findings: Findings) -> ParsedFile:
    """Parse, and give each token that the grammar saw its `type`."""
    return _Parser([token for token in tokens if token.kind != "COMMENT"], findings).run()


@dataclass(slots=True)
class _Level:
    """The file itself, or the inside of a pair of braces."""

    mark: Feeder
    """The parser as it stands before an item."""
    column: int
    """The indentation of the line that opened it."""
    start: int = 0
    """Where its current item starts."""
    item: list[Token] = field(default_factory=list)
    """That item so far, without what its own braces hold."""


class _Parser:
    def __init__(self, tokens: list[Token], findings: Findings) -> None:
        self.partners = partners(tokens)
        if any(token.text == "{" and i not in self.partners for i, token in enumerate(tokens)):
            tokens = with_braces_closed(tokens, self.partners)
            self.partners = partners(tokens)
        self.tokens = tokens
        self.spare_braces = sum((token.text == "}") - (token.text == "{") for token in tokens)
        self.findings = findings
        self.terminals = terminals()
        self.feeder = Feeder()
        self.levels = [_Level(mark=self.feeder.copy(), column=0)]
        self.brackets: list[int] = []
        """Where each open ( and [ stands."""
        self.declarations: list[tree.Declaration] = []
        self.damaged: set[str] = set()
        self.mistakes = 0
        self.broken = False
        """Whether the current declaration holds a mistake."""
        self.last_sound: range | None = None
        """The tokens of the declaration before, if it held none."""
        self.open_quote = False
        """Whether an open quote in this declaration may have swallowed a brace."""

    def run(self) -> ParsedFile:
        index = 0
        while index < len(self.tokens):
            try:
                index = self._step(index)
            except Misfit:
                index = self._recover(index, None)
            except Mistake as mistake:
                index = self._recover(index, mistake)
        return ParsedFile(tuple(self.declarations), frozenset(self.damaged))

    def _step(self, index: int) -> int:
        """Take one token, and say where to go on."""
        token, level = self.tokens[index], self.levels[-1]
        kind, text = token.kind, token.text
        if kind == "NEWLINE" or kind == "END" or (text == "," and not self.brackets):
            return self._separate(index)
        if not level.item:
            level.start = index
        token.type = kind
        if terminal := self.terminals.get(text):
            if kind == "SYMBOL":
                token.type = terminal
                if text in "{}()[]":
                    self._bracket(index)
                    return index + 1
            elif self._is_keyword(index):
                token.type = terminal
        self.feeder.feed(token)
        level.item.append(token)
        return index + 1

    def _is_keyword(self, index: int) -> bool:
        word = self.tokens[index].text
        if not self.feeder.allows(self.terminals[word]):
            return False
        return not self.feeder.allows("NAME") or is_keyword(self.tokens, index, self.partners)

    def _bracket(self, index: int) -> None:
        token = self.tokens[index]
        if token.text in "{([" and len(self.levels) + len(self.brackets) > limits.NESTING + 1:
            raise too_deep(token.span)
        self.feeder.feed(token)
        if token.text == "}":
            self.levels.pop()
            if token.missing and not self.open_quote:
                self._report(Mistake("B102", token.span, "this `{` is never closed; add its `}`"))
        level = self.levels[-1]
        level.item.append(token)
        if token.text == "{":
            self.levels.append(_Level(self.feeder.copy(), self._column(level)))
        elif token.text in "([":
            self.brackets.append(index)
        elif token.text in ")]":
            self.brackets.pop()

    def _column(self, level: _Level) -> int:
        """The indentation of the line on which a level's item starts."""
        if level.start and self.tokens[level.start - 1].kind != "NEWLINE":
            return level.column
        return self.tokens[level.start].span.column

    def _separate(self, index: int) -> int:
        token, level = self.tokens[index], self.levels[-1]
        following = self._past_line_ends(index) if token.kind == "NEWLINE" else index + 1
        if not level.item or (token.kind == "NEWLINE" and self._goes_on(level.item[-1], following)):
            return following
        if len(self.levels) > 1:
            token.type = "_SEP"
            self.feeder.feed(token)
            level.item = []
            return following
        token.type = "$END"
        declaration = self.feeder.feed(token)
        if declaration and not self.broken and index - level.start > limits.NESTING:
            try:
                check_depth(declaration)
            except Mistake as mistake:
                self._report(mistake)
        self._end_declaration(index, declaration)
        return following

    def _past_line_ends(self, index: int) -> int:
        while self.tokens[index].kind == "NEWLINE":
            index += 1
        return index

    def _goes_on(self, last: Token, following: int) -> bool:
        """Whether an item goes on past the end of its line."""
        if self.brackets:
            return True
        word = self.tokens[following]
        if word.kind == "END" or word.text == "}" or self.tokens[following + 1].text == ":":
            return False
        if last.text in OPERATORS and last.type != "NAME":
            return True
        if word.text not in CONTINUATIONS and word.kind != "STRING":
            return False
        if self.tokens[following + 1].text in FIELD_SIGNS:
            return False
        return bool(self.feeder.trial().after(self.terminals.get(word.text, word.kind)))

    def _end_declaration(self, end: int, declaration: tree.Declaration | None) -> None:
        extent = range(self.levels[0].start, end)
        if declaration and not self.broken:
            self.declarations.append(declaration)
            self.last_sound = extent
        else:
            self._lose(extent)
        self.feeder = self.levels[0].mark.copy()
        self.levels[0].item = []
        self.broken = self.open_quote = False

    def _lose(self, extent: range) -> None:
        tokens = self.tokens[extent.start : extent.stop]
        self.damaged |= declared_ids(tokens)
        if header := pack_header(tokens):
            self.declarations.append(header)
        self.last_sound = None

    def _report(self, mistake: Mistake) -> None:
        self.broken = True
        self.mistakes += 1
        if self.mistakes <= MOST_MISTAKES:
            self.findings.add(*mistake.args)
        elif self.mistakes == MOST_MISTAKES + 1:
            message = f"this file has more than {MOST_MISTAKES} mistakes; the rest are not listed"
            self.findings.add("B112", mistake.span, message)

    def _recover(self, index: int, mistake: Mistake | None) -> int:
        """Report a mistake, drop the item that holds it, and say where to go on."""
        token, level = self.tokens[index], self.levels[-1]
        self.feeder = level.mark.copy()
        opener = self.brackets[-1] if self.brackets else None
        if mistake is None and opener is not None and opener not in self.partners:
            bracket = self.tokens[opener]
            if token.span.line > bracket.span.line or token.text in ("{", "}", "", ":"):
                message = f"this `{bracket.text}` is never closed"
                mistake = Mistake("B102", bracket.span, message)
                # The line that was taken for more of the bracket is an item of its own.
                ends = (i for i in range(index, opener, -1) if self.tokens[i].kind == "NEWLINE")
                index = next(ends, index)
        is_left_over = len(self.levels) == 1 and self._is_left_over(level)
        if is_left_over and self.last_sound and self.spare_braces > 0:
            message = "this `}` ends the declaration, yet more of its lines follow; remove one `}`"
            mistake = Mistake("B102", self.tokens[self.last_sound.stop - 1].span, message)
        if mistake is None:
            mistake = self._explain(index)
        self._report(mistake)
        start = min([index, *self.brackets])
        self.brackets.clear()
        if len(self.levels) > 1 and mistake.span == self.levels[-2].item[0].span:
            # The word that opened these braces is the mistake, so none of their lines can be read.
            while self.tokens[index].text != "}" and self.tokens[index].kind != "END":
                index = self.partners.get(index, index) + 1
            level.item = []
            return index
        if is_left_over:
            self.declarations.pop()
            self._lose(self.last_sound or range(0))
        return self._skip(start, index, mistake)

    def _explain(self, index: int) -> Mistake:
        token = self.tokens[index]
        if self.mistakes > MOST_MISTAKES or self.findings.is_full:
            return Mistake("B101", token.span, "")
        outer = self.levels[-2].item if len(self.levels) > 1 else []
        ahead = self.tokens[index : index + 24]
        return explain(Stumble(self.feeder.trial(), outer, self.levels[-1].item, ahead))

    def _is_left_over(self, level: _Level) -> bool:
        """Whether this line belongs to the declaration before, which a spare `}` cut short."""
        if self.last_sound is None or self.tokens[self.last_sound.stop - 1].text != "}":
            return False
        return self._column(level) > self.tokens[self.last_sound.start].span.column

    def _skip(self, index: int, failed_at: int, mistake: Mistake) -> int:
        """Find the end of a broken item, or else braces in it whose lines can still be checked."""
        tokens, level = self.tokens, self.levels[-1]
        at_top = len(self.levels) == 1
        column = self._column(level)
        if not at_top and (spare := self._spare_brace(failed_at)):
            self.spare_braces -= 1
            index = spare + 1
        while (token := tokens[index]).kind != "END":
            if index >= failed_at:
                self.open_quote |= token.kind == "OPEN_STRING"
                is_own_brace = token.text == "{" and token.span.line == tokens[failed_at].span.line
                if is_own_brace and self._resume_in_braces(index, mistake):
                    return index
                if at_top:
                    if index > level.start and starts_declaration(tokens, index, column):
                        break
                elif token.text == "}" or (token.text == "," and tokens[index + 2].text == ":"):
                    break
                elif token.kind == "NEWLINE":
                    following = self._past_line_ends(index)
                    if not self._belongs(following, column, mistake):
                        break
                    index = following - (tokens[following].text != "}")
            index = self.partners.get(index, index) + 1
        if at_top:
            self._end_declaration(index, None)
        level.item = []
        return index

    def _spare_brace(self, index: int) -> int | None:
        """Where a line that lacks its `{` has the `}` that would have closed it."""
        if self.spare_braces > 0 and self.tokens[self.levels[-1].start - 1].kind == "NEWLINE":
            while self.tokens[index].kind not in ("NEWLINE", "END"):
                if self.tokens[index].text == "}":
                    return index
                if self.tokens[index].text == "{":
                    break
                index += 1
        return None

    def _belongs(self, index: int, column: int, mistake: Mistake) -> bool:
        """Whether the line that starts here is still part of the broken item."""
        token, level = self.tokens[index], self.levels[-1]
        if token.kind == "END":
            return False
        if token.text == "}":
            # It would close the item's own `{`, had that not been left out.
            if (
                token.missing
                or not self.spare_braces
                or not level.column < column == token.span.column
            ):
                return False
            self.spare_braces -= 1
            return True
        if self.tokens[index + 1].text == ":":
            return token.span.column > column > level.column
        if mistake.code == "B103":
            end = index
            while self.tokens[end].kind not in ("NEWLINE", "END"):
                end += 1
            if self.tokens[end - 1].text.rstrip() == '"':
                return True
        return token.text in CONTINUATIONS or token.span.column > column > level.column

    def _resume_in_braces(self, index: int, mistake: Mistake) -> bool:
        """Put a sound heading before the braces of a broken one, if its sort can be told."""
        level = self.levels[-1]
        if mistake.code == "B110":
            return False
        words = [
            mistake.suggestion if mistake.suggestion and mistake.span == token.span else token.text
            for token in self.tokens[level.start : min(index + 1, level.start + 4)]
        ]
        is_first = all(token.text != "}" for token in level.item)
        inside = self._past_line_ends(index + 1)
        word = sort_of_braces(words, self.tokens[inside].text, is_first=is_first)
        has_fields = [token.text for token in self.tokens[inside + 1 : inside + 2]] == [":"]
        heading = stand_in_heading(self.feeder.trial(), word, has_fields=has_fields)
        for token in heading:
            self.feeder.feed(token)
        level.item = heading
        return bool(heading)
