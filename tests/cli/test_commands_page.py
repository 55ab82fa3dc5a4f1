"""The manual's page of commands is their own help. Run this file to write the page again."""

import inspect
from pathlib import Path

import click

from barkrules.cli import COMMANDS, main

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "commands.md"
OPENING = """\
# Commands

Run them as `barkrules COMMAND` or `python -m barkrules COMMAND`. Each has `--help`.

A PACK is a folder, a single card file, or the name of a bundled or installed pack. A folder of
cards comes before a bundled pack of the same name.

No command writes through a link, or replaces a file that it did not write unless you tell it to.

| Exit code | Meaning |
|---|---|
| 0 | All is well. |
| 1 | Findings: a mistake, a failed test, or a file that cannot be read or written. |
| 2 | A wrong call, or a missing extra. |
| 130 | Stopped with Ctrl-C. |
| 129, 143 | `play` lost its terminal, or was told to stop. It has saved the game. |

Output has colour only on a terminal, and none if `NO_COLOR` is set.
"""


def default_of(option, context):
    if isinstance(option.show_default, str):
        return f"`{option.show_default}`" if option.show_default.isdigit() else option.show_default
    if option.is_flag:
        return "off"
    default = option.get_default(context)
    return f"`{default}`" if isinstance(default, str | int | float) else ""


def row(option, context):
    usage, notes = ", ".join(option.opts), [option.help]
    if isinstance(option.type, click.Choice):
        notes.append(f"One of {', '.join(f'`{each}`' for each in option.type.choices)}.")
    if not option.is_flag:
        usage += f" {option.metavar or option.opts[-1].lstrip('-').upper()}"
    if option.required:
        notes.append("Required.")
    return f"| `{usage}` | {' '.join(filter(None, notes))} | {default_of(option, context)} |"


def section(name):
    command = main.get_command(click.Context(main), name)
    context = click.Context(command)
    usage = " ".join(["barkrules", name, *command.collect_usage_pieces(context)])
    parts = [f"## {name}", f"```text\n{usage}\n```", inspect.cleandoc(command.help)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    if rows := [row(each, context) for each in options if not each.hidden]:
        parts.append("\n".join(["| Option | Meaning | Default |", "|---|---|---|", *rows]))
    return "\n\n".join(parts).replace("\b\n", "") + "\n"


def page():
    return "\n".join([OPENING, *map(section, COMMANDS)])


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), f"run: python {__file__}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
