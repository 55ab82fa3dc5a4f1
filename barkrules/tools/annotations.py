"""Diagnostics in the forms that CI services pin to lines of a pull request."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from barkrules.diagnostics import Diagnostic
from barkrules.tools.excerpts import safe
from barkrules.tools.runners import defused

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def github_annotation(diagnostic: Diagnostic) -> str:
    """One workflow command for GitHub Actions."""
    d = diagnostic
    file = safe(_from_here(d.path).as_posix()).translate(_IN_PROPERTY)
    place = f"file={file},line={d.line},col={d.column},endColumn={d.end_column}"
    message = safe(d.message).translate(_IN_MESSAGE)
    return "::" + defused(f"{d.severity} {place},title={d.code}::{message}")


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    """A SARIF 2.1.0 log of one run, ready for `json.dump`."""
    rules = [{"id": code} for code in sorted({diagnostic.code for diagnostic in diagnostics})]
    run = {
        "tool": {"driver": {"name": "barkrules", "version": version("barkrules"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic) for diagnostic in diagnostics],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(d: Diagnostic) -> dict[str, object]:
    path = _from_here(d.path)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    region = {"startLine": d.line, "startColumn": d.column, "endColumn": d.end_column}
    # In a SARIF message `[text](target)` is a link, so users' text must not form one.
    text = safe(d.message).replace("](", "] (")
    result: dict[str, object] = {
        "ruleId": d.code,
        "level": d.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    if d.suggestion is not None:
        replacement = {"deletedRegion": region, "insertedContent": {"text": d.suggestion}}
        change = {"artifactLocation": artifact, "replacements": [replacement]}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _from_here(path: str) -> Path:
    """Services match annotations by the path from the checkout's root, where CI runs."""
    absolute, here = Path(os.path.abspath(path)), Path.cwd()  # noqa: PTH100 (keeps links)
    return absolute.relative_to(here) if absolute.is_relative_to(here) else absolute
