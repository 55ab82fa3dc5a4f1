"""Diagnostics in the forms that CI services pin to lines of a pull request."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from barkrules.diagnostics import Diagnostic
from barkrules.packs.folders import CARD_SUFFIXES, DiskFolder, real_path
from barkrules.tools.excerpts import safe
from barkrules.tools.runners import defused
from barkrules.vocabulary.codes import all_codes

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LONGEST_DESCRIPTION = 1000
"""GitHub takes 1,024 characters, and doubled braces count."""
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def github_annotation(diagnostic: Diagnostic) -> str:
    """One workflow command for GitHub Actions."""
    d = diagnostic
    file = safe(_file_to_mark(d.path).as_posix()).translate(_IN_PROPERTY)
    place = f"file={file},line={d.line},col={d.column},endColumn={d.end_column}"
    message = safe(d.message).translate(_IN_MESSAGE)
    return "::" + defused(f"{d.severity} {place},title={d.code}::{message}")


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    """A SARIF 2.1.0 log of one run, with all that GitHub requires, ready for `json.dump`."""
    codes, levels = all_codes(), {d.code: d.severity for d in diagnostics}
    rules = [_rule(code, levels[code], *codes[code]) for code in sorted(levels)]
    file_to_mark = cache(_file_to_mark)
    run = {
        "tool": {"driver": {"name": "barkrules", "version": version("barkrules"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(d, file_to_mark(d.path)) for d in diagnostics],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str, level: str, title: str, advice: str) -> dict[str, object]:
    return {
        "id": code,
        "shortDescription": _message(title),
        "fullDescription": _message(textwrap.shorten(advice, _LONGEST_DESCRIPTION)),
        "help": _message(advice),
        "defaultConfiguration": {"level": level},
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF `{0}` is a placeholder and `[text](target)` a link, so users' text forms neither."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _result(d: Diagnostic, path: Path) -> dict[str, object]:
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    region = {
        "startLine": d.line,
        "startColumn": d.column,
        "endLine": d.line,
        "endColumn": d.end_column,
    }
    result: dict[str, object] = {
        "ruleId": d.code,
        "level": d.severity,
        "message": _message(safe(d.message)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    # The row and column of a sheet's cell are no place in a text.
    if d.suggestion is not None and d.path.lower().endswith(CARD_SUFFIXES):
        replacement = {"deletedRegion": region, "insertedContent": {"text": d.suggestion}}
        change = {"artifactLocation": artifact, "replacements": [replacement]}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _file_to_mark(path: str) -> Path:
    """Services mark only files, by their real path from the checkout's root, where CI runs."""
    here, file = Path.cwd(), Path(os.path.abspath(path))  # noqa: PTH100 (keeps links)
    inside = (each for each in (real_path(file), file) if each.is_relative_to(here))
    file = next((each.relative_to(here) for each in inside), file)
    is_folder = os.path.isdir(file) and not file.is_symlink()  # noqa: PTH112 (Path can raise)
    return _main_file(file) if is_folder else file


def _main_file(folder: Path) -> Path:
    """Where a finding about a whole pack shows: in pack.bark, or else in its first card file."""
    files = [Path(path) for path in DiskFolder(str(folder)).card_files(lambda *_: None)]
    return min(files, key=lambda file: file.stem.lower() != "pack", default=folder / "pack.bark")
