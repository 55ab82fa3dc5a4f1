"""`barkrules export`."""

from __future__ import annotations

import click

from barkrules.cli.output import echo, safe
from barkrules.cli.parameters import pack_name

needs_option = click.option(
    "--needs",
    metavar="PACK",
    type=pack_name,
    multiple=True,
    help="Another pack that the cards use, by name or path. May be repeated.",
)


@click.command("export")
@click.argument("pack", type=pack_name)
@click.option("--to", metavar="FILE", required=True, help="Ends in .json, .csv or .xlsx.")
@needs_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(pack: str, to: str, needs: tuple[str, ...], force: bool) -> None:
    """Write a pack as JSON or as a spreadsheet.

    A card is a row, its printed fields are columns, and its rules are card text in a cell.
    `import` turns the file back into the same pack, with its tests and comments.
    Its pictures are copied beside the file.
    """
    from barkrules.tools.sheets.exporting import export_pack

    for path in export_pack(pack, to, needs=needs, overwrite=force):
        echo(f"Wrote {safe(path)}")
