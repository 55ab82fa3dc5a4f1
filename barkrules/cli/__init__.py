"""The `barkrules` command. It exits 0 when all is well, 1 for findings and 2 for a wrong call."""

from __future__ import annotations

import errno
import gc
import io
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from barkrules.cli.output import complain, print_diagnostics, runners_kept_out, safe

_BUILD = "compiled" if find_spec("barkrules._compiled__mypyc") else "plain Python"

# Each module defines `command`, and is imported only when it is called or listed.
COMMANDS = {
    "check": "barkrules.cli.check",
    "test": "barkrules.cli.test",
    "fmt": "barkrules.cli.fmt",
    "new": "barkrules.cli.new",
    "play": "barkrules.cli.play",
    "replay": "barkrules.cli.replay",
    "simulate": "barkrules.cli.simulate",
    "diff": "barkrules.cli.diff",
    "export": "barkrules.cli.export",
    "import": "barkrules.cli.import_",
    "render": "barkrules.cli.render",
    "lsp": "barkrules.cli.lsp",
}

_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(COMMANDS[cmd_name]).command
            return command
        if ctx.resilient_parsing:
            return None
        from barkrules.diagnostics import nearest

        meant = nearest(cmd_name, COMMANDS)
        hint = f" Did you mean `{meant}`?" if meant else ""
        raise click.UsageError(f"There is no command `{safe(cmd_name)}`.{hint}", ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Trees of cards hold no garbage, and looking for it would take a quarter of the time.
        gc.set_threshold(100_000, 20, 100)
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        warnings.formatwarning = lambda message, *_, **__: f"Warning: {safe(message)}\n"
        with runners_kept_out():
            return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        from barkrules.errors import BarkError, PackError, SetupError
        from barkrules.extras import MissingExtra
        from barkrules.tools.atomic import describe

        try:
            return super().invoke(ctx)
        except PackError as error:
            print_diagnostics(error.diagnostics, err=True)
        except BarkError as error:
            complain(str(error))
            raise SystemExit(2 if isinstance(error, SetupError | MissingExtra) else 1) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click leaves quietly.
            complain(describe(error))
        except KeyboardInterrupt:
            raise SystemExit(_INTERRUPTED) from None
        raise SystemExit(1)


@click.group(
    "barkrules",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="barkrules", message=f"%(package)s %(version)s ({_BUILD})")
def main() -> None:
    """Play Bark Avenue, and write, check and test cards for it.

    A PACK is a path, or the name of a bundled or installed pack.
    """
