"""Checking `choose` and `may`. Every form comes down to single choices, loops and tests."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from barkrules.checker.bodies import calls, loops
from barkrules.checker.bodies.expressions import condition, expression, typed
from barkrules.checker.bodies.phrases import Named, named_in, saying
from barkrules.checker.program import (
    TRUE,
    UNKNOWN,
    ChoiceSpec,
    Choose,
    For,
    If,
    Local,
    Run,
    Set,
    Step,
    Steps,
    Term,
    all_of,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span, nearest
from barkrules.packs.digest import default_name
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.phrases import template
from barkrules.vocabulary.types import BOOL, INT, TEXT, WALKER, Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, NAMES

CheckBlock: TypeAlias = Callable[[Scope, tree.Block], Steps]
CANDIDATES = "the candidates"
"""The local in which `choose N` keeps them."""
_CHOICE, _CHOICES, _WALKERS = Type("choice"), Type("choice", "list"), Type("walker", "list")


def is_keyword(scope: Scope, node: tree.Expr | None, word: str) -> bool:
    """Whether it is that word, and the pack has given the word no meaning of its own."""
    context = scope.context
    return (
        isinstance(node, tree.Word)
        and node.text == word
        and not scope.lookup(word)
        and not any(
            context.catalogue.visible(word, context.pack, each) for each in ("variable", "hook")
        )
    )


def _chooser(scope: Scope, asking: tree.Asking, span: Span) -> Term:
    if asking.by and is_keyword(scope, asking.by, "all"):
        return scope.fail("B403", asking.by.span, "`by all` goes with `choose NAME from LIST`")
    if asking.by:
        return typed(scope, asking.by, WALKER)
    return scope.walker(span, "or say who is asked, as in `by first_walker`")


def _candidates(scope: Scope, node: tree.Choose, by: Term) -> tuple[Local, Term, Term | None]:
    _, local, items, where = loops.over(scope, node.name, node.source, node.condition)
    if test := all_of(where, _is_target(scope, local, by)):
        items = loops.gather("list", items.type, local, items, test, use(local))
    return local, items, where


def _is_target(scope: Scope, candidate: Local, by: Term) -> Term | None:
    catalogue = scope.context.catalogue
    if candidate.type != WALKER or "choice.target" not in catalogue.heard:
        return None
    is_open = Term("read", BOOL, (use(candidate), by), catalogue.hooks["choice.target"])
    return Term("or", BOOL, (applied(primitives.EQUAL, BOOL, use(candidate), by), is_open))


def _add(span: Span, items: Local, item: Local) -> Step:
    more = Term("list", items.type, (use(item),))
    return Set(span, items, applied(primitives.LIST_ARITHMETIC["+"], items.type, use(items), more))


def choose(scope: Scope, node: tree.Choose) -> Iterator[Step]:
    if node.amount:
        yield from _several(scope, node, node.amount)
    elif is_keyword(scope, node.asking.by, "all") or _misspells_all(scope, node.asking.by):
        yield from _sealed(scope, node)
    else:
        asking, by = node.asking, _chooser(scope, node.asking, node.span)
        local, items, where = _candidates(scope, node, by)
        named = named_in(scope, asking.prompt, node.span)
        scope.locals[local.name] = local
        scope.learn(where)
        yield Choose(node.span, local, items, by, asking.prompt, asking.may, named)


def choose_in_braces(scope: Scope, node: tree.Choose, block: CheckBlock) -> Steps:
    """With no pick only its own braces are skipped, and its `else` is run."""
    inner = scope.inner()
    asked, then = tuple(choose(inner, node)), block(inner, node.then or ())
    test = has_picks(inner, node)

    def steps(mark: Step) -> Steps:
        return (*asked, If(node.span, test, (mark, *then))) if test else (*asked, mark, *then)

    return _or_else(scope, node.span, steps, block(scope, node.otherwise))


def _or_else(scope: Scope, span: Span, steps: Callable[[Step], Steps], otherwise: Steps) -> Steps:
    """`steps` is given the statement with which to note that something was chosen."""
    is_chosen = scope.hidden(BOOL, "the answer")
    return (
        Set(span, is_chosen, const(False, BOOL)),
        If(span, TRUE, steps(Set(span, is_chosen, TRUE))),
        If(span, Term("not", BOOL, (use(is_chosen),)), otherwise),
    )


def _misspells_all(scope: Scope, node: tree.Expr | None) -> bool:
    """It is reported, and the rest of the block is then checked as it was meant."""
    if not isinstance(node, tree.Word) or not is_keyword(scope, node, node.text):
        return False
    if node.text not in ("everyone", "everybody") and nearest(node.text, ("all",)) is None:
        return False
    scope.fail("B205", node.span, f"there is no name `{node.text}`", "all")
    return True


def _several(scope: Scope, node: tree.Choose, amount: tree.Expr) -> Iterator[Step]:
    span, asking = node.span, node.asking
    ends, by = _ends(scope, amount), _chooser(scope, asking, span)
    one, items, _ = _candidates(scope, node, by)
    named = named_in(scope, asking.prompt, span)
    many = UNKNOWN if one.type == UNKNOWN else one.type._replace(shape="list")
    left, picks = scope.hidden(many, CANDIDATES), loops.bind(scope, node.name, many)
    picks.names_copies = one.names_copies
    ask = Choose(span, one, use(left), by, asking.prompt, asking.may, named)
    yield Set(span, left, items)
    yield from _one_by_one(scope, ask, picks, ends, applied(primitives.LENGTH, INT, use(left)))


def _ends(scope: Scope, amount: tree.Expr) -> tuple[Term, Term]:
    """The least and the most that may be chosen."""
    is_range = isinstance(amount, tree.Operation) and amount.operator == ".."
    ends = amount.operands if isinstance(amount, tree.Operation) and is_range else (amount, amount)
    return typed(scope, ends[0], INT), typed(scope, ends[1], INT)


def _one_by_one(
    scope: Scope, ask: Choose, picks: Local, ends: tuple[Term, Term], size: Term, then: Steps = ()
) -> Steps:
    """Ask again among the rest of `size` answers, until there are enough or the chooser stops."""
    span, (low, high) = ask.span, ends
    needed, done = scope.hidden(INT, "the least"), scope.hidden(INT, "the count")
    count = applied(primitives.LENGTH, INT, use(picks))
    rest = applied(primitives.LIST_ARITHMETIC["-"], picks.type, ask.term, use(picks))

    in_all = scope.hidden(INT, "the most")
    noun = ask.local.name.replace("_", " ") if ask.local.span else "one"
    question = ask.prompt or f"Choose: {noun}"
    counted = ask._replace(
        term=rest,
        prompt=f"{question} ({{pick.number}} of {{pick.most}})",
        named=(*ask.named, ("pick.number", use(done)), ("pick.most", use(in_all))),
    )

    def pick(is_optional: bool) -> Steps:
        return counted._replace(may=is_optional), _add(span, picks, ask.local)

    must = applied(primitives.COMPARISONS["<"], BOOL, count, use(needed))
    if ask.may:
        has_begun = applied(primitives.COMPARISONS[">"], BOOL, count, const(0, INT))
        must = Term("and", BOOL, (has_begun, must))
    following = applied(primitives.ARITHMETIC["+"], INT, count, const(1, INT))
    goes_on = applied(primitives.COMPARISONS["<="], BOOL, use(done), following)
    # One more than there are, so that who has no more hidden candidates can be asked all the same.
    beyond = applied(primitives.ARITHMETIC["+"], INT, size, const(1, INT))
    most = applied(primitives.EXTREMES["min"], INT, Term("list", INT, (high, beyond)))
    rounds = applied(primitives.RANGE, Type("int", "list"), const(1, INT), most)
    each = If(span, goes_on, (If(span, must, pick(False), pick(True)), *then))
    start = Set(span, needed, low), Set(span, picks, const((), picks.type))
    possible = applied(primitives.EXTREMES["min"], INT, Term("list", INT, (high, size)))
    return *start, Set(span, in_all, possible), For(span, done, rounds, (each,))


def has_picks(scope: Scope, node: tree.Choose) -> Term | None:
    """For a choice of several that has `may` or `else`: the test that there was any pick."""
    picks = scope.lookup(node.name.text)
    is_tested = node.otherwise or (node.amount and node.asking.may)
    if not (picks and picks.type.is_many and is_tested):
        return None
    return applied(
        primitives.COMPARISONS[">"],
        BOOL,
        applied(primitives.LENGTH, INT, use(picks)),
        const(0, INT),
    )


def _sealed(scope: Scope, node: tree.Choose) -> Iterator[Step]:
    """Each walker chooses unseen, and then all is told. `somebody.NAME` gives one walker's pick."""
    span, asking, name = node.span, node.asking, node.name.text
    inner = scope.inner()
    chooser = inner.bind("walker", WALKER)
    one, items, _ = _candidates(inner, node, use(chooser))
    ask = Choose(
        span,
        one,
        items,
        use(chooser),
        asking.prompt,
        asking.may,
        named_in(inner, asking.prompt, span),
        True,
    )
    many = UNKNOWN if one.type == UNKNOWN else one.type._replace(shape="list")
    picks, choosers = loops.bind(scope, node.name, many), scope.bind(f"{name} by all", _WALKERS)
    picks.names_copies = one.names_copies
    everyone = applied(NAMES["walkers"].primitive("walkers"), _WALKERS)
    yield from (Set(span, picks, const((), many)), Set(span, choosers, const((), _WALKERS)))
    yield For(span, chooser, everyone, (ask, _add(span, picks, one), _add(span, choosers, chooser)))
    teller = scope.inner()
    told = teller.bind("walker", WALKER)
    pick = expression(teller, tree.Attribute(tree.Word("walker", span), node.name, span))
    line = saying(scope, template("say.chosen"), (("walker", use(told)), ("pick", pick)))
    yield For(span, told, use(choosers), (Run(span, line),))


def _choice(scope: Scope, prefix: str, word: str, label: str | None) -> Term:
    return const(ChoiceSpec(f"{prefix}/{word}", word, label or default_name(word)), _CHOICE)


def _next_menu(scope: Scope) -> str:
    return f"{scope.context.key}/{scope.context.number('menu')}"


def menu(scope: Scope, node: tree.Menu, block: CheckBlock) -> Steps:
    prefix, local = _next_menu(scope), scope.hidden(_CHOICE, "the option")
    candidates: dict[str, Term] = {}
    branches: list[Step] = []
    for option in node.options:
        word = option.name.text
        if word in candidates:
            scope.fail("B201", option.name.span, f"this choice has two options `{word}`")
        choice, test = (
            _choice(scope, prefix, word, option.label),
            condition(scope, option.condition),
        )
        candidates[word] = (
            applied(primitives.EITHER, _CHOICE, test, choice, const(None, _CHOICE))
            if test
            else choice
        )
        _doubt_idle_option(scope, option)
        picked = applied(primitives.EQUAL, BOOL, use(local), choice)
        branches.append(If(option.name.span, picked, block(scope.inner(test), option.body)))
    items = applied(
        primitives.WITHOUT_NONE, _CHOICES, Term("list", _CHOICES, tuple(candidates.values()))
    )
    if not candidates:
        scope.fail("B209", node.span, "this choice needs an `option`")
    asking = node.asking
    by, named = _chooser(scope, asking, node.span), named_in(scope, asking.prompt, node.span)
    ask = Choose(node.span, local, items, by, asking.prompt, asking.may, named)

    def steps(*mark: Step) -> Steps:
        if not node.amount:
            return ask, *mark, *branches
        picks, ends = scope.hidden(_CHOICES, "the options taken"), _ends(scope, node.amount)
        return _one_by_one(scope, ask, picks, ends, const(len(candidates), INT), (*mark, *branches))

    if node.otherwise:
        return _or_else(scope, node.span, steps, block(scope, node.otherwise))
    # Its own braces are the innermost, so with no pick the block around it goes on.
    return (If(node.span, TRUE, steps()),)


def _doubt_idle_option(scope: Scope, option: tree.MenuOption) -> None:
    """Unlike an offer, an option is not looked into, and released packs and records rely on it."""
    first = option.body[0] if option.body and not option.condition else None
    if isinstance(first, tree.Choose) and first.condition and not first.otherwise:
        message = "this option is offered even when its `choose` has no candidate"
        scope.doubt(option.name.span, f"{message}; give it a `when any(...)`", "W207")


def may(scope: Scope, node: tree.May, block: CheckBlock) -> Step:
    """A deed that is not possible is not offered, and one that gives `false` was not done."""
    span, asking = node.span, node.asking
    by, named = _chooser(scope, asking, span), named_in(scope, asking.prompt, span)
    if node.deed and calls.is_gain(scope, node.deed):
        if not asking.prompt:
            asking, named = replace(asking, prompt=template("prompt.gain")), _gain(scope, node.deed)
        node = replace(node, deed=None, then=(_done_by(scope, node.deed, asking.by), *node.then))
    deed = _deed(scope, node.deed, asking.by) if node.deed else None
    agreeing = _choice(scope, _next_menu(scope), "yes", template("option.yes"))
    yes = Term("list", _CHOICES, (agreeing,))
    prompt, named = (asking.prompt, named) if asking.prompt else _prompt_for(deed)
    asked: Steps = (
        Choose(span, scope.hidden(_CHOICE, "the option"), yes, by, prompt, True, named),
    )
    possible = (deed and _possible(deed)) or TRUE
    can_fail = deed is not None and deed.type == BOOL and possible is TRUE
    then, otherwise = block(scope, node.then), block(scope, node.otherwise)
    done: Steps = (Run(span, deed),) if deed else ()
    if not (otherwise or can_fail):
        return If(span, possible, asked + done + then)
    agreed = scope.hidden(BOOL, "the answer")
    done = (Run(span, deed, agreed),) if deed and can_fail else (*done, Set(span, agreed, TRUE))
    if not otherwise:
        return If(span, possible, (*asked, *done, If(span, use(agreed), then)))
    question = If(span, possible, asked + done)
    return If(
        span,
        TRUE,
        (Set(span, agreed, const(False, BOOL)), question, If(span, use(agreed), then, otherwise)),
    )


def _deed(scope: Scope, node: tree.Call, by: tree.Expr | None) -> Term:
    """Whoever is asked is also the one who does it."""
    name = node.function.text if isinstance(node.function, tree.Word) else ""
    is_own = scope.context.catalogue.visible(name, scope.context.pack, "def")
    takes_doer = name in VERBS and VERBS[name][0].personal and not is_own
    term = calls.call(scope, _done_by(scope, node, by) if takes_doer else node)
    if term.type != UNKNOWN and not calls.is_effect(scope, node):
        return scope.fail("B402", node.function.span, "this works something out, but does nothing")
    return term._replace(data=term.data._replace(is_willing=True)) if term.applies("give") else term


def _done_by(scope: Scope, node: tree.Call, by: tree.Expr | None) -> tree.Call:
    if not by or "by" in calls.by_name(scope, node.arguments)[1]:
        return node
    doer = tree.Named(tree.Word("by", by.span), by, by.span)
    return replace(node, arguments=(*node.arguments, doer))


def _gain(scope: Scope, node: tree.Call) -> Named:
    """What a `gain` brings, in words."""
    named = calls.by_name(scope, node.arguments)[1]
    named.pop("by", None)
    return (("amounts", applied(primitives.GIFT_IN_WORDS, TEXT, calls.amounts(scope, named))),)


def _possible(deed: Term) -> Term | None:
    for verb, test in (("pay", "can_pay"), ("pay_to", "can_pay"), ("perform", "can")):
        if deed.applies(verb):
            parts = deed.parts[verb == "pay_to" :]
            return applied(FUNCTIONS[test][0].primitive(test), BOOL, *parts)
    return applied(primitives.HOLDS, BOOL, *deed.parts[1:]) if deed.applies("give") else None


def _prompt_for(deed: Term | None) -> tuple[str | None, Named]:
    if deed is None or deed.type == UNKNOWN:
        return None, ()
    if deed.applies("pay"):
        price = applied(primitives.PRICE_IN_WORDS, TEXT, *deed.parts)
        return template("prompt.pay"), (("amounts", price),)
    if deed.applies("pay_to"):
        price = applied(primitives.PRICE_IN_WORDS, TEXT, *deed.parts[1:])
        return template("prompt.pay_to"), (("amounts", price), ("walker", deed.parts[0]))
    if deed.applies("give"):
        taker, amounts, _ = deed.parts
        gift = applied(primitives.GIFT_IN_WORDS, TEXT, amounts)
        return template("prompt.give"), (("amounts", gift), ("walker", taker))
    if deed.applies("perform"):
        action, dog = deed.parts[:2]
        if dog.op == "const" and dog.data is None:
            return template("prompt.perform"), (("action", action),)
        return template("prompt.perform_with"), (("action", action), ("dog", dog))
    name = deed.data.id.rpartition(":")[2] if deed.op in ("call", "fire") else deed.data.name
    return f"{name.replace('_', ' ').capitalize()}?", ()
