"""Runs the command line as `python -m barkrules`."""

from barkrules.cli import main

if __name__ == "__main__":
    main(prog_name="barkrules")
