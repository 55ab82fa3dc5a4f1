"""Every public name, sorted into sections for mkdocstrings."""

import barkrules.bots

# Each heading, and the modules whose names stand under it, in order.
SECTIONS = {
    "Loading": ("loading", "packs.in_memory", "diagnostics", "ruleset"),
    "Playing": ("game", "engine.options"),
    "Errors": ("errors",),
    "Views": ("knowledge.view", "knowledge.notes"),
    "Log and explanations": ("knowledge.log", "knowledge.explanation", "vocabulary"),
    "Cards and board": ("knowledge.info", "knowledge.model", "packs.art"),
    "Testing packs": ("tools.testing",),
    "Balance": ("tools.balance",),
    "Pictures": ("pictures", "tools.rendering"),
    "Other tools": ("",),
}
FIRST = ("load", "Ruleset", "View", "WalkerView", "WalkView", "Explanation", "CardInfo", "DogInfo")
ADAPTERS = (
    "pettingzoo.env",
    "pettingzoo.BarkAvenueEnv",
    "openspiel.BarkAvenueGame",
    "openspiel.BarkAvenueState",
)
WITHOUT_METHODS = "\n    options: { members: false }"
INHERITED = "\n    options: { inherited_members: true }"
ONE_METHOD = "\n    options: { members: [choose], merge_init_into_class: true }"


def names():
    left = {name: home.removeprefix("barkrules.") for name, home in barkrules._HOMES.items()}
    for heading, modules in SECTIONS.items():
        yield f"## {heading}"
        own = [name for module in modules for name in left if left[name].startswith(module)]
        # Functions come before the models that they return.
        own.sort(key=lambda name: not name.islower())
        for name in dict.fromkeys([*(name for name in FIRST if name in own), *own]):
            del left[name]
            yield f"::: barkrules.{name}" + (INHERITED if name in ("Ruleset", "Game") else "")
    yield "## Bots"
    yield "These are imported from `barkrules.bots`."
    for name in barkrules.bots.__all__:
        yield f"::: barkrules.bots.{name}" + (ONE_METHOD if name.endswith("Bot") else "")
    yield "## Adapters"
    yield "Each needs its extra, as [Research frameworks](../guides/research.md) explains."
    for name in ADAPTERS:
        yield f"::: barkrules.adapters.{name}{WITHOUT_METHODS}"


FILLERS = {"every public name": names}
