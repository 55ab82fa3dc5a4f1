"""Every public name, sorted into sections for mkdocstrings."""

import barkrules.bots

# Each heading, and the modules whose names stand under it, in order.
SECTIONS = {
    "Loading": ("loading", "diagnostics", "ruleset"),
    "Playing": ("game", "engine.options"),
    "Errors": ("errors",),
    "Views": ("table.view",),
    "Log and explanations": ("table.log", "table.explanation", "vocabulary"),
    "Cards and board": ("table.info", "table"),
    "Testing packs": ("tools.testing",),
    "Pictures": ("tools.pictures",),
    "Other tools": ("",),
}


def names():
    left = dict(barkrules._HOMES)
    for heading, modules in SECTIONS.items():
        yield f"## {heading}"
        for module in modules:
            for name in [name for name, home in left.items() if home.startswith(module)]:
                del left[name]
                yield f"::: barkrules.{name}"
    yield "## Bots"
    yield "These are imported from `barkrules.bots`."
    for name in barkrules.bots.__all__:
        yield f"::: barkrules.bots.{name}"


FILLERS = {"every public name": names}
