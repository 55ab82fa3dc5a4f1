"""`barkrules render`."""

from __future__ import annotations

import click

from barkrules.cli.export import needs_option
from barkrules.cli.output import count, echo, safe
from barkrules.cli.parameters import pack_name

_MOST_SHOWN = 40


@click.command("render")
@click.argument("pack", type=pack_name)
@click.option("--to", metavar="DIR", required=True, help="The folder for the pictures.")
@needs_option
@click.option("--tabletop", is_flag=True, help="Also write decks for Tabletop Simulator.")
@click.option("--url", metavar="URL", help="Where you will put the folder `tabletop` on the web.")
@click.option("--force", is_flag=True, help="Replace files that this command did not write.")
def command(
    pack: str, to: str, needs: tuple[str, ...], tabletop: bool, url: str | None, force: bool
) -> None:
    """Draw a pack's cards and board, with sheets to print.

    Each picture is an SVG file. To print the cards in poker size, open print-a4.html or
    print-letter.html in a browser; the pages named two-sided print their backs too. Other files in
    DIR are left alone.
    """
    from barkrules.tools.rendering.packs import render_pack

    if url is not None and not tabletop:
        raise click.UsageError("--url goes with --tabletop")
    rendered = render_pack(pack, to, needs=needs, tabletop=tabletop, url=url, overwrite=force)
    board = " and the board" if rendered.board else ""
    echo(f"Drew {count(len(rendered.cards), 'card')}{board} in {safe(to)}")
    for paper, page in rendered.pages.items():
        sheets = count(len(rendered.sheets[paper]), f"{paper.capitalize()} sheet")
        echo(f"To print {sheets}, open {safe(page)}")
    if pages := rendered.two_sided_pages.values():
        echo(f"To print their backs too, open {' or '.join(map(safe, pages))}")
    if table := rendered.tabletop:
        echo(f"Copy {safe(table.saved_object)} to Tabletop Simulator's Saves/Saved Objects")
        if missing := table.without_font[:_MOST_SHOWN]:
            advice = "install a font that has them, such as one of Noto, and render again"
            echo(f"These are boxes in the PNG files: {safe(missing)}; {advice}.", err=True)
    for id_ in rendered.shortened:
        echo(f"The words of {safe(id_)} are too long for a card, and were cut short.", err=True)
