"""Checking calls: of functions, verbs, defs and hooks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from barkrules.checker import expressions, names
from barkrules.checker.catalogue import a
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    DefSpec,
    HookSpec,
    Local,
    Op,
    Term,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.checker.typing_rules import as_list, fit, fits, is_filled, need_list
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.types import BOOL, INT, NOTHING, WALKER, Type
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS, VERBS, Function

NO_RESULT = Type(NOTHING)
_AGGREGATES = ("count", "sum", "min", "max", "any", "all")
_PICKS = ("random", "first", "last")
"""These give `none` only for an empty list."""
_HOOK_FORMS = {"allowed": "permission", "fire": "moment"}


def _def_named(scope: Scope, word: tree.Word) -> DefSpec | None:
    entry = scope.context.catalogue.find(word, scope.context.pack, "def")
    return entry.thing if entry else None


def is_effect(scope: Scope, node: tree.Expr) -> bool:
    """Whether it is a call that changes the game or draws on chance."""
    word = names.dotted(node.function) if isinstance(node, tree.Call) else None
    if word is None:
        return False
    if definition := _def_named(scope, word):
        return definition.source.formula is None
    return word.text in VERBS or word.text == "fire"


def function(scope: Scope, node: tree.Call) -> Term:
    """A call inside an expression, which must change nothing."""
    if not is_effect(scope, node):
        return call(scope, node)
    word = names.dotted(node.function)
    if word and _def_named(scope, word):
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
        walker = scope.walker(word.span) if definition.uses_walker else const(None, WALKER)
        arguments = check_arguments(scope, word, definition.parameters, node.arguments)[0]
        op: Op = "formula" if definition.source.formula else "call"
        return Term(op, definition.type, (walker, *arguments), definition)
    if word.text in _AGGREGATES:
        return _aggregate(scope, word, node.arguments)
    if word.text == "every":
        return _every(scope, word, node.arguments)
    if word.text in _HOOK_FORMS:
        return _named_hook(scope, word, node.arguments)
    if overloads := FUNCTIONS.get(word.text) or VERBS.get(word.text):
        return built_in(scope, word, overloads, node.arguments)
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
    else:
        catalogue.unknown("B207", word, pack, message, known)
    for argument in node.arguments:
        if isinstance(argument, (tree.Call, tree.Attribute)) and not is_effect(scope, argument):
            _check_alone(scope, argument)
    return BAD


def _check_alone(scope: Scope, node: tree.Expr) -> None:
    """Check an argument of an unknown function. It may be a hook's name, or a test's step."""
    path = names.dotted(node)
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
    entry = min(overloads, key=lambda each: abs(len(each.parameters) - len(nodes)))
    parameters = {name: Type.parse(type_) for name, type_ in entry.parameters.items()}
    if word.text == "scored" and nodes and _names_a_goal(scope, nodes[0]):
        parameters = dict.fromkeys(parameters, Type("goal"))
    terms, generic = check_arguments(scope, word, parameters, nodes)
    is_sure = word.text in _PICKS and is_filled(terms[0])
    result = Type.parse(entry.result) if entry.result else NO_RESULT
    if result.name in ("T", "C"):
        result = result._replace(name=generic) if generic != UNKNOWN.name else UNKNOWN
    if is_sure and result.shape == "optional":
        result = result.item
    if entry.personal:
        terms.append(scope.walker(word.span))
    return applied(entry.primitive(word.text), result, *terms)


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
        message = f"`{word.text}` is a {hook.form}, not a {form}; it goes with {verb[hook.form]}"
        scope.fail("B303", word.span, message)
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
    if hook and hook.form == "moment" and hook.span is None:
        return scope.fail("B303", path.span, f"only the engine fires `{path.text}`")
    return _hook(scope, path, hook, nodes[1:]) if hook else BAD


def _hook(scope: Scope, word: tree.Word, hook: HookSpec, nodes: Sequence[tree.Expr]) -> Term:
    if hook.personal and len(nodes) == len(hook.binds) + 1:
        walker, nodes = expressions.typed(scope, nodes[0], WALKER), nodes[1:]
    else:
        walker = names.hook_walker(scope, hook, word)
    parts = (walker, *check_arguments(scope, word, hook.binds, nodes)[0])
    if hook.form == "moment":
        return Term("fire", NO_RESULT, parts, hook)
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


def _aggregate(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    mode = word.text
    if mode in ("min", "max") and len(nodes) > 1:
        numbers = tuple(expressions.typed(scope, node, INT) for node in nodes)
        return applied(primitives.EXTREMES[mode], INT, Term("list", Type("int", "list"), numbers))
    if len(nodes) != 1:
        return scope.fail("B304", word.span, f"this is written `{SPECIAL_FUNCTIONS[mode][0]}`")
    node = nodes[0]
    if isinstance(node, tree.Operation) and node.operator == "in":
        name, source = node.operands
        if isinstance(name, tree.Word):
            node = tree.Each(None, name, source, None, node.span)
    if isinstance(node, tree.Each):
        return each(scope, node, mode)
    if mode == "count":
        return applied(
            primitives.LENGTH, INT, need_list(scope, expressions.expression(scope, node), node.span)
        )
    item = tree.Word("each item", node.span)
    return each(scope, tree.Each(item, item, node, None, node.span), mode)


def over(
    scope: Scope, name: tree.Word, source: tree.Expr, where: tree.Expr | None
) -> tuple[Scope, Local, Term, Term | None]:
    """Check `name in source where ...`, and give the scope in which it holds."""
    items = need_list(scope, expressions.expression(scope, source), source.span)
    inner = scope.inner()
    inner.loops += 1
    if inner.loops == limits.NESTED_LOOPS + 1:
        scope.fail("B502", name.span, f"loops are nested more than {limits.NESTED_LOOPS} deep")
    local = bind(inner, name, items.type.item)
    test = expressions.condition(inner, where)
    inner.learn(test)
    return inner, local, items, test


def bind(scope: Scope, name: tree.Word, type_: Type, assignable: bool = False) -> Local:
    if name.text == "this":
        scope.fail("B201", name.span, "`this` is the card itself; choose another name")
    return scope.bind(name.text, type_, name.span, assignable)


def gather(
    mode: str, type_: Type, local: Local, items: Term, test: Term | None, result: Term
) -> Term:
    return Term("each", type_, (items, test or const(True, BOOL), result), (mode, local))


def each(scope: Scope, node: tree.Each, mode: str) -> Term:
    inner, local, items, test = over(scope, node.name, node.source, node.condition)
    span: Span = node.result.span if node.result else node.name.span
    result = expressions.expression(inner, node.result) if node.result else use(local)
    if mode in ("any", "all"):
        if node.result is None:
            result, test = test or const(True, BOOL), None
        return gather(mode, BOOL, local, items, test, fit(scope, result, BOOL, span))
    if mode == "count":
        return gather("sum", INT, local, items, test, const(1, INT))
    if mode != "list":
        return gather(mode, INT, local, items, test, fit(scope, result, INT, span))
    if result.type.shape in ("list", "deck"):
        return scope.fail("B301", span, f"a list cannot hold {a(result.type)}")
    result = fit(scope, inner.narrow(result), result.type.item, span)
    if result.type == UNKNOWN:
        return BAD
    return gather(mode, result.type._replace(shape="list"), local, items, test, result)
