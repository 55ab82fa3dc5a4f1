"""`barkrules new`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

import barkrules
from barkrules.cli.output import echo, safe


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start a pack in a folder.

    It has three cards with tests, a CI workflow, and a pyproject.toml that makes it
    pip-installable. Nothing is ever overwritten.
    """
    from barkrules.tools.scaffold import WORKFLOW, own_source

    for path in barkrules.new_pack(folder):
        echo(f"Wrote {safe(path)}")
    if not own_source():
        echo(f"\nBefore you push it, fill in BARKRULES_URL in {safe(folder / WORKFLOW)}.")
    # A bare word could be taken for the name of a bundled pack.
    pack = safe(shlex.quote(str(folder) if folder.anchor else f"./{folder.as_posix()}"))
    echo("\nEdit cards.bark, then try:")
    for name in "check", "test", "play":
        echo(f"  barkrules {name} {pack}")
