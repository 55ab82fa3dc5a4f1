"""`barkrules replay`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import click

from barkrules.cli.parameters import pack_name
from barkrules.vocabulary import limits


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("packs", metavar="[PACK...]", nargs=-1, type=pack_name)
@click.option(
    "--seat",
    metavar="N",
    type=click.IntRange(1, limits.PLAYERS),
    help="Show what that walker knew. Without it, no secrets are shown.",
)
@click.option("--all", "at_once", is_flag=True, help="Tell the whole game without stopping.")
def command(file: Path, packs: tuple[str, ...], seat: int | None, at_once: bool) -> None:
    """Step through a recorded or saved game.

    Press Enter for the next decision, or type `turn`, `round`, `back`, `end`, the number of a
    decision, `look` or `quit`. A pack that was given by path is needed again.
    """
    from barkrules.cli.terminal.keeping import open_replay
    from barkrules.cli.terminal.screen import Leaving, Screen
    from barkrules.cli.terminal.stepping import Stepper

    replay = open_replay(file, packs)
    if seat is not None and seat > replay.game.players:
        raise click.UsageError(f"The game has {replay.game.players} walkers, not {seat}.")
    stepper = Stepper(replay, None if seat is None else seat - 1, Screen())
    with suppress(Leaving):
        stepper.run(at_once)
