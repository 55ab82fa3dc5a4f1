"""An entry for each hook, function, verb and diagnostic, with a heading that search can find."""

import re
from pathlib import PurePath

import sample_files
from markup import box, code, codes, fence, sentences, span, type_in_words, type_link

from barkrules.vocabulary import words
from barkrules.vocabulary.codes import all_codes
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.verbs import VERBS

# Each heading, and the first words of the names under it.
TOPICS = {
    "The turn": ("turn",),
    "Roll": ("roll",),
    "Move": ("move", "space"),
    "Action": ("action",),
    "Dogs and walks": ("dog", "pick_up", "walk", "treat", "poop", "photo", "happy"),
    "Track": ("track",),
    "Tips, treats, coffee and stars": ("tips", "treats", "coffee", "stars"),
    "Cards and decks": ("card", "deck", "market"),
    "Events": ("event",),
    "Rounds and the game": ("round", "game"),
}
RULE_WORDS = {"value": "`modify`", "permission": "`allow` and `forbid`", "moment": "`on`"}
WAIVING = "language.md#doing-things-by-the-usual-rules"
LANGUAGES = {".json": "json", ".py": "python", ".csv": "text"}


def _heading(name, level=3):
    return f"{'#' * level} {code(name)} {{ #{name} }}"


def _facts(*facts):
    return sentences(*facts) + "\n{ .facts }"


def _sample(file, name):
    if line := sample_files.lines(file).get(name):
        yield fence("bark", f"# {line.english}\n{line.text}")


def _linked(names):
    return ", ".join(
        type_link(type_) if name == str(type_) else f"{code(name)} ({type_in_words(type_)})"
        for name, type_ in names.items()
    )


def hook_entry(name, hook, meaning, level=3):
    """For a built-in hook, or one that a pack declares."""
    gives = ({"walker": "walker"} if hook.personal else {}) | dict(hook.binds)
    bounds = getattr(hook, "bounds", None) and span(*hook.bounds)
    holds = ", ".join(filter(None, [type_in_words(hook.type), bounds]))
    yield _heading(name, level)
    yield meaning
    yield from _sample("hooks", name)
    is_named = getattr(hook, "if_named", False)
    only = f", for a rule that says `when {hook.about} == this`" if is_named else ""
    yield _facts(
        f"A {hook.form}, for {RULE_WORDS[hook.form]}.",
        hook.form == "value" and f"It is {holds}.",
        gives and f"Gives {_linked(gives)}.",
        not hook.personal and "It concerns [the whole table](language.md#whose-rule-it-is).",
        hook.about and f"It is [about](language.md#whose-rule-it-is) the {code(hook.about)}{only}.",
    )


def hooks():
    topic_of = {word: topic for topic, firsts in TOPICS.items() for word in firsts}
    under = {topic: [] for topic in TOPICS}
    for name in HOOKS:
        under.setdefault(topic_of.get(name.partition(".")[0], "Other hooks"), []).append(name)
    for topic, names in under.items():
        yield f"## {topic}"
        for name in names:
            yield from hook_entry(name, HOOKS[name], HOOKS[name].doc)


def _parameters(form):
    spelt = {"amounts": "tips: N, ...", "waive": "waive: CHECKS"}
    return ", ".join(spelt.get(name, name) for name in form.parameters)


def _calls(functions):
    for name, forms in functions.items():
        yield _heading(name, 2)
        for form in forms:
            yield f"{code(f'{name}({_parameters(form)})')}: {form.doc}"
        yield from _sample("words", name)
        takes = {key: type_ for form in forms for key, type_ in form.parameters.items()}
        has_amounts = takes.pop("amounts", None)
        results = dict.fromkeys(type_in_words(form.result) for form in forms if form.result)
        facts = (
            takes and f"Takes {_linked(takes)}.",
            has_amounts and "Name `tips`, `treats`, `coffee` or any number kept per walker.",
            forms[0].optional and f"You can leave out {codes(forms[0].optional)}.",
            "waive" in takes and f"See [what can be waived]({WAIVING}).",
            forms[0].personal and "It is about the rule's walker, unless you add `by: WALKER`.",
            results and f"Gives {' or '.join(results)}.",
        )
        if any(facts):
            yield _facts(*facts)


def functions():
    for name, (form, doc) in words.SPECIAL_FUNCTIONS.items():
        yield _heading(name, 2)
        yield f"{code(form)}: {doc}"
        yield from _sample("words", name)
    yield from _calls(words.FUNCTIONS)


def _side(label, side, note_for_tests=""):
    if side.text:
        language = LANGUAGES.get(PurePath(side.file).suffix, "bark")
        shown = fence(language, sample_files.shortened(side.text), side.file)
    else:
        shown = fence("sh", side.command)
    return box(label.lower(), sentences(f"**{label}.**", side.note), note_for_tests + shown)


def diagnostics():
    known = all_codes()
    for heading, letter in (("Errors", "B"), ("Warnings", "W")):
        yield f"## {heading}"
        for each in sorted(filter(re.compile(letter).match, known)):
            title, help_ = known[each]
            yield f"### {each}: {title} {{ #{each.lower()} }}"
            yield help_
            if mistake := sample_files.mistakes().get(each):
                yield _side("Wrong", mistake.wrong, f"<!-- test: error {each} -->\n")
                yield _side("Mended", mistake.mended)


FILLERS = {
    "the hooks": hooks,
    "the functions": functions,
    "the verbs": lambda: _calls(VERBS),
    "the diagnostics": diagnostics,
}
