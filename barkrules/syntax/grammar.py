"""Makes the Lark parser. Run as a program, it stores Lark's analysis of the grammar.

That analysis takes longer than reading the whole base game, so its result ships beside the grammar.
"""

from __future__ import annotations

import json
from functools import cache
from typing import Any, cast

import lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from barkrules.resources import data_folder
from barkrules.syntax.builder import TreeBuilder

STORED = "bark.table.json"


def grammar() -> str:
    return (data_folder("grammar") / "bark.lark").read_text(encoding="utf-8")


@cache
def lark_parser() -> lark.Lark:
    """The one parser. Its own lexer is never used."""
    text = (data_folder("grammar") / STORED).read_bytes()
    stored = json.loads(text, object_pairs_hook=_with_number_keys)
    # The stored form is Lark's private one, so only the release that wrote it may read it.
    if (stored["lark"], stored["grammar"]) != (lark.__version__, grammar()):
        return _analyse(TreeBuilder())
    load = cast(Any, lark.Lark)._load_from_dict
    return cast(lark.Lark, load(stored["data"], stored["memo"], transformer=TreeBuilder()))


@cache
def terminals() -> dict[str, str]:
    """The terminal of each keyword and sign."""
    return {each.pattern.value: each.name for each in lark_parser().terminals}


def _with_number_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in pairs}


def _analyse(builder: TreeBuilder | None) -> lark.Lark:
    return lark.Lark(grammar(), parser="lalr", lexer="basic", transformer=builder)


def _store() -> None:
    data, memo = _analyse(None).memo_serialize([TerminalDef, Rule])
    stored = {"lark": lark.__version__, "grammar": grammar(), "data": data, "memo": memo}
    text = json.dumps(stored, separators=(",", ":"))
    (data_folder("grammar") / STORED).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    _store()
