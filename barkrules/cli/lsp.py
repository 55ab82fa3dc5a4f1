"""`barkrules lsp`."""

from __future__ import annotations

import gc

import click

from barkrules.extras import needs_extra


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors pass it.
def command() -> None:
    """Run the language server, for an editor.

    It speaks the Language Server Protocol on standard input and output.
    """
    with needs_extra("lsp"):
        from barkrules.tools.lsp.server import serve
    # Unlike other commands it runs for hours, and each edit leaves an old analysis to collect.
    gc.set_threshold(100_000, 2, 2)
    serve()
