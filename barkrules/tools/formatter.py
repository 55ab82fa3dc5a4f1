"""Gives card files one layout, without changing what they mean."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from barkrules.diagnostics import Findings
from barkrules.packs.digest import shape
from barkrules.packs.files import read_texts, whole_file
from barkrules.packs.locate import PackFinder, locate
from barkrules.syntax.lexer import tokenize, with_plain_line_ends
from barkrules.syntax.parser import parse, parse_tokens
from barkrules.tools.atomic import NotWritten, write_files
from barkrules.tools.layout import lay_out

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic


class Formatted(NamedTuple):
    """The outcome of `format_packs`."""

    changed: list[Path]
    """The files that were rewritten or, with `check`, would be."""
    diagnostics: list[Diagnostic]
    """Why some files were left alone."""


def format_text(text: str) -> str:
    """Card text in the standard layout. Text that does not parse comes back as it was.

    Comments stay, and so do the author's line ends. A line of over 100 columns gains more.
    """
    return _format(text, "", Findings())


def format_packs(*packs: str | os.PathLike[str], check: bool = False) -> Formatted:
    """Format the `.bark` files of packs, folders or single files. With `check`, write nothing."""
    findings, finder = Findings(), PackFinder()
    texts: dict[Path, tuple[str, str]] = {}
    for root in filter(None, (locate(pack, finder, findings) for pack in packs)):
        for path, text in read_texts(root, findings).by_path.items():
            if path.lower().endswith(".bark"):
                texts.setdefault(Path(path).resolve(), (path, text))
    changed = []
    for real, (path, text) in texts.items():
        formatted = _format(text, path, findings)
        if formatted == text:
            continue
        try:
            if not check:
                write_files([(real, formatted.encode())], replace=True)
            changed.append(Path(path))
        except NotWritten as error:
            findings.add("B007", whole_file(path), error.reason)
    return Formatted(sorted(changed), findings.sorted())


def _format(text: str, path: str, findings: Findings) -> str:
    mistakes = Findings()
    tokens = tokenize(text, path)
    before = parse_tokens(tokens, mistakes)
    if mistakes.failed:
        parse(text, path, findings)
        return text
    formatted = lay_out(tokens)
    # A checkout on Windows has other line ends, and that is no fault of the layout.
    if formatted == with_plain_line_ends(text):
        return text
    after = parse(formatted, path, mistakes)
    if mistakes.failed or shape(after.declarations) != shape(before.declarations):
        message = "the standard layout would change what this file means, so it is left alone"
        findings.add("B007", whole_file(path), message)
        return text
    return formatted.replace("\n", "\r\n") if "\r\n" in text else formatted
