"""Says what is wrong where the parser stumbled, in the author's words.

Most advice is found by trial: a small change is suggested only if the line parses with it.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from itertools import takewhile

from barkrules.diagnostics import nearest
from barkrules.syntax.brackets import RULE_WORDS, STATEMENT_WORDS
from barkrules.syntax.builder import bare_may, cover, early_prompt
from barkrules.syntax.grammar import terminals
from barkrules.syntax.lexer import Mistake, Token, as_id
from barkrules.syntax.stumble import ENDS, Stumble

_SIGN_ADVICE = {
    ":": "a field takes a colon before its value",
    "==": "comparing two things takes two equals signs",
    "=": "setting a value takes one equals sign",
}
_MEANT = {
    "=": (":", "=="),
    "==": ("=", ":"),
    ":": ("=", "=="),
    ";": (",",),
    "&&": ("and",),
    "&": ("and",),
    "||": ("or",),
    "|": ("or",),
    "!": ("not ",),
    "elif": ("else if",),
    "elseif": ("else if",),
    "if": ("when", "where"),
    "when": ("where", "on", "if"),
    "till": ("until",),
    "where": ("when",),
    "unless": ("when not",),
    "in": ("from",),
    "from": ("in",),
    "var": ("let",),
    "\N{EN DASH}": ("-",),
    "\N{EM DASH}": ("-",),
    "\N{MINUS SIGN}": ("-",),
    "\N{MULTIPLICATION SIGN}": ("*",),
    "\N{GREATER-THAN OR EQUAL TO}": (">=",),
    "\N{LESS-THAN OR EQUAL TO}": ("<=",),
    "\N{NOT EQUAL TO}": ("!=",),
}
_ANYONE = ("any", "each", "every", "everyone", "other", "others")
_WORDLIKE = ("NAME", "NUMBER")
_ORDERINGS = ("<", "<=", ">", ">=")


def explain(stumble: Stumble) -> Mistake:
    """The most telling account of a stumble."""
    hints = (_quotes, _misspelt_do, _number, _habit, _repair, _question, _clause)
    for hint in (*hints, _spaced_id, _stray, _misplaced):
        if mistake := hint(stumble):
            return mistake
    return _unexpected(stumble)


def _shown(token: Token) -> str:
    text = token.text.partition("\n")[0]
    if len(text) == 1 and not text.isprintable():
        return f"the invisible character U+{ord(text):04X}"
    text = "".join(character if character.isprintable() else " " for character in text[:41])
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def _quotes(stumble: Stumble) -> Mistake | None:
    token = stumble.token
    curly_end = token.text.endswith("\N{RIGHT DOUBLE QUOTATION MARK}") and "\n" not in token.text
    if token.kind == "MISQUOTED" or (token.kind == "OPEN_STRING" and curly_end):
        sort = "single" if token.text[0] == "'" else "curly"
        message = f'text goes between straight double quotes ("), and these are {sort}'
        inner = token.text[1:-1]
        meant = f'"{inner}"' if inner.isprintable() and '"' not in inner else None
        return Mistake("B104", token.span, message, meant)
    if token.kind != "OPEN_STRING":
        rest = stumble.tokens[stumble.at :]
        if late := next((each for each in rest if each.kind == "OPEN_STRING"), None):
            span = late.span._replace(end_column=late.span.column + 1)
            return Mistake("B103", span, 'this quote has no partner; text starts and ends with `"`')
        return None
    if token.text.startswith('"""'):
        return Mistake("B103", token.span, 'this `"""` is never closed')
    message = 'this quote is never closed; end the text with `"` on the same line'
    return Mistake("B103", token.span, message)


def _resembles(word: str, keyword: str) -> bool:
    word = word.lower()
    if word == keyword or not -3 < len(word) - len(keyword) < 3:
        return word == keyword
    one_letter_off = len(word) == len(keyword) and sum(map(str.__ne__, word, keyword)) == 1
    return one_letter_off or sorted(word) == sorted(keyword) or bool(nearest(word, [keyword]))


def _misspelt_do(stumble: Stumble) -> Mistake | None:
    """`od { ... }` passes for a group of fields until its first statement."""
    if len(stumble.outer) != 2 or any(token.text == ":" for token in stumble.tokens[:2]):
        return None
    word = stumble.outer[0]
    if word.type != "NAME" or word.text == "dog" or not _resembles(word.text, "do"):
        return None
    return Mistake("B105", word.span, f"{_shown(word)} is not a keyword", "do")


def _number(stumble: Stumble) -> Mistake | None:
    tokens, at, token = stumble.tokens, stumble.at, stumble.token
    if token.kind == "STRAY" and unicodedata.category(token.text[0]) == "Sc":
        for number in tokens[at + 1 : at + 2] + tokens[max(at - 1, 0) : at]:
            if number.kind == "NUMBER":
                span = cover(*sorted((token.span, number.span)))
                message = f"an amount is a plain number, without {_shown(token)}"
                return Mistake("B107", span, message, number.text[:20])
    follows_point = at > 1 and tokens[at - 1].text == "." and tokens[at - 2].kind == "NUMBER"
    if token.kind == "NUMBER" and follows_point:
        message = 'numbers are whole; if this is text, put it in quotes, as in `"1.0"`'
        return Mistake("B107", cover(tokens[at - 2].span, token.span), message)
    return None


def _habit(stumble: Stumble) -> Mistake | None:
    """Forms that other languages have, and this one does not."""
    tokens, at, token = stumble.tokens, stumble.at, stumble.token
    words = [each.text for each in tokens]
    if words[0] == "on" and at == 2 and words[1] in _ANYONE and token.kind == "NAME":
        return Mistake("B105", tokens[1].span, "`on anyone` hears every walker's moments", "anyone")
    if token.text == "secretly" and words[max(0, at - 2) : at] == ["by", "all"]:
        return Mistake("B105", token.span, "`by all` is always secret, so leave this out")
    if token.text in _ORDERINGS and not stumble.fits(token.text) and stumble.fits("and"):
        message = "compare two things at a time, as in `1 < x and x < 4`, or write `x in 2..3`"
        return Mistake("B101", token.span, message)
    if token.text == "{" and at == 2 and words[1] == ":" and words[0] in ("costs", "do", "given"):
        return Mistake("B106", tokens[1].span, f"`{words[0]}` takes its braces without a colon")
    if token.text in ("+", "-", "*", "/", "%") and words[at + 1 : at + 2] == ["="]:
        span, sign = cover(token.span, tokens[at + 1].span), f"{token.text}="
        if stumble.fits(sign):
            return Mistake("B106", span, f"`{sign}` is written without a space", sign)
        if stumble.fits("*="):
            return Mistake("B106", span, "a value is changed with `=`, `+=`, `-=`, `*=` or `/=`")
    if token.text in ("*=", "/=") and stumble.fits("+="):
        return Mistake("B106", token.span, "a field is set with `:`, or changed with `+=` or `-=`")
    return None


def _question(stumble: Stumble) -> Mistake | None:
    """Slips in `choose` and `may`."""
    tokens = stumble.tokens[: stumble.at]
    match [token.text if token.type.lower() == token.text else token.kind for token in tokens]:
        case ["choose", *rest] | ["may", "choose", *rest]:
            words = [token.text for token in tokens[-len(rest) :]] if rest else []
            if rest[:1] == ["STRING"] and "from" in words:
                return early_prompt(tokens[-len(rest)].span)
            if rest[:2] == ["STRING", "NAME"]:
                message = f"expected `{{` after the question, but found {_shown(tokens[-1])}"
                return Mistake("B101", tokens[-len(rest) + 1].span, message)
            if rest[1:] and rest[-1] == "NAME" and words[-1] == "from" and "from" not in rest:
                message = "name what is chosen before `from`, as in `choose 2 dogs from market`"
                return Mistake("B101", tokens[-1].span, message)
        case ["may"] | ["may", "NAME"]:
            return bare_may(tokens[0].span)
    return None


def _clause(stumble: Stumble) -> Mistake | None:
    """A keyword of the right line that is one too many, in the wrong place, or lacks its part."""
    tokens, at, word = stumble.tokens, stumble.at, stumble.token.text
    first, earlier = tokens[0].text, {token.text for token in tokens[:at]}
    # After a flag, `until` is read as one more flag, and the slip shows at the moment's dot.
    late = [token.text for token in tokens[at - 2 : at - 1] if token.type == "NAME"]
    if first == "on" and word in ("before", "after") and at > 1:
        message = "a trigger takes one `before` or `after`, between its moment and any `when`"
    elif first in ("modify", "allow", "forbid", "score") and word in ("before", "after") and at > 1:
        message = f"only a rule that starts with `on` can come {word} another"
    elif first in ("var", "pile") and {"per", "until"} & {word, *late} and ":" in earlier:
        message = "write at most two `per`, then one `until`, then any flags, then `=` and a value"
    elif first == "lasting" and "until" in (word, tokens[at - 1].text):
        message = "write either `lasting until MOMENT { }` or a length, as in `lasting 2 turns { }`"
    elif first == "replace" and at == 3 and tokens[1].text == "def":
        message = "`replace def` repeats the def's brackets, as in `replace def name() { }`"
    elif first == "extend" and at == 3 and tokens[1].text == "def":
        return Mistake("B105", tokens[0].span, "a def can be replaced, but not extended", "replace")
    elif first == "test" and at == 1 and stumble.outer and stumble.fits("def", 0):
        return Mistake("B109", tokens[0].span, "a test cannot stand inside another test")
    elif stumble.fits("def", 0) and stumble.outer and first in STATEMENT_WORDS | RULE_WORDS:
        message = "`with { }` holds cards and other declarations; the test's own braces follow it"
        return Mistake("B109", tokens[0].span, message)
    else:
        return None
    return Mistake("B101", stumble.token.span, message)


def _candidates(stumble: Stumble) -> Iterator[tuple[int, str]]:
    """Small changes worth a trial: where, and the text to put there. The likeliest come first."""
    tokens, at = stumble.tokens, stumble.at
    places = dict.fromkeys(place for place in (at, 0, at - 1, 1) if 0 <= place <= at)
    for place in places:
        yield from ((place, text) for text in _MEANT.get(tokens[place].text, ()))
    if stumble.token.text == "\n" or stumble.token.text == "{":
        # `modify x += 1 if c` reads as half a conditional.
        conditions = [place for place in range(1, at) if tokens[place].text == "if"]
        yield from ((place, text) for place in conditions[-1:] for text in _MEANT["if"])
    for place in places:
        word = tokens[place]
        if word.kind == "NAME" and word.text not in terminals():
            keywords = [
                keyword
                for keyword in terminals()
                if keyword.isalpha() and _resembles(word.text, keyword)
                if stumble.fits(keyword, place)
            ]
            best = nearest(word.text, keywords)
            yield from ((place, text) for text in sorted(keywords, key=lambda k: (k != best, k)))
    is_field = tokens[0].type == "NAME" and tokens[0].text not in STATEMENT_WORDS
    if at and is_field and tokens[1].text != ":":
        yield 0, f"{tokens[0].text}:"
    after_braces = at and tokens[at - 1].text == "}"
    if stumble.token.kind == "NAME" and (after_braces or tokens[at + 1].text == ":"):
        yield at, f", {stumble.token.text}"


def _repair(stumble: Stumble) -> Mistake | None:
    trials = ((stumble.gain(place, text), place, text) for place, text in _candidates(stumble))
    gain, place, text = max(trials, key=lambda trial: trial[0], default=(0, 0, ""))
    if not gain:
        return None
    token = stumble.tokens[place]
    if text == ":" and stumble.fits(")", place):
        return Mistake("B106", token.span, "a named argument takes a colon before its value", text)
    if text in _SIGN_ADVICE:
        return Mistake("B106", token.span, _SIGN_ADVICE[text], text)
    if text.endswith(":"):
        return Mistake("B106", token.span, _SIGN_ADVICE[":"], text)
    if text.startswith(", "):
        return Mistake("B101", token.span, "two things on one line need a comma between them", text)
    if token.kind == "NAME" and token.text not in terminals():
        return Mistake("B105", token.span, f"{_shown(token)} is not a keyword", text)
    return Mistake("B105", token.span, f"{_shown(token)} does not fit here", text)


def _spaced_id(stumble: Stumble) -> Mistake | None:
    """`Lincoln Square`, `salt-and-pepper`, or a display name with no id before it."""
    tokens, at, token = stumble.tokens, stumble.at, stumble.token
    first = tokens[0]
    if at == 1 and token.kind == "STRING" and stumble.fits("NAME") and (id := as_id(token.text)):
        meant = f"{id} {token.text}" if token.text.isprintable() else None
        return Mistake("B108", token.span, "an id must come before the display name", meant)
    if at == 0 or tokens[at - 1].type != "NAME" or first.text in RULE_WORDS - {"offer"}:
        return None
    if at > 2 and first.text == "text":
        return Mistake("B104", tokens[2].span, 'text goes between double quotes: `text: "..."`')
    in_heading = at == 2 and tokens[-1].text == "{"
    in_field = at > 2 and tokens[1].text == ":" and tokens[at - 2].text in (":", "[", ",")
    parts = list(
        takewhile(
            lambda part: part.kind in _WORDLIKE or part.text in ("-", "&", "'"), tokens[at - 1 :]
        )
    )
    if not (in_heading or in_field) or len(parts) < 2 or parts[-1].kind not in _WORDLIKE:
        return None
    meant = as_id(" ".join(part.text for part in parts))
    message = "an id is one word, with `_` between its parts"
    if in_field and tokens[at - 2].text != ":" and parts[0].text.islower():
        message, meant = "put a comma between items", ", ".join(part.text for part in parts)
    return Mistake("B108", cover(parts[0].span, parts[-1].span), message, meant)


def _stray(stumble: Stumble) -> Mistake | None:
    token = stumble.token
    if token.kind != "STRAY":
        return None
    if token.text.startswith("//"):
        span = token.span._replace(end_column=token.span.column + 2)
        return Mistake("B101", span, "a comment starts with `#`", "#")
    if not token.text[0].isalnum() and token.text[0] != "_":
        message = f"{_shown(token)} has no meaning outside quotes"
        return Mistake("B101", token.span, message, *_MEANT.get(token.text, ()))
    message = (
        f"{_shown(token)} is neither a number nor an id: an id starts with a letter, "
        "and holds only a to z, digits and `_`"
    )
    meant = as_id(token.text)
    return Mistake("B108", token.span, message, meant if meant[:1].isalpha() else None)


def _misplaced(stumble: Stumble) -> Mistake | None:
    """A sound line in the wrong sort of braces."""
    first, *rest = stumble.tokens
    second = rest[0].text if rest else ""
    shown = _shown(first)
    if first.text == "}" and not stumble.outer:
        return Mistake("B102", first.span, "this `}` closes nothing")
    if stumble.token.text == "}" and not stumble.outer and stumble.fits("$END"):
        return Mistake("B102", stumble.token.span, "this `}` closes nothing")
    if first.kind != "NAME" or stumble.at > 2:
        return None
    if stumble.fits("def", 0) and (first.text in RULE_WORDS or second == ":"):
        message = f"{shown} must stand inside the braces of a card or a `rule`"
    elif stumble.fits("let", 0) and first.text in RULE_WORDS and second not in ".(=":
        message = f"{shown} starts a rule, which stands directly in a card or in `lasting {{ }}`"
    elif stumble.fits("modify", 0) and (first.text in STATEMENT_WORDS or second in (".", "(")):
        message = (
            f"{shown} cannot start a line of a card; put what happens inside `on MOMENT {{ }}` "
            "or `do { }`, and change a value with `modify`"
        )
    elif stumble.fits("modify", 0) and second in ("\n", ",", "}"):
        message = f"{shown} stands alone; a field needs `:` and a value, and a list needs `[ ]`"
    else:
        return None
    return Mistake("B109", first.span, message)


def _wanted(stumble: Stumble) -> str:
    """What could have come next, without the many ways to make an expression longer."""
    fits = stumble.fits
    if stumble.at == 0 and fits("def"):
        return 'a declaration, such as `dog biscuit "Biscuit" { }`'
    if stumble.at == 0:
        for keyword, item in (("modify", "a field or a rule"), ("let", "a statement")):
            if fits(keyword):
                return f"{item}, or `}}`"
    if fits("true"):
        return "`{` or a name" if stumble.tokens[stumble.at - 1].type == "CHOOSE" else "a value"
    if fits("from"):
        return "`from`"
    changes = ("+=", "-=") if fits("*=") else ()
    signs = (":", "=", *changes, "{", ")", "]", "choose", "option")
    wanted = [f"`{sign}`" for sign in signs if fits(sign)]
    if not fits("and"):
        wanted += [f"`{word}`" for word in ("(", "in") if fits(word)]
    elif fits("else"):
        wanted.append("`else`")
    if fits("NAME"):
        wanted.append("a name")
    if fits("STRING") and not wanted:
        wanted.append("text in quotes")
    if fits(","):
        # Any name could be that of a named argument, but few are.
        wanted = ["a comma", *(each for each in wanted if each != "`:`")]
    elif fits("_SEP") or fits("$END"):
        wanted.append("the end of the line")
    *others, last = wanted or ["something else"]
    return f"{', '.join(others)} or {last}" if others else last


def _unexpected(stumble: Stumble) -> Mistake:
    token, wanted = stumble.token, _wanted(stumble)
    if stumble.at == 0:
        return Mistake("B101", token.span, f"expected {wanted}, but found {_shown(token)}")
    last = stumble.tokens[stumble.at - 1]
    if token.kind in ENDS or token.missing or token.span.line > last.span.line:
        return Mistake("B101", last.span, f"expected {wanted} after {_shown(last)}")
    message = f"expected {wanted} after {_shown(last)}, but found {_shown(token)}"
    return Mistake("B101", token.span, message)
