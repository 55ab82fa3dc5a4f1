"""`barkrules fmt`."""

from __future__ import annotations

import click

import barkrules
from barkrules.cli.output import echo, print_diagnostics, safe
from barkrules.cli.parameters import packs_argument


@click.command("fmt")
@packs_argument
@click.option("--check", is_flag=True, help="Write nothing; fail if a file would change.")
def command(packs: tuple[str, ...], check: bool) -> None:
    """Give card files the standard layout.

    Comments and meaning stay as they are. A line of over 100 columns is broken, but never inside
    quotes or a comment. A file that does not parse is left alone.
    """
    changed, diagnostics = barkrules.format_packs(*packs, check=check)
    print_diagnostics(diagnostics)
    for path in changed:
        echo(f"{'Would format' if check else 'Formatted'} {safe(path)}")
    if diagnostics or (check and changed):
        raise SystemExit(1)
    if not changed:
        echo("Nothing to change.")
