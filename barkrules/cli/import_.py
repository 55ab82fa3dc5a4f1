"""`barkrules import`."""

from __future__ import annotations

import click

from barkrules.cli.export import needs_option
from barkrules.cli.output import echo, print_diagnostics, safe


@click.command("import")
@click.argument("file")
@click.option("--to", metavar="DIR", required=True, help="A new folder, or a pack to add them to.")
@needs_option
def command(file: str, to: str, needs: tuple[str, ...]) -> None:
    """Turn a spreadsheet or a JSON pack into card files.

    FILE ends in .xlsx, .csv, .tsv or .json. It is an exported pack, or your own sheet of dogs.
    Nothing is overwritten, and nothing is written if a cell has a mistake.
    """
    from barkrules.tools.sheets.importing import import_pack

    files, warnings = import_pack(file, to, needs=needs)
    print_diagnostics(warnings, err=True)
    for path in files:
        echo(f"Wrote {safe(path)}")
