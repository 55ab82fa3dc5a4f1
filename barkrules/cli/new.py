"""`barkrules new`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

import barkrules
from barkrules.cli.output import echo, safe


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--sheet", is_flag=True, help="Keep the dogs in a spreadsheet.")
def command(folder: Path, sheet: bool) -> None:
    """Start a pack in a folder.

    It has three cards with tests, a CI workflow, and a pyproject.toml that makes it
    pip-installable. With `--sheet` it has a sheet of dogs in place of the cards: the sheets that
    lie in DIR, or else a new dogs.csv. A pack that is there already gets only what it lacks.
    Nothing is ever overwritten.
    """
    from barkrules.tools.scaffold import WORKFLOW, own_source

    written = barkrules.new_pack(folder, sheet=sheet)
    for path in written:
        echo(f"Wrote {safe(path)}")
    if not own_source():
        echo(f"\nBefore you push it, fill in BARKRULES_URL in {safe(folder / WORKFLOW)}.")
    # A bare word could be taken for the name of a bundled pack.
    pack = safe(shlex.quote(str(folder) if folder.anchor else f"./{folder.as_posix()}"))
    samples = [
        path.name for path in written if path.stem in ("cards", "dogs") and path.parent == folder
    ]
    echo(f"\nEdit {samples[0]}, then try:" if samples else "\nNow try:")
    for name in "check", "test", "play":
        echo(f"  barkrules {name} {pack}")
