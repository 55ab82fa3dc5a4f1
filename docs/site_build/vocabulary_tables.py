"""The reference to what is built in, from barkrules/vocabulary."""

from markup import code, codes, literal, sentences, span, table, type_link

from barkrules.vocabulary import log, types, words
from barkrules.vocabulary.refusals import REFUSALS


def default_of(trait):
    return "required" if trait.default is types.REQUIRED else code(literal(trait.default))


def _traits(traits):
    rows = [
        (
            code(name),
            type_link(trait.type),
            default_of(trait),
            span(*trait.bounds) if trait.bounds else "",
            trait.doc,
        )
        for name, trait in traits.items()
    ]
    return table(("Field", "Type", "Default", "Range", "Meaning"), rows)


def kinds():
    yield "## Every card"
    yield _traits(types.CARD_TRAITS | {types.ART: types.ART_FIELD})
    for name, kind in types.KINDS.items():
        yield f"## {name}"
        yield kind.doc
        if kind.traits:
            yield _traits(kind.traits)


def offer_fields():
    rows = [(code(name), doc) for name, doc in types.OFFER_FIELDS.items()]
    costs = ("`costs { }`", f"What is paid first: {codes(types.COSTS)}.")
    yield table(("Field", "Meaning"), [*rows, costs, ("`do { }`", "What then happens.")])


def type_names():
    enums = {name: f"One of {codes(members)}." for name, members in types.ENUMS.items()}
    rows = [(code(name), doc) for name, doc in {**types.TYPES, **enums}.items()]
    yield table(("Type", "Meaning"), rows)


def _readable(name, field):
    settable = field.setting is not None and "*Can be set.*"
    return code(name), type_link(field.type), sentences(field.doc, settable)


def _piles(per):
    return [
        (
            code(name),
            type_link(pile.type),
            sentences(pile.doc, pile.live and "*Live.*", pile.secret and "*Secret.*"),
        )
        for name, pile in words.PILES.items()
        if pile.per == per
    ]


def names():
    rows = [_readable(*each) for each in words.NAMES.items()]
    yield table(("Name", "Type", "Meaning"), rows + _piles(None))


def fields():
    for owner, own in words.FIELDS.items():
        rows = [_readable(*each) for each in own.items()]
        yield f"### {owner}"
        if owner in types.KINDS:
            yield f"Its [printed fields](kinds.md#{owner}) can be read too."
        yield table(("Field", "Type", "Meaning"), rows + _piles(owner))


def _wording(template):
    return template.replace("{why}", "").replace("{", "<var>").replace("}", "</var>")


def log_entries():
    rows = []
    for key, (arguments, english) in log.ENTRIES.items():
        variants = [text for name, text in log.VARIANTS.items() if name.startswith(f"{key}.")]
        typed = [] if key == "say" else [f"{name}: {type_}" for name, type_ in arguments.items()]
        rows.append((code(key), codes(typed), "<br>".join(map(_wording, [english, *variants]))))
    yield table(("Key", "Arguments", "Text"), rows)


def refusals():
    yield table(("Key", "Text"), [(code(key), _wording(text)) for key, text in REFUSALS.items()])


FILLERS = {
    "the kinds": kinds,
    "the fields of an offer": offer_fields,
    "the types": type_names,
    "the names": names,
    "the fields": fields,
    "the log entries": log_entries,
    "the refusals": refusals,
}
