"""Checking expressions: operators, lists and fields."""

from __future__ import annotations

from typing import Any

from barkrules.checker.bodies import calls, loops, names
from barkrules.checker.bodies import suggestions as slips
from barkrules.checker.bodies.copies import alike, design, names_copies, one_copy
from barkrules.checker.bodies.typing_rules import (
    as_list,
    as_value,
    by_way_of,
    common,
    fit,
    fits,
    fixed_range,
    need_list,
)
from barkrules.checker.catalogue import a
from barkrules.checker.program import BAD, UNKNOWN, Term, applied, const
from barkrules.checker.scope import Scope, untested
from barkrules.syntax import tree
from barkrules.syntax.lexer import as_id
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.types import BOOL, CARD, INT, NOTHING, SPACE, TEXT, Type
from barkrules.vocabulary.words import NAMES

_LITERALS = {bool: BOOL, int: INT, str: TEXT, type(None): Type(NOTHING, "optional")}


def typed(scope: Scope, node: tree.Expr, wanted: Type) -> Term:
    term = expression(scope, node, wanted)
    if term.type == TEXT != wanted and (meant := _quoted_id(scope, node, wanted)):
        return scope.fail("B301", node.span, f"{a(wanted.item)} is named without quotes", meant)
    return fit(scope, term, wanted, node.span)


def _quoted_id(scope: Scope, node: tree.Expr, wanted: Type) -> str | None:
    """The id that some quoted text spells, as `"Lincoln Square"` does."""
    if not isinstance(node, tree.Literal):
        return None
    word, context = as_id(str(node.value)), scope.context
    return word if context.catalogue.visible(word, context.pack, f"value:{wanted.name}") else None


def condition(scope: Scope, node: tree.Expr | None) -> Term | None:
    return typed(scope, node, BOOL) if node else None


def expression(scope: Scope, node: tree.Expr, wanted: Type | None = None) -> Term:
    """`wanted` only guides what bare names mean; `typed` enforces it."""
    if isinstance(node, tree.Literal):
        return const(node.value, _LITERALS[type(node.value)])
    if isinstance(node, tree.Operation):
        return _operation(scope, node, wanted)
    if isinstance(node, tree.Each):
        return loops.each(scope, node, "list")
    if isinstance(node, tree.Named):
        return scope.fail("B301", node.name.span, "this call takes no named argument")
    if isinstance(node, tree.Call):
        term = calls.function(scope, node)
    else:
        term = place(scope, node, wanted)
    return term if wanted and wanted.shape == "pile" else scope.narrow(as_value(term))


def place(scope: Scope, node: tree.Word | tree.Attribute, wanted: Type | None = None) -> Term:
    """A name or field as declared, whatever has been tested of it."""
    if isinstance(node, tree.Word):
        return names.lookup(scope, node, wanted) or slips.unknown_name(scope, node, wanted)
    path = names.dotted(node)
    is_local = path and (
        scope.lookup(path.text.partition(".")[0]) or names.is_kept_field(scope, node)
    )
    if path and not is_local:
        if term := names.lookup(scope, path, wanted):
            return term
        root = node.owner
        if isinstance(root, tree.Word) and not names.lookup(scope, root, None):
            space = names.lookup(scope, root, SPACE)
            if space and space.type == SPACE:
                field = names.field_of(scope, space, node.name)
                return field or slips.unknown_field(scope, space, node.name, None)
            if slips.unknown_dotted(scope, path, wanted):
                return BAD
    owner = expression(scope, node.owner)
    if owner.type.name == UNKNOWN.name:
        return BAD
    field = names.field_of(scope, owner, node.name)
    if field is None:
        term = names.lookup(scope, path, wanted) if path and is_local else None
        if term is None and owner.type.shape == "list":
            term = loops.field_of_each(scope, owner, node.name)
        return term or slips.unknown_field(scope, owner, node.name, path)
    if owner.type.shape == "optional":
        return fit(scope, owner, owner.type.item, node.owner.span)
    return field


def _operation(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    operator, operands = node.operator, node.operands
    if operator in ("and", "or"):
        parts, scope = [], scope.inner()
        if operator == "or" and wanted != BOOL:
            first = expression(scope, operands[0])
            if first.type.shape == "optional":
                return _with_defaults(scope, first, operands[1:])
            parts.append(fit(scope, first, BOOL, operands[0].span))
            scope.learn(parts[0], False)
        for operand in operands[len(parts) :]:
            parts.append(typed(scope, operand, BOOL))
            scope.learn(parts[-1], operator == "and")
        return Term("and" if operator == "and" else "or", BOOL, tuple(parts))
    if operator == "not":
        return Term("not", BOOL, (typed(scope, operands[0], BOOL),))
    if operator == "negate":
        number = typed(scope, operands[0], INT)
        is_literal = number.op == "const" and number.type == INT
        return const(-number.data, INT) if is_literal else applied(primitives.NEGATED, INT, number)
    if operator == "list":
        return _list(scope, node, wanted)
    if operator == "if":
        return _conditional(scope, node, wanted)
    if operator == "is":
        return _kind_test(scope, node)
    if operator in ("==", "!=", "in", "not in"):
        test = _membership(scope, node) if operator.endswith("in") else _equality(scope, node)
        return Term("not", BOOL, (test,)) if operator in ("!=", "not in") else test
    if operator in primitives.ARITHMETIC:
        return arithmetic(scope, expression(scope, operands[0], wanted), node, wanted)
    left, right = (typed(scope, operand, INT) for operand in operands)
    if operator == "..":
        return applied(primitives.RANGE, Type("int", "list"), left, right)
    return applied(primitives.COMPARISONS[operator], BOOL, left, right)


def _with_defaults(scope: Scope, term: Term, defaults: tuple[tree.Expr, ...]) -> Term:
    """`a or b`, where `a` may be `none`, is the first that is not."""
    terms, is_sure = [term], False
    for node in defaults:
        default = expression(scope, node, term.type)
        is_sure = default.type.shape != "optional"
        terms.append(one_copy(scope, fit(scope, default, term.type, node.span)))
        if UNKNOWN in (terms[-1].type, term.type):
            return BAD
    type_ = term.type.item if is_sure else term.type
    return applied(primitives.OR_DEFAULT, type_, *terms)


def _kind_test(scope: Scope, node: tree.Operation) -> Term:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    subject, word = node.operands
    assert isinstance(word, tree.Word)
    card = untested(expression(scope, subject))
    is_value = word.text in ("none", "true", "false") or catalogue.visible(
        word.text, pack, "value:"
    )
    is_card = fits(scope, card.type, CARD._replace(shape="optional"))
    if not is_card or (is_value and not catalogue.visible(word.text, pack, "type")):
        message = "`is` tests the kind of a card, as in `card is dog`; to compare, write `==`"
        return scope.fail("B301", node.span, message)
    kind = catalogue.kind_named(word, pack)
    return Term("kind", BOOL, (card,), kind.id) if kind else BAD


def arithmetic(scope: Scope, left: Term, node: tree.Operation, wanted: Type | None) -> Term:
    """`left` is the checked first operand. `+` and `-` also work on a list and an item or list."""
    first, second = node.operands
    if left.type == UNKNOWN:
        expression(scope, second, INT if wanted == INT else UNKNOWN)
        return BAD
    guide = wanted if left.type.name == NOTHING else left.type
    is_written_out = isinstance(second, tree.Operation) and second.operator == "list"
    of_cards = scope.context.catalogue.is_card(left.type.name)
    if node.operator == "+" and is_written_out and of_cards and wanted != left.type:
        # Cards of other kinds may join, so the left side only settles an ambiguous name.
        guide = left.type.item
    right = expression(scope, second, guide)
    if right.type == UNKNOWN:
        return BAD
    if node.operator == "+" and right.type.shape == "list":
        left = as_list(left)
    if left.type.shape != "list" or node.operator not in primitives.LIST_ARITHMETIC:
        if fit(scope, left, INT, first.span) is BAD:
            return BAD
        return applied(
            primitives.ARITHMETIC[node.operator], INT, left, fit(scope, right, INT, second.span)
        )
    right = as_list(right)
    both = common(scope, left.type, right.type)
    if both is None:
        return fit(scope, right, left.type, second.span)
    if node.operator == "-" and names_copies(right):
        return applied(primitives.WITHOUT_DESIGNS, both, left, right)
    if node.operator == "+":
        left, right = alike(scope, left, right)
    elif names_copies(left):
        right = design(right)
    return applied(primitives.LIST_ARITHMETIC[node.operator], both, left, right)


def _list(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    if len(node.operands) > limits.LIST_ITEMS:
        return scope.fail("B501", node.span, f"a list holds at most {limits.LIST_ITEMS:,} items")
    item = Type(NOTHING)
    parts: list[Term] = []
    hint = wanted.item if wanted else _shared_kind(scope, node.operands)
    for operand in node.operands:
        if wanted and wanted.shape == "list" and wanted.name != NOTHING:
            part = typed(scope, operand, wanted.item)
        else:
            part = expression(scope, operand, hint or (item if parts else None))
        if part.type.shape in ("list", "deck"):
            part = scope.fail("B301", operand.span, f"a list cannot hold {a(part.type)}")
        part = fit(scope, part, part.type.item, operand.span)
        item = common(scope, item, part.type) or fit(scope, part, item, operand.span).type
        parts.append(part)
    if item == UNKNOWN:
        return BAD
    if all(part.op == "const" for part in parts):
        return const(tuple(part.data for part in parts), item._replace(shape="list"))
    return Term("list", item._replace(shape="list"), alike(scope, *parts))


def _shared_kind(scope: Scope, nodes: tuple[tree.Expr, ...]) -> Type | None:
    """The one kind that all the bare ids have in common, which settles an ambiguous one."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    meanings = [
        {entry.table for entry in entries}
        for node in nodes
        if isinstance(node, tree.Word) and is_bare(scope, node)
        if (entries := catalogue.meanings(node.text, pack, "value:"))
    ]
    shared = set.intersection(*meanings) if meanings else set()
    return Type(shared.pop().partition(":")[2]) if len(shared) == 1 else None


def _conditional(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    test = typed(scope, node.operands[0], BOOL)
    then = expression(scope.inner(test), node.operands[1], wanted)
    otherwise = expression(scope.inner(test, False), node.operands[2], wanted or then.type)
    both = common(scope, then.type, otherwise.type)
    if both is None:
        return fit(scope, otherwise, then.type, node.operands[2].span)
    return applied(primitives.EITHER, both, test, *alike(scope, then, otherwise))


def is_bare(scope: Scope, node: tree.Expr) -> bool:
    """Whether it is a name whose meaning may depend on what it is compared with."""
    context = scope.context
    return (
        isinstance(node, tree.Word)
        and not scope.lookup(node.text)
        and (
            node.text not in NAMES
            or context.catalogue.gives_way("variable", node.text, context.pack)
        )
        and not context.catalogue.visible(node.text, context.pack, "variable")
    )


def sides(scope: Scope, node: tree.Operation) -> tuple[Term, Term]:
    first, second = node.operands
    if is_bare(scope, first) and not is_bare(scope, second):
        right = expression(scope, second)
        return expression(scope, first, right.type.item), right
    left = expression(scope, first)
    return left, expression(scope, second, left.type.item)


def _comparable(scope: Scope, left: Type, right: Type) -> bool:
    shaped = left.is_many == right.is_many
    return UNKNOWN in (left, right) or (
        shaped and (fits(scope, left.item, right.item) or fits(scope, right.item, left.item))
    )


def _equality(scope: Scope, node: tree.Operation) -> Term:
    left, right = map(untested, sides(scope, node))
    if not _comparable(scope, left.type, right.type):
        message = f"{a(left.type)} is never equal to {a(right.type)}"
        if meant := _quoted_id(scope, node.operands[1], left.type):
            return scope.fail("B305", node.operands[1].span, message, meant)
        advice = by_way_of(left.type, right.type)
        return scope.fail("B305", node.span, f"{message}; {advice}" if advice else message)
    for one, other in ((left, right), (right, left)):
        if other.op == "const" and other.data is None:
            return Term("none", BOOL, (one,))
        if names_copies(other):
            return applied(primitives.EQUAL, BOOL, design(one), other)
    return applied(primitives.EQUAL, BOOL, left, right)


def _membership(scope: Scope, node: tree.Operation) -> Term:
    item, items = sides(scope, node)
    items = need_list(scope, items, node.operands[1].span)
    if items.type != UNKNOWN and not _comparable(scope, item.type, items.type.item):
        return scope.fail("B305", node.span, f"{a(item.type)} is never in {a(items.type)}")
    if items.data is primitives.RANGE and item.type == INT:
        return applied(primitives.IN_RANGE, BOOL, item, *items.parts)
    if names_copies(item):
        return applied(primitives.AMONG, BOOL, item, design(items))
    if names_copies(items):
        return applied(primitives.AMONG, BOOL, design(item), items)
    return applied(primitives.AMONG, BOOL, item, items)


def constant(scope: Scope, node: tree.Expr, wanted: Type) -> Any:
    """The value of a printed field, or BAD. One item will do for a list."""
    is_one = wanted.shape == "list" and isinstance(node, (tree.Word, tree.Literal))
    term = typed(scope, tree.Operation("list", (node,), node.span) if is_one else node, wanted)
    if UNKNOWN in (wanted, *(part.type for part in term.walk())):
        return BAD
    if term.op == "const":
        return term.data
    if (span := fixed_range(term)) is not None:
        if len(span) <= limits.ROUNDS:
            return tuple(span)
        return scope.fail("B501", node.span, f"a printed range has at most {limits.ROUNDS} numbers")
    return scope.fail("B306", node.span, "this is printed on the card, so it cannot be worked out")
