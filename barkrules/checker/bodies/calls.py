"""Checking calls: of functions, verbs, defs and hooks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from barkrules.checker.bodies import expressions, names
from barkrules.checker.bodies.copies import design, for_deed, for_verb, names_copies, one_copy
from barkrules.checker.bodies.currencies import Currencies
from barkrules.checker.bodies.loops import aggregate, ranking
from barkrules.checker.bodies.phrases import named_in, saying
from barkrules.checker.bodies.typing_rules import as_list, fit, fits, is_filled
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    DefSpec,
    HookSpec,
    Local,
    Op,
    Term,
    VariableSpec,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.hooks import HOOKS, SPENDABLE
from barkrules.vocabulary.leads import FOR_CALLS, FOR_FORMS
from barkrules.vocabulary.primitives import Effects
from barkrules.vocabulary.types import BOOL, CARD, INT, NOTHING, UNHELD_KINDS, WALKER, Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS, Function

NO_RESULT = Type(NOTHING)
_AGGREGATES = ("count", "sum", "min", "max", "any", "all")
_PICKS = ("random", "first", "last")
"""These give `none` only for an empty list."""
_RANKINGS = ("ranked", "with_least", "with_most")
_HOOK_FORMS = {"allowed": "permission", "fire": "moment", "listeners": "moment"}
SPECIAL_VERBS = ("gain", "fire", "say", "cancel", "wear_off")


def _def_named(scope: Scope, word: tree.Word) -> DefSpec | None:
    """Inside a `replace def`, its own name means the def that it replaces."""
    entry, own = (
        scope.context.catalogue.find(word, scope.context.pack, "def"),
        scope.context.definition,
    )
    if entry and own and own.replaced and own.id.partition("@")[0] == entry.thing.id:
        return own.replaced
    return entry.thing if entry else None


def _is_built_in(scope: Scope, word: tree.Word) -> bool:
    return not scope.context.catalogue.gives_way("function", word.text, scope.context.pack)


def is_effect(scope: Scope, node: tree.Expr) -> bool:
    """Whether it is a call that changes the game or draws on chance."""
    word = names.dotted(node.function) if isinstance(node, tree.Call) else None
    if word is None:
        return False
    if definition := _def_named(scope, word):
        return definition.source.formula is None
    return (word.text in VERBS or word.text in SPECIAL_VERBS) and _is_built_in(scope, word)


def is_gain(scope: Scope, node: tree.Call) -> bool:
    word = node.function
    return (
        isinstance(word, tree.Word)
        and word.text == "gain"
        and not _def_named(scope, word)
        and _is_built_in(scope, word)
    )


def function(scope: Scope, node: tree.Call) -> Term:
    """A call inside an expression, which must change nothing."""
    if not is_effect(scope, node):
        return call(scope, node)
    word = names.dotted(node.function)
    if word and (definition := _def_named(scope, word)) and definition.type == NO_RESULT:
        advice = f"a formula is written `def {word.text}(...) = ...`"
        return scope.fail("B401", word.span, f"a def with braces has no result; {advice}")
    return scope.fail(
        "B401",
        node.function.span,
        "this changes the game or draws on chance, so it cannot stand here; inside `on` or `do`, "
        "keep its result with `let` first",
    )


def call(scope: Scope, node: tree.Call) -> Term:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    word = names.dotted(node.function)
    if word is None:
        return scope.fail("B207", node.span, "only a function, a verb or a def can be called")
    if (own := scope.context.functions.get(word.text)) and (term := own(scope, node)):
        return term
    if definition := _def_named(scope, word):
        walker = scope.any_walker() if definition.seeks_copies else const(None, WALKER)
        nodes: Sequence[tree.Expr] = node.arguments
        plain, named = by_name(scope, nodes)
        if definition.uses_walker and [*named] == ["by"]:
            nodes, walker = plain, expressions.typed(scope, named["by"].value, WALKER)
        elif definition.uses_walker:
            walker = scope.walker(word.span)
        arguments = check_arguments(scope, word, definition.parameters, nodes)[0]
        arguments = [one_copy(scope, each) for each in arguments]
        op: Op = "formula" if definition.source.formula else "call"
        return Term(op, definition.type, (walker, *arguments), definition)
    if _is_built_in(scope, word):
        if word.text in SPECIAL_FUNCTIONS:
            return _special(scope, word, node.arguments)
        name = "subtotal" if word.text == "total" and scope.context.is_last else word.text
        if overloads := FUNCTIONS.get(name) or VERBS.get(name):
            return built_in(scope, tree.Word(name, word.span), overloads, node.arguments)
    if entry := catalogue.find(word, pack, "hook"):
        if entry.thing.form != "moment":
            return _hook(scope, word, entry.thing, node.arguments)
        message = f"`{word.text}` is a moment; make it happen with `fire({word.text}, ...)`"
        return scope.fail("B303", word.span, message)
    declared = catalogue.words(pack, "def", "hook")
    known = chain(SPECIAL_FUNCTIONS, FUNCTIONS, VERBS, scope.context.functions, declared)
    owner, _, last = word.text.rpartition(".")
    message = f"there is no verb or function `{word.text}`"
    if owner and scope.lookup(owner.partition(".")[0]) and (last in VERBS or last in FUNCTIONS):
        scope.fail("B207", word.span, f"{message}; write `{last}({owner}, ...)`")
    elif word.text in FOR_CALLS and not catalogue.is_lost(word.text, pack):
        scope.fail("B207", word.span, f"{message}; {FOR_CALLS[word.text]}")
    else:
        catalogue.unknown("B207", word, pack, message, known)
    for argument in node.arguments:
        if isinstance(argument, (tree.Call, tree.Attribute)) and not is_effect(scope, argument):
            _check_alone(scope, argument)
    return BAD


def _special(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    if word.text in _AGGREGATES:
        return aggregate(scope, word, nodes)
    if word.text in _RANKINGS:
        return ranking(scope, word, nodes)
    if word.text in _HOOK_FORMS:
        return _named_hook(scope, word, nodes)
    if word.text == "every":
        return _every(scope, word, nodes)
    match word.text, nodes:
        case "gain", _:
            return scope.fail("B301", word.span, "this does something, but has no result")
        case "say", [tree.Literal(str(text), span)]:
            return saying(scope, text, named_in(scope, text, span))
        case "wear_off", [] if scope.context.effect:
            return applied(primitives.END_EFFECT, NO_RESULT, use(Local("walker", WALKER, "w")))
        case "wear_off", []:
            message = "`wear_off()` stands inside `lasting`; a card ends with `discard(this)`"
            return scope.fail("B403", word.span, message)
        case "cancel", [] if scope.context.cancels:
            return applied(primitives.CANCEL, NO_RESULT)
        case "cancel", []:
            built_in = ", ".join(f"`{name}`" for name, hook in HOOKS.items() if hook.cancels)
            message = f"`cancel()` stands in a trigger on {built_in} or a pack's own moment"
            return scope.fail("B403", word.span, f"{message}; to prevent a thing, `forbid` it")
    return scope.fail("B304", word.span, f"this is written `{SPECIAL_FUNCTIONS[word.text][0]}`")


def _check_alone(scope: Scope, node: tree.Expr) -> None:
    """Check an argument of an unknown function. It may be a hook's name, or a test's step."""
    path, context = names.dotted(node), scope.context
    if path and context.catalogue.visible(path.text, context.pack, "hook"):
        return
    if scope.lookup(path.text.partition(".")[0]) if path else not scope.context.functions:
        expressions.expression(scope, node)


def check_arguments(
    scope: Scope, word: tree.Word, parameters: Mapping[str, Type], nodes: Sequence[tree.Expr]
) -> tuple[list[Term], str]:
    """The checked arguments, and what `T` or `C` turned out to be."""
    if len(nodes) != len(parameters):
        spelling = f"{word.text}({', '.join(parameters)})"
        given = f"{len(nodes)} argument{'s' * (len(nodes) != 1)}"
        scope.fail("B304", word.span, f"this is written `{spelling}`, but here it has {given}")
        return [BAD] * len(parameters), UNKNOWN.name
    types = list(parameters.values())
    terms = [BAD] * len(nodes)
    generic = None
    # A pile says which kind the cards beside it must be, so piles are read first.
    for place in sorted(range(len(nodes)), key=lambda place: types[place].shape != "pile"):
        wanted, node = types[place], nodes[place]
        is_open = wanted.name in ("T", "C") and generic is None
        if wanted.name in ("T", "C"):
            wanted = wanted._replace(name=generic or "card")
        guide = None if is_open and types[place].name == "T" else wanted
        term = expressions.expression(scope, node, guide)
        if wanted.shape == "list" and (guide is None or fits(scope, as_list(term).type, wanted)):
            term = as_list(term)
        if is_open and guide is None:
            wanted = wanted._replace(name=term.type.name)
        terms[place] = fit(scope, term, wanted, node.span)
        if is_open:
            generic = terms[place].type.name
    return terms, generic or UNKNOWN.name


def built_in(
    scope: Scope, word: tree.Word, overloads: Sequence[Function], nodes: Sequence[tree.Expr]
) -> Term:
    given = sum(not (isinstance(node, tree.Named) and node.name.text == "by") for node in nodes)
    entry = min(overloads, key=lambda each: abs(len(each.parameters) - given))
    if word.text == "pay":
        names_to = any(isinstance(node, tree.Named) and node.name.text == "to" for node in nodes)
        entry = overloads[names_to and "to" not in Currencies(scope, SPENDABLE)]
    if word.text == "swap" and nodes and not isinstance(nodes[0], tree.Named):
        entry = overloads[_type_of(scope, nodes[0], CARD) == "walk"]
    parameters = {name: Type.parse(type_) for name, type_ in entry.parameters.items()}
    takes_amounts = parameters.pop("amounts", None) is not None
    nodes, named = by_name(scope, nodes)
    by = named.pop("by", None) if entry.personal else None
    for name, node in named.items() if entry.personal and not by else ():
        if name.lower() == "by" and name not in Currencies(scope, SPENDABLE):
            return scope.fail("B304", node.name.span, f"`{word.text}` takes no `{name}:`", "by")
    if takes_amounts and named.keys() <= {*entry.optional}:
        plain = (name for name in parameters if name not in entry.optional)
        example = f"{word.text}({', '.join((*plain, 'tips: 1'))})"
        return scope.fail("B304", word.span, f"say how much of what, as in `{example}`")
    for name in entry.optional[max(0, len(nodes) - len(parameters) + len(entry.optional)) :]:
        nothing = (
            tree.Operation("list", (), word.span)
            if parameters[name].is_many
            else tree.Literal(None, word.span)
        )
        nodes.append(named.pop(name).value if name in named else nothing)
    if word.text == "scored" and nodes and _names_a_goal(scope, nodes[0]):
        parameters = dict.fromkeys(parameters, Type("goal"))
    terms, generic = check_arguments(scope, word, parameters, nodes)
    if any(isinstance(term.data, VariableSpec) and term.data.is_spare for term in terms):
        # These piles hold any kind, so the deck says what is drawn.
        generic = next((term.type.name for term in terms if term.type.shape == "deck"), generic)
    if takes_amounts:
        terms.append(amounts(scope, named))
    for stray in () if takes_amounts else named.values():
        known = (*entry.optional, *(("by",) if entry.personal else ()))
        message = f"`{word.text}` takes no `{stray.name.text}:`"
        scope.context.catalogue.unknown("B304", stray.name, scope.context.pack, message, known)
    if word.text == "borrow" and (this := scope.lookup("this")) and this.type.name in UNHELD_KINDS:
        scope.fail("B403", word.span, f"a {this.type.name} lies in no pile, so it cannot borrow")
    doers = []
    if entry.personal:
        doers.append(expressions.typed(scope, by.value, WALKER) if by else scope.walker(word.span))
    if word.text in ("can", "perform"):
        terms = for_deed(scope, terms, *doers)
    elif Effects.CHANGES in entry.effects:
        terms = for_verb(scope, word, terms)
    elif word.text == "position" and any(map(names_copies, terms)):
        terms = list(map(design, terms))
    elif word.text == "scored":
        terms = [one_copy(scope, each, *doers) for each in terms]
    is_sure = word.text in _PICKS and is_filled(terms[0])
    result = Type.parse(entry.result) if entry.result else NO_RESULT
    if result.name in ("T", "C"):
        result = result._replace(name=generic) if generic != UNKNOWN.name else UNKNOWN
    if is_sure and result.shape == "optional":
        result = result.item
    primitive = entry.primitive(word.text, scope.context.catalogue.heard)
    return applied(primitive, result, *terms, *doers)


def _type_of(scope: Scope, node: tree.Expr, guide: Type) -> str:
    """For telling two forms of a call apart by their first argument."""
    return expressions.expression(scope, node, guide).type.name


def by_name(
    scope: Scope, nodes: Sequence[tree.Expr]
) -> tuple[list[tree.Expr], dict[str, tree.Named]]:
    """The plain arguments, and the named ones."""
    named: dict[str, tree.Named] = {}
    for node in nodes:
        if isinstance(node, tree.Named) and named.setdefault(node.name.text, node) is not node:
            scope.fail("B201", node.name.span, f"`{node.name.text}` is given twice")
    return [node for node in nodes if not isinstance(node, tree.Named)], named


def amounts(scope: Scope, named: Mapping[str, tree.Named]) -> Term:
    currencies, pairs = Currencies(scope, SPENDABLE), []
    for node in named.values():
        amount = expressions.typed(scope, node.value, INT)
        if node.name.text not in currencies:
            message = f"a walker has no supply `{node.name.text}`"
            scope.context.catalogue.unknown(
                "B208", node.name, scope.context.pack, message, currencies
            )
        else:
            pairs.append(Term("list", INT, (const(currencies.named(node.name), INT), amount)))
    return Term("list", INT, tuple(pairs))


def _names_a_goal(scope: Scope, node: tree.Expr) -> bool:
    if not (isinstance(node, tree.Word) and expressions.is_bare(scope, node)):
        return False
    return bool(scope.context.catalogue.visible(node.text, scope.context.pack, "value:goal"))


def find_hook(scope: Scope, word: tree.Word, form: str) -> HookSpec | None:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    entry = catalogue.find(word, pack, "hook")
    if entry is None:
        message, (root, _, field) = f"there is no {form} `{word.text}`", word.text.partition(".")
        is_stored = catalogue.visible(word.text, pack, "variable") or (
            root == "walker" and names.is_walker_field(scope, tree.Word(field, word.span))
        )
        if is_stored and form == "value":
            advice = f"change it at a moment, as in `on turn.start {{ {word.text} = ... }}`"
            scope.fail("B204", word.span, f"`{word.text}` is stored, not worked out; {advice}")
        else:
            advice = _relatives(word.text, catalogue.words(pack, form))
            catalogue.unknown("B204", word, pack, message, catalogue.words(pack, form), advice)
        return None
    hook: HookSpec = entry.thing
    if hook.form != form:
        verb = {"value": "`modify`", "permission": "`allow` or `forbid`", "moment": "`on`"}
        meant = FOR_FORMS.get((hook.id, form))
        advice = f"write {meant}" if meant else f"it goes with {verb[hook.form]}"
        scope.fail("B303", word.span, f"`{word.text}` is a {hook.form}, not a {form}; {advice}")
        return None
    return hook


def _relatives(name: str, hooks: Iterable[str]) -> str:
    """Advice that lists the first few hooks that share a part of a name."""
    parts = set(name.split("."))
    related = [f"`{hook}`" for hook in islice(hooks, 100) if not parts.isdisjoint(hook.split("."))]
    return f"those like it are {', '.join(related[:6])}" if related else ""


def _named_hook(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    path = names.dotted(nodes[0]) if nodes else None
    if path is None:
        return scope.fail("B304", word.span, f"this is written `{SPECIAL_FUNCTIONS[word.text][0]}`")
    hook = find_hook(scope, path, _HOOK_FORMS[word.text])
    if hook is None:
        return BAD
    if word.text == "listeners":
        if len(nodes) > 1:
            return scope.fail("B304", word.span, "this is written `listeners(MOMENT)`")
        parts = const(hook, BOOL), scope.walker(word.span)
        return applied(primitives.LISTENERS, Type("card", "list"), *parts)
    if hook.form == "moment" and hook.span is None:
        return scope.fail("B303", path.span, f"only the engine fires `{path.text}`")
    match nodes[-1]:
        case tree.Named(tree.Word("only"), card) if word.text == "fire":
            term = _hook(scope, path, hook, nodes[1:-1])
            only = one_copy(scope, expressions.typed(scope, card, CARD))
            return term._replace(
                parts=(
                    scope.walker(word.span) if not hook.personal else term.parts[0],
                    *term.parts[1:],
                    only,
                )
            )
    return _hook(scope, path, hook, nodes[1:])


def _hook(scope: Scope, word: tree.Word, hook: HookSpec, nodes: Sequence[tree.Expr]) -> Term:
    plain, named = by_name(scope, nodes) if hook.optional else ([], {})
    # As many arguments as the hook gives are all of those, unless they start with the walker.
    is_whole = len(plain) == len(hook.binds) > 0 and (
        _type_of(scope, plain[0], next(iter(hook.binds.values()))) != "walker"
    )
    is_short = not is_whole and len(plain) <= len(hook.required) + 1
    if hook.optional and is_short and named.keys() <= {*hook.optional}:
        nothing = tree.Literal(None, word.span)
        nodes = plain + [named[name].value if name in named else nothing for name in hook.optional]
    if hook.personal and len(nodes) == len(hook.binds) + 1:
        walker, nodes = expressions.typed(scope, nodes[0], WALKER), nodes[1:]
    else:
        walker = names.hook_walker(scope, hook, word)
    given = check_arguments(scope, word, hook.binds, nodes)[0]
    parts = (walker, *(one_copy(scope, each) for each in given))
    if hook.form == "moment":
        return Term("fire", BOOL, parts, hook)
    return Term("read", hook.type, parts, hook)


def _every(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    catalogue = scope.context.catalogue
    path = names.dotted(nodes[0]) if len(nodes) == 1 else None
    if path is None:
        return scope.fail("B304", word.span, "this is written `every(KIND)`")
    type_ = catalogue.type_named(path, scope.context.pack)
    many = type_._replace(shape="list")
    if type_.name in catalogue.enums:
        return const(catalogue.enums[type_.name].members, many)
    if type_.name in catalogue.kinds:
        return Term("every", many, (), type_.name)
    if type_ != UNKNOWN:
        scope.fail("B301", path.span, "`every` takes a kind of card or an enum")
    return BAD
