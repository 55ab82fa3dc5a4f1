"""The packs in docs/examples. One whose name goes on from another's needs that one."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLES = sorted(path.parent for path in ROOT.glob("docs/examples/*/pack.bark"))


def with_needs(example):
    """The folders that it takes to load an example, ending with its own."""
    return (*(each for each in EXAMPLES if example.name.startswith(f"{each.name}_")), example)


EXPANSIONS = (
    "five_boroughs",
    "double_dogs",
    "concrete_jungle",
    *(each for each in EXAMPLES if each.name.startswith(("night_shift", "open_house"))),
)
"""Every module, with both of the large examples."""
