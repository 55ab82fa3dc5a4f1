"""The reference to what is built in, from barkrules/vocabulary."""

from markup import code, codes, literal, sentences, table, typed

from barkrules.vocabulary import limits, log, types, words
from barkrules.vocabulary.codes import all_codes
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.refusals import REFUSALS


def _span(low, high):
    if high < limits.NUMBER:
        return f"{low}&nbsp;to&nbsp;{high}"
    return f"{low}&nbsp;or&nbsp;more" if low > -limits.NUMBER else ""


def default_of(trait):
    return "required" if trait.default is types.REQUIRED else code(literal(trait.default))


def _traits(traits):
    rows = [
        (
            code(name),
            code(trait.type),
            default_of(trait),
            _span(*trait.bounds) if trait.bounds else "",
            trait.doc,
        )
        for name, trait in traits.items()
    ]
    return table(("Field", "Type", "Left out", "Range", "Meaning"), rows)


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


def hook_notes(hook):
    """Where a built-in or declared hook differs from the usual."""
    return sentences(
        not hook.personal and "*Table-wide.*", hook.about and f"*About* {code(hook.about)}."
    )


def _hooks(form):
    rows = [
        (
            code(name),
            code(hook.type) if form == "value" else "",
            codes(typed(hook.binds)),
            _span(*hook.bounds) if hook.bounds else "",
            sentences(hook.doc, hook_notes(hook)),
        )
        for name, hook in HOOKS.items()
        if hook.form == form
    ]
    return [table((form.title(), "Type", "Gives", "Range", "Meaning"), rows)]


def type_names():
    enums = {name: f"One of {codes(members)}." for name, members in types.ENUMS.items()}
    rows = [(code(name), doc) for name, doc in {**types.TYPES, **enums}.items()]
    yield table(("Type", "Meaning"), rows)


def _readable(name, field):
    settable = field.setting is not None and "*Can be set.*"
    return code(name), code(field.type), sentences(field.doc, settable)


def _piles(per):
    return [
        (
            code(name),
            code(pile.type),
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
        yield table(("Field", "Type", "Meaning"), rows + _piles(owner))


def _calls(functions):
    return [
        (
            code(f"{name}({', '.join(typed(form.parameters))})"),
            code(form.result) if form.result else "",
            form.doc,
        )
        for name, forms in functions.items()
        for form in forms
    ]


def functions():
    special = [(code(form), doc) for form, doc in words.SPECIAL_FUNCTIONS.values()]
    yield table(("Form", "Meaning"), special)
    yield table(("Function", "Gives", "Meaning"), _calls(words.FUNCTIONS))


def verbs():
    yield table(("Verb", "Gives", "Meaning"), _calls(words.VERBS))


def _wording(template):
    return template.replace("{why}", "").replace("{", "<var>").replace("}", "</var>")


def log_entries():
    rows = []
    for key, (arguments, english) in log.ENTRIES.items():
        variants = [text for name, text in log.VARIANTS.items() if name.startswith(f"{key}.")]
        rows.append((code(key), codes(arguments), "<br>".join(map(_wording, [english, *variants]))))
    yield table(("Key", "Arguments", "Text"), rows)


def refusals():
    yield table(("Key", "Text"), [(code(key), _wording(text)) for key, text in REFUSALS.items()])


def diagnostics():
    known = all_codes()
    for heading, letter in (("Errors", "B"), ("Warnings", "W")):
        yield f"## {heading}"
        for each, (title, help_) in sorted(known.items()):
            if each.startswith(letter):
                yield f"### {each}: {title} {{ #{each.lower()} }}"
                yield help_


FILLERS = {
    "the kinds": kinds,
    "the fields of an offer": offer_fields,
    "the values": lambda: _hooks("value"),
    "the permissions": lambda: _hooks("permission"),
    "the moments": lambda: _hooks("moment"),
    "the types": type_names,
    "the names": names,
    "the fields": fields,
    "the functions": functions,
    "the verbs": verbs,
    "the log entries": log_entries,
    "the refusals": refusals,
    "the diagnostics": diagnostics,
}
