"""Turns the files of one pack into a `Pack`, checking its `pack` declaration."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.digest import default_name
from barkrules.packs.files import FileMemory, parse_file, whole_file
from barkrules.packs.folders import Folder
from barkrules.packs.in_memory import Files
from barkrules.packs.pack import Pack
from barkrules.packs.sheet_files import SheetFiles
from barkrules.syntax import tree as s

BASE = "base"
EXAMPLES = {
    "version": '"1.0.0"',
    "needs": "[base]",
    "text": '"What the pack adds."',
    "sheets": '["dogs.xlsx"]',
}
_FIELDS = "`version`, `needs`, `text` and `sheets`"
_HEADER = re.compile(r"\b(?:pack|version|needs)\b", re.IGNORECASE)
_VERSION = re.compile(r"[0-9A-Za-z][0-9A-Za-z.+-]{0,63}")


class PackFiles(NamedTuple):
    """All that is needed to build one pack."""

    root: str
    texts: dict[str, str]
    """The text of each file, by path."""
    bundled: bool
    requested: bool
    folder: Folder | None = None
    """Where its other files are. None for a pack that is only these texts."""
    pictures: Files | None = None
    """The art that its cards name, once that has been read from the folder."""
    sheets: SheetFiles | None = None
    """The spreadsheets that it lists, once those have been read from the folder."""
    header: s.Card | None = None
    """Its `pack` declaration, if no card file has it."""


def build_pack(files: PackFiles, findings: Findings, memory: FileMemory | None) -> Pack | None:
    """The pack, or None when it has no header to give it an id."""
    headers = [files.header] if files.header else []
    declarations: list[s.Declaration] = []
    damaged: set[str] = set()
    for path, text in sorted(files.texts.items()):
        parsed = parse_file(text, path, findings, memory)
        damaged |= parsed.damaged
        for declaration in parsed.declarations:
            if isinstance(declaration, s.Card) and declaration.kind.text == "pack":
                headers.append(declaration)
            else:
                declarations.append(declaration)
    if not headers:
        _report_no_header(files, declarations, damaged, findings)
        return None
    header, *others = headers
    for other in others:
        first = f"`{header.id.text}` at {header.id.span.path}:{header.id.span.line}"
        message = f"a pack has one `pack` declaration, and this one already has {first}"
        if Path(other.id.span.path).parent != Path(header.id.span.path).parent:
            message += "; if these are two packs, give the folder of each"
        findings.add("B011", other.id.span, message)
    fields = _fields(header, findings)
    needs = _needs(header, fields.get("needs"), findings)
    version = _version(fields.get("version"), findings)
    text_field = _text("text", fields.get("text"), findings)
    span = header.id.span
    essence = (version, text_field, " ".join(sorted(need.text for need in needs)))
    body = tuple(
        s.Field(s.Word(name, span), s.Literal(value, span))
        for name, value in zip(("version", "text", "needs"), essence, strict=True)
    )
    return Pack(
        id=header.id.text,
        name=default_name(header.id.text) if header.name is None else header.name,
        version=version,
        needs=needs,
        span=span,
        declarations=tuple(declarations),
        essence=replace(header, body=body),
        bundled=files.bundled,
        damaged=frozenset(damaged),
        sheets=_sheets(fields.get("sheets"), findings),
    )


def _report_no_header(
    files: PackFiles, declarations: list[s.Declaration], damaged: set[str], findings: Findings
) -> None:
    for card in declarations:
        if isinstance(card, s.Card) and nearest(card.kind.text, ["pack"]):
            findings.add("B010", card.kind.span, "there is no `pack` declaration", "pack")
            return
    # A syntax error may have taken the header with it. An empty id stands for a whole file.
    if "" in damaged or (damaged and any(map(_HEADER.search, files.texts.values()))):
        return
    advice = "give the folder of its pack, or add one" if files.root in files.texts else "add one"
    message = f'there is no `pack` declaration; {advice}, as in `pack my_pack "My Pack" {{ }}`'
    findings.add("B010", whole_file(files.root), message)


def _fields(header: s.Card, findings: Findings) -> dict[str, s.Expr]:
    fields: dict[str, s.Expr] = {}
    for member in header.body:
        if not isinstance(member, s.Field):
            span = member.keyword.span if isinstance(member, s.Group) else member.span
            message = f"a `pack` holds only {_FIELDS}; put rules in a `rule`"
            findings.add("B012", span, message)
            continue
        name = member.name.text
        if name in fields:
            findings.add("B012", member.name.span, f"`{name}` is given twice")
        elif name in EXAMPLES:
            if member.operator != ":":
                _misshapen(name, member.name.span, findings)
            fields[name] = member.value
        else:
            meant = nearest(name, EXAMPLES)
            known = "" if meant else f", only {_FIELDS}"
            findings.add("B012", member.name.span, f"a pack has no field `{name}`{known}", meant)
            if meant == "needs":
                fields.setdefault(meant, member.value)
    return fields


def _misshapen(name: str, span: Span, findings: Findings) -> None:
    findings.add("B012", span, f"`{name}` is written like this: `{name}: {EXAMPLES[name]}`")


def _text(name: str, value: s.Expr | None, findings: Findings) -> str | None:
    if isinstance(value, s.Literal) and isinstance(value.value, str):
        return value.value
    if value:
        _misshapen(name, value.span, findings)
    return None


def _version(value: s.Expr | None, findings: Findings) -> str:
    version = _text("version", value, findings)
    if value and version is not None and not _VERSION.fullmatch(version):
        _misshapen("version", value.span, findings)
    return version or "0.0.0"


def _sheets(value: s.Expr | None, findings: Findings) -> tuple[s.Word, ...]:
    if value is None:
        return ()
    listed = (
        value.operands if isinstance(value, s.Operation) and value.operator == "list" else (value,)
    )
    names = ((_text("sheets", each, findings), each.span) for each in listed)
    return tuple(s.Word(name, span) for name, span in names if name is not None)


def _needs(header: s.Card, value: s.Expr | None, findings: Findings) -> tuple[s.Word, ...]:
    listed: tuple[s.Expr, ...] = ()
    if isinstance(value, s.Operation) and value.operator == "list":
        listed = value.operands
    elif value:
        _misshapen("needs", value.span, findings)
        listed = (value,) if isinstance(value, s.Word) else ()
    needs = {} if header.id.text == BASE else {BASE: s.Word(BASE, header.id.span)}
    for need in listed:
        if isinstance(need, s.Word):
            needs[need.text] = need
        else:
            _misshapen("needs", need.span, findings)
    return tuple(needs.values())
