"""The reference to what the bundled packs declare, from their card text."""

from functools import cache

from entries import hook_entry
from markup import code, codes, fence, sentences, table, type_link
from vocabulary_tables import default_of

from barkrules.diagnostics import Findings
from barkrules.loading import build, examine
from barkrules.packs.locate import PackFinder
from barkrules.resources import data_folder
from barkrules.vocabulary.types import CARD_TRAITS


@cache
def bundled():
    """The catalogue and the ruleset of all bundled packs together."""
    findings = Findings()
    sources, catalogue = examine(tuple(PackFinder().bundled), findings)
    return catalogue, build(sources, catalogue, findings)


def _of(pack, things):
    prefix = f"{pack}:"
    return {
        id_.removeprefix(prefix): each for id_, each in things.items() if id_.startswith(prefix)
    }


def _kinds(pack, catalogue):
    for name, kind in _of(pack, catalogue.kinds).items():
        for key, trait in kind.traits.items():
            if key not in CARD_TRAITS:
                field = f"{name}.{key.rpartition(':')[2]}"
                yield code(field), code(trait.type), default_of(trait)


def _variables(pack, catalogue):
    for name, each in _of(pack, catalogue.variables).items():
        notes = (
            each.form == "setting" and f"*A setting:* {codes(each.valid)}.",
            each.live and "*Live.*",
            each.secret and "*Secret.*",
        )
        yield code(name), type_link(each.type), sentences(each.text, *notes)


def _rules(pack, rules):
    for name, card in _of(f"{pack}:rule", rules.cards).items():
        if card.kind == "rule":
            yield code(name), card.text


def source_of(span):
    """The declaration that starts at a span, as its file has it."""
    lines = (data_folder("cards").parent / span.path).read_text(encoding="utf-8").splitlines()
    first = span.line - 1
    ends = (at for at in range(first + 1, len(lines)) if lines[at][:1] not in ("", *" })]#"))
    own = lines[first : next(ends, len(lines))]
    while own[-1][:1] in ("", "#"):
        own.pop()
    return "\n".join(own)


def packs():
    catalogue, rules = bundled()
    for pack in rules.packs.values():
        tables = {
            "Printed fields": (("Field", "Type", "Default"), _kinds(pack.id, catalogue)),
            "Variables": (("Name", "Type", "Meaning"), _variables(pack.id, catalogue)),
            "Standing rules": (("Id", "Text"), _rules(pack.id, rules)),
        }
        yield f"## {pack.id}"
        yield fence("bark", source_of(catalogue.packs[pack.id].span))
        for heading, (headings, found) in tables.items():
            if rows := list(found):
                yield f"### {heading}"
                yield table(headings, rows)
        if hooks := _of(pack.id, catalogue.hooks):
            yield "### Hooks"
            for name, hook in hooks.items():
                yield from hook_entry(name, hook, hook.text, level=4)
        if defs := _of(f"{pack.id}:def", catalogue.defs).values():
            yield "### Defs"
            yield fence("bark", "\n\n".join(source_of(each.source.id.span) for each in defs))


FILLERS = {"what each pack declares": packs}
