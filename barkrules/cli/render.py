"""`barkrules render`."""

from __future__ import annotations

import click

from barkrules.cli.export import needs_option
from barkrules.cli.output import count, echo, safe


@click.command("render")
@click.argument("pack")
@click.option("--to", metavar="DIR", required=True, help="The folder for the pictures.")
@needs_option
def command(pack: str, to: str, needs: tuple[str, ...]) -> None:
    """Draw a pack's cards and board, with sheets to print.

    Each picture is an SVG file. To print the cards in poker size, open print-a4.html or
    print-letter.html in a browser. Other files in DIR are left alone.
    """
    from barkrules.tools.rendering.packs import render_pack

    rendered = render_pack(pack, to, needs=needs)
    board = " and the board" if rendered.board else ""
    echo(f"Drew {count(len(rendered.cards), 'card')}{board} in {safe(to)}")
    for paper, page in rendered.pages.items():
        sheets = count(len(rendered.sheets[paper]), f"{paper.capitalize()} sheet")
        echo(f"To print {sheets}, open {safe(page)}")
    for id_ in rendered.shortened:
        echo(f"The words of {safe(id_)} are too long for a card, and were cut short.", err=True)
