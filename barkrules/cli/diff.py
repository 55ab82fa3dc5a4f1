"""`barkrules diff`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

import barkrules
from barkrules.cli.export import needs_option
from barkrules.cli.output import echo, print_json, safe
from barkrules.cli.parameters import format_option, pack_name

if TYPE_CHECKING:
    from barkrules import Difference, Edit, PackDiff

_SHORT = 60
"""The longest old and new text that still share one line."""


@click.command("diff")
@click.argument("old", type=pack_name)
@click.argument("new", type=pack_name)
@needs_option
@format_option("json")
def command(old: str, new: str, needs: tuple[str, ...], form: str) -> None:
    """Show what changed between two versions of a pack.

    It lists the cards that were added, removed and changed, in their wording, numbers or rules,
    and says whether saved games will still open. It exits 0 whenever both versions load.
    """
    diff = barkrules.diff_packs(old, new, needs=needs)
    if form == "json":
        print_json(diff.model_dump(mode="json"))
    else:
        for line in _lines(diff):
            echo(safe(line))


def _lines(diff: PackDiff) -> Iterator[str]:
    versions = dict.fromkeys((diff.old_version, diff.new_version))
    yield f"{diff.pack} {' -> '.join(versions)}"
    for edit in diff.header:
        yield from _edit(edit, "  ")
    for heading, found in ("Added", diff.added), ("Removed", diff.removed):
        if found:
            yield from ("", f"{heading}:")
            yield from (f"  {_title(each)}" for each in found)
    if diff.changed:
        yield from ("", "Changed:")
    for each in diff.changed:
        aspects = sorted({edit.change for edit in each.edits})
        yield f"  {_title(each)}: {', '.join(aspects)}"
        for edit in each.edits:
            yield from _edit(edit, "    ")
    yield ""
    if not (diff.added or diff.removed or diff.changed):
        yield "No card has changed."
    if diff.saves_open:
        yield "Saved games will open."
    else:
        yield "Saved games need `accept_changes`, and one that no longer fits will be refused."


def _title(difference: Difference) -> str:
    return f"{difference.kind} {difference.id.rpartition(':')[2]} ({difference.name})"


def _edit(edit: Edit, margin: str) -> Iterator[str]:
    old, new = edit.old or "(not given)", edit.new or "(not given)"
    if edit.old == edit.new:
        yield f"{margin}{edit.part}: {new} is a new picture"
    elif not edit.part.endswith("rule") and len(old + new) <= _SHORT and "\n" not in old + new:
        yield f"{margin}{edit.part}: {old} -> {new}"
    else:
        yield f"{margin}{edit.part}:"
        for sign, text in ("-", edit.old), ("+", edit.new):
            yield from (f"{margin}  {sign} {line}" for line in (text.split("\n") if text else ()))
