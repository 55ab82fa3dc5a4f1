"""`barkrules check`."""

from __future__ import annotations

import click

import barkrules
from barkrules.cli.output import print_diagnostics


@click.command("check")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True)
def command(packs: tuple[str, ...]) -> None:
    """Report every mistake in some packs."""
    diagnostics = barkrules.check(*packs)
    print_diagnostics(diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SystemExit(1)
