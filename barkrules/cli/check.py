"""`barkrules check`."""

from __future__ import annotations

import click

import barkrules
from barkrules.cli.output import count, echo, print_diagnostics, print_json, tell_runner
from barkrules.cli.parameters import format_option, packs_argument
from barkrules.vocabulary.sheet_codes import SET_ASIDE


@click.command("check")
@packs_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too, but for W803.")
@click.option(
    "--files", is_flag=True, help="Take card files or sheets, and check the pack of each."
)
@format_option("json", "github", "sarif")
def command(packs: tuple[str, ...], strict: bool, files: bool, form: str) -> None:
    """Report every mistake in some packs.

    The packs are checked together, as a game would load them.
    """
    if files:
        from barkrules.tools.roots import check_files

        diagnostics = check_files(packs)
    else:
        diagnostics = barkrules.check(*packs)
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warnings = len(diagnostics) - errors
    if form == "text":
        print_diagnostics(diagnostics)
        echo(_summary(errors, warnings))
    elif form == "json":
        print_json([diagnostic.model_dump() for diagnostic in diagnostics])
    else:
        from barkrules.tools.annotations import github_annotation, sarif_log

        if form == "sarif":
            print_json(sarif_log(diagnostics))
        else:
            for diagnostic in diagnostics:
                tell_runner(github_annotation(diagnostic))
    if errors or (strict and any(each.code != SET_ASIDE for each in diagnostics)):
        raise SystemExit(1)


def _summary(errors: int, warnings: int) -> str:
    found = [count(n, noun) for n, noun in ((errors, "error"), (warnings, "warning")) if n]
    if not found:
        return click.style("No mistakes found.", "green")
    return click.style(f"Found {' and '.join(found)}.", "red" if errors else "yellow")
